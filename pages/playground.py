"""The Playground: what does this SVM do on this data, and what if I change something?"""

from functools import partial

import streamlit as st

from svm_playground.features.playground import (
    drawing_pad,
    equation,
    gallery,
    introduction,
    main_picture,
    point_table,
)
from svm_playground.features.playground.slide import page as slide
from svm_playground.model.fits.fit import Fit
from svm_playground.server import jobs
from svm_playground.ui import (
    data_source,
    late_search,
    plane_warning,
    readouts,
    session,
    sharing,
    sidebar,
    uploading,
)

workspace, is_embedded = session.workspace(), st.context.is_embedded
if is_embedded:
    sidebar.strip(workspace)
else:
    sidebar.show(workspace)
    introduction.show(workspace)
left, right = st.container(key="main_picture").columns([3, 1], gap="medium")
searching = right.empty()
beside, below = right.container(key="beside"), st.container()
if not is_embedded:
    with right:  # Outside the fragment, so that choosing a scene ends a long fit.
        gallery.show(workspace)


@st.fragment(key="playground")
@jobs.QUICK.place()
@session.drawing("playground")
def playground() -> None:
    ops = main_picture.take_in(workspace)
    with beside:
        if not is_embedded:
            sidebar.main_slider(workspace)
        menus, progress = st.container(key="menus", horizontal=True, gap="xsmall"), st.empty()
    now = main_picture.refit(workspace, ops, progress)
    has_pad = drawing_pad.is_open(workspace, now.outcome)
    with menus:
        drawing_pad.switch(workspace, now.outcome)
        if not has_pad:
            layers = st.popover("Layers", key="layers", on_change="rerun", width="stretch")
            if layers.open:
                with layers:
                    main_picture.layers(workspace, now)
        sharing.show(workspace, partial(slide.offer, workspace), width="stretch")
    with beside:
        remarks = st.container(key="remarks")  # They come and go. The readouts keep their place.
        if not has_pad:
            with remarks:
                plane_warning.show(workspace, now.outcome, now.view)
        details = readouts.show(workspace, now.outcome, None if has_pad else now.probe, not has_pad)
        with details if details and not now.outcome.settings.features else remarks:
            equation.show(workspace, now.outcome)
    with left:  # Last, because the picture's arrival ends a preview of the numbers too.
        if has_pad and isinstance(now.outcome, Fit):
            drawing_pad.show(now.outcome)
        else:
            main_picture.draw(workspace, now)
    if now.prepared.is_editable and not is_embedded:
        with below:
            point_table.show(workspace, now)


with left:
    has_data = data_source.has_data(workspace)
    if has_data and (table := workspace.state.table) and workspace.state.lacks_label:
        uploading.ask_for_label(table)
        has_data = False
if has_data:
    playground()
    session.current().redraws = "playground"
    late_search.run(workspace, searching)
