"""The tab with the ROC curves of the pinned models and of the current one."""

from functools import partial

import streamlit as st

from svm_core.pauses import paced
from svm_core.solver.solution import Status
from svm_playground.data.dataset import DataError
from svm_playground.data.wording import quoted
from svm_playground.features.tune import held_rows
from svm_playground.features.tune.curve_tabs import seconds_per_fit
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Failure
from svm_playground.model.ranges import Draws
from svm_playground.model.scores import Roc
from svm_playground.model.split import Split
from svm_playground.model.training import train
from svm_playground.model.validation.held_out import by_svm, held_out
from svm_playground.picture import theme
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.score_charts import RocLine, roc_curves
from svm_playground.picture.view import View
from svm_playground.settings import ModelSettings
from svm_playground.ui import canvas, choices, long_work, session, text
from svm_playground.ui.long_work import Refusal
from svm_playground.workspace import pinned_models
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.workspace import Workspace

HELD_OUT, TRAINING, TEST = "held-out", "training", "test"
ROWS = Choice("roc_rows", HELD_OUT)
HEIGHT = "min(clamp(320px, 100vh - 12.5rem, 760px), 100vw)"
CURVES = Slot[dict[ModelSettings, Roc | str] | Refusal]()
ADVICE = {
    HELD_OUT: "No model has trained on these rows. A model tuned on them looks a bit too good.",
    TRAINING: "A model has seen its training rows, so these curves flatter the flexible ones.",
    TEST: "If you choose a model by these curves, its test score will flatter it.",
}


def show(workspace: Workspace, split: Split, view: View, model: ModelSettings) -> None:
    pinned = pinned_models.pinned(workspace)
    models, folds = tuple(dict.fromkeys((*pinned, model))), held_rows.dealings(workspace, split)[0]
    titles = {HELD_OUT: held_rows.name(folds), TRAINING: TRAINING, TEST: TEST}
    left, right = st.columns(2, gap="medium")
    with right:
        offered = [rows for rows in titles if rows != TEST or split.is_test.any()]
        rows = choices.buttons(
            "Rows", ROWS, offered, format_func=lambda k: f"{titles[k].capitalize()} rows"
        )
        st.markdown(ADVICE[rows])
    with left:
        seconds = (
            len(models)
            * (len(folds) if rows == HELD_OUT else 1)
            * seconds_per_fit(workspace, split)
        )
        key, work = (
            (held_rows.key_of(workspace, split), models),
            partial(_curves, workspace, split, models, rows),
        )
        found = long_work.result(CURVES, key, "Draw the curves", seconds, work, rows) or {}
    colours = {each: theme.COLOURS[k] for k, each in enumerate(pinned)}
    with right:
        for each in models:
            _entry(workspace, split, each, found.get(each, ""), colours.get(each))
        st.caption(
            text.literal(
                f"The positive class is {quoted(split.data.classes[1])}. AUC is the area "
                "under a curve: 1 is perfect, and 0.5 is guessing. "
                "To compare, pin a model, and then change the sidebar."
            )
        )
    lines = [
        RocLine(theme.literal(_name(split, each)), roc, colours.get(each, theme.INK))
        for each, roc in found.items()
        if isinstance(roc, Roc)
    ]
    if lines:
        summary = f"ROC curves on the {titles[rows]} rows"
        figure = roc_curves(lines)
        figure["layout"] = theme.titled(figure["layout"], summary)
        with left:
            canvas.show(CanvasMessage("pinned_roc", figure, summary, HEIGHT))


def _entry(
    workspace: Workspace, split: Split, model: ModelSettings, roc: Roc | str, colour: str | None
) -> None:
    """Draw one model's line of the list. Only a pinned model has a colour."""
    mark = f':color[**━**]{{foreground="{colour}"}}' if colour else "**━**"
    current = " (current)" if model == workspace.state.asked.model else ""
    result = f"AUC {roc.area}" if isinstance(roc, Roc) else text.literal(roc)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"{mark} **{text.literal(_name(split, model))}**{current}  \n{result}")
        action = (pinned_models.unpin if colour else pinned_models.pin)(workspace, model)
        st.button(
            "Unpin" if colour else "Pin it",
            key=f"pin_{hash(model)}_{bool(colour)}",
            type="tertiary" if colour else "primary",
            **session.on_click(action),
        )


def _name(split: Split, model: ModelSettings) -> str:
    return describer_of(split.data).describe(model) + (", balanced" if model.balanced else "")


def _curves(
    workspace: Workspace, split: Split, models: tuple[ModelSettings, ...], rows: str
) -> dict[ModelSettings, Roc | str]:
    """Return each model's curve, or why it has none."""
    found: dict[ModelSettings, Roc | str] = {}
    for model in paced(models):
        try:
            found[model] = _curve(workspace, split, model, rows)
        except DataError as error:
            found[model] = str(error)
    return found


def _curve(workspace: Workspace, split: Split, model: ModelSettings, rows: str) -> Roc:
    if rows == HELD_OUT:
        held = held_out(held_rows.dealings(workspace, split)[:1], by_svm(model))
        if held.f is not None:
            return held.roc
    elif isinstance(fit := train(split, model), Failure):
        raise DataError(fit.message)
    elif fit.status is not Status.OPTIMAL:
        raise DataError("This model did not converge.")
    else:
        chosen = split.is_test if rows == TEST else ~split.is_test
        if fit.ranking is not None and len(set(y := split.data.y[chosen])) == 2:
            return Roc.of(y == 1, fit.ranking[chosen], Draws(split.data.draws(chosen)))
    raise DataError("A curve needs rows of both classes.")
