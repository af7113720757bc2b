"""The rows behind a model's scores: its mistakes and its support vectors."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from svm_playground.data.upload import Upload
from svm_playground.features.your_data import listings, rows
from svm_playground.features.your_data.listings import Listing
from svm_playground.features.your_data.report import warn_if_unconverged
from svm_playground.model.fit import Classification, Fit, Regression
from svm_playground.ui import state


def mistakes(result: Fit, upload: Upload | None) -> None:
    warn_if_unconverged(result)
    if not isinstance(result, Classification):
        listing = _listed(listings.mistakes, result, upload)
        what = "Outside the tube" if isinstance(result, Regression) else "Outliers"
        st.markdown(
            f"**{what}:** {len(listing):,} of {len(result.split.data):,} rows, worst first."
        )
        rows.show(listing, "worst_rows.csv")
        return
    wrong, is_test = result.wrong, result.split.is_test
    sets = {"test": wrong[is_test], "training": wrong[~is_test]}
    shares = [f"{w.sum():,} of {len(w):,} {name} rows" for name, w in sets.items() if len(w)]
    st.markdown(f"**Misclassified:** {' and '.join(shares)}.")
    if not wrong.any():
        return
    listing = _listed(listings.mistakes, result, upload)
    st.caption(
        "The worst come first in each set. The column y f is the decision value, with a minus on "
        "the wrong side of the boundary. A row that is far off may have a wrong label."
    )
    rows.show(listing, "misclassified.csv")


def support_vectors(result: Fit, upload: Upload | None) -> None:
    warn_if_unconverged(result)
    listing = _listed(listings.support_vectors, result, upload)
    st.markdown(
        f"**Support vectors:** {len(listing):,} of {len(result.split.train):,} training rows."
    )
    contest = " Each is shown in its closest contest with another class."
    st.caption(
        "These rows alone shape the model, each with its weight alpha."
        + " y f is 1 on the margin and 0 on the boundary." * isinstance(result, Classification)
        + contest * (len(result.machines) > 1)
    )
    rows.show(listing, "support_vectors.csv")


def _listed(find: Callable[[Fit, None], Listing], result: Fit, upload: Upload | None) -> Listing:
    """Remembered without the upload, so that a file which has been replaced is freed."""
    listing = state.visitor().remember(find.__name__, result, lambda: find(result, None))
    return listing if upload is None else replace(listing, source=upload)
