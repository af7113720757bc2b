"""The button Unfold on a page's main picture, and the picture that it leads to."""

from typing import Any

from svm_playground.model.fit import Failure, Fit
from svm_playground.model.probe import Probe
from svm_playground.picture.figure import picture, unfolded_picture
from svm_playground.picture.look import Look
from svm_playground.picture.theme import Figure
from svm_playground.picture.unfolded import Bearings
from svm_playground.picture.view import View
from svm_playground.settings import ALL_CLASSES
from svm_playground.ui import session, trust
from svm_playground.workspace.actions import Change, Choose
from svm_playground.workspace.inputs import Op
from svm_playground.workspace.workspace import Workspace

OPS = ("unfold", "fold")
OFFERED_PAIR = "offered_pair"  # the pair of classes that was chosen for the visitor


def action_for(workspace: Workspace, op: Op) -> Change | None:
    if op["op"] not in OPS:
        return None
    return Change({"unfolded": True} if op["op"] == "unfold" else folded(workspace))


def folded(workspace: Workspace) -> dict[str, Any]:
    """The changes that fold the picture back. A pair that the visitor did not choose goes too."""
    is_offered = workspace.settings.display.pair == workspace.choices.get(OFFERED_PAIR)
    return {"unfolded": False} | ({"pair": ALL_CLASSES} if is_offered else {})


def choose_pair(workspace: Workspace, outcome: Fit | Failure) -> None:
    """Only one machine can be unfolded. The first to be shown is the most confused."""
    display = workspace.settings.display
    if (
        display.unfolded
        and isinstance(outcome, Fit)
        and outcome.shown_machine(display.pair) is None
    ):
        pair = outcome.most_confused
        workspace.apply(Change({"pair": pair}), Choose({OFFERED_PAIR: pair}))
        session.publish()


def picture_or_flat(
    original: Workspace,
    workspace: Workspace,
    outcome: Fit | Failure,
    view: View,
    look: Look,
    probe: Probe | None = None,
) -> tuple[Figure, str]:
    """With a note if it is unfolded. In a preview, `workspace` is a copy of the `original`."""
    if not look.display.unfolded or isinstance(outcome, Failure):
        return picture(outcome, view, look, probe, trust.differing(workspace, outcome, view)), ""
    subject = outcome.split.fingerprint, outcome.is_one_vs_rest, look.display.pair
    bearings = original.preparer.remember("bearings", (subject, outcome.settings.kernel), Bearings)
    return unfolded_picture(outcome, view, look, bearings)
