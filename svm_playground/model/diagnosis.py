"""One sentence that reads the situation."""

import numpy as np

from svm_core.solver.solution import Status
from svm_playground.model.column_pairs import neighbour_agreement
from svm_playground.model.fit import Classification, Fit, Outliers, Regression
from svm_playground.settings import SPECS, ModelSettings

UNCONVERGED = {
    Status.UNFINISHED: "The fit reached its time limit, so this is not the optimum. "
    "Lower C, standardise the features, or use fewer rows.",
    Status.OUT_OF_PRECISION: "The numbers are too large for the solver's precision, so this is "
    "not the optimum. Scaling will help: standardise the features, or lower C, γ or the degree.",
    Status.OUT_OF_STEPS: "The solver ran out of steps, so this is not the optimum. "
    "Standardise the features, or lower C.",
}
BENDS = {"linear": None, "poly": "degree"}  # what lets f bend, where that is not gamma
NAMES = {"degree": "the degree", "gamma": "γ", "C": "C", "nu": "ν"}
GOOD = 0.87  # the least training accuracy that counts as fitting the points


def verdict(fit: Fit) -> str:
    if fit.status is not Status.OPTIMAL:
        return UNCONVERGED[fit.status]
    if not fit.machines[0].kernel.is_positive_semidefinite:
        return (
            "This kernel is not positive semi-definite: it has no feature space and no margin "
            "width, and the solver's answer may be only a local optimum. It works best at a low γ."
        )
    if isinstance(fit, Regression):
        return _on_regression(fit)
    if isinstance(fit, Outliers):
        return _on_outliers(fit)
    assert isinstance(fit, Classification)
    return _on_classes(fit)


def _on_regression(fit: Regression) -> str:
    train, test = fit.r2(~fit.split.is_test), fit.r2(fit.split.is_test)
    lower, higher = (_advice(verb, fit.settings, "C") for verb in ("lower", "raise"))
    if not len(fit.support):
        return "The tube holds every point, so no point pulls on f and it lies flat. Narrow it."
    if fit.epsilon > 0.7 * fit.split.usual_target[1]:
        narrow = "Raise ν" if fit.settings.by_nu else "Lower ε"
        return f"The tube is so wide that few points pull on f. {narrow}."
    if train is not None and test is not None and train > 0.8 and train - test > 0.15:
        if fit.split.is_test.sum() < 10:
            return "It does worse on the test points, but they are too few to say more."
        return f"Overfitting: it knows its training points far better than new ones. {lower}"
    if train is not None and train < 0.6:
        if fit.settings.kernel == "linear":
            return "A straight line explains little here. A curved kernel such as RBF may do more."
        cause = "these columns say too little" if fit.split.data.has_units else "the data is noisy"
        return f"Much is unexplained: either {cause}, or f is too stiff. {higher}"
    return "Points inside the tube cost nothing. Only those on its walls or outside shape f."


def _on_outliers(fit: Outliers) -> str:
    new = fit.flagged[fit.split.is_test]
    if fit.settings.kernel in ("linear", "poly"):
        return "This kernel parts the points from the origin, and cannot surround them. Try RBF."
    if len(new) >= 10 and new.mean() > fit.settings.nu + 0.2:
        return "The boundary hugs the training points, so it flags too many new ones. Lower γ."
    return "The boundary surrounds the dense part of the data. ν sets how much is left outside."


def _on_classes(result: Classification) -> str:
    """The first of these that applies, from the most to the least pressing."""
    split, settings = result.split, result.settings
    train, test = result.train_accuracy, result.test_accuracy
    y = split.data.y[split.train]
    counts = np.bincount(y)
    rare = int(np.where(counts > 0, counts, len(y)).argmin())
    rare_missed = float(result.wrong[split.train][y == rare].mean())
    support_share = len(result.support) / len(y)
    spreads = split.Z[split.train].std(axis=0)
    spreads = spreads[spreads > 0]
    uses_C = not (settings.hard_margin or settings.by_nu)
    has_bumps = settings.kernel in ("rbf", "laplacian")
    has_gap = test is not None and train - test > max(0.08, _by_chance(result, test))
    is_too_soft = support_share > 0.85 and settings.C < 0.1 and uses_C
    price = "nu" if settings.by_nu else "C"
    lower, higher = (_advice(verb, settings, price) for verb in ("lower", "raise"))

    if not split.data.has_units and _has_twins(result):
        return "Twin points with opposite labels: one of them must be wrong, so both pay slack."
    if not split.standardised and len(spreads) and spreads.max() > 20 * spreads.min():
        return (
            f"One feature varies {spreads.max() / spreads.min():,.0f} times as much as another, so "
            "it dominates the kernel. Turn on Standardise, under Split and scaling."
        )
    if has_gap and train >= GOOD and not is_too_soft:
        return f"Overfitting: it knows its training points far better than new ones. {lower}"
    if has_bumps and support_share > 0.8 and train > 0.97 and settings.gamma > 5 and len(y) > 20:
        return "Nearly every point has its own bump: this is memory, not a pattern. Lower γ."
    if counts[rare] < counts.max() / 3 and rare_missed > 0.3 and not settings.balanced:
        return (
            f"The accuracy flatters: {rare_missed:.0%} of the rarest class's training points are "
            "misclassified. Turn on Balance classes, under More."
        )
    if counts[rare] < counts.max() / 3 and settings.balanced:
        return (
            f"Balancing gives up some accuracy for the rarest class: {1 - rare_missed:.0%} of its "
            "training points are classified correctly."
        )
    if is_too_soft:
        return "Underfitting: C is so low that the margin swallows almost every point. Raise C."
    if result.wrong.mean() > 0.08 and _neighbours_do_better(result):
        if settings.kernel == "linear":
            return "A straight line cannot separate these classes. A curved kernel such as RBF may."
        return f"Underfitting: the boundary is too stiff to follow the classes. {higher}"
    if split.data.has_units and (test or train) < counts.max() / len(y) + 0.03:
        return (
            f"This is about what always answering the commonest class scores, "
            f"{counts.max() / len(y):.0%}. Check that the label is the right column."
        )
    if train < GOOD:
        return "The classes overlap, so any smooth boundary gets many points wrong."
    if train == 1 and not any(len(machine.bounded) for machine in result.machines):
        return (
            f"A clean separation: no training point is inside the margin, and {len(result.support)}"
            " support vectors decide everything."
        )
    if test is None:
        return "It fits its training points well. Only test points could show if it generalises."
    if split.is_test.sum() < 10:
        return "It fits its training points well, but there are too few test points to say more."
    if train - test > 0.08:
        return "It does worse on the test points, but they are too few to be sure of overfitting."
    return "A good fit: it does about as well on the test points as on those it was trained on."


def _by_chance(result: Classification, test: float) -> float:
    """Two standard errors of the difference between the training and the test accuracy."""
    train, is_test = result.train_accuracy, result.split.is_test
    variance = train * (1 - train) / (~is_test).sum() + test * (1 - test) / is_test.sum()
    return float(2 * np.sqrt(variance))


def _advice(verb: str, settings: ModelSettings, price: str) -> str:
    """Such as "Lower γ or C.", without any slider that is already at that end."""
    moves = []
    for name in filter(None, (BENDS.get(settings.kernel, "gamma"), price)):
        is_down = (verb == "lower") != (name == "nu")  # Nu works the other way round from C.
        if getattr(settings, name) != (SPECS[name].low if is_down else SPECS[name].high):
            moves.append(f"{'lower' if is_down else 'raise'} {NAMES[name]}")
    words = " or ".join(moves).replace(f" or {verb} ", " or ") or "try another kernel"
    return f"{words[0].upper()}{words[1:]}."


def _has_twins(result: Classification) -> bool:
    spots = [tuple(z) for z in result.split.Z[result.support].tolist()]
    return len(set(spots)) < len(set(zip(spots, result.split.data.y[result.support], strict=True)))


def _neighbours_do_better(result: Classification) -> bool:
    """Whether a vote among each point's neighbours finds a pattern that the model misses."""
    at = np.unique(np.linspace(0, len(result.wrong) - 1, 500).astype(np.intp))
    agreement = neighbour_agreement(result.split.Z[at], result.split.data.y[at])
    return bool((agreement <= 0.5).mean() < 0.75 * result.wrong[at].mean() - 0.01)
