"""Widgets built from the table of settings."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import streamlit as st

from svm_playground.settings import SPECS
from svm_playground.ui import state, text

LOG_STEPS = ("1", "1.3", "1.6", "2", "2.5", "3", "4", "5", "6", "8")


def toggle(name: str, **options: Any) -> None:
    st.toggle(**state.widget(name) | options)


def menu(name: str, labels: Mapping[Any, str] | None = None, **options: Any) -> None:
    """A menu of the setting's options, or of `labels` where they depend on the data."""
    labels, arguments = labels or SPECS[name].options, state.widget(name) | options
    keys, value = list(labels), arguments.pop("value")
    if value not in labels:
        value = st.session_state[name] = keys[0]
    st.selectbox(options=keys, index=keys.index(value), format_func=labels.__getitem__, **arguments)


def buttons(name: str, **options: Any) -> None:
    labels, arguments = SPECS[name].options, state.widget(name) | options
    st.segmented_control(
        options=list(labels),
        default=arguments.pop("value"),
        format_func=labels.__getitem__,
        required=True,
        width="stretch",
        **arguments,
    )


def slider(name: str, step: float, **options: Any) -> None:
    spec = SPECS[name]
    low, high = (type(spec.default)(limit) for limit in (spec.low, spec.high))
    st.slider(min_value=low, max_value=high, step=step, **state.widget(name), **options)


def whole_number(name: str, **options: Any) -> None:
    low, high = int(SPECS[name].low), int(SPECS[name].high)
    st.number_input(min_value=low, max_value=high, **state.widget(name), **options)


@lru_cache(maxsize=512)  # Every run asks for each stop's label several times.
def _label(value: float) -> str:
    return text.number(value, 4)


def log_stops(name: str, current: float) -> dict[str, Any]:
    """A log slider's values by their labels: ten in each decade, and the present one."""
    spec = SPECS[name]
    ladder = [float(f"{step}e{power}") for power in range(-3, 7) for step in LOG_STEPS]
    values = [type(spec.default)(v) for v in ladder if spec.low <= v <= spec.high] + [current]
    return dict(sorted({_label(v): v for v in values}.items(), key=lambda item: item[1]))


def stops(name: str, current: float) -> dict[str, Any]:
    """The values of a slider that is watched while it is held, by their labels."""
    if name in ("C", "gamma"):
        return log_stops(name, current)
    low, high = (round(100 * limit) for limit in (SPECS[name].low, SPECS[name].high))
    return {f"{k / 100:.2f}": k / 100 for k in range(low, high + 1)}


def log_slider(name: str, **options: Any) -> None:
    arguments = state.widget(name) | options
    values: Sequence[float] = list(log_stops(name, arguments["value"]).values())
    st.select_slider(options=values, format_func=_label, **arguments)


def exact(
    label: str, key: str, value: float, limits: Sequence[float], on_change: Callable[[float], None]
) -> None:
    """A box that mirrors a slider, for typing a value between its stops."""
    if st.session_state.get(key) != value:
        st.session_state[key] = value
    low, high = sorted(map(float, limits))

    def accept() -> None:
        if st.session_state[key] is not None:
            on_change(st.session_state[key])

    st.number_input(
        f"{label}, from {text.number(low)} to {text.number(high)}",
        min_value=low,
        max_value=high,
        value=value,
        key=key,
        format="%.6g",
        on_change=accept,
    )
