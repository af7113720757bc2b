"""The rules that read the situation of a search for outliers."""

from collections.abc import Iterator

from svm_playground.model.advice.finding import Finding
from svm_playground.model.advice.safe_settings import curved, mild, round_gamma, suited_gamma
from svm_playground.model.fits.outliers import Outliers
from svm_playground.model.split import Split
from svm_playground.settings import ModelSettings, Wanted


def findings(fit: Outliers) -> Iterator[Finding]:
    split, model, new = fit.split, fit.settings, fit.answers[fit.split.is_test]
    has_bumps = model.kernel_record.is_local
    if not (has_bumps or model.is_typed):
        words = "This kernel parts the points from the origin, and cannot surround them."
        yield Finding(words, curved(split, model), "cannot surround")
    # A support vector would be flagged if it were new, so their share foretells new points.
    is_tight = len(fit.support) / len(split.train) > model.nu + 0.15
    if has_bumps and is_tight and (not len(new) or new.mean() > model.nu):
        words = "The boundary hugs the training points, so it flags too many new ones."
        gamma = round_gamma(split, min(suited_gamma(split), model.gamma / 4))
        yield Finding(words, {"gamma": min(gamma, model.gamma)}, "too tight")
    if len(new) and new.mean() >= 0.95:
        yield Finding(f"It flags {new.mean():.0%} of the test points as outliers.")
    if not has_bumps:
        yield Finding("The boundary parts the points from the origin of their feature space.")
    yield Finding(
        "The boundary surrounds the dense part of the data. ν sets how much is left outside."
    )


def mild_settings(split: Split, model: ModelSettings) -> Wanted:
    """Only a kernel of bumps can surround the points."""
    return mild(split, model) if model.kernel_record.is_local else curved(split, model)
