"""One sentence that reads a classifier's situation."""

from weakref import WeakKeyDictionary

import numpy as np

from svm_playground.data.wording import level, quoted
from svm_playground.model.column_pairs import neighbour_agreement
from svm_playground.model.diagnosis import OVERFITTING, advice, can_overfit
from svm_playground.model.split import Split
from svm_playground.model.tasks.classify.fit import Classification

GOOD = 0.87  # the least training accuracy that counts as fitting the points

_vote_errors: WeakKeyDictionary[Split, float] = WeakKeyDictionary()  # A held slider asks often.


def diagnose(result: Classification) -> str:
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
    has_bumps = settings.kernel_record.is_local
    has_gap = test is not None and train - test > max(0.08, _by_chance(result, test))
    is_too_soft = support_share > 0.85 and settings.C < 0.1 and uses_C
    price = "nu" if settings.by_nu else "C"
    lower, higher = (advice(verb, settings, price) for verb in ("lower", "raise"))

    if result.threshold:
        favoured = quoted(split.data.classes[result.threshold < 0])
        return (
            f"The threshold is moved from f = 0 to {level(result.threshold)}, to find more of "
            f"{favoured}. The machine and its margins are the same."
        )
    if not split.data.has_units and _has_twins(result):
        return "Twin points with opposite labels: one of them must be wrong, so both pay slack."
    if not split.standardised and len(spreads) and spreads.max() > 20 * spreads.min():
        return (
            f"One feature varies {spreads.max() / spreads.min():,.0f} times as much as another, so "
            "it dominates the kernel. Turn on Standardise, under Split and scaling."
        )
    if has_gap and train >= GOOD and not is_too_soft and can_overfit(result):
        return f"{OVERFITTING} {lower}"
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
        if settings.kernel_record.is_linear:
            return "A straight line cannot separate these classes. A curved kernel such as RBF may."
        return f"Underfitting: the boundary is too stiff to follow the classes. {higher}"
    if split.data.has_units and (test or train) < counts.max() / len(y) + 0.03:
        return (
            f"This is about what always answering the commonest class scores, "
            f"{counts.max() / len(y):.0%}. Check that the label is the right column."
        )
    if train < GOOD and split.data.has_units:
        return (
            f"Always answering the commonest class scores {counts.max() / len(y):.0%}. This model "
            "does better, but in its columns the classes overlap."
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


def _has_twins(result: Classification) -> bool:
    spots = [tuple(z) for z in result.split.Z[result.support].tolist()]
    return len(set(spots)) < len(set(zip(spots, result.split.data.y[result.support], strict=True)))


def _neighbours_do_better(result: Classification) -> bool:
    """Whether a vote among each point's neighbours finds a pattern that the model misses."""
    at = np.unique(np.linspace(0, len(result.wrong) - 1, 500).astype(np.intp))
    if (split := result.split) not in _vote_errors:
        _vote_errors[split] = (neighbour_agreement(split.Z[at], split.data.y[at]) <= 0.5).mean()
    return bool(_vote_errors[split] < 0.75 * result.wrong[at].mean() - 0.01)
