"""How many of a table's columns a model is trained on, and the γ that suits that number."""

from svm_playground.data.dataset import Dataset
from svm_playground.model.split import Split, row_size
from svm_playground.settings import SPECS

MOST_ENCODED = 20_000_000  # values of 0 or 1, that the categories of a model's rows may turn into


def views_of(data: Dataset) -> tuple[str, ...]:
    """Return the values of the `view` setting that suit this data, the usual one first."""
    if not data.numeric:
        return ("pca",)
    return ("pair",) if len(data.features) == len(data.numeric) <= 2 else ("pair", "pca", "slice")


def view_kind(data: Dataset, wanted: str) -> str:
    return wanted if wanted in views_of(data) else views_of(data)[0]


def trained_columns(data: Dataset, wanted: str) -> int:
    narrow = view_kind(data, wanted) == "pair"
    return min(len(data.numeric), 2) if narrow else data.parts


def feature_columns(data: Dataset, wanted: str) -> int:
    """Return how many columns typed features can use. A model of more than two can have none."""
    return trained_columns(data, wanted) if view_kind(data, wanted) == "pair" else 0


def most_rows(data: Dataset) -> int:
    """Return the most rows that a model of all the columns can have.

    Each category becomes a feature of its own, which takes room unless the table is sparse.
    """
    return MOST_ENCODED // max(1, row_size(data) - len(data.numeric) - len(data.pixels))


def usual_gamma(columns: int) -> float:
    """Squared distances grow with the number of standardised columns, so gamma must shrink."""
    return max(float(f"{2 / max(columns, 2):.2g}"), SPECS["gamma"].low)


def unit_gamma(split: Split) -> float:
    """Return 1 over the features' total variance. Two typical rows then have a K of about 0.14."""
    return 1 / max(float((split.spreads**2).sum()), 1e-9)


def lowest_useful_gamma(columns: int) -> float:
    """Return the γ at which a slider or a search starts.

    It is a power of ten, well below the usual one.
    """
    return 1e-3 if columns <= 200 else 1e-4 if columns <= 2000 else SPECS["gamma"].low
