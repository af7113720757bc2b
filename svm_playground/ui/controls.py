"""Widgets built from the table of settings."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import streamlit as st

from svm_playground.data import wording
from svm_playground.settings import SPECS, sigma_of
from svm_playground.ui import session
from svm_playground.workspace.actions import Change
from svm_playground.workspace.inputs import Widget

LOG_STEPS = ("1", "1.3", "1.6", "2", "2.5", "3", "4", "5", "6", "8")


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


def buttons(name: str, **options: Any) -> None:
    labels, shown = SPECS[name].options, _widget(name)
    st.segmented_control(
        options=list(labels),
        default=shown.value,
        format_func=labels.__getitem__,
        required=True,
        width="stretch",
        **_arguments(name, shown) | options,
    )


def slider(name: str, step: float, **options: Any) -> None:
    spec, shown = SPECS[name], _widget(name)
    low, high = (type(spec.default)(limit) for limit in (spec.low, spec.high))
    arguments = _arguments(name, shown) | options
    st.slider(min_value=low, max_value=high, value=shown.value, step=step, **arguments)


def whole_number(name: str) -> None:
    low, high, shown = int(SPECS[name].low), int(SPECS[name].high), _widget(name)
    st.number_input(min_value=low, max_value=high, value=shown.value, **_arguments(name, shown))


def stepped_slider(name: str, **options: Any) -> None:
    """A slider over readable values. It keeps the stop that it was made with, however it moves."""
    model = session.workspace().settings.model
    shown = _widget(name, options=name == "gamma" and model.kernel_record.has_width)
    labels = {
        value: label for label, value in _stops(name, shown.start, bool(shown.options)).items()
    }
    st.select_slider(
        options=list(labels),
        value=shown.value,
        format_func=labels.__getitem__,
        **_arguments(name, shown) | options,
    )


def knob(name: str) -> None:
    """A slider for C, gamma, nu or epsilon, whose move may redraw only the picture."""
    stepped_slider(name, on_change=session.slid, args=(name,))


def held_value(name: str, label: str) -> dict[str, float]:
    """The setting that a held thumb with this label stands for, if the slider has that stop."""
    shown = session.current().widgets.current.get(name)
    stops = _stops(name, shown.start, bool(shown.options)) if shown else {}
    return {name: stops[label]} if label in stops else {}


@lru_cache(maxsize=64)
def _stops(name: str, start: float, with_sigma: bool) -> dict[str, float]:
    """Values by their labels: hundredths or ten in each decade, and `start`."""
    spec = SPECS[name]
    if spec.high <= 2:
        ladder = [k / 100 for k in range(201)]
    else:
        ladder = [float(f"{step}e{power}") for power in range(-3, 7) for step in LOG_STEPS]
    values = [type(spec.default)(v) for v in ladder if spec.low <= v <= spec.high] + [start]
    stops = sorted({wording.number(v, 4): v for v in values}.items(), key=lambda stop: stop[1])
    if with_sigma:
        return {f"{label} (σ {wording.number(sigma_of(v))})": v for label, v in stops}
    return dict(stops)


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
