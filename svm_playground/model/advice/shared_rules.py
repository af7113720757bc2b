"""The findings that tasks share."""

from svm_core.solver.solution import Status
from svm_playground.data.dataset import Dataset
from svm_playground.data.grouping import GROUPS, RUNS, TIME
from svm_playground.data.wording import listed, quoted
from svm_playground.model.advice.finding import Finding
from svm_playground.model.advice.safe_settings import smoother, standardised, suited_gamma
from svm_playground.model.fits.fit import Fit
from svm_playground.settings import Wanted

UNCONVERGED = {
    Status.UNFINISHED: "The fit reached its time limit, so this is not the optimum.",
    Status.OUT_OF_PRECISION: "The numbers are too large for the solver's precision, so this is "
    "not the optimum.",
    Status.OUT_OF_STEPS: "The solver ran out of steps, so this is not the optimum.",
}
NOT_CONVEX = (
    "This kernel is not positive semi-definite: it has no feature space and no margin "
    "width, and the solver's answer may be only a local optimum."
)
OVERFITTING = "Overfitting: it knows its training points far better than new ones."
MEMORY = "Overfitting: nearly every point has its own bump. That is memory, not a pattern."
UNSURE = "It does worse on the test points. That may be overfitting, or chance."
NEW_ROWS = {GROUPS: "new subjects", TIME: "later rows", RUNS: "other runs"}
HUGE_ALPHA, FEWEST_OF_A_TOY, FEW_DRAWS = 1000, 30, 30


def giveaway(data: Dataset) -> str:
    """Name the model's columns that hold the label, if any do."""
    names = [quoted(name) for name in data.giveaways]
    if not {feature.name for feature in data.features} & set(data.giveaways):
        return ""
    verb = "gives" if len(names) == 1 else "give"
    return f"{listed(names)} {verb} the label away, so the score is little more than arithmetic."


def is_judged(fit: Fit) -> bool:
    """Tell whether a model may be said only to guess.

    A toy's few test points would say it too often.
    """
    return fit.split.is_test.sum() >= (1 if fit.split.data.is_real else FEWEST_OF_A_TOY)


def why_guessing(fit: Fit) -> str:
    """Say why a table's model may fail to beat guessing."""
    few = ", or the test is too small to tell" if fit.split.draws.of_row.max() < FEW_DRAWS else ""
    if (kind := fit.split.data.split_kind) not in NEW_ROWS:
        return f"These columns may say nothing of the label{few}."
    return f"What it learned may not hold for {NEW_ROWS[kind]}{few}. See “Test on”."


def has_own_bumps(fit: Fit) -> bool:
    """Tell whether the bumps are so narrow that nearly every point needs one."""
    split, model = fit.split, fit.settings
    if not model.kernel_record.is_local or len(fit.support) <= 0.8 * len(split.train):
        return False
    return model.gamma >= 20 * suited_gamma(split)


def overfitting(fit: Fit, words: str, slack: Wanted) -> Finding | None:
    """`slack` has the task's own ν and ε.

    C alone is blamed only where some α is huge, and not at a low γ, which needs a high C to bend.
    """
    model, wanted = fit.settings, smoother(fit.split, fit.settings) | slack
    if any(wanted[name] != getattr(model, name) for name in ("features", "kernel", "gamma")):
        return Finding(words, wanted, "overfitting")
    alpha = max(abs(machine.beta).max(initial=0) for machine in fit.machines)
    if alpha >= HUGE_ALPHA and model.gamma > 0.6 * suited_gamma(fit.split):
        return Finding(words, wanted | {"C": 30.0}, "too strict")
    return None


def unscaled(fit: Fit, can_gain: bool) -> Finding | None:
    """Find features that need standardising.

    A model that does well in spite of them gets only the observation.
    """
    split = fit.split
    if split.standardised:
        return None
    spreads = split.spreads
    has_own_scales = not (split.data.pixels or split.data.text_columns)
    if has_own_scales and (ratio := spreads.max() / spreads[spreads > 0].min()) > 20:
        words = (
            f"One feature varies {ratio:,.0f} times as much as another, so it dominates the kernel."
        )
    elif split.usual_target[1] > 10:
        words = "The target's numbers are large beside C and ε."
    else:
        return None
    return Finding(words, standardised(split, fit.settings) if can_gain else {}, "unscaled")
