"""What the three tabs share: the wait for a go-ahead, and how a score is written."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st
from numpy.typing import NDArray
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS
from svm_playground.features.compare import variants
from svm_playground.model.split import Split
from svm_playground.server.fit_scheduler import TIME_LIMIT
from svm_playground.ui import text
from svm_playground.ui.visitor import Visitor

TABS = {"kernels": "Kernels", "sheet": "C by γ", "check": "Against scikit-learn"}
SCORES = {CLASSIFY: "accuracy", REGRESS: "R²", OUTLIERS: "outliers"}
MOST_ROWS, MOST_VALUES = 2000, 100_000  # With more data than this, the fits wait for a button.


def tabs(visitor: Visitor) -> tuple[str, DeltaGenerator]:
    """The open tab and its name, which is kept in the link."""

    def follow() -> None:
        name = next(name for name in TABS if TABS[name] == st.session_state["compare_tab"])
        visitor.page_query = {} if name == "kernels" else {"tab": name}

    name = asked if (asked := visitor.page_query.get("tab", "")) in TABS else "kernels"
    st.session_state["compare_tab"] = TABS[name]
    places = st.tabs(list(TABS.values()), key="compare_tab", on_change=follow)
    return name, places[list(TABS).index(name)]


@contextmanager
def go_ahead(name: str, split: Split, job: Hashable, fits: int) -> Iterator[None]:
    """On big data, end the run here unless the job was just asked for, or has been done."""
    done, key, rows = f"{name}_done", (split.fingerprint, job), len(split.data)
    offer = st.empty()
    if (rows > MOST_ROWS or split.Z.size > MOST_VALUES) and st.session_state.get(done) != key:
        with offer.container():
            st.info(
                f"This takes {fits} fits on {len(split.train):,} rows, and each may need up to "
                f"{TIME_LIMIT:.0f} s. Changing any control stops them."
            )
            is_asked = st.button("Compare", key=f"{name}_start", type="primary")
        if not is_asked:
            st.stop()
        offer.empty()
    st.session_state[done] = None
    yield
    st.session_state[done] = key


def scores(split: Split, predicted: NDArray[Any]) -> dict[str, str]:
    """The test score, if there are test rows, and then the training score."""
    sides = {"Test": split.is_test, "Training": ~split.is_test}
    values = {k: variants.score(split, predicted, rows) for k, rows in sides.items() if rows.any()}
    return {side: _written(value, split.data.task) for side, value in values.items()}


def _written(score: float | None, task: str) -> str:
    if score is None:
        return "–"
    return text.number(round(score, 3)) if task == REGRESS else f"{score:.1%}"
