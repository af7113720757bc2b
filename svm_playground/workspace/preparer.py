"""From settings to data that is ready to train on. A step runs again only if its inputs change."""

import hashlib
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from svm_playground.data.dataset import REGRESS, DataError, Dataset
from svm_playground.data.joining import second_file
from svm_playground.data.real_tables import REAL_TABLES
from svm_playground.data.toys import TOYS, make_toy
from svm_playground.data.upload import Upload
from svm_playground.model.column_pairs import ColumnPair, chosen_columns, rank_pairs
from svm_playground.model.model_width import MOST_ENCODED, most_rows, view_kind
from svm_playground.model.split import Split
from svm_playground.model.splitting import split
from svm_playground.model.structure.choice import grouped
from svm_playground.model.tasks import TASKS
from svm_playground.model.tasks.task import Task
from svm_playground.model.validation.column_choice import with_own_pairs
from svm_playground.model.validation.folds import Folds
from svm_playground.picture.points import MOST_POINTS
from svm_playground.picture.projection import cut_view, flat_view, pair_view, pca_view
from svm_playground.picture.view import View
from svm_playground.settings import DataSettings
from svm_playground.workspace.cache import Cache, Slot


@dataclass(frozen=True, eq=False)
class PreparedData:
    """This is the data beneath a picture, before any edits."""

    whole: Split  # with every column
    split: Split  # with the columns that the model is trained on
    kind: str  # a value of the setting `view`
    columns: tuple[int, ...]  # of `whole`, on the axes; none for a PCA plane

    @property
    def is_editable(self) -> bool:
        data = self.split.data
        has_two_axes = data.is_curve or len(self.columns) == 2
        return len(data) <= MOST_POINTS and self.kind == "pair" and has_two_axes

    @property
    def axes(self) -> Hashable:
        """Return a value that differs whenever a spot of the picture means something else."""
        whole, data = self.whole, self.whole.data
        names = tuple((data.features[k].name, data.log_columns) for k in self.columns)
        if len(names) == 2:
            return names, whole.standardised and not data.is_real
        return (names, data.task, data.label) if names else whole.fingerprint

    def view(self, anchor: Mapping[str, float]) -> View:
        """Return where the picture lies. `anchor` has a slice's values for the other columns."""
        if not self.whole.data.is_real:
            return flat_view(self.whole)
        if self.kind == "pca":
            return pca_view(self.whole)
        if self.kind == "slice":
            return cut_view(self.whole, self.columns, anchor)
        return pair_view(self.split, len(self.whole.data.columns))

    @cached_property
    def subject(self) -> str:
        """Name the data and the axes, so that an edit which was made on others can be told."""
        both = repr((self.split.data.fingerprint, self.axes))
        return hashlib.sha256(both.encode()).hexdigest()[:12]


TOY, REAL_TABLE, GROUPED = Slot[Dataset](), Slot[Dataset](), Slot[Dataset]()
TABLE_DATA, SHAPED = Slot[Dataset | str](), Slot[Dataset | str]()  # or why there is none
JOINED, SPLIT, PREPARED = Slot[Upload](), Slot[Split](), Slot[PreparedData]()
LOGGED = Slot[Split]()
RANKING, PAIR_FOLDS = Slot[list[ColumnPair]](), Slot[list[Folds]]()


class Preparer:
    def __init__(self) -> None:
        self.cache = Cache()

    def source(self, settings: DataSettings, table: Upload | None) -> Dataset | None:
        """Return the chosen data, or None while there is no usable table."""
        name = settings.dataset
        if name in TOYS:
            recipe = name, settings.points, settings.noise, settings.seed, settings.classes
            return self.cache.remember(TOY, recipe, lambda: make_toy(*recipe))
        shaped = self._shaped(settings, table)
        data = shaped if isinstance(shaped, Dataset) else self.unshaped(settings, table)
        if not settings.is_brought or table is None or data is None:
            return data
        wanted = settings.test_on
        return self.cache.remember(
            GROUPED, (data, wanted), lambda: grouped(self.all_rows(settings, table), data, wanted)
        )

    def unshaped(self, settings: DataSettings, table: Upload | None) -> Dataset | None:
        """Return a table with its label as it stands.

        One that is to be cut still holds its numbers.
        """
        if (name := settings.dataset) in REAL_TABLES:
            task = _reading_task(settings)
            return self.cache.remember(REAL_TABLE, (name, task), lambda: task.real_table(name))
        found = self._table_data(settings, table) if table and settings.is_table else None
        return found if isinstance(found, Dataset) else None

    def question_problem(self, settings: DataSettings, table: Upload | None) -> str:
        """Say why the classes cannot be made as the settings ask, if they cannot."""
        return shaped if isinstance(shaped := self._shaped(settings, table), str) else ""

    def all_rows(self, settings: DataSettings, table: Upload) -> Upload:
        """Return the table with the rows of its test file.

        Raises DataError if that cannot serve.
        """
        task = _reading_task(settings)
        return self.cache.remember(JOINED, (table, task), lambda: task.with_test_rows(table))

    def problem(self, settings: DataSettings, table: Upload) -> str:
        """Say why the table cannot serve the task, if it cannot."""
        if isinstance(found := self._table_data(settings, table), str):
            return found
        data = self.source(settings, table) or found
        rows, most = len(self.plain(settings, data).data), most_rows(data)
        if rows <= most or view_kind(data, settings.view) == "pair":
            return ""
        return (
            "This table has too many categories for a model of all its columns. Each becomes a "
            f"feature, and the limit is {MOST_ENCODED:,} such values. That leaves room for "
            f"{most:,} rows, and here are {rows:,}. Use fewer rows, or ignore some columns."
        )

    def pair_folds(self, whole: Split, settings: DataSettings) -> list[Folds]:
        """Return the folds of a model of two columns."""
        how = settings.seed, (settings.x, settings.y)
        part = "" if whole.is_test.any() else "with no test rows"
        return self.cache.remember(
            PAIR_FOLDS, (whole.fingerprint, how), lambda: with_own_pairs(whole, *how), part
        )

    def ranking(self, whole: Split) -> list[ColumnPair]:
        return self.cache.remember(RANKING, whole.fingerprint, lambda: rank_pairs(whole))

    def pair(self, whole: Split, settings: DataSettings) -> tuple[int, ...]:
        """Return the columns on the axes."""
        return chosen_columns(whole, self.ranking(whole), settings.x, settings.y)

    def prepared(self, settings: DataSettings, table: Upload | None) -> PreparedData | None:
        if (data := self.source(settings, table)) is None:
            return None
        if table is not None and settings.is_table and self.problem(settings, table):
            return None
        whole = self.whole(settings, data)
        kind, columns = view_kind(data, settings.view), tuple(data.numeric)
        if kind == "pca":
            columns = ()
        elif data.is_real:
            columns = self.pair(whole, settings)

        def prepare() -> PreparedData:
            is_narrow = data.is_real and kind == "pair"
            return PreparedData(whole, whole.select(columns) if is_narrow else whole, kind, columns)

        return self.cache.remember(PREPARED, (whole, kind, columns), prepare)

    def whole(self, settings: DataSettings, data: Dataset) -> Split:
        plain, logs = self.plain(settings, data), (settings.log_columns, settings.log_label)
        if not settings.is_table:
            return plain
        return self.cache.remember(LOGGED, (plain, logs), lambda: plain.with_logarithms(*logs))

    def plain(self, settings: DataSettings, data: Dataset) -> Split:
        """Return the split of every column, with no logarithms."""
        test_size = settings.test_share, settings.test_rows
        how = settings.seed, test_size, settings.standardise, settings.max_rows
        return self.cache.remember(SPLIT, (data.fingerprint, how), lambda: split(data, settings))

    def _table_data(self, settings: DataSettings, table: Upload) -> Dataset | str:
        task = _reading_task(settings)

        def assemble() -> Dataset:
            data = task.table_data(self.all_rows(settings, table))
            return replace(data, test_file=second_file(table))

        return self.cache.remember(TABLE_DATA, (table, task), lambda: _or_why_not(assemble))

    def _shaped(self, settings: DataSettings, table: Upload | None) -> Dataset | str | None:
        """Make the classes that the settings ask for. Return None if they ask for no others."""
        cut, groups = settings.cut, settings.groups
        if not (cut or groups) or (data := self.unshaped(settings, table)) is None:
            return None
        shape = partial(TASKS[settings.task].shaped, data, cut, groups)
        key = data.fingerprint, settings.task, cut, groups
        return self.cache.remember(SHAPED, key, lambda: _or_why_not(shape))


def _reading_task(settings: DataSettings) -> Task[Any]:
    return TASKS[REGRESS if settings.cut else settings.task]


def _or_why_not(make: Callable[[], Dataset]) -> Dataset | str:
    try:
        return make()
    except DataError as error:
        return str(error)
