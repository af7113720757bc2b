"""f at one spot, taken apart into its terms."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.points import dense
from svm_playground.model.fits.fit import Fit

MOST_TERMS, TERMS_OF_A_ROW = 5, 3


@dataclass(frozen=True)
class Probe:
    """Here f = sum(terms) + rest + b, where a term is alpha y K(x_i, spot)."""

    pair: tuple[int, int]  # the machine's negative and positive class, if it has classes
    points: Ints  # the support vectors with the largest terms, largest first
    weights: Floats  # alpha y
    terms: Floats
    others: int
    rest: float
    b: float
    f: float
    answer: Any  # of the whole model, which one machine among several need not decide


def probe_at_row(result: Fit, point: int, machine: int | None) -> Probe:
    return probe(result, dense(result.split.Z[[point]])[0], machine, TERMS_OF_A_ROW)


def probe(result: Fit, z: Floats, machine: int | None, most: int = MOST_TERMS) -> Probe:
    """Without a chosen machine, take the one between the winning class and its closest rival."""
    pairs, winner = result.pairs, result.model.predict(z[None])[0]
    if machine is None:
        lead = {
            k: float(result.machines[k].decision(z[None])[0]) * (1 if pair[1] == winner else -1)
            for k, pair in enumerate(pairs)
            if winner in pair
        }
        machine = min(lead, key=lead.__getitem__)
    chosen = result.machines[machine]
    terms = chosen.terms(z)
    top, others = np.split(np.argsort(-np.abs(terms), kind="stable"), [most])
    return Probe(
        pairs[machine],
        result.split.train[chosen.rows[top]],
        chosen.beta[top],
        terms[top],
        len(others),
        float(terms[others].sum()),
        chosen.b,
        float(chosen.decision(z[None])[0]),
        winner,
    )
