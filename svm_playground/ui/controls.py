"""Widgets built from the table of settings."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

import streamlit as st

from svm_playground.data import wording
from svm_playground.model.describers import DESCRIBERS
from svm_playground.model.model_width import lowest_useful_gamma
from svm_playground.settings import SPECS, gamma_of, sigma_of
from svm_playground.ui import icons, live_control, session
from svm_playground.workspace.actions import Change
from svm_playground.workspace.browser_reports import Widget
from svm_playground.workspace.scale import Scale, log_stops

STEPS = dict.fromkeys(("noise", "nu", "epsilon"), 0.01) | {"degree": 1, "classes": 1}
STEPS |= {"coef0": 0.1, "test_share": 0.05}
# The sliders that steer a model, with words for their low and high ends. The task has those of ν.
KNOBS = {"C": ("forgiving", "strict"), "gamma": ("smooth", "wiggly"), "epsilon": ("narrow", "wide")}
COMMON_KERNELS = 3
LAST_GAMMA = 1000  # on the slider. A higher one can be typed.
ENDS = {"test_share": {"test_rows": 0}}  # A share takes the place of a count.
PREVIEW = "picture"  # the name of the one that follows the sliders and the kernel, on any page


def _widget(name: str, options: object = None) -> Widget:
    value = session.workspace().settings.values()[name]
    return session.widget(name, value, lambda new: Change({name: new}), options)


def _arguments(name: str, shown: Widget) -> dict[str, Any]:
    return {"label": SPECS[name].label, "help": SPECS[name].help} | session.tie(shown)


def toggle(name: str, **options: Any) -> None:
    shown = _widget(name)
    st.toggle(value=shown.value, **_arguments(name, shown) | options)


def menu(name: str, labels: Mapping[Any, str] | None = None, **options: Any) -> None:
    """Draw a menu of the setting's options, or of `labels` where they depend on the data."""
    labels = labels or SPECS[name].options
    shown, keys = _widget(name, labels), list(labels)
    st.selectbox(
        options=keys,
        index=keys.index(shown.value),
        format_func=labels.__getitem__,
        **_arguments(name, shown) | options,
    )


def buttons(name: str) -> None:
    spec = SPECS[name]
    row_of_buttons(spec.label, spec.help, spec.options, _widget(name))


def row_of_buttons(label: str, help: str, labels: Mapping[str, str], shown: Widget) -> None:
    st.segmented_control(
        label,
        options=list(labels),
        default=shown.value,
        format_func=labels.__getitem__,
        required=True,
        width="stretch",
        help=help,
        **session.tie(shown),
    )


def kernel_tiles() -> None:
    settings, spec = session.workspace().settings, SPECS["kernel"]
    live_control.tiles(
        spec.label,
        "kernel",
        {name: (title, icons.of_kernel(name)) for name, title in spec.options.items()},
        settings.model.kernel,
        lambda name: Change({"kernel": name}),
        help=spec.help,
        preview=PREVIEW if settings.display.live else None,
        common=COMMON_KERNELS,
    )


def whole_number(name: str) -> None:
    low, high, shown = int(SPECS[name].low), int(SPECS[name].high), _widget(name)
    st.number_input(min_value=low, max_value=high, value=shown.value, **_arguments(name, shown))


def slider(name: str, is_copy: bool = False, shown: float | None = None) -> None:
    """A move of a knob may redraw only the picture. After a copy's, the original must follow."""
    settings, spec = session.workspace().settings, SPECS[name]
    ends = DESCRIBERS[settings.data.task].nu_ends if name == "nu" else KNOBS.get(name)
    live_control.show(
        spec.label,
        f"copy_of_{name}" if is_copy else name,
        _scale(name, _lowest_gamma() if name == "gamma" else spec.low),
        settings.values()[name] if shown is None else shown,
        lambda new: Change({name: new} | ENDS.get(name, {})),
        PREVIEW if settings.display.live else None,
        spec.help,
        partial(session.slid, name) if ends and not is_copy else session.receive,
        ends,
    )


def _lowest_gamma() -> float:
    """The lowest stops are of use only to a model of many columns."""
    prepared = session.workspace().prepared
    usual = lowest_useful_gamma(len(prepared.split.data.features) if prepared else 2)
    return usual if usual <= session.workspace().settings.model.gamma else SPECS["gamma"].low


@cache
def _scale(name: str, low: float) -> Scale:
    """Return a slider's stops: even steps, or else ten in each decade."""
    spec, kind = SPECS[name], type(SPECS[name].default)
    if step := STEPS.get(name):
        ladder = [round(k * step, 2) for k in range(-50, 201)]
    else:
        ladder = log_stops(low, LAST_GAMMA if name == "gamma" else spec.high)

    def write(value: float) -> str:
        if name == "test_share":
            return f"{100 * value:.3g}%"
        return f"{value:,.0f}" if value >= 1000 else wording.number(value, 4)

    stops = [kind(value) for value in ladder if spec.low <= value <= spec.high]
    return Scale(stops, write, kind is float and name != "test_share", (spec.low, spec.high))


def sigma() -> None:
    """Draw a box for the width that some books give in place of gamma."""
    high, low = (sigma_of(end) for end in (SPECS["gamma"].low, SPECS["gamma"].high))
    value = sigma_of(session.workspace().settings.model.gamma)
    tied = session.bound("sigma", value, lambda new: Change({"gamma": gamma_of(new)}))
    st.number_input("Width σ = 1 / √(2γ)", low, high, value, format="%.6g", **tied)
