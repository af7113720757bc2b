"""The picture on the page Your data: the table as it was read, without edits."""

from dataclasses import replace

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.data.upload import Upload
from svm_playground.features.your_data import picked_row, score_cautions, side_panel
from svm_playground.model.advice.shared_rules import giveaway
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.picture.across import weightiest_column
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.look import Look
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import Figure
from svm_playground.picture.view import View
from svm_playground.server.previews import Frame, Gesture
from svm_playground.settings import DisplaySettings
from svm_playground.ui import (
    canvas,
    choices,
    controls,
    own_case,
    plane_warning,
    readouts,
    session,
    training,
    unfold_button,
)
from svm_playground.workspace.actions import Action
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import ACROSS, PICKED_ROW, TABLE_TAB, Workspace

KEY, GIVEAWAYS = "table_picture", "giveaways"
HINT = "Click a row to see it."
HEIGHT = "min(clamp(380px, 100vh - 18.5rem, 900px), 100vw + 80px)"
MOST_OFFERED = 500  # columns in the menu
FIGURE, WEIGHTIEST = Slot[tuple[Figure, str]](), Slot[int]()


def take_in(workspace: Workspace) -> None:
    """Carry out what was done on the picture."""
    if canvas.receive(KEY, _action_for):
        session.publish()


def figure_of(
    workspace: Workspace, outcome: Fit | Failure, view: View, picked: int | None = None
) -> tuple[Figure, str]:
    """Return the picture, with a note if it is unfolded."""
    look = replace(_look(workspace, workspace, outcome), picked=picked)
    return workspace.cache.remember(
        FIGURE,
        (outcome, view, look),
        lambda: unfold_button.picture_or_flat(workspace, workspace, outcome, view, look),
    )


def show(workspace: Workspace, upload: Upload, outcome: Fit | Failure, view: View) -> None:
    """A phone shows the three parts in this order. A wider screen has the picture on the left."""
    layout, fit = st.container(key="table_layout"), outcome if isinstance(outcome, Fit) else None
    top, left, below = (
        layout.container(key=f"table_{part}", gap="xsmall") for part in ("top", "left", "below")
    )
    picked = picked_row.position(workspace, fit) if fit else None
    with top:
        first = st.empty()
        with st.container(key="readouts", gap="xsmall"):
            side_panel.lead(workspace, outcome)
        if fit:
            _invitation(fit)
    with below:
        with st.container():
            plane_warning.show(workspace, outcome, view)
        if fit and picked is not None:
            rows = workspace.preparer.all_rows(workspace.state.asked.data, upload)
            picked_row.show(workspace, fit, rows, picked)
        later = side_panel.what_we_did(workspace, upload, outcome)
    with left:
        place = st.container()
        if fit:
            _menus(workspace, fit)
        with place:  # Last, because the picture's arrival ends a preview of the numbers too.
            _draw(workspace, outcome, *figure_of(workspace, outcome, view, picked))
    if fit and fit.status is Status.OPTIMAL and not workspace.state.is_search_due:
        if giveaway(fit.split.data):
            with first.container(key=GIVEAWAYS, gap="xsmall", border=True):
                score_cautions.show_giveaways(workspace, fit)
        with later.container(gap="xsmall"):
            score_cautions.show_other_split(workspace, fit)


def _action_for(op: Op) -> Action | None:
    return PICKED_ROW.to(op["row"]) if op["op"] == "pick" else unfold_button.action_for(op)


def _invitation(fit: Fit) -> None:
    data = fit.split.data
    if data.pixels:
        title, tab = own_case.drawing_title(fit.classes), TABLE_TAB.to("predict")
        st.button(title, icon=":material/draw:", **session.on_click(tab))
    elif data.text_columns:
        st.button(
            "Type a sentence",
            icon=":material/keyboard:",
            **session.on_click(TABLE_TAB.to("matters")),
        )


def _menus(workspace: Workspace, fit: Fit) -> None:
    with st.container(
        key="picture_menus", horizontal=True, vertical_alignment="center", gap="xsmall"
    ):
        across = _across(workspace, workspace, fit)
        if across is not None and len(fit.split.data.features) > 1:
            names = [feature.name for feature in fit.split.data.features]
            offered = list(dict.fromkeys([*names[:MOST_OFFERED], name := names[across]]))
            tied = choices.bound(ACROSS, name, offered)
            st.selectbox("Across", offered, offered.index(name), **tied)
        readouts.pair_menu(workspace, fit, label_visibility="collapsed", help=None)


def _draw(workspace: Workspace, outcome: Fit | Failure, figure: Figure, note: str) -> None:
    canvas.offer_preview(controls.PREVIEW, _frame)
    message = CanvasMessage(
        KEY,
        figure,
        readouts.summary(outcome),
        HEIGHT,
        tools=["pick"],
        hint=f"{note} {HINT}".lstrip(),
        preview=controls.PREVIEW,
        is_unfolded=workspace.settings.display.unfolded,
        has_model=isinstance(outcome, Fit),
    )
    canvas.show(message)


def _look(original: Workspace, workspace: Workspace, outcome: Fit | Failure) -> Look:
    """It has none of the Playground's layers. In a preview, `workspace` is a copy."""
    display = workspace.settings.display
    across = _across(original, workspace, outcome) if isinstance(outcome, Fit) else None
    return Look(DisplaySettings(pair=display.pair, unfolded=display.unfolded), across=across)


def _across(original: Workspace, workspace: Workspace, fit: Fit) -> int | None:
    """Return the column along the unfolded picture. It holds still while the sliders move."""
    display, data = workspace.settings.display, fit.split.data
    machine = fit.shown_machine(display.pair)
    if not display.unfolded or machine is None or data.pixels or not painter_of(data).has_free_axis:
        return None
    names = [feature.name for feature in data.features]
    if (name := workspace.choices[ACROSS]) in names:
        return names.index(name)
    key = data.fingerprint, machine, original.state.is_search_due
    return original.cache.remember(WEIGHTIEST, key, lambda: weightiest_column(fit, machine))


def _frame(gesture: Gesture) -> Frame:
    workspace = gesture.workspace
    if workspace.prepared is None:
        return Frame()
    outcome, view = training.previewed(gesture)
    look = _look(gesture.original, workspace, outcome)
    look = replace(look, is_preview=True, is_moving=not gesture.is_still)
    figure, _ = unfold_button.picture_or_flat(gesture.original, workspace, outcome, view, look)
    texts = side_panel.texts(workspace, outcome) | plane_warning.texts(workspace, outcome, view)
    return Frame({KEY: figure}, texts | {GIVEAWAYS: [], picked_row.KEY: []})
