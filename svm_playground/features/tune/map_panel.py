"""The map, and what it means in words."""

import streamlit as st

from svm_playground.data import wording
from svm_playground.data.grouping import COPIES, GROUPS, RANDOM, RUNS, TIME
from svm_playground.features.tune import figures
from svm_playground.features.tune.cell_panel import CURVES_HEIGHT, HEIGHT, MAP
from svm_playground.features.tune.grid import Cell
from svm_playground.features.tune.score_map import Map
from svm_playground.features.tune.search import Search
from svm_playground.features.tune.search_panel import SearchState
from svm_playground.model.describers import describer_of
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.picture import theme
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.ui import canvas, session, text
from svm_playground.ui.pages import TUNE
from svm_playground.workspace.actions import SetPageQuery
from svm_playground.workspace.workspace import Workspace


def menus(workspace: Workspace, split: Split) -> tuple[str, str]:
    """Draw the menus for the score and the layer, and return their values."""
    offered = describer_of(split.data).scores_for(split.data)
    scores = {name: score.title for name, score in offered.items()}
    return _menu(workspace, "score", scores), _menu(workspace, "show", figures.LAYERS)


def _menu(workspace: Workspace, name: str, labels: dict[str, str]) -> str:
    """Draw a menu whose value goes into the link, unless it is the first on offer."""
    keys, wanted = list(labels), workspace.page_query.get(name, "")
    value = wanted if wanted in keys else keys[0]

    def choose(new: str) -> SetPageQuery:
        return SetPageQuery(TUNE, {name: None if new == keys[0] else new})

    tied = session.bound(f"tuning_{name}", value, choose, options=labels)
    st.selectbox(name.title(), keys, keys.index(value), labels.__getitem__, **tied)
    return value


def draw(state: SearchState, found: Map, layer: str, cell: Cell | None) -> None:
    words = conclusion(found).replace("**", "")
    canvas.show(
        CanvasMessage(
            MAP,
            figures.figure(found, layer, cell),
            f"Cross-validated {found.score.title}. {words}",
            HEIGHT,
            subject=state.name,
            tools=["cell"],
            hint="Click a cell to see its model.",
        )
    )


def curves(found: Map, cell: Cell | None) -> None:
    """Draw the map's row and column through one cell. A map of one row is such a curve already."""
    if found.grid.is_curve or (cell := cell or found.best) is None:
        return
    for side, place in enumerate(st.columns(2, gap="xsmall")):
        figure = figures.cut_through(found, cell, is_column=bool(side))
        with place:
            canvas.show(
                CanvasMessage(
                    f"tuning_curve_{side}", figure, figure["layout"]["title"]["text"], CURVES_HEIGHT
                )
            )
    st.caption(
        f'Where :color[**held-out**]{{foreground="{theme.ACCENT}"}} falls below **training**, '
        "the model learns its rows by heart."
    )


SPLIT_NOTES = {
    COPIES: "Copies of a row stay in one fold.",
    GROUPS: "All the rows of a subject stay in one fold.",
    RUNS: "A run of alike rows stays in one fold.",
    TIME: "The folds are periods of the later half, and each is predicted from the rows before it.",
}


def conclusion(found: Map) -> str:
    best, simplest, is_done = found.best, found.simplest, found.is_complete
    if best is None or simplest is None:
        return f"No cell has a model. {next(iter(found.faults.values()))}" if is_done else ""

    def scored(cell: Cell) -> str:
        mean = found.score.with_spread(found.mean[cell], found.spread[cell])
        return f"{figures.name(found, cell)}, at {mean}"

    words = f"**Best{'' if is_done else ' so far'}:** {scored(best)}. "
    if simplest == best:
        words += "Nothing simpler comes within one standard error."
    else:
        words += f"**Simplest** within one standard error: {scored(simplest)}."
    if is_done and found.grid.is_on_edge(best):
        words += " The best lies on the edge of the map."
    return words


def notes(workspace: Workspace, search: Search, found: Map) -> None:
    folds, model = search.folds, workspace.state.asked.model
    task = task_of(folds.training.data)
    if words := conclusion(found):
        st.container(key="diagnosis").markdown(words)
    for note in folds.notes:
        st.info(text.literal(note))
    lines = [
        f"The {len(folds.fold):,} training rows are dealt into {len(folds)} folds, and each is "
        "held out in turn; ± is the standard deviation among them. The best of so many cells owes "
        "something to luck. The test rows take no part, so the model's test score stays a fair one."
    ]
    lines += [SPLIT_NOTES[kind]] if (kind := folds.training.data.split_kind) != RANDOM else []
    lines += ["Each fold chooses its own two columns."] if folds.columns else []
    lines += [found.score.note] if found.score.note else []
    if found.faults:
        lines.append(f"{wording.count(len(found.faults), 'cell')} gave no model: point at a cross.")
    if task.has_hard_margin(model):
        lines.append("A hard margin has no C to tune, so these are soft margins.")
    if model.solver != "smo":
        lines.append("Every cell is solved by SMO.")
    st.caption(" ".join(lines))
