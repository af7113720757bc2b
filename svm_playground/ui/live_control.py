"""Our own slider and row of tiles, which a preview follows. Streamlit's report only to a run."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from svm_playground.data.wording import quoted
from svm_playground.ui import components, session
from svm_playground.workspace.actions import Action, Tell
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
    ends: Sequence[str] | None = None,
) -> None:
    """Draw a slider. `preview` names what follows it. `value` need not be one of the stops."""
    data: dict[str, Any] = {"label": label, "help": help, "preview": preview, "ends": ends}
    data |= {"position": scale.position_of(value), "text": scale.write(value)}
    _mount("slider", name, scale, action_for, data, on_change)


def tiles(
    label: str,
    name: str,
    choices: dict[str, tuple[str, str]],
    value: str,
    action_for: Callable[[str], Action],
    **options: Any,
) -> None:
    """`choices` gives each value's title and image. `value` need not be among them.

    The `options` are described in web/modules/control.js.
    """
    values, (titles, pictures) = list(choices), zip(*choices.values(), strict=True)
    scale = Scale(range(len(values)), lambda k: titles[int(k)], is_continuous=False)
    data = {"label": label, "pictures": pictures, "preview": None} | options
    data["position"] = values.index(value) if value in values else -1
    _mount("tiles", name, scale, lambda k: action_for(values[int(k)]), data, session.receive)


def _mount(
    kind: str,
    name: str,
    scale: Scale,
    action_for: Callable[[float], Action],
    data: dict[str, Any],
    on_change: Callable[[], None],
) -> None:
    now = session.current()

    def on_report(report: dict[str, Any]) -> list[Action]:
        if not (move := report.get("move")):
            return []
        now.moves = max(now.moves, move["number"])
        if "typed" not in move:
            return [action_for(scale.value_at(move["stop"]))]
        try:
            return [action_for(scale.read(move["typed"]))]
        except ValueError as error:
            return [Tell(f"{data['label']} cannot be {quoted(move['typed'])}. {error}")]

    shape = scale.stops, scale.labels, data.get("common")
    key = now.widgets.reporting(name, on_report, options=shape).key
    now.previews.controls[name] = scale, action_for
    data = data | {"name": name, "moves": now.moves, "stops": scale.labels}
    data["isContinuous"] = scale.is_continuous
    # By this name the style sheet keeps its room from the start.
    with st.container(key=f"control_{name}" + ("_with_ends" if data.get("ends") else "")):
        components.mount(kind, key, data, on_move_change=on_change)
