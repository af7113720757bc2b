"""The tab that sets our model against scikit-learn's."""

import math
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
import streamlit as st

from svm_core.arrays import Ints
from svm_playground.data import wording
from svm_playground.features.compare import cross_check_figures as drawing
from svm_playground.features.compare import (
    cross_check_text,
    examples,
    rival,
)
from svm_playground.features.compare.cross_check import CrossCheck, Duel, Ruling, cross_check
from svm_playground.features.compare.cross_check_text import NAMES
from svm_playground.model.advice.diagnosis import with_mild_remedy
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Failure
from svm_playground.model.split import Split
from svm_playground.picture import thumbnails
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import Figure
from svm_playground.picture.view import View
from svm_playground.settings import ModelSettings
from svm_playground.ui import canvas, choices, long_work, model_cards, text, training
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.workspace import Workspace

ROWS = Slot[tuple[Split, Ints]]()
FIGURES = Slot[Sequence[Figure]]()
CHECK = Slot[CrossCheck | str]()
DUEL = Choice("duel", "")


def show(workspace: Workspace, whole: Split, view: View, model: ModelSettings) -> None:
    examples.offer()
    key = whole.fingerprint, model.needs_function, model.strategy
    split, kept = workspace.cache.remember(ROWS, key, lambda: rival.affordable(whole, model))
    check = long_work.fits_on_page("check", split, model, 2, lambda: _run(workspace, split, model))
    if check is None:
        return
    if isinstance(check, str):
        st.warning(check)
        return

    ruling = st.container(key="diagnosis")
    pictures, numbers = st.columns([13, 7], gap="small")
    with numbers:
        duel = _chosen(check)
        st.container(key="duel_table").table(_table(check, duel), border="horizontal")
    ruling.markdown(cross_check_text.ruling(check, duel))
    with pictures:
        _pictures(
            workspace, duel, thumbnails.framed(split, replace(view, xy=view.xy[kept]), aspect=1)
        )
        examples.pipeline(workspace)
    st.caption(cross_check_text.terms(check, len(whole.train)))
    st.expander("How the duality gap decides", icon=":material/function:", key="gap_note").markdown(
        cross_check_text.HOW
    )


def _run(workspace: Workspace, split: Split, model: ModelSettings) -> CrossCheck | str:
    """Train both solvers and compare them, or else say why there is nothing to compare."""
    slot = st.empty()
    fit = training.fitted(workspace, "check_model", split, model, slot)
    if isinstance(fit, Failure):
        return f"We have no model to compare. {text.literal(fit.message)}"
    with slot, st.spinner("scikit-learn is training…"):
        check = workspace.cache.remember(CHECK, fit, lambda: cross_check(fit))
    if isinstance(check, str):
        words = f"scikit-learn gave no model to compare. It says: “{text.literal(check)}”"
        return with_mild_remedy(split, model, words)
    return check


def _chosen(check: CrossCheck) -> Duel:
    """With several machines, the one that differs most comes first."""
    fit = check.ours
    if not (titles := describer_of(fit.split.data).machine_names(fit.split, fit.settings)):
        return check.duels[0]
    order = sorted(range(len(titles)), key=lambda k: -check.duels[k].discord)
    agreeing = sum(duel.ruling is Ruling.AGREE for duel in check.duels)
    label = f"{agreeing:,} of {len(order):,} machines agree. The least alike is first."
    names = [titles[k] for k in order]
    name = choices.among(DUEL, names, names[0])
    st.selectbox(label, names, names.index(name), **choices.bound(DUEL, name, options=names))
    return check.duels[titles.index(name)]


def _table(check: CrossCheck, duel: Duel) -> pd.DataFrame:
    split, columns = check.ours.split, {}
    score, overall = describer_of(split.data).score_name, ", all" if len(check.duels) > 1 else ""
    predictions = check.ours.answers, check.theirs.predicted
    decides = duel.ruling in (Ruling.ONE_RIGHT, Ruling.ONE_NEARER)
    for side, seconds in enumerate((check.ours.seconds, check.theirs.seconds)):
        answer, grade = duel.answers[side], duel.grades[side]
        gap = _number(grade.gap, 2)
        rows, value = next(iter(model_cards.scores(split, predictions[side]).items()))
        columns[NAMES[side]] = {
            "Converged": "yes" if answer.finished else ":red[no]",
            "Steps": f"{answer.steps:,}",
            "Support vectors": f"{(answer.beta != 0).sum():,}",
            "b": _number(answer.b, 5),
            "Primal": _number(grade.primal, 6),
            "Dual": _number(grade.dual, 6),
            "Duality gap": f"**{gap}**" if decides and side == duel.better else gap,
            f"{rows} {score}{overall}": value,
            f"Time{overall}": wording.duration(seconds),
        }
    return pd.DataFrame(columns)


def _number(value: float, digits: int) -> str:
    if not math.isfinite(value):
        return "∞"
    return wording.number(value, digits) if abs(value) < 1e9 else f"{value:.{digits}g}"


def _pictures(workspace: Workspace, duel: Duel, view: View) -> None:
    key = duel, view.fingerprint
    figures = workspace.cache.remember(FIGURES, key, lambda: drawing.figures(duel, view))
    lines = painter_of(duel.contest.fit.split.data).lines_name(view)
    if view.caption:
        st.markdown(f"**{view.caption}**")
    titles = f"Both {lines}", "Our f minus scikit-learn's"
    summary = f"At the training points, f differs by at most {wording.number(duel.difference, 2)}."
    for number, (place, title) in enumerate(zip(st.columns(2, gap="small"), titles, strict=True)):
        with place.container(gap=None):
            st.markdown(title, text_alignment="center")
            canvas.show(
                CanvasMessage(
                    f"duel_{number}", figures[number], f"{title}. {summary}", "var(--duel)"
                )
            )
