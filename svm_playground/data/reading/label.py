"""Guessing the label: each column scores points for its name, its place and its values."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from svm_playground.data.reading import names
from svm_playground.data.reading.column import FEATURE_ROLES, PLAIN_ROLES, Column, Role
from svm_playground.data.reading.limits import MAX_CLASSES

FIRST, LAST = 4, 6  # points for a column of classes at that end of the table
LAST_MEASUREMENT = 3.5  # more than any column in the middle gets without a telling name
LAST_AMOUNT = 7.5  # for the only price or the like, just before a last column of plain words
LAST_CONSTANT = 3.75  # so that a file of one class does not get a measurement as its label
NAMED, LIKELY = 20, 9
CLOSE, MOST_CHOICES = 4, 4
NEIGHBOURS = 20  # that a column's values are compared with


def guess_labels(columns: Sequence[Column]) -> list[int]:
    """Return the likeliest label, and then those that come close."""
    usable = [k for k, column in enumerate(columns) if column.role in PLAIN_ROLES]
    has_others = sum(column.role in FEATURE_ROLES for column in columns) > 1
    has_text = any(column.role == Role.TEXT for column in columns)
    ends = _ends(columns, usable)
    first, last = min(ends, default=0), max(ends, default=0)
    features = [columns[k] for k in usable]
    amounts = [k for k in usable if _is_amount(columns[k])]
    scores: dict[int, float] = {}
    for k, column in enumerate(columns):
        name, place = names.words(column.name), LAST if k >= last else FIRST if k <= first else 0
        if column.is_declared and column.role in (Role.ID, Role.DATE, Role.IGNORED):
            continue
        if column.role in (Role.TEXT, Role.PIXEL):
            continue
        if is_named_label(column):
            scores[k] = NAMED + place
        elif has_text and column.role in PLAIN_ROLES and names.TEXT_LABEL_NAMES & set(name[-1:]):
            scores[k] = place + LIKELY + 2  # What people say of a text is what a model is to say.
        elif column.role in (Role.CONSTANT, Role.EMPTY):
            if " ".join(name) in names.LIKELY_LABEL_NAMES:
                scores[k] = place + LIKELY
            elif column.role == Role.CONSTANT and k == len(columns) - 1:
                scores[k] = LAST_CONSTANT + _name_points(name, at_an_end=True)
        elif amounts == [k] == usable[-2:-1] and not columns[last].is_numeric:
            scores[k] = LAST_AMOUNT
        elif column.role not in (Role.ID, Role.DATE) and has_classes(column):
            scores[k] = place + _name_points(name, place > 0) + _value_points(column)
            scores[k] += _end_points(column, features) if place else 0
        elif column.role == Role.NUMBER and has_others:
            scores[k] = _measurement_points(name, place)
    ranked = sorted(scores, key=lambda k: (scores[k], k), reverse=True)[:MOST_CHOICES]
    return [k for k in ranked if scores[k] >= max(0, scores[ranked[0]] - CLOSE)]


def _ends(columns: Sequence[Column], usable: list[int]) -> list[int]:
    """Return the first and last of the columns that have a value in most rows."""

    def is_full(k: int) -> bool:
        label = replace(columns[k], role=Role.LABEL)
        return label.distinct > 1 and 2 * label.missing <= len(label.values)

    return [k for order in (usable, usable[::-1]) for k in islice(filter(is_full, order), 1)]


def is_named_label(column: Column) -> bool:
    return " ".join(names.words(column.name)) in names.LABEL_NAMES


def has_classes(column: Column) -> bool:
    label, size = replace(column, role=Role.LABEL), len(column.values)
    most = size / 2 if label.is_numeric else size - 1
    return 2 <= label.distinct <= min(MAX_CLASSES, max(2, most))


def is_measurement(label: Column) -> bool:
    """Tell whether a label holds so many different numbers that they can hardly be classes."""
    few = 10 if label.values.is_whole else 2
    if not label.is_numeric or label.distinct <= few:
        return False
    return label.distinct > min(MAX_CLASSES, len(label.values) / 2) or _is_scale(label)


def _is_scale(label: Column) -> bool:
    """Tell whether more than ten numbers are a scale, as marks are.

    A scale thins out at an end, and its neighbouring values are about equally common. Numbered
    classes are all as common as each other, or else they differ in no order.
    """
    words, numbers = (
        set(names.words(label.name)),
        np.delete(label.values.numbers, label.values.gaps),
    )
    sizes = np.unique(numbers, return_counts=True)[1]
    if len(sizes) <= 10 or words & names.CLASS_WORDS or names.names_a_code(label.name):
        return False
    if not label.values.is_whole or words & (names.AMOUNT_NAMES | names.SCALE_WORDS):
        return True
    is_smooth = np.diff(sizes).var() < 1.2 * sizes.var()
    return bool(is_smooth and 3 * min(sizes[0], sizes[-1]) < sizes.mean())


def is_unmarked(guess: Column) -> bool:
    """Tell whether nothing but its place speaks for a guessed label."""
    words = names.words(guess.name)
    is_named = _name_points(words, at_an_end=True) > 0 or names.AMOUNT_NAMES & set(words)
    return may_be_no_label(guess) and not is_named


def may_be_no_label(guess: Column) -> bool:
    """Tell whether the guessed label may as well be one more feature.

    A column of counts has rare values, unlike a column of classes.
    """
    name = names.words(guess.name)
    if guess.is_declared or not guess.is_numeric or _name_points(name, at_an_end=False) > 0:
        return False
    sizes = np.bincount(guess.levels.codes + 1)[1:]
    is_uneven = len(sizes) > 2 and 5 * sizes.min() < sizes.mean()
    return is_measurement(guess) or len(sizes) == 1 or is_uneven


def _name_points(words: list[str], at_an_end: bool) -> int:
    whole = " ".join(words)
    if whole in names.LABEL_NAMES_AT_AN_END:
        return LIKELY if at_an_end else 0
    if whole in names.LIKELY_LABEL_NAMES:
        return LIKELY
    if set(words) & (names.LABEL_NAMES | names.LIKELY_LABEL_NAMES):
        return 4
    if whole in names.STATE_NAMES:
        return 2
    return -3 if whole in names.BACKGROUND_NAMES else bool(set(words) & names.LABEL_HINTS)


def _value_points(column: Column) -> int:
    label = replace(column, role=Role.LABEL)
    points = 2 * (label.distinct == 2) - 3 * (label.missing > len(label.values) / 10)
    points -= 4 * (label.missing > len(label.values) / 2)
    if not label.is_numeric:
        return points + 1
    is_large = label.values.is_whole and np.nanmin(label.values.numbers) >= 1000
    if is_large or names.names_a_code(column.name):
        points -= 4  # Postcodes, years and prices can take few values too.
    return (
        points - 2 * (label.distinct > 10) - 3 * (label.distinct > 2 and not label.values.is_whole)
    )


def _end_points(column: Column, features: Sequence[Column]) -> int:
    """Score how a first or last column stands out. One yes-or-no question among many does not."""
    others = [other for other in features[:NEIGHBOURS] if other is not column]
    own = set(column.levels.names.to_pylist())
    alike = [o for o in others if o.distinct == len(own) and set(o.levels.names.to_pylist()) == own]
    if len(alike) > max(2, len(others) / 2):
        return -3
    is_all_words = not any(other.is_numeric for other in features)
    return is_all_words and len(own) == 2 < features[-1].distinct


def _measurement_points(words: list[str], place: int) -> float:
    if place == LAST:
        return LAST_MEASUREMENT + 5 * bool(names.AMOUNT_NAMES & set(words))
    return 5 + bool(place) if names.AMOUNT_NAMES & set(words[-1:]) else -1


def _is_amount(column: Column) -> bool:
    is_named = names.AMOUNT_NAMES & set(names.words(column.name)[-1:])
    return bool(is_named) and column.role == Role.NUMBER and not has_classes(column)
