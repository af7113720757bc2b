"""One sentence that reads the situation."""

import numpy as np

from svm_core.solver.solution import Status
from svm_playground.analysis.experiment import Result
from svm_playground.analysis.pairs import neighbour_agreement

UNCONVERGED = {
    Status.UNFINISHED: "The fit reached its time limit, so this is not the optimum. "
    "Lower C, standardise the features, or use fewer rows.",
    Status.OUT_OF_PRECISION: "The numbers are too large for the solver's precision, so this is "
    "not the optimum. Scaling will help: standardise the features, or lower C, γ or the degree.",
    Status.OUT_OF_STEPS: "The solver ran out of steps, so this is not the optimum. "
    "Standardise the features, or lower C.",
}


def verdict(result: Result) -> str:
    """The first of these that applies, from the most to the least pressing."""
    if result.status is not Status.OPTIMAL:
        return UNCONVERGED[result.status]
    split, settings = result.split, result.settings
    train, test = result.train_accuracy, result.test_accuracy
    y = split.data.y[split.train]
    counts = np.bincount(y)
    rare = int(np.where(counts > 0, counts, len(y)).argmin())
    rare_missed = float(result.wrong[split.train][y == rare].mean())
    support_share = len(result.support) / len(y)
    spreads = split.Z[split.train].std(axis=0)
    spreads = spreads[spreads > 0]
    has_bumps = settings.kernel in ("rbf", "laplacian")
    knobs = {"linear": "C", "poly": "C or the degree"}.get(settings.kernel, "γ or C")

    if not result.machines[0].kernel.is_positive_semidefinite:
        return (
            "This kernel is not positive semi-definite: it has no feature space and no margin "
            "width, and the solver's answer may be only a local optimum. It works best at a low γ."
        )
    if not split.data.has_units and _has_twins(result):
        return "Twin points with opposite labels: one of them must be wrong, so both pay slack."
    if not split.standardised and len(spreads) and spreads.max() > 20 * spreads.min():
        return (
            f"One feature varies {spreads.max() / spreads.min():,.0f} times as much as another, so "
            "it dominates the kernel. Turn on Standardise."
        )
    if test is not None and train - test > max(0.08, 2 / split.is_test.sum()) and train > 0.9:
        return f"Overfitting: it knows its training points far better than new ones. Lower {knobs}."
    if has_bumps and support_share > 0.8 and train > 0.97 and settings.gamma > 5 and len(y) > 20:
        return "Nearly every point has its own bump: this is memory, not a pattern. Lower γ."
    if counts[rare] < counts.max() / 3 and rare_missed > 0.3 and not settings.balanced:
        return (
            f"The accuracy flatters: {rare_missed:.0%} of the rarest class's training points are "
            "misclassified. Turn on Balance classes."
        )
    if counts[rare] < counts.max() / 3 and settings.balanced:
        return (
            f"Balancing gives up some accuracy for the rarest class: {1 - rare_missed:.0%} of its "
            "training points are classified correctly."
        )
    if support_share > 0.85 and settings.C < 0.1 and not settings.hard_margin:
        return "Underfitting: C is so low that the margin swallows almost every point. Raise C."
    if result.wrong.mean() > 0.08 and _neighbours_do_better(result):
        if settings.kernel == "linear":
            return "A straight line cannot separate these classes. A curved kernel such as RBF may."
        return f"Underfitting: the boundary is too stiff to follow the classes. Raise {knobs}."
    if train < 0.87:
        return "The classes overlap, so any smooth boundary gets many points wrong."
    if train == 1 and not any(len(machine.bounded) for machine in result.machines):
        return (
            f"A clean separation: no training point is inside the margin, and {len(result.support)}"
            " support vectors decide everything."
        )
    if test is None:
        return "It fits its training points well. Only test points could show if it generalises."
    if train - test > 0.08:
        return "It does worse on the test points, but they are too few to be sure of overfitting."
    return "A good fit: it does about as well on the test points as on those it was trained on."


def _has_twins(result: Result) -> bool:
    spots = [tuple(z) for z in result.split.Z[result.support].tolist()]
    return len(set(spots)) < len(set(zip(spots, result.split.data.y[result.support], strict=True)))


def _neighbours_do_better(result: Result) -> bool:
    """Whether a vote among each point's neighbours finds a pattern that the model misses."""
    at = np.unique(np.linspace(0, len(result.wrong) - 1, 500).astype(np.intp))
    agreement = neighbour_agreement(result.split.Z[at], result.split.data.y[at])
    return bool((agreement <= 0.5).mean() < 0.75 * result.wrong[at].mean() - 0.01)
