"""A column that names a subject, such as a patient, who has several rows."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_playground.data.dataset import Dataset
from svm_playground.data.grouping import GROUPS, Grouping
from svm_playground.data.reading import names
from svm_playground.data.reading.column import PLAIN_ROLES, Column, Role
from svm_playground.data.upload import Upload
from svm_playground.model.structure.neighbours import Evidence, evidence, without_column

FEWEST, PLENTY = 4, names.PLENTY_OF_SUBJECTS
LEAST_REPEATED = 0.05  # of the rows, in an id
MOST_TRIED, AT_EACH_END = 3, 10  # columns of each kind, and those that may hold unnamed codes
LAST_PART = r"[-_ ./:#][^-_ ./:#]*$|[a-zA-Z][0-9]+$|[a-z]$"


def names_in(column: Column, dropped_parts: int) -> pa.Array:
    text = column.values.text()
    for _ in range(dropped_parts):
        text = pc.replace_substring_regex(text, LAST_PART, "", max_replacements=1)
    return text


def by_column(table: Upload, data: Dataset, position: int, dropped_parts: int = 0) -> Grouping:
    """A row whose cell is blank is a subject of its own."""
    column = table.columns[position]
    found = names_in(column, dropped_parts).take(table.rows.searchsorted(data.rows))
    found = found.dictionary_encode()
    units, values = found.indices.to_numpy().astype(np.intp), found.dictionary.to_numpy(False)
    is_blank, subjects = (values == "")[units], values[units]
    units[is_blank] = len(values) + np.arange(is_blank.sum())
    noun = names.subject_noun(column.name)
    return Grouping(GROUPS, data.rows, units, column.name, position, subjects, dropped_parts, noun)


def chosen(table: Upload, data: Dataset, position: int) -> Grouping:
    """Names that never repeat are cut short until they do."""
    tries = [by_column(table, data, position, parts) for parts in range(3)]
    return next((each for each in tries if _repeated_share(each) >= LEAST_REPEATED), tries[0])


def found_in(table: Upload, data: Dataset) -> Iterator[tuple[Grouping, Evidence]]:
    """The less a column's name and role say, the more its rows have to show."""
    for position in _candidates(table):
        column = table.columns[position]
        is_named = names.names_a_subject(column.name)
        is_text = not column.is_numeric and column.role not in PLAIN_ROLES
        for parts in range(3 if is_text else 1):
            grouping = by_column(table, data, position, parts)
            share = _repeated_share(grouping)
            subjects = len(np.unique(grouping.units[grouping.values != ""]))
            is_evident = not parts and (is_named or column.role == Role.ID)
            if share < (LEAST_REPEATED if is_evident else 0.5):
                continue
            if subjects >= (FEWEST if is_evident or is_text else PLENTY):
                found = evidence(_other_columns(data, grouping), grouping.units)
                is_likely = subjects >= PLENTY and (is_evident or (is_text and found.are_alike))
                if is_likely or found.would_flatter:
                    yield grouping, found
            break


def _other_columns(data: Dataset, grouping: Grouping) -> Dataset:
    """Without any category that only repeats the subject, as `district` does beside `D7-183`."""
    data, units = without_column(data, grouping), grouping.units
    _, firsts, which = np.unique(units, return_index=True, return_inverse=True)
    kept = [
        k
        for k, feature in enumerate(data.features)
        if len(feature.categories) != len(firsts)
        or not np.array_equal(data.X[:, k], data.X[firsts[which], k])
    ]
    return data.select(kept) if 0 < len(kept) < len(data.features) else data


def _candidates(table: Upload) -> list[int]:
    """Return the positions of a few columns of each kind."""
    named, unused, categories, codes = [], [], [], list[int]()
    for k, column in enumerate(table.columns):
        if column.role not in (*PLAIN_ROLES, Role.ID, Role.IGNORED):
            continue
        if names.names_a_subject(column.name):
            named += [k] if column.holds_subjects else []
        elif column.natural in (Role.ID, Role.IGNORED) or column.role == Role.ID:
            unused.append(k)
        elif not column.is_numeric:
            categories += [k] if column.distinct >= PLENTY else []
        elif (k == 0 or "id" in names.words(column.name)) and column.values.is_whole:
            codes.insert(0, k)
        elif not AT_EACH_END <= k < len(table.columns) - AT_EACH_END and _is_even_code(column):
            codes.append(k)
    categories.sort(key=lambda k: -table.columns[k].distinct)
    return [k for kind in (named, unused, categories, codes) for k in kind[:MOST_TRIED]]


def _is_even_code(column: Column) -> bool:
    """Subjects have about as many rows each, whereas a measurement has common and rare values."""
    if not column.values.is_whole or names.CLOCK_WORDS & set(names.words(column.name)):
        return False
    rows = np.unique(column.values.numbers, return_counts=True)[1]
    return len(rows) >= PLENTY and rows.mean() >= 2 and rows.std() < 0.5 * rows.mean()


def _repeated_share(grouping: Grouping) -> float:
    return 1 - np.count_nonzero(np.bincount(grouping.units)) / len(grouping.units)
