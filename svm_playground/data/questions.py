"""Other classes from the same label: some left out or merged, or a number cut in two."""

from collections.abc import Sequence

import numpy as np

from svm_core.arrays import Ints
from svm_playground.data.dataset import MEDIAN, DataError, Dataset, Question
from svm_playground.data.matching import UNKNOWN, column_named, labels_like
from svm_playground.data.reading.names import unique
from svm_playground.data.upload import Upload
from svm_playground.data.wording import number, quoted

LEFT_OUT = -1  # in place of a class's group
MOST_NAMED = 3  # of the classes that are merged into one


def read_groups(text: str, classes: int) -> list[int]:
    parts = text.split("-") if text else map(str, range(classes))
    return [LEFT_OUT if part == "x" else int(part) for part in parts]


def write_groups(groups: Sequence[int]) -> str:
    """Write the setting `groups`, which is empty if every class stays as it is."""
    if list(groups) == list(range(len(groups))):
        return ""
    return "-".join("x" if group == LEFT_OUT else str(group) for group in groups)


def regrouped(data: Dataset, text: str) -> Dataset:
    groups = read_groups(text, len(data.classes))
    kept = sorted(set(groups) - {LEFT_OUT})
    if len(groups) != len(data.classes):
        raise DataError("That choice of classes is for another label, so all the classes are used.")
    if len(kept) < 2:
        raise DataError("A model needs two classes to tell apart, so all the classes are used.")
    pairs = list(zip(data.classes, groups, strict=True))
    members = tuple(tuple(name for name, group in pairs if group == k) for k in kept)
    y = np.array([LEFT_OUT if group == LEFT_OUT else kept.index(group) for group in groups])[data.y]
    names = unique([_name(each, data.classes, len(kept)) for each in members])[0]
    return data.classifying(y, names, Question(members)).take(np.flatnonzero(y != LEFT_OUT))


def _name(members: tuple[str, ...], classes: tuple[str, ...], groups: int) -> str:
    others = [name for name in classes if name not in members]
    if len(members) > 1 and len(others) == 1 and groups == 2:
        return f"not {others[0]}"
    more = [f"{len(members) - MOST_NAMED} more"] if len(members) > MOST_NAMED else []
    return " + ".join([*members[:MOST_NAMED], *more])


def median_of(data: Dataset) -> float:
    return float(np.median(data.values[~data.is_from_test_file]))


def cut_in_two(data: Dataset, text: str) -> Dataset:
    """Turn numbers to predict into two classes, a low and a high one."""
    cut = median_of(data) if text == MEDIAN else float(text)
    y, value = (data.values > cut).astype(np.intp), number(cut, 6)
    if y.all() or not y.any():
        raise DataError(
            f"{'All' if y.all() else 'No'} values of {quoted(data.label)} lie above {value}, so a "
            "cut there gives one class. Choose another value."
        )
    classes = f"{data.label} ≤ {value}", f"{data.label} > {value}"
    return data.classifying(y, classes, Question(cut=cut))


def classes_in(
    table: Upload, label: str, classes: tuple[str, ...], question: Question
) -> Ints | None:
    """Return each row's position in `classes` or -1, if the table has the label."""
    if question.cut is not None:
        if (column := column_named(table, label)) is None:
            return None
        numbers = column.values.numbers
        return np.where(np.isnan(numbers), UNKNOWN, numbers > question.cut)
    members = question.members or [(name,) for name in classes]
    group_of = {value: k for k, values in enumerate(members) for value in values}
    codes = labels_like(table, label, tuple(group_of))
    return None if codes is None else np.array([*group_of.values(), UNKNOWN])[codes]
