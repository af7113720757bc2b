"""Why a model answers one case as it does: f, taken apart by support vectors or by words."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from svm_core import multiclass
from svm_core.arrays import Floats, Ints
from svm_core.machine import Machine
from svm_core.points import dense
from svm_playground.data.texts import WORD
from svm_playground.model.case_values import OwnCase
from svm_playground.model.fits.classification import REST


@dataclass(frozen=True)
class DecidingMachine:
    """This is the machine that decides a case. Among several, it is the winner's closest."""

    number: int
    machine: Machine  # Among several, its f is positive for the winner.
    sides: tuple[int, int] | None  # the classes of a negative and of a positive f, if it has any
    f: float
    threshold: float

    @property
    def winning_sign(self) -> int:
        return 1 if self.sides is None or self.f > self.threshold else -1


class Pulls(NamedTuple):
    """These are a machine's terms α y K at one case, which with b add up to f."""

    vectors: Ints  # positions among the model's support vectors
    weights: Floats  # α y
    terms: Floats


class Piece(NamedTuple):
    """This is a word of a text, or what stands between two words."""

    text: str
    share: float | None = None  # of f. A word that training has not seen has none.
    is_word: bool = False


def deciding_machine(case: OwnCase) -> DecidingMachine:
    model, classes = case.model, len(case.model.classes)
    f, machines = model.machine_values(case.X)[:, 0], model.whole_machines
    if classes <= 2:
        return DecidingMachine(
            0, machines[0], (0, 1) if classes else None, float(f[0]), model.threshold
        )
    if model.settings.strategy == "ovr":
        winner = int(f.argmax())  # It wins even with a negative f.
        return DecidingMachine(winner, machines[winner], (REST, winner), float(f[winner]), -np.inf)
    winner, (first, second) = (
        int(multiclass.winners(f[:, None], classes)[0]),
        multiclass.sides(classes),
    )
    signs = 1.0 * (second == winner) - (first == winner)
    k = int(np.where(signs, signs * f, np.inf).argmin())
    rival = int(first[k] + second[k]) - winner
    return DecidingMachine(
        k, machines[k].divided(signs[k]), (rival, winner), float(signs[k] * f[k]), -np.inf
    )


def pulls_at(case: OwnCase, machine: Machine) -> Pulls:
    z = dense(case.model.preparation.apply(case.X))[0]
    return Pulls(machine.places, machine.beta, machine.terms(z))


def word_shares(case: OwnCase, machine: Machine, column: int) -> tuple[list[Piece], float]:
    """Return a text's pieces, and f without its words. That and the words' shares add up to f.

    A word's share is the change in f when it joins the others. With the linear kernel that is
    w times its value, in any order. Otherwise it is the mean over two orders, one from each end.
    """
    preparation = case.model.preparation
    text = preparation.words.texts[case.X[0, column]]
    vocabulary = preparation.words.vectorisers[
        list(preparation.words.columns).index(column)
    ].vocabulary_
    found = list(WORD.finditer(lowered := text.lower()))
    times = Counter(match[0] for match in found if match[0] in vocabulary)
    places = preparation.columns.searchsorted(column) + np.array(
        [vocabulary[w] for w in times], np.intp
    )
    z = dense(preparation.apply(case.X))[0]
    forwards, backwards = (_as_words_join(z, machine, order) for order in (places, places[::-1]))
    shares = dict(zip(times, (np.diff(forwards) + np.diff(backwards)[::-1]) / 2, strict=True))
    shown, pieces, end = text if len(text) == len(lowered) else lowered, [], 0
    for match in found:
        share = float(shares[match[0]]) / times[match[0]] if match[0] in shares else None
        pieces += [
            Piece(shown[end : match.start()]),
            Piece(shown[slice(*match.span())], share, True),
        ]
        end = match.end()
    return [piece for piece in [*pieces, Piece(shown[end:])] if piece.text], float(forwards[0])


def _as_words_join(z: Floats, machine: Machine, places: Ints) -> Floats:
    """Return f without these features, then with the first of them, and so on up to all."""
    used = np.r_[np.setdiff1d(z.nonzero()[0], places), places]
    rows, at = np.tril_indices(len(places) + 1, len(used) - len(places) - 1, len(used))
    return machine.decision(csr_array((z[used[at]], (rows, used[at])), (len(places) + 1, len(z))))
