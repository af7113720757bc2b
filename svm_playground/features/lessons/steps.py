"""A page in numbered steps: its heading, and the buttons and keys that go from step to step.

The step is in the link as `step=2`, or `step=last`.
web/modules/stepper.js draws the buttons and hears the keys.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from svm_playground.ui import components, pages, session
from svm_playground.workspace.actions import Action, SetPageQuery
from svm_playground.workspace.workspace import PLAYGROUND


def show(place: str, titles: Sequence[str], after: str, before: str | None = None) -> int:
    """Draw the heading, and give the present step, counted from 1.

    `place` says where in the course the page is. Next leads from the last step to the page `after`,
    and Back from the first step to the page `before`. Every step draws the same elements here, so
    a canvas that follows stays mounted.
    """
    workspace, count = session.workspace(), len(titles)
    page = workspace.page or ""

    def on_report(report: dict[str, Any]) -> list[Action]:
        if not (move := report.get("move")):
            return []
        return [SetPageQuery(page, {"step": None if move["step"] == 1 else str(move["step"])})]

    numbers = {str(number): number for number in range(1, count + 1)} | {"last": count}
    step = numbers.get(workspace.page_query.get("step", ""), 1)
    widget = session.current().widgets.reporting("stepper", on_report)
    data = {
        "titles": list(titles),
        "step": step,
        "heard": (widget.value or {}).get("move"),
        "after": _neighbour(after),
        "before": before and _neighbour(before),
    }
    st.html(Path(__file__).with_suffix(".css"))
    with st.container(key="steps", horizontal=True, vertical_alignment="center"):
        with st.container(key="step_heading", gap=None):
            st.caption(place)
            st.title(titles[step - 1], anchor=False)
        components.mount(
            "stepper", widget.key, data, width="content", on_move_change=session.receive
        )
    return step


def _neighbour(page: str) -> dict[str, str]:
    return {"title": pages.TITLES[page], "path": "./" if page == PLAYGROUND else page}
