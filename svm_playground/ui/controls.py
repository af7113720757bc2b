"""Widgets built from the table of settings."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import streamlit as st

from svm_playground.settings import SPECS, ModelSettings, sigma_of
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
        state.visitor().replaced.pop(name, None)  # or the next run might take this for an echo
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


def knob(name: str) -> None:
    """A slider for C, gamma, nu or epsilon, whose move may redraw only the picture."""
    arguments: dict[str, Any] = state.widget(name) | {"on_change": state.slid, "args": (name,)}
    labels = {value: label for label, value in stops(name, state.visitor().settings.model).items()}
    st.select_slider(
        options=list(labels), format_func=lambda v: labels.get(v, text.number(v, 4)), **arguments
    )


@lru_cache(maxsize=64)
def _stops(name: str, current: float, with_sigma: bool) -> dict[str, float]:
    if name in ("nu", "epsilon"):
        low, high = (round(100 * limit) for limit in (SPECS[name].low, SPECS[name].high))
        values = [k / 100 for k in range(low, high + 1)] + [current]
        return dict(sorted({f"{v:.4g}": v for v in values}.items(), key=lambda item: item[1]))
    ladder = log_stops(name, current)
    if with_sigma:
        return {f"{label} (σ {text.number(sigma_of(v))})": v for label, v in ladder.items()}
    return ladder


def stops(name: str, model: ModelSettings) -> dict[str, float]:
    """A knob's values by their labels. RBF's gamma is also given as its width."""
    return _stops(name, getattr(model, name), name == "gamma" and model.kernel == "rbf")


def log_slider(name: str) -> None:
    arguments = state.widget(name)
    values: Sequence[float] = list(log_stops(name, arguments["value"]).values())
    st.select_slider(options=values, format_func=lambda v: text.number(v, 4), **arguments)


def exact(
    label: str, key: str, value: float, limits: Sequence[float], on_change: Callable[[float], None]
) -> None:
    """A box that mirrors a slider, for typing a value between its stops."""
    if st.session_state.get(key) != value:
        st.session_state[key] = value
    low, high = sorted(map(float, limits))

    def accept() -> None:
        if st.session_state[key] not in (None, value):  # a late request may repeat the value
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
