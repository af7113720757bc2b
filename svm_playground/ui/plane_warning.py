"""How far a plane through a model of many columns can be trusted."""

import numpy as np
import streamlit as st

from svm_core.arrays import Bools
from svm_playground.data import wording
from svm_playground.model.describers import describer_of
from svm_playground.model.describers.reports import Sentence
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.picture import points
from svm_playground.picture.projection import colour_differs
from svm_playground.picture.view import View
from svm_playground.ui import text
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import Workspace

DIFFERING = Slot[Bools]()


def differing(workspace: Workspace, outcome: Fit | Failure, view: View) -> Bools | None:
    """Return the rows that the picture misrepresents, or None if it shows the whole model."""
    if view.is_whole or isinstance(outcome, Failure):
        return None
    key = outcome, view, outcome.shown_machine(workspace.settings.display.pair)
    return workspace.cache.remember(DIFFERING, key, lambda: colour_differs(*key))


def show(workspace: Workspace, outcome: Fit | Failure, view: View) -> None:
    for words in texts(workspace, outcome, view)["trust"]:
        st.container(key="trust").markdown(words)


def texts(workspace: Workspace, outcome: Fit | Failure, view: View) -> dict[str, list[str]]:
    found = sentences(workspace, outcome, view)
    return {"trust": [" ".join(map(text.markdown, found))] if found else []}


def sentences(workspace: Workspace, outcome: Fit | Failure, view: View) -> list[Sentence]:
    return [] if workspace.settings.display.unfolded else on_the_plane(workspace, outcome, view)


def on_the_plane(workspace: Workspace, outcome: Fit | Failure, view: View) -> list[Sentence]:
    if (differs := differing(workspace, outcome, view)) is None or isinstance(outcome, Failure):
        return []
    share = np.floor(1000 * (1 - differs.mean())) / 1000  # so that 100% means every row
    what = describer_of(outcome.split.data).true_colour
    found = [
        Sentence("This is one cut through the model.", f"For {share:.1%} of the rows, {what}.")
    ]
    if differs.any():
        is_thinned = len(differs) > points.CROWD and differs.sum() > points.MOST_CROSSES
        which = f"{'some of ' if is_thinned else ''}the other {differs.sum():,}"
        found += [Sentence("", f"Teal frames mark {which}."), Sentence("Unfold", "misplaces none.")]
    if hidden := outcome.hidden_classes(differs):
        names = wording.listed([wording.quoted(name) for name in hidden], shown=5)
        found.append(
            Sentence("", f"This plane hides {wording.count(len(hidden), 'class')}: {names}.")
        )
    return found
