"""The rules that read a classifier's situation."""

from collections.abc import Iterator

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_playground.data.wording import level, quoted
from svm_playground.model.advice import shared_rules
from svm_playground.model.advice.finding import Finding
from svm_playground.model.advice.quick_models import QuickErrors, quick_errors
from svm_playground.model.advice.safe_settings import (
    curved,
    kept_within,
    more_flexible,
    strict_enough,
)
from svm_playground.model.fits.classification import Classification
from svm_playground.model.scorers import scorer_of
from svm_playground.model.scores import share_among
from svm_playground.model.split import Split
from svm_playground.settings import Wanted

GOOD = 0.87  # the least training accuracy that counts as fitting the points
GAP = 0.08  # between training and test accuracy, that is worth a word
FEW_ERRORS = 0.05  # a share that leaves too little to gain


def findings(fit: Classification) -> Iterator[Finding | None]:
    for rule in (_threshold, _twins, _unscaled, _underfitting, _overfitting, _rare_class):
        yield rule(fit)
    yield Finding(_observation(fit))


def guessing(fit: Classification) -> str:
    if not shared_rules.is_judged(fit) or _beats_guessing(fit):
        return ""
    if fit.settings.balanced:
        return "It does not clearly beat guessing on the test rows."
    sizes = fit.scores.model.sizes
    return (
        "It does not clearly beat guessing: on the test rows, always answering their commonest "
        f"class scores {sizes.max() / sizes.sum():.0%}."
    )


def _beats_guessing(fit: Classification) -> bool:
    data, rows = fit.split.data, fit.split.scored
    return scorer_of(data).beats_guessing(data.y[rows], fit.predicted[rows], fit.split.draws)


def _threshold(fit: Classification) -> Finding | None:
    if not fit.threshold:
        return None
    favoured = quoted(fit.split.data.classes[fit.threshold < 0])
    return Finding(
        f"The threshold is moved from f = 0 to {level(fit.threshold)}, to find more of "
        f"{favoured}. The machine and its margins are the same."
    )


def _twins(fit: Classification) -> Finding | None:
    if fit.split.data.is_real:
        return None
    spots = [tuple(z) for z in fit.split.Z[fit.support].tolist()]
    if len(set(spots)) == len(set(zip(spots, fit.split.data.y[fit.support], strict=True))):
        return None
    return Finding(
        "Twin points with opposite labels: one of them must be wrong, so both pay slack."
    )


def _unscaled(fit: Classification) -> Finding | None:
    lags = _lags(fit, np.ones_like(fit.wrong)) or _lags(fit, fit.split.scored)
    return shared_rules.unscaled(fit, can_gain=lags or shared_rules.has_own_bumps(fit))


def _underfitting(fit: Classification) -> Finding | None:
    """Find a model that does worse than a vote among each point's neighbours, even on its training
    points.
    """
    if not _lags(fit, np.ones_like(fit.wrong)):
        return None
    split, model, quick = fit.split, fit.settings, _quick_errors(fit.split)
    if 1 - fit.train_accuracy < quick.neighbours:
        return None
    if model.balanced and _rarest(fit) is not None:  # It gives up accuracy on purpose.
        return None
    is_linear, price = model.kernel_record.is_linear, strict_enough(model) | _fitting_nu(fit)
    if is_linear and quick.line > max(quick.neighbours + 0.04, fit.wrong.mean() / 2):
        words = "A straight line cannot separate these classes."
        return Finding(words, curved(split, model) | price, "straight line")
    words = "Underfitting: the boundary is too stiff to follow the classes."
    if model.C < 0.1 and not (model.by_nu or model.hard_margin):
        words = "Underfitting: C is so low that mistakes cost almost nothing."
    elif 1 - fit.train_accuracy < 0.2 * (1 - _commonest_share(fit)):
        words = "Nearly there, but in places the boundary is too stiff to follow the classes."
    return Finding(
        words, price if is_linear else more_flexible(split, model) | price, "underfitting"
    )


def _overfitting(fit: Classification) -> Finding | None:
    """Find a model that gets right even those training points that lie among the other class."""
    train, test = fit.train_accuracy, fit.test_accuracy
    if fit.settings.kernel_record.is_linear:
        return None
    if train > 0.97 and (test is None or train > test) and shared_rules.has_own_bumps(fit):
        words = shared_rules.MEMORY
    elif _has_gap(fit) and 1 - train < 0.7 * _quick_errors(fit.split).neighbours:
        words = shared_rules.OVERFITTING
    else:
        return None
    return shared_rules.overfitting(fit, words, _fitting_nu(fit))


def _rare_class(fit: Classification) -> Finding | None:
    if (rare := _rarest(fit)) is None:
        return None
    split, name = fit.split, quoted(fit.split.data.classes[rare])
    recall = share_among(split.data.y[split.scored] == rare, ~fit.wrong[split.scored], split.draws)
    is_tested = split.is_test.any() and not np.isnan(recall.value)
    finds = f"of the rarest class, {name}, it finds {recall.value:.0%} in the test rows"
    if fit.settings.balanced:
        words = "Balancing gives up some accuracy to find more of the rarest class"
        return Finding(f"Balancing gives up some accuracy: {finds}." if is_tested else f"{words}.")
    missed = fit.wrong[(split.data.y == rare) & ~split.is_test].mean()
    if missed <= 0.3 or (is_tested and recall.value >= 0.7):
        return None
    misses = "it misses many of the rarest class"
    words = f"The accuracy flatters: {finds if is_tested else misses}."
    return Finding(words, {"balanced": True}, "rare class")


def _observation(fit: Classification) -> str:
    split, train, test = fit.split, fit.train_accuracy, fit.test_accuracy
    if shared_rules.giveaway(fit.split.data):
        return ""
    if split.data.is_real and guessing(fit):
        return shared_rules.why_guessing(fit)
    if test is not None and train - test > GAP:
        return (
            shared_rules.OVERFITTING if _is_beyond_chance(fit, train, test) else shared_rules.UNSURE
        )
    if train < GOOD and split.data.is_real and test is not None:
        return (
            f"Always answering the commonest class scores {fit.scores.baseline.accuracy:.0%}. "
            "This model finds more, but in its columns the classes overlap."
        )
    if train < GOOD:
        return (
            "The classes overlap, or are too finely mixed for this boundary, so it gets many wrong."
        )
    if train == 1 and not any(len(machine.bounded) for machine in fit.machines):
        return (
            f"A clean separation: no training point is inside the margin, and {len(fit.support)}"
            " support vectors decide everything."
        )
    if split.is_drawn:
        return "It fits your points well. They all train, so nothing shows how it does on new ones."
    if test is None:
        return (
            "It fits its training points well. Only test points, set under Split and scaling, "
            "could show if it generalises."
        )
    if split.is_test.sum() < 10 or not _beats_guessing(fit):
        return "It fits its training points well, but there are too few test points to say more."
    return "A good fit: it does about as well on the test points as on those it was trained on."


def _lags(fit: Classification, rows: Bools) -> bool:
    """Tell whether on these rows the model does worse than the neighbours' vote, by more than
    chance.
    """
    if (error := fit.wrong[rows].mean()) <= FEW_ERRORS:
        return False
    quick = _quick_errors(fit.split)
    chance = np.sqrt(error * (1 - error) / min(rows.sum(), quick.rows))
    return bool(error > quick.neighbours + chance + 0.02)


def _has_gap(fit: Classification) -> bool:
    """Tell whether the test accuracy lags, or is three standard errors below that in training."""
    train, test = fit.train_accuracy, fit.test_accuracy
    if test is None or train - test <= GAP:
        return False
    return _is_beyond_chance(fit, train, test) or _lags(fit, fit.split.is_test)


def _is_beyond_chance(fit: Classification, train: float, test: float) -> bool:
    is_test = fit.split.is_test
    rows = is_test.sum() * fit.split.draws.worth(fit.wrong[is_test])
    variance = train * (1 - train) / (~is_test).sum() + test * (1 - test) / rows
    return bool(train - test > 3 * np.sqrt(variance))


def _commonest_share(fit: Classification) -> float:
    """Return the training accuracy of always answering the commonest class."""
    return float(np.bincount(fit.split.data.y[fit.split.train]).max() / len(fit.split.train))


def _rarest(fit: Classification) -> int | None:
    """Return the class with the fewest training points, if those are few."""
    counts = np.bincount(fit.split.data.y[fit.split.train])
    rare = int(np.where(counts > 0, counts, counts.max()).argmin())
    return rare if counts[rare] < counts.max() / 3 else None


def _fitting_nu(fit: Classification) -> Wanted:
    """Somewhat more points pay slack than lie among the other class."""
    nu = min(round(0.1 + 1.6 * _quick_errors(fit.split).neighbours, 1), 0.7)
    return {"nu": kept_within(fit.settings.nu, nu - 0.1, nu + 0.15, nu)}


def _quick_errors(split: Split) -> QuickErrors:
    def share_wrong(actual: Floats, guess: Floats) -> float:
        return float((guess.argmax(axis=1) != actual.argmax(axis=1)).mean())

    return quick_errors(split, share_wrong)
