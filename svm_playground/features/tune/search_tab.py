"""The tab Search: a map of scores, beside the picture of the sidebar's model."""

from dataclasses import replace

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.data import wording
from svm_playground.features.tune import figures, held_rows, search_panel, values_panel, verdict
from svm_playground.features.tune.score_map import Map
from svm_playground.features.tune.search import Search
from svm_playground.features.tune.search_panel import SearchState
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Failure
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.figure import picture
from svm_playground.picture.look import Look
from svm_playground.picture.theme import Figure
from svm_playground.picture.view import View
from svm_playground.settings import ModelSettings
from svm_playground.ui import canvas, plane_warning, readouts, session, text, training
from svm_playground.ui.pages import TUNE
from svm_playground.workspace.actions import Action, SetPageQuery, Tell
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import Workspace

MAP, NEWS_SECONDS = "tuning_map", 0.5
HEIGHT = "min(clamp(300px, 100vh - 22.5rem, 760px), 100vw + 60px)"
PICTURE_HEIGHT = f"calc({HEIGHT} + 4.3rem)"  # for the menus and the hint beside it
PICTURE = Slot[Figure]()


def show(workspace: Workspace, split: Split, view: View, model: ModelSettings) -> None:
    is_running = search_panel.current(workspace, split).search.is_running
    timed = session.fragment(_draw, run_every=NEWS_SECONDS if is_running else None)
    timed(workspace, split, view, model, is_running)


def _draw(
    workspace: Workspace, split: Split, view: View, model: ModelSettings, was_running: bool
) -> None:
    state = search_panel.current(workspace, split)
    search, offered = state.search, describer_of(split.data).scores_for(split.data)
    scores = {name: score.title for name, score in offered.items()}
    found = search.map(_chosen(workspace, "score", scores))
    canvas.receive(MAP, lambda op: _action_for(state, found, op))
    session.keep_page_in_step()
    if search.is_running != was_running:  # Only a whole run can set or clear the fragment's timer.
        st.rerun()

    words, offers = verdict.of(search, found)
    with st.container(key="verdict", horizontal=True, vertical_alignment="center"):
        st.markdown(
            words or "Each cell of the map is a model, scored on rows that it has not seen."
        )
        search_panel.switch(workspace, state)
        verdict.buttons(workspace, search.grid, offers)
    with st.container():
        values_panel.warn(workspace, search.grid)
        if search.problem:
            st.error(text.literal(search.problem))
    left, right = (column.container(gap="xsmall") for column in st.columns(2))
    with left:
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            if len(scores) > 1:
                _menu(workspace, "score", scores)
            layers = figures.layers(found)
            _menu(workspace, "show", layers)
            values_panel.show(workspace, search.grid)
        figure = figures.figure(found, _chosen(workspace, "show", layers), model)
        summary = f"A map of {found.score.title}. {words.replace('**', '')}"
        hint = "Click a cell to use its settings."
        canvas.show(
            CanvasMessage(
                MAP, figure, summary, HEIGHT, subject=state.name, tools=["cell"], hint=hint
            )
        )
    _notes(workspace, search, found, model)
    with right:
        _picture(workspace, split, view, model)


def _action_for(state: SearchState, found: Map, op: Op) -> Action | None:
    if op["op"] != "cell" or op.get("subject") != state.name:
        return None
    places = zip(op["at"][::-1], found.grid.shape, strict=True)
    row, column = (min(max(round(at), 0), size - 1) for at, size in places)
    if why := found.faults.get((row, column)):
        return Tell(f"This cell has no model. {why}")
    return verdict.use(found.grid, (row, column))


def _chosen(workspace: Workspace, name: str, labels: dict[str, str]) -> str:
    return (
        wanted if (wanted := workspace.page_query.get(name, "")) in labels else next(iter(labels))
    )


def _menu(workspace: Workspace, name: str, labels: dict[str, str]) -> None:
    """Draw a menu whose value goes into the link, unless it is the first on offer."""
    keys, value = list(labels), _chosen(workspace, name, labels)

    def choose(new: str) -> SetPageQuery:
        return SetPageQuery(TUNE, {name: None if new == keys[0] else new})

    tied = session.bound(f"tuning_{name}", value, choose, options=labels)
    st.selectbox(
        name.title(),
        keys,
        keys.index(value),
        labels.__getitem__,
        label_visibility="collapsed",
        **tied,
    )


def _picture(workspace: Workspace, split: Split, view: View, model: ModelSettings) -> None:
    fit, describer = (
        training.fitted(workspace, "model", split, model, st.empty()),
        describer_of(split.data),
    )
    view = replace(view, caption=view.caption or f"Current model: {describer.describe(model)}")

    def draw() -> Figure:
        differs = plane_warning.differing(workspace, fit, view)
        return picture(fit, view, Look(), differs=differs)

    figure = workspace.cache.remember(PICTURE, (fit, view.fingerprint), draw)
    canvas.show(CanvasMessage("tuned", figure, readouts.summary(fit), PICTURE_HEIGHT))
    if isinstance(fit, Failure):
        st.warning(text.literal(fit.message))
    elif fit.status is not Status.OPTIMAL:
        st.warning("On all the training rows this model did not converge.")
    elif caution := describer.caution(fit):
        st.warning(caution)


def _notes(workspace: Workspace, search: Search, found: Map, model: ModelSettings) -> None:
    folds = search.folds
    lines = [held_rows.method(workspace, folds), *folds.notes, found.score.note]
    if found.has_folds:
        lines.append(
            "± is the standard deviation among the folds, and “about as well” means within one "
            "standard error."
        )
    lines.append("The best of many cells owes something to luck. The test rows take no part.")
    if found.faults:
        lines.append(f"{wording.count(len(found.faults), 'cell')} gave no model: point at a cross.")
    if task_of(folds.training.data).has_hard_margin(model):
        lines.append("A hard margin has no C to tune, so these are soft margins.")
    if model.solver != "smo":
        lines.append("Every cell is solved by SMO.")
    st.container(key="method").caption(text.literal(" ".join(filter(None, lines))))
