"""The present model, cross-validated on its training rows. Several tabs need that."""

from svm_playground.model.column_pairs import has_many_pairs
from svm_playground.model.fit import Fit
from svm_playground.model.reports import Number
from svm_playground.model.tasks import task_of
from svm_playground.model.validation.clock import Clock
from svm_playground.model.validation.folds import FOLDS, dealings, repeats
from svm_playground.model.validation.held_out import HeldOut, by_svm, held_out
from svm_playground.ui import jobs
from svm_playground.workspace.workspace import Workspace

SECONDS_PER_VALUE = 5e-8  # to prepare a fold


def fold_seconds(fit: Fit) -> float:
    """A guess at how long one fold takes."""
    return fit.seconds + SECONDS_PER_VALUE * fit.split.Z.size


def leads(workspace: Workspace, fit: Fit) -> bool:
    """Whether the cross-validated score comes first. Columns picked from many flatter it."""
    base, table, data = workspace.base, workspace.state.table, fit.split.data
    assert base and table
    is_picked = table.is_trimmed or (base.kind == "pair" and has_many_pairs(base.whole))
    return task_of(data).has_label and repeats(fit.split) > 1 and not is_picked


def cross_validated(
    workspace: Workspace, fit: Fit, title: str = "Cross-validate"
) -> HeldOut | None:
    """None while the page offers a button for it, or says why there is none."""
    seed, fits = workspace.state.asked.data.seed, repeats(fit.split) * FOLDS

    def work(clock: Clock) -> HeldOut:
        return held_out(dealings(fit.split, seed), by_svm(fit.settings, clock))

    name = "held out" if fit.split.is_test.any() else "held out of all rows"
    key, seconds = (fit.split.fingerprint, fit.settings, seed), fits * fold_seconds(fit)
    return jobs.result(name, key, title, seconds, work)


def lead(held: HeldOut, threshold: float) -> Number:
    (times, rows), score = held.predicted.shape, held.estimate(threshold)
    meaning = (
        f"Each of the {rows:,} training rows is predicted by a model that was trained without it, "
        f"and that is repeated {times} times. On a small table this is surer than the test "
        "score. It flatters a little if you have chosen the settings by it."
    )
    label = f"Cross-validated {task_of(held.data).score_name}"
    return Number(label, score.text, meaning, range=score.plausibly)
