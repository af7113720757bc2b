"""The rules that read a regression's situation. An error here is 1 - R²."""

from collections.abc import Iterator

from svm_core.arrays import Bools, Floats
from svm_playground.model.advice import shared_rules
from svm_playground.model.advice.finding import Finding
from svm_playground.model.advice.quick_models import QuickErrors, quick_errors
from svm_playground.model.advice.safe_settings import (
    curved,
    kept_within,
    more_flexible,
    strict_enough,
)
from svm_playground.model.fits.fit import Fit
from svm_playground.model.scorers import scorer_of
from svm_playground.model.split import Split
from svm_playground.settings import Wanted


def findings(fit: Fit) -> Iterator[Finding | None]:
    for rule in (_unscaled, _overfitting, _underfitting):
        yield rule(fit)
    yield Finding(_observation(fit))


def guessing(fit: Fit) -> str:
    data, rows, draws = fit.split.data, fit.split.is_test, fit.split.draws
    if not shared_rules.is_judged(fit) or scorer_of(data).beats_guessing(
        data.values[rows], fit.predicted[rows], draws
    ):
        return ""
    return "It does not clearly beat guessing the mean of the test rows."


def _unscaled(fit: Fit) -> Finding | None:
    lags = _lags(fit, _error(fit, fit.split.scored)) or shared_rules.has_own_bumps(fit)
    return shared_rules.unscaled(fit, can_gain=lags and _least_error(fit) < 0.75)


def _underfitting(fit: Fit) -> Finding | None:
    split, model, tube = fit.split, fit.settings, _narrow_tube(fit)
    lags = _lags(fit, _error(fit, ~split.is_test))
    is_bent = _lags(fit, _quick_errors(split).line)
    keeps_line = model.kernel_record.is_linear and not is_bent
    plain = ({} if keeps_line else curved(split, model)) | strict_enough(model) | tube
    if not len(fit.support):
        words = "The tube holds every point, so no point pulls on f and it lies flat."
        return Finding(words, plain if lags else {}, "wide tube")
    if not lags:
        return None
    if not model.by_nu and tube["epsilon"] < model.epsilon:
        return Finding("The tube is so wide that few points pull on f.", plain, "wide tube")
    words = "Underfitting: f does not follow the points."
    if not model.kernel_record.is_linear:
        return Finding(words, more_flexible(split, model) | tube, "underfitting")
    if is_bent:
        return Finding("A straight line cannot follow these points.", plain, "straight line")
    return Finding(words, plain, "underfitting")


def _overfitting(fit: Fit) -> Finding | None:
    """A gap to the test points counts for more where f follows the training points' noise."""
    if fit.settings.kernel_record.is_linear:
        return None
    train, test = _error(fit, ~fit.split.is_test), _error(fit, fit.split.scored)
    is_too_close = train < 0.8 * _least_error(fit)
    if test > 0.1 + (train if is_too_close else 3 * train) and _lags(fit, test):
        return shared_rules.overfitting(fit, shared_rules.OVERFITTING, _narrow_tube(fit))
    if is_too_close and shared_rules.has_own_bumps(fit):
        return shared_rules.overfitting(fit, shared_rules.MEMORY, _narrow_tube(fit))
    return None


def _observation(fit: Fit) -> str:
    train, test = _error(fit, ~fit.split.is_test), _error(fit, fit.split.scored)
    if shared_rules.giveaway(fit.split.data):
        return ""
    if guessing(fit) and fit.split.data.is_real:
        return shared_rules.why_guessing(fit)
    if test - train > 0.15:
        return shared_rules.UNSURE
    if train <= 0.4 and fit.split.data.is_real and fit.split.is_test.any():
        return "It explains most of the label, about as well on test rows as on training rows."
    if train <= 0.4:
        return "Points inside the tube cost nothing. Only those on its walls or outside shape f."
    cause = "these columns say too little" if fit.split.data.is_real else "the data is noisy"
    return f"Much is unexplained: either {cause}, or f is too stiff."


def _error(fit: Fit, rows: Bools) -> float:
    """Return the error on some rows as a share of the variance of all the targets, which few rows
    would not show.
    """
    targets = fit.split.targets
    return float(((targets - fit.answers)[rows] ** 2).mean() / (targets.var() or 1))


def _least_error(fit: Fit) -> float:
    """A line is measured on its own points, so each feature flatters it a little."""
    quick = _quick_errors(fit.split)
    return min(quick.neighbours, quick.line + 2 * fit.split.Z.shape[1] / quick.rows)


def _lags(fit: Fit, error: float) -> bool:
    return error > 1.15 * _least_error(fit) + 0.03


def _narrow_tube(fit: Fit) -> Wanted:
    model, spread = fit.settings, 1.0 if fit.split.standardised else fit.split.usual_target[1]
    epsilon = kept_within(model.epsilon, 0, 0.45 * spread, round(0.2 * spread, 1))
    return {"epsilon": epsilon, "nu": kept_within(model.nu, 0.15, 1, 0.5)}


def _quick_errors(split: Split) -> QuickErrors:
    def share_unexplained(actual: Floats, guess: Floats) -> float:
        return float(((guess - actual) ** 2).mean() / (actual.var() or 1))

    return quick_errors(split, share_unexplained)
