"""How far a plane through a model of many columns can be trusted."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from svm_core.arrays import Bools
from svm_playground.data import wording
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.picture import points
from svm_playground.picture.projection import colour_differs
from svm_playground.picture.view import View
from svm_playground.ui import text
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import Workspace

Style = Callable[[str], str]
DIFFERING = Slot[Bools]()


def differing(workspace: Workspace, outcome: Fit | Failure, view: View) -> Bools | None:
    """The rows that the picture misrepresents, or None if it shows the whole model."""
    if view.is_whole or isinstance(outcome, Failure):
        return None
    key = outcome, view, outcome.shown_machine(workspace.settings.display.pair)
    return workspace.cache.remember(DIFFERING, key, lambda: colour_differs(*key))


def show(workspace: Workspace, outcome: Fit | Failure, view: View) -> None:
    for words in texts(workspace, outcome, view)["trust"]:
        st.container(key="trust").markdown(words)


def plain(workspace: Workspace, outcome: Fit | Failure, view: View) -> str:
    return _words(workspace, outcome, view, bold=str, literal=str)


def texts(workspace: Workspace, outcome: Fit | Failure, view: View) -> dict[str, list[str]]:
    words = _words(workspace, outcome, view, bold="**{}**".format, literal=text.literal)
    return {"trust": [words] if words else []}


def _words(
    workspace: Workspace, outcome: Fit | Failure, view: View, bold: Style, literal: Style
) -> str:
    if view.is_whole or isinstance(outcome, Failure) or workspace.settings.display.unfolded:
        return ""
    differs = differing(workspace, outcome, view)
    assert differs is not None
    share = np.floor(1000 * (1 - differs.mean())) / 1000  # so that 100% means every row
    what = describer_of(outcome.split.data).true_colour
    words = f"{bold('This is one cut through the model.')} For {share:.1%} of the rows, {what}."
    if differs.any():
        some = "some of " * (
            len(differs) > points.CROWD and int(differs.sum()) > points.MOST_CROSSES
        )
        words += f" Teal frames mark {some}the other {differs.sum():,}. "
        words += f"{bold('Unfold')} misplaces none."
    if hidden := outcome.hidden_classes(differs):
        names = wording.listed([wording.quoted(name) for name in hidden], shown=5)
        words += f" This plane hides {wording.count(len(hidden), 'class')}: {literal(names)}."
    return words
