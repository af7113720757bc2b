"""The Playground: what does this SVM do on this data, and what if I change something?"""

import streamlit as st

from svm_playground.features.playground import main_picture, point_table
from svm_playground.server import fit_scheduler
from svm_playground.ui import (
    preparing,
    preset_menu,
    readouts,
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
@fit_scheduler.QUICK.place()
def playground() -> None:
    state.sync(visitor)
    left, right = st.container(key="board").columns([3, 1], gap="medium")
    menus, progress = right.container(horizontal=True, gap="xsmall"), right.empty()
    now = main_picture.refit(visitor, progress)
    with left:
        main_picture.draw(visitor, now)
    with menus:
        layers = st.popover("Layers", key="layers", on_change=state.drop_echoes, width="stretch")
        if layers.open:
            with layers:
                main_picture.layers(visitor, now)
        sharing.show(visitor)
    with right:
        table_view.trust(visitor, now.outcome, now.view)
        readouts.show(visitor, now.outcome, now.probe)
    if main_picture.is_editable(now) and not st.context.is_embedded:
        with left:
            point_table.show(visitor, now)


if has_data := preparing.has_data(visitor):
    playground()
if not st.context.is_embedded:
    preset_menu.buttons(visitor)
if has_data and not preset_menu.is_named():
    visitor.redraws = "playground"
