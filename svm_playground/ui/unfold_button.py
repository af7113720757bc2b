"""The button Unfold on a page's main picture, and the picture that it leads to."""

from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.probe import Probe
from svm_playground.picture.figure import picture, unfolded_picture
from svm_playground.picture.look import Look
from svm_playground.picture.theme import Figure
from svm_playground.picture.unfolded import SteadyAxes
from svm_playground.picture.view import View
from svm_playground.ui import plane_warning, session
from svm_playground.workspace.actions import Change, OfferPair
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import Workspace

OPS = ("unfold", "fold")
STEADY_AXES = Slot[SteadyAxes]()


def action_for(op: Op) -> Change | None:
    return Change({"unfolded": op["op"] == "unfold"}) if op["op"] in OPS else None


def choose_pair(workspace: Workspace, outcome: Fit | Failure) -> None:
    """Only one machine can be unfolded. The first to be shown is the most confused."""
    display = workspace.settings.display
    if (
        display.unfolded
        and isinstance(outcome, Fit)
        and outcome.shown_machine(display.pair) is None
    ):
        workspace.apply(OfferPair(outcome.most_confused))
        session.publish()


def picture_or_flat(
    original: Workspace,
    workspace: Workspace,
    outcome: Fit | Failure,
    view: View,
    look: Look,
    probe: Probe | None = None,
) -> tuple[Figure, str]:
    """Return the picture, with a note if it is unfolded.

    In a preview, `workspace` is a copy of the `original`.
    """
    if not look.display.unfolded or isinstance(outcome, Failure):
        return picture(
            outcome, view, look, probe, plane_warning.differing(workspace, outcome, view)
        ), ""
    subject = outcome.split.fingerprint, outcome.is_one_vs_rest, look.display.pair
    is_first = original.state.is_search_due  # The model that the search finds gets new axes.
    steady_axes = original.cache.remember(
        STEADY_AXES, (subject, outcome.settings.kernel, look.across, is_first), SteadyAxes
    )
    return unfolded_picture(outcome, view, look, steady_axes)
