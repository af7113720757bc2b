"""The Playground: what does this SVM do on this data, and what if I change something?"""

import streamlit as st

from svm_playground.analysis import turns
from svm_playground.ui import (
    board,
    point_table,
    preparing,
    readouts,
    scenes,
    sharing,
    shell,
    sidebar,
    state,
    table_view,
)

shell.enter(__file__)
visitor = state.visitor()
(sidebar.strip if st.context.is_embedded else sidebar.show)(visitor)


@st.fragment(key="playground")
@turns.QUICK.place()
def playground() -> None:
    state.sync(visitor)
    left, right = st.container(key="board").columns([3, 1], gap="medium")
    menus, progress = right.container(horizontal=True, gap="xsmall"), right.empty()
    now = board.refit(visitor, progress)
    with left:
        board.draw(visitor, now)
    with menus:
        layers = st.popover("Layers", key="layers", on_change=state.drop_echoes, width="stretch")
        if layers.open:
            with layers:
                board.layers(visitor, now)
        sharing.show(visitor)
    with right:
        table_view.trust(visitor, now.outcome, now.view)
        readouts.show(visitor, now.outcome, now.probe)
    if board.is_editable(now) and not st.context.is_embedded:
        with left:
            point_table.show(visitor, now)


if has_data := preparing.has_data(visitor):
    playground()
if not st.context.is_embedded:
    scenes.buttons(visitor)
if has_data and not scenes.is_named():
    visitor.redraws = "playground"
