"""Beside the lead score: a column that gives the label away, and a split that flatters."""

import math
from functools import partial

import numpy as np
import streamlit as st

from svm_playground.data import wording
from svm_playground.data.dataset import Dataset
from svm_playground.data.grouping import COPIES, RANDOM
from svm_playground.data.reading.column import Role
from svm_playground.features.your_data import cross_validation
from svm_playground.model.advice.shared_rules import giveaway
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Fit
from svm_playground.model.ranges import Estimate
from svm_playground.model.scorers import scorer_of
from svm_playground.ui import long_work, session, text
from svm_playground.ui.long_work import Refusal
from svm_playground.workspace.actions import Action, Change, SetRoles
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.lead_score import lead_after, lead_of
from svm_playground.workspace.preparer import Preparer
from svm_playground.workspace.workspace import Workspace

LEAST_GAP = 0.02  # in accuracy or R², that is worth a sentence
FOUND_SPLIT = Slot[Dataset | None]()
SCORES_AFTER = Slot[Estimate | Refusal]()


def show_giveaways(workspace: Workspace, fit: Fit) -> None:
    words = without_giveaways(workspace, fit) or giveaway(fit.split.data)
    st.markdown(f":orange[**The answer is among the features.**] {text.literal(words)}")
    label = "Leave it out" if len(fit.split.data.giveaways) == 1 else "Leave them out"
    st.button(label, type="primary", **session.on_click(_leaving_out(fit)))


def show_other_split(workspace: Workspace, fit: Fit) -> None:
    if words := at_random(workspace, fit):
        st.container(key="flattery").caption(text.literal(words))


def without_giveaways(workspace: Workspace, fit: Fit) -> str:
    if not giveaway(fit.split.data):
        return ""
    score = _after(workspace, fit, _leaving_out(fit), "Score it without them")
    if score is None or math.isnan(score.value):
        return ""
    listed = wording.listed([*map(wording.quoted, fit.split.data.giveaways)])
    return (
        f"Without {listed}, the {describer_of(fit.split.data).lead_name(fit.settings)} is {score}."
    )


def at_random(workspace: Workspace, fit: Fit) -> str:
    """Say how much a random split flatters, whether or not it is the one in use."""
    data, scorer = fit.split.data, scorer_of(fit.split.data)
    if data.grouping is None or not fit.split.is_test.any():
        return ""
    if data.test_file or fit.threshold or not scorer.deciding_score:
        return ""
    if data.split_kind == RANDOM:
        return _when_overruled(workspace, fit) if workspace.state.asked.data.test_on else ""
    score = _after(workspace, fit, Change({"test_on": RANDOM}, train=True), "Try a random split")
    if score is None or not score.value > lead_of(fit).value + LEAST_GAP:
        return ""
    copied = 1 - len(np.unique(data.units)) / len(data)
    if data.split_kind == COPIES and score.value - lead_of(fit).value > 2 * copied:
        return ""  # So few copies cannot explain that. It is the luck of the split.
    return f"A random split would say {score.text}, because {data.grouping.why_random_flatters}."


def _when_overruled(workspace: Workspace, fit: Fit) -> str:
    settings, table = workspace.state.asked.but(test_on="").data, workspace.state.table
    found = workspace.cache.remember(
        FOUND_SPLIT, fit.split.fingerprint, lambda: Preparer().source(settings, table)
    )
    if found is None or found.grouping is None or found.split_kind == RANDOM:
        return ""
    return f"This score may flatter: with a random split, {found.grouping.why_random_flatters}."


def _leaving_out(fit: Fit) -> Action:
    return SetRoles(dict.fromkeys(fit.split.data.giveaways, Role.IGNORED))


def _after(workspace: Workspace, fit: Fit, action: Action, title: str) -> Estimate | None:
    key, seconds = cross_validation.key_of(workspace, fit), cross_validation.fold_seconds(fit)
    return long_work.result(
        SCORES_AFTER, key, title, seconds, partial(lead_after, workspace, action), title
    )
