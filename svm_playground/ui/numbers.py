"""A fit's headline numbers, for each task."""

import streamlit as st

from svm_core.arrays import Bools
from svm_playground.model import nu
from svm_playground.model.fit import Classification, Fit, Outliers, Regression
from svm_playground.settings import knobs
from svm_playground.ui import text

NO_TEST = "No test set"


def show(fit: Fit, machine: int | None, small: bool) -> None:
    is_test = fit.split.is_test
    held_out = (
        f"On the {is_test.sum():,} hollow points, which training never saw."
        if is_test.any()
        else "No points are held out. Set a test share under “Split and scaling”. "
        "Points that you draw always train."
    )
    with st.container(key="small_numbers" if small else "numbers", gap="xsmall"):
        if isinstance(fit, Classification):
            st.metric("Test accuracy", _share(~fit.wrong[is_test]), help=held_out)
            st.metric("Training accuracy", _share(~fit.wrong[~is_test]))
        elif isinstance(fit, Regression):
            meaning = " R² is the share of the target's variance that the model explains."
            st.metric("Test R²", _r2(fit, is_test), help=held_out + meaning)
            st.metric("Training R²", _r2(fit, ~is_test))
        elif isinstance(fit, Outliers):
            st.metric("Test outliers", _share(fit.flagged[is_test]), help=held_out)
            st.metric("Training outliers", _share(fit.flagged[~is_test]))
        st.metric(
            "Support vectors",
            f"{len(fit.support):,} of {len(fit.split.train):,}",
            help="The ringed training points, with alpha > 0. They alone shape the model.",
        )
        if isinstance(fit, Classification):
            _margin_width(fit, machine)
        elif isinstance(fit, Regression):
            _tube(fit)
    _nu(fit, machine)


def _share(marked: Bools) -> str:
    return f"{marked.mean():.1%}" if len(marked) else NO_TEST


def _r2(fit: Regression, rows: Bools) -> str:
    r2 = fit.r2(rows)
    return NO_TEST if not rows.any() else "–" if r2 is None else text.number(round(r2, 3))


def _tube(fit: Regression) -> None:
    """Where the target is standardised, the slider and the picture measure it differently."""
    st.metric("Tube", f"± {text.number(fit.epsilon)}", help="ε, in the target's own units.")
    if fit.split.standardised:
        st.caption(f"ε = {text.number(fit.model.epsilon_)} standard deviations")


def _margin_width(result: Classification, machine: int | None) -> None:
    shown = result.machines if machine is None else [result.machines[machine]]
    widths = [m.margin_width for m in shown if m.margin_width is not None]
    space = "" if result.machines[0].is_linear else " in feature space"
    st.metric(
        ("Margin width" if len(shown) == 1 else "Least margin width") + space,
        text.number(min(widths)) if widths else "–",
        help="2 / ‖w‖, in the kernel's feature space. For the linear kernel that is the "
        "distance between the dashed lines, in the units that the model trains on.",
    )


def _nu(fit: Fit, machine: int | None) -> None:
    """The two shares that nu lies between."""
    if "nu" not in knobs(fit.settings, fit.split.data.task):
        return
    if machine is None:
        st.caption("ν bounds two shares in each SVM. Choose one under “Show margins of”.")
        return
    low, high = nu.shares(fit, machine)
    st.container(key="nu_bounds").markdown(
        f"**ν = {fit.settings.nu:.0%}** lies between the **{low:.1%}** that pay slack and the "
        f"**{high:.1%}** that are support vectors."
    )
