"""The one interface of all kinds of column."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, Self

from msgspec import Meta, Struct

from svm_core.arrays import Floats, Ints
from svm_core.points import Points
from svm_playground.data.dataset import Dataset, DatePart, Feature

Positive = Annotated[float, Meta(gt=0)]
Place = Annotated[int, Meta(ge=0, lt=100_000)]


class StoredColumn(Struct, omit_defaults=True):
    """This is a column in a saved model. Each kind reads and writes its own keys."""

    name: str
    gap_marks: tuple[str, ...] | None = None
    date: DatePart | None = None
    categories: tuple[str, ...] = ()
    usual: str | None = None
    fill: float | str | None = None
    mean: float | None = None
    scale: Positive | None = None
    log_floor: Positive | None = None
    range: tuple[float, float] | None = None
    indicator: bool = False
    pixel: tuple[Place, Place] | None = None
    words: tuple[str, ...] = ()
    idf: tuple[Positive, ...] = ()


class Twin(NamedTuple):
    """This is the same step in scikit-learn, for the exported script."""

    name: str  # of the step. In capitals it names the list of its columns.
    columns: Ints
    code: str
    constants: dict[str, list[float]] = {}  # noqa: RUF012
    vocabulary: Sequence[str] = ()  # It is too long for the script, and gets a file beside it.


@dataclass(frozen=True, eq=False)
class ColumnKind(ABC):
    columns: Ints  # the positions of the data's columns that it serves

    @classmethod
    @abstractmethod
    def learn(cls, X: Floats, data: Dataset, standardise: bool) -> Self:
        """`X` holds training rows only. Of `data`, only the features and the wishes count."""

    @classmethod
    @abstractmethod
    def load(cls, stored: Sequence[StoredColumn]) -> Self:
        """Raises ValueError if its keys are not as the format says."""

    @abstractmethod
    def saved(self, features: Sequence[Feature]) -> Iterator[dict[str, Any]]:
        """Yield its keys of a `StoredColumn`, for each of its columns."""

    @abstractmethod
    def encode(self, X: Floats) -> Points:
        """Return its features for whole rows of the data."""

    @abstractmethod
    def names(self, features: Sequence[Feature]) -> list[str]:
        """Return a name for each of its features."""

    @abstractmethod
    def twins(self, standardise: bool, is_sparse: bool) -> list[Twin]: ...

    @property
    def sources(self) -> Ints:
        """Return the column that each of its features comes from."""
        return self.columns


def pipeline(*steps: str) -> str:
    """Write the code of a twin that has several steps."""
    return "make_pipeline(\n" + "".join(f"    {step},\n" for step in steps) + ")"
