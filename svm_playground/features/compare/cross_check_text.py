"""The cross-check in words."""

import math

from svm_playground.data import wording
from svm_playground.features.compare.cross_check import NEAR, CrossCheck, Duel, Ruling
from svm_playground.features.compare.grading import Grade
from svm_playground.model.advice.diagnosis import diagnosis
from svm_playground.model.describers import describer_of
from svm_playground.model.tasks import task_of

NAMES = "Ours", "scikit-learn"
HOW = rf"""
Training minimises the **primal** value, and equally maximises the **dual** value. For a classifier
with a price $C$, they are

$$
P = \tfrac12 \lVert w \rVert^2 + C \sum_i \max(0,\, 1 - y_i f(x_i)), \qquad
D = \sum_i \alpha_i - \tfrac12 \lVert w \rVert^2 .
$$

Any model's $D$ lies below the optimum and its $P$ above, so the **duality gap** $P - D$ bounds how
far it is from the best. Neither solver is taken at its word: one piece of code works out $P$ and
$D$ from each model's $\alpha$ and $b$. A gap within {NEAR:.0%} of the value counts as right.

Both solvers stop at a tolerance of 0.001, and $C$ multiplies the slack that this leaves. So at a
very high $C$, even a good model can have a wide gap. And "right" means that it solved the problem
as set: a model that stopped early may well score better on the test points.
"""


def ruling(check: CrossCheck, duel: Duel) -> str:
    better, worse = (_share(duel.grades[k]) for k in (duel.better, 1 - duel.better))
    name, difference = NAMES[duel.better], wording.number(duel.difference, 2)
    gaps = f"Its duality gap is {better}, and the other's is {worse}."
    sentences = {
        Ruling.AGREE: f"**They agree.** At the training points, f differs by at most {difference}.",
        Ruling.NOT_CONVEX: "**They disagree, and the gap cannot judge.** This kernel is not "
        "positive semi-definite, so each may have found a local optimum of its own. "
        f"{name} has the higher dual value.",
        Ruling.BOTH_NEAR: f"**Both are within {NEAR:.0%} of the optimum,** yet f differs by up to "
        f"{difference}: the problem is nearly flat there. {name} has the smaller gap.",
        Ruling.ONE_RIGHT: f"**They disagree. {name} is right.** {gaps}",
        Ruling.ONE_NEARER: f"**They disagree. {name} has the smaller gap, but neither is proven "
        f"optimal.** {gaps}",
        Ruling.UNDECIDED: "**They disagree, and the gaps are too alike to say which is right.**",
    }
    parts = [sentences[duel.ruling]]
    if not duel.answers[1].finished:
        parts.append(f"We stopped scikit-learn at {check.theirs.step_cap:,} steps, unfinished.")
    if not duel.answers[0].finished:
        parts.append(f"Ours did not converge. {diagnosis(check.ours)}")
    return " ".join(parts)


def terms(check: CrossCheck, all_rows: int) -> str:
    """Say what exactly was compared."""
    fit, cap = check.ours, check.theirs.step_cap
    model, task, rows = fit.settings, task_of(fit.split.data), len(fit.split.train)
    describer = describer_of(fit.split.data)
    settings = describer.describe(model)
    parts = [f"Both have the same {rows:,} training rows and settings: {settings}."]
    if rows < all_rows:
        parts.append(f"The rows are a sample of the {all_rows:,}, so that LIBSVM cannot hang.")
    if task.has_hard_margin(model):
        parts.append(
            "scikit-learn has no true hard margin, so it gets C = 10¹⁰. Both are judged as hard "
            "margins: the primal value is that of f, stretched until no point is inside."
        )
    if model.needs_function:
        parts.append("It gets this kernel as a function, whose matrix counts in its time.")
    parts.append(describer.disagreement(fit.split, fit.answers, check.theirs.predicted))
    parts.append(
        f"LIBSVM, the solver in scikit-learn, may take {cap:,} steps for each machine. "
        "The times are of a single run, and one solver's step is not the other's."
    )
    return " ".join(filter(None, parts))


def _share(grade: Grade) -> str:
    if math.isinf(grade.gap):
        return "infinite"
    percent = 100 * grade.relative_gap
    return ("under 0.001" if percent < 0.001 else wording.number(percent, 2)) + "% of its value"
