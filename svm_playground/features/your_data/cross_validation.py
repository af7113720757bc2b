"""The present model, cross-validated on its training rows. Several tabs need that."""

from functools import partial

from svm_playground.data.grouping import RANDOM
from svm_playground.data.wording import count
from svm_playground.model.describers import describer_of
from svm_playground.model.describers.reports import Number
from svm_playground.model.fits.fit import Fit
from svm_playground.model.scorers import scorer_of
from svm_playground.model.validation.folds import repeats
from svm_playground.model.validation.held_out import HeldOut
from svm_playground.model.validation.random_folds import FOLDS
from svm_playground.ui import long_work
from svm_playground.ui.long_work import Refusal
from svm_playground.workspace import lead_score
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import Workspace

SECONDS_PER_VALUE = 5e-8  # to prepare a fold
HELD_OUT = Slot[HeldOut | Refusal]()


def fold_seconds(fit: Fit) -> float:
    """Guess how long one fold takes."""
    return fit.seconds + SECONDS_PER_VALUE * fit.split.Z.size


def key_of(workspace: Workspace, fit: Fit) -> tuple[object, ...]:
    """Return all that the model's folds depend on.

    The same two columns may be given, or be chosen from others.
    """
    return fit.split.fingerprint, fit.settings, workspace.state.asked.data, workspace.state.table


def is_worth_showing(fit: Fit) -> bool:
    """Tell whether the test rows are so few that cross-validation is a useful second opinion."""
    data = fit.split.data
    return (
        bool(scorer_of(data).deciding_score)
        and repeats(fit.split) > 1
        and data.split_kind == RANDOM
    )


def cross_validated(
    workspace: Workspace, fit: Fit, title: str = "Cross-validate"
) -> HeldOut | None:
    """Cross-validate the model.

    Return None while the page offers a button for that, or says why it cannot be done.
    """
    fits = repeats(fit.split) * FOLDS
    part = "" if fit.split.is_test.any() else "of all rows"
    key, seconds = key_of(workspace, fit), fits * fold_seconds(fit)
    work = partial(lead_score.cross_validated, workspace, fit)
    return long_work.result(HELD_OUT, key, title, seconds, work, part)


def number(held: HeldOut, threshold: float) -> Number:
    (times, rows), score = held.predicted.shape, held.estimate(threshold)
    meaning = (
        f"Each of the {rows:,} training rows is predicted by a model that was trained without it, "
        f"in {count(times, 'round')}. Any choice of columns is made anew each time. It flatters a "
        "little if these rows have chosen the settings, so the test score leads."
    )
    label = f"Cross-validated {describer_of(held.data).score_name}"
    return Number(label, score.text, meaning, f"on {rows:,} training rows", range=score.plausibly)
