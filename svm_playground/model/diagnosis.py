"""The parts of a fit's diagnosis that all tasks share."""

from svm_core.solver.solution import Status
from svm_playground.model.fit import Fit
from svm_playground.settings import SPECS, ModelSettings

UNCONVERGED = {
    Status.UNFINISHED: "The fit reached its time limit, so this is not the optimum. "
    "Lower C, standardise the features, or use fewer rows.",
    Status.OUT_OF_PRECISION: "The numbers are too large for the solver's precision, so this is "
    "not the optimum. Scaling will help: standardise the features, or lower C, γ or the degree.",
    Status.OUT_OF_STEPS: "The solver ran out of steps, so this is not the optimum. "
    "Standardise the features, or lower C.",
}
NOT_CONVEX = (
    "This kernel is not positive semi-definite: it has no feature space and no margin "
    "width, and the solver's answer may be only a local optimum."
)
OVERFITTING = "Overfitting: it knows its training points far better than new ones."
NAMES = {"degree": "the degree", "gamma": "γ", "C": "C", "nu": "ν"}


def can_overfit(fit: Fit) -> bool:
    """A straight line cannot, once it has twenty training points for each feature."""
    features = fit.split.Z.shape[1]
    return not fit.settings.kernel_record.is_linear or len(fit.split.train) < 20 * features


def advice(verb: str, settings: ModelSettings, price: str) -> str:
    """Such as "Lower γ or C.", without any slider that is already at that end."""
    moves = []
    for name in filter(None, (settings.kernel_record.bend, price)):
        is_down = (verb == "lower") != (name == "nu")  # Nu works the other way round from C.
        if getattr(settings, name) != (SPECS[name].low if is_down else SPECS[name].high):
            moves.append(f"{'lower' if is_down else 'raise'} {NAMES[name]}")
    if settings.features and verb == "raise":
        moves.append("try other features")
    words = " or ".join(moves).replace(f" or {verb} ", " or ") or "try another kernel"
    return f"{words[0].upper()}{words[1:]}."
