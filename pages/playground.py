"""The Playground: what does this SVM do on this data, and what if I change something?"""

import streamlit as st

from svm_playground.features.playground import equation, main_picture, point_table
from svm_playground.server import fit_scheduler
from svm_playground.ui import data_source, preset_menu, readouts, session, sharing, sidebar, trust

workspace = session.workspace()
(sidebar.strip if st.context.is_embedded else sidebar.show)(workspace)


@st.fragment(key="playground")
@fit_scheduler.QUICK.place()
@session.drawing("playground")
def playground() -> None:
    ops = main_picture.take_in(workspace)
    left, right = st.container(key="main_picture").columns([3, 1], gap="medium")
    menus, progress = right.container(horizontal=True, gap="xsmall"), right.empty()
    now = main_picture.refit(workspace, ops, progress)
    with menus:
        layers = st.popover("Layers", key="layers", on_change="rerun", width="stretch")
        if layers.open:
            with layers:
                main_picture.layers(workspace, now)
        sharing.show(workspace)
    with right:
        with st.container():  # These come and go, and the readouts must keep their place.
            trust.show(workspace, now.outcome, now.view)
            equation.show(workspace, now.outcome)
        readouts.show(workspace, now.outcome, now.probe)
    with left:  # Last, because the picture's arrival ends a preview of the numbers too.
        main_picture.draw(workspace, now)
    if now.base.is_editable and not st.context.is_embedded:
        with left:
            point_table.show(workspace, now)


if has_data := data_source.has_data(workspace):
    playground()
if not st.context.is_embedded:
    preset_menu.buttons(workspace)
if has_data:
    session.current().redraws = "playground"
