"""Our own slider and row of buttons, which a preview follows. Streamlit's report only to a run."""

from collections.abc import Callable
from typing import Any, Literal

import streamlit as st

from svm_playground.ui import components, session
from svm_playground.workspace.actions import Action
from svm_playground.workspace.scale import Scale


def show(
    label: str,
    name: str,
    scale: Scale,
    value: float,
    action_for: Callable[[float], Action],
    preview: str | None,
    help: str = "",
    on_change: Callable[[], None] = session.receive,
    kind: Literal["slider", "buttons"] = "slider",
) -> None:
    """`preview` names what follows it. `value` need not be one of the stops."""
    now = session.current()

    def on_report(report: dict[str, Any]) -> list[Action]:
        if not (move := report.get("move")):
            return []
        now.moves = max(now.moves, move["number"])
        return [action_for(scale.value_at(move["stop"]))]

    key = now.widgets.reporting(name, on_report, options=scale.stops).key
    now.previews.controls[name] = scale, action_for
    data: dict[str, Any] = {"name": name, "label": label, "help": help, "preview": preview}
    data |= {"moves": now.moves, "stops": scale.labels, "position": scale.position_of(value)}
    data |= {"text": scale.write(value), "isContinuous": scale.is_continuous}
    with st.container(key=f"control_{name}"):  # The style sheet keeps its room from the start.
        components.mount(kind, key, data, on_move_change=on_change)
