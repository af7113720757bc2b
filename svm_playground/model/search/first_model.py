"""Choosing a table's settings: its scales, its kernel, C and γ, its aim, and two columns or all."""

from collections.abc import Collection
from itertools import product
from typing import NamedTuple

from svm_core.pauses import paced
from svm_playground.data.dataset import DataError
from svm_playground.model.column_pairs import chosen_columns, rank_pairs
from svm_playground.model.model_width import most_rows, unit_gamma, usual_gamma, view_kind, views_of
from svm_playground.model.scorers import scorer_of
from svm_playground.model.search.candidates import candidates, probes, rounded_gamma
from svm_playground.model.search.contest import Contestant, contestants, winner
from svm_playground.model.split import Split, sample_of
from svm_playground.model.validation.column_choice import best_pair, choosing_pairs
from svm_playground.model.validation.folds import Folds, deal
from svm_playground.model.validation.random_folds import FOLDS
from svm_playground.settings import Settings, Wanted

MOST_ROWS, MOST_VALUES = 1000, 1_000_000  # A larger table is sampled.
PROBED_ROWS, RANKED_ROWS = 600, 400  # by which the scales, and two columns, are chosen
FEW_FOLDS, ENOUGH_ROWS = 3, 600  # So many rows give a steady score with fewer folds.
QUICK_ROWS, QUICK_CELLS, QUICK_CLASSES = 5000, 160_000, 12
FEWEST_ROWS = 20  # Cross-validation on fewer would choose by chance.
PAIR_ROWS = 2  # Two columns do as well as all if they get at most so many more rows wrong.
SCALE_ROWS = 3  # the same, for two scales
LEAST_GAIN = 0.1  # over guessing, that is a signal even where the range is too wide to prove it


class Found(NamedTuple):
    values: Wanted  # of the settings that were not the visitor's own, apart from the view
    is_pair: bool  # whether the model has only two columns
    tried: int = 0  # how many models were compared in the end
    has_signal: bool = True  # False if none of them beat guessing


def is_quick(whole: Split) -> bool:
    """Tell whether the first picture can wait for the search."""
    data = whole.data
    is_small = len(data) <= QUICK_ROWS and data.X.size <= QUICK_CELLS
    return is_small and len(data.classes) <= QUICK_CLASSES


def can_search(whole: Split) -> bool:
    return bool(scorer_of(whole.data).deciding_score) and len(whole.train) >= FEWEST_ROWS


def unsearched(whole: Split, settings: Settings, own: Collection[str]) -> Found:
    """Return settings that suit most tables. Those named in `own` are the visitor's, and stay."""
    data = whole.data
    is_pair = bool(data.numeric) and (len(data) > most_rows(data) or len(views_of(data)) == 1)
    is_pair = view_kind(data, settings.data.view) == "pair" if "view" in own else is_pair
    gamma = usual_gamma(min(len(data.numeric), 2) if is_pair else data.parts)
    if can_search(whole) and not is_pair:
        gamma = rounded_gamma(unit_gamma(whole))
    balanced = scorer_of(data).is_lopsided(data.take(whole.train))
    kernel = "linear" if data.text_columns and not is_pair else "rbf"
    values = {"kernel": kernel, "C": 1.0, "gamma": gamma, "balanced": balanced}
    values |= {"log_columns": False, "log_label": False}
    return Found({k: value for k, value in values.items() if k not in own}, is_pair)


def search(whole: Split, settings: Settings, own: Collection[str]) -> Found:
    """If no candidate can be cross-validated, the `unsearched` settings stand."""
    start = unsearched(whole, settings, own)
    try:
        return (
            _searched(whole, settings.but(**start.values), own, start)
            if can_search(whole)
            else start
        )
    except DataError:
        return start


def _searched(whole: Split, settings: Settings, own: Collection[str], start: Found) -> Found:
    axes, table = (settings.data.x, settings.data.y), whole
    if start.is_pair:
        table = whole.select(chosen_columns(whole, rank_pairs(whole), *axes))
    logs = _best_scales(table, settings, own)

    def contest(balanced: bool) -> tuple[Split, list[Contestant]]:
        sample = sample_of(table, MOST_ROWS, MOST_VALUES, balanced).with_logarithms(*logs)
        return sample, _contestants(sample, settings.but(balanced=balanced), own)

    sample, found = contest(settings.model.balanced)
    if "balanced" not in own and _overlooks_a_class(winner(found)):
        even, others = contest(balanced=True)
        if others and _finds_more(winner(others), winner(found)):
            sample, found = even, others
    best, pair = winner(found), None
    has_signal = _beats_guessing(best)
    if has_signal and not (start.is_pair or "view" in own) and len(views_of(whole.data)) > 1:
        pair = _pair_that_keeps_up(sample, settings.but(balanced=best.model.balanced), own, best)
    values = vars((pair or best).model) | {"log_columns": logs[0], "log_label": logs[1]}
    chosen = {name: values[name] for name in start.values}
    return Found(chosen, start.is_pair or bool(pair), len(found), has_signal)


def _overlooks_a_class(one: Contestant) -> bool:
    data = one.held.data
    is_overlooked = scorer_of(data).overlooks_a_class(data.actual, one.held.predicted[0])
    return is_overlooked and not one.model.balanced


def _finds_more(balanced: Contestant, plain: Contestant) -> bool:
    """Tell whether balancing the classes raises the balanced accuracy beyond doubt."""
    scorer = scorer_of(plain.held.data).aimed_at(balanced.model)
    return balanced.score.low > plain.held.estimate(scorer=scorer).high


def _beats_guessing(one: Contestant) -> bool:
    data = one.held.data
    floor = scorer_of(data).aimed_at(one.model).guessing(data.actual, data.actual)
    return one.score.low > floor or one.score.value > floor + LEAST_GAIN


def _folds(sample: Split, settings: Settings) -> Folds:
    most = FEW_FOLDS if len(sample.train) >= ENOUGH_ROWS else FOLDS
    return deal(sample, settings.data.seed, most=most)


def _contestants(sample: Split, settings: Settings, own: Collection[str]) -> list[Contestant]:
    return contestants(_folds(sample, settings), candidates(sample, settings.model, own))


def _best_scales(table: Split, settings: Settings, own: Collection[str]) -> tuple[bool, ...]:
    """Tell whether logarithms do better for the skewed columns, and for a skewed label."""
    sample = sample_of(table, PROBED_ROWS, MOST_VALUES, settings.model.balanced)
    logged = sample.with_logarithms(True, True)
    is_skewed = {
        "log_columns": logged.preparation.numbers.log_floor.any(),
        "log_label": logged.level.log_floor,
    }
    # In a tie, skewed columns get logarithms, which draw better. The label stays as it is.
    orders = {"log_columns": [True, False], "log_label": [False, True]}
    offers = [
        [settings.values()[name]] if name in own else orders[name] if skewed else [False]
        for name, skewed in is_skewed.items()
    ]
    if len(scales := list(product(*offers))) == 1:
        return scales[0]
    tried = []
    for logs in paced(scales):
        scaled = sample.with_logarithms(*logs)
        tried += contestants(_folds(scaled, settings), probes(scaled, settings.model, own))
    best = winner(tried, SCALE_ROWS).held.data
    return best.log_columns, best.log_label


def _pair_that_keeps_up(
    sample: Split, settings: Settings, own: Collection[str], every: Contestant
) -> Contestant | None:
    """Return a model of two columns, if it does as well as that of all.

    Columns that were chosen on all the folds have an advantage. So if they keep up, they must do
    it again while each fold chooses its own.
    """
    axes = settings.data.x, settings.data.y
    narrow = sample.select(best_pair(sample, axes, RANKED_ROWS))
    quick = contestants(_folds(narrow, settings), probes(narrow, settings.model, own))
    if not quick or winner(quick).score.high < every.score.low:
        return None
    found = _contestants(narrow, settings, own)
    if not found or not (best := winner(found)).keeps_up_with(every, PAIR_ROWS):
        return None
    again = contestants(choosing_pairs(_folds(sample, settings), axes, RANKED_ROWS), [[best.model]])
    return best if again and again[0].keeps_up_with(every, PAIR_ROWS) else None
