"""Follow each piece of advice on many seeded cases, and count how often it helps."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from benchmarks.advice_cases import Case
from benchmarks.measuring import heading, row
from svm_playground.model.advice.diagnosis import finding, remedies, remedy
from svm_playground.model.advice.finding import Remedy
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Failure
from svm_playground.model.model_width import usual_gamma

SEEDS = range(200_000, 210_000)  # The rules' thresholds were chosen on lower seeds.
CLEARLY = 0.05  # a gain in the task's own score
MEASURES = {  # Any other advice is about the task's own score.
    "rare class": "balanced",
    "too tight": "share flagged",
    "no model": "a model",
    "not converged": "a model",
}


@dataclass
class Tally:
    helped: dict[tuple[str, str], list[bool]] = field(default_factory=lambda: defaultdict(list))
    # For each task, whether each model that clearly could do better got advice.
    advised: dict[str, list[bool]] = field(default_factory=lambda: defaultdict(list))


def advice_on(case: Case) -> tuple[str, list[Remedy]]:
    """Its kind, and each change that is on offer."""
    outcome = case.outcome
    if isinstance(outcome, Failure):
        return "no model", remedies(outcome)
    found = finding(outcome)
    offer = remedy(outcome.split, outcome.settings, found.wanted)
    return found.kind, [offer] if offer else []


def own_score(case: Case) -> str:
    return next(iter(describer_of(case.data).tuning_scores))


def helps(case: Case, kind: str, offer: Remedy) -> bool:
    measure = MEASURES.get(kind, own_score(case))
    return case.but(**offer.changes).score(measure) > case.score(measure)


def is_improvable(case: Case) -> bool:
    """Whether one plain RBF model clearly beats it. Balancing and ν are aims, and stay."""
    gamma = 2 * usual_gamma(len(case.data.features))
    plain = case.but(kernel="rbf", features="", standardise=True, gamma=gamma)
    plain = plain.but(C=3.0, epsilon=0.2, hard_margin=False, by_nu=False)
    return plain.score(own_score(case)) > case.score(own_score(case)) + CLEARLY


def follow(seeds: Iterable[int], with_coverage: bool = True) -> Tally:
    tally = Tally()
    for case in map(Case.of, seeds):
        task, (kind, offers) = case.data.task, advice_on(case)
        for offer in offers:
            group = "any" if MEASURES.get(kind) == "a model" else task
            tally.helped[group, kind].append(helps(case, kind, offer))
        if with_coverage and is_improvable(case):
            tally.advised[task].append(bool(offers))
    return tally


def main() -> None:
    tally = follow(SEEDS)
    heading("Task", "Finding", "Followed", "Helped")
    for (task, kind), results in sorted(tally.helped.items()):
        row(task, kind, f"{len(results):,}", f"{sum(results) / len(results):.1%}")
    heading("Task", "Clearly improvable", "Got no advice")
    for task, results in sorted(tally.advised.items()):
        row(task, f"{len(results):,}", f"{1 - sum(results) / len(results):.1%}")
