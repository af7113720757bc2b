"""Widgets built from the table of settings."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

import streamlit as st

from svm_playground.data import wording
from svm_playground.model.columns import lowest_useful_gamma
from svm_playground.settings import SPECS, sigma_of
from svm_playground.ui import live_control, session
from svm_playground.workspace.actions import Change
from svm_playground.workspace.inputs import Widget
from svm_playground.workspace.scale import Scale, log_stops

STEPS = dict.fromkeys(("noise", "nu", "epsilon"), 0.01) | {"degree": 1, "classes": 1}
STEPS |= {"coef0": 0.1, "test_share": 0.05}
KNOBS = ("C", "gamma", "nu", "epsilon")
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
    """A menu of the setting's options, or of `labels` where they depend on the data."""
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


def kernel_buttons() -> None:
    settings, spec = session.workspace().settings, SPECS["kernel"]
    names = list(spec.options)
    live_control.show(
        spec.label,
        "kernel",
        Scale(range(len(names)), lambda k: spec.options[names[int(k)]], is_continuous=False),
        names.index(settings.model.kernel),
        lambda k: Change({"kernel": names[int(k)]}),
        PREVIEW if settings.display.live else None,
        spec.help,
        kind="buttons",
    )


def whole_number(name: str) -> None:
    low, high, shown = int(SPECS[name].low), int(SPECS[name].high), _widget(name)
    st.number_input(min_value=low, max_value=high, value=shown.value, **_arguments(name, shown))


def slider(name: str) -> None:
    """A move of C, gamma, nu or epsilon may redraw only the picture."""
    settings, spec = session.workspace().settings, SPECS[name]
    with_sigma = name == "gamma" and settings.model.kernel_record.has_width
    live_control.show(
        spec.label,
        name,
        _scale(name, _lowest_gamma() if name == "gamma" else spec.low, with_sigma),
        settings.values()[name],
        lambda new: Change({name: new}),
        PREVIEW if settings.display.live else None,
        spec.help,
        partial(session.slid, name) if name in KNOBS else session.receive,
    )


def _lowest_gamma() -> float:
    """The lowest stops are of use only to a model of many columns."""
    base = session.workspace().base
    usual = lowest_useful_gamma(len(base.split.data.features) if base else 2)
    return usual if usual <= session.workspace().settings.model.gamma else SPECS["gamma"].low


@cache
def _scale(name: str, low: float, with_sigma: bool) -> Scale:
    """Even steps, or else ten stops in each decade."""
    spec, kind = SPECS[name], type(SPECS[name].default)
    if step := STEPS.get(name):
        ladder = [round(k * step, 2) for k in range(-50, 201)]
    else:
        ladder = log_stops(low, spec.high)

    def write(value: float) -> str:
        text = f"{value:.0%}" if name == "test_share" else wording.number(value, 4)
        return f"{text} (σ {wording.number(sigma_of(value))})" if with_sigma else text

    stops = [kind(value) for value in ladder if spec.low <= value <= spec.high]
    return Scale(stops, write, is_continuous=kind is float and name != "test_share")


def exact(
    label: str, name: str, value: float, limits: Sequence[float], change: Callable[[float], Change]
) -> None:
    """A box that mirrors a slider, for typing a value between its stops."""
    low, high = sorted(map(float, limits))
    st.number_input(
        f"{label}, from {wording.number(low)} to {wording.number(high)}",
        min_value=low,
        max_value=high,
        value=value,
        format="%.6g",
        **session.bound(name, value, change),
    )
