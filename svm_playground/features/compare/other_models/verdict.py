"""Which differences between the models are more than chance, in plain words.

Every score is a mean of the rows' merits, so two models can be compared row by row.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import stats

from svm_core.arrays import Floats
from svm_playground.data.wording import listed
from svm_playground.features.compare.other_models.contest import SVM
from svm_playground.model.describers import describer_of
from svm_playground.model.ranges import Draws, Estimate
from svm_playground.model.scorers import scorer_of
from svm_playground.model.validation.held_out import HeldOut

RISK = 0.05  # in each score, of calling any of the other models different when none is


class Measure(NamedTuple):
    title: str
    verb: str  # what a model does better if it has more of this
    overall: Callable[[HeldOut], Estimate]
    merits: Callable[[HeldOut], Floats]


def measures(found: HeldOut) -> list[Measure]:
    own = Measure(describer_of(found.data).score_name, "predicts", HeldOut.estimate, _rightness)
    ranking = Measure("AUC", "ranks", lambda model: model.roc.area, _placements)
    return [own] if found.f is None else [own, ranking]


def _rightness(found: HeldOut) -> Floats:
    return 1 - scorer_of(found.data).errors(found.data.actual, found.predicted[0])


def _placements(found: HeldOut) -> Floats:
    """Return DeLong's placements: how much of the other class each row outranks, scaled so that
    each class counts.
    """
    assert found.f is not None
    merits, y = np.zeros(len(found.data)), found.data.y
    for label, f in enumerate((-found.f[0], found.f[0])):
        own = y == label
        outranked = (stats.rankdata(f)[own] - stats.rankdata(f[own])) / (~own).sum()
        merits[own] = outranked.mean() + (outranked - outranked.mean()) / own.mean()
    return merits


def sign_beyond_chance(differences: Floats, draws: Draws, risk: float) -> int:
    """Return 1 or -1 if the mean difference lies clearly above or below 0, and otherwise 0.

    This is a paired t-test.
    """
    is_clear = abs(differences.mean()) > draws.half_width(differences, risk / 2)
    return int(np.sign(differences.mean())) if is_clear else 0


def verdict(results: dict[str, HeldOut]) -> str:
    """Write the verdict as Markdown, with its first sentence in bold."""
    svm, others = results[SVM], [name for name in results if name != SVM]
    better, worse, level = [], [], []
    for measure in measures(svm):
        own, overall = measure.merits(svm), {n: measure.overall(results[n]) for n in results}
        signs = {
            name: sign_beyond_chance(
                measure.merits(results[name]) - own, svm.draws, RISK / len(others)
            )
            for name in others
        }
        if ahead := [name for name in others if signs[name] > 0]:
            best = max(ahead, key=lambda name: overall[name].value)
            also = [name.lower() for name in ahead if name != best]
            behind_too = f" The SVM is also behind {listed(also)}." if also else ""
            better.append(
                f"**{best} {measure.verb} better than this SVM:** {measure.title} "
                f"{overall[best].text} against {overall[SVM].text}, which is more than chance "
                f"explains.{behind_too}"
            )
        if behind := [name.lower() for name in others if signs[name] < 0]:
            worse.append(f"In {measure.title} the SVM beats {listed(behind)}.")
        if not (ahead or behind):
            level.append(measure.title)
    lead = better or ["**No other model is clearly better than this SVM.**"]
    chance = [f"In {listed(level)}, every gap to the SVM could be chance."] if level else []
    return " ".join([*lead, *worse, *chance])
