"""Rows between the names and the data: Orange's types and roles, a survey's questions, or units."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from svm_playground.data.reading.column import Role
from svm_playground.data.reading.layout import Layout, Row, filled
from svm_playground.data.reading.numerals import is_number, is_word

MOST, MANY_ROWS = 4, 10
SURVEY_ID = '{"ImportId"'
SURVEY_ANSWERS = {"Response", "Open-Ended Response"}  # what stands under a question
ORANGE_TYPES = {
    **dict.fromkeys(["c", "continuous", "n", "numeric"], Role.NUMBER),
    **dict.fromkeys(["d", "discrete", "categorical"], Role.CATEGORY),
    **dict.fromkeys(["s", "string", "text", "basket"], Role.IGNORED),
    **dict.fromkeys(["t", "time"], Role.DATE),
}
ORANGE_FLAGS = {
    **dict.fromkeys(["c", "class"], Role.LABEL),
    **dict.fromkeys(["m", "meta", "i", "ignore", "w", "weight"], Role.IGNORED),
}


def orange_roles(types: Row, flags: Row, data: Row) -> dict[int, Role]:
    """What the second and third row declare, if they are written as the program Orange does it."""
    marks = [[word for word in cell.split() if "=" not in word] for cell in flags]
    if not set().union(*marks) <= set(ORANGE_FLAGS):
        return {}
    # The type of a category may also be a list of its values.
    if not all(cell in ORANGE_TYPES or " " in cell for cell in types if cell):
        return {}
    roles = {k: ORANGE_TYPES.get(types[k], Role.CATEGORY) for k in filled(types)}
    # Letters such as c and d may well be data, so there has to be a clear sign.
    cells = (data[k] for k in filled(data) if roles.get(k) == Role.NUMBER)
    is_spelt_out = any(len(word) > 1 for word in set().union(*marks, ORANGE_TYPES.keys() & types))
    if not (is_spelt_out or any(map(is_number, cells))):
        return {}
    return roles | {k: ORANGE_FLAGS[words[0]] for k, words in enumerate(marks) if words}


def count_subheadings(rows: Sequence[Row], layout: Layout) -> int:
    """How many of the rows under the names are no data."""
    found = 0
    for k, row in enumerate(rows[:MOST]):
        if any(cell.startswith(SURVEY_ID) for cell in row):
            return k + 1
        if found == k < len(rows) - 1 and _is_subheading(row, rows[k + 1 :], layout):
            found += 1
    return found


def descriptions(names: Row, subheadings: Sequence[Row]) -> dict[int, str]:
    """What they say of each column, beyond its name."""
    found = {}
    for k, (name, *cells) in enumerate(zip_longest(names, *subheadings, fillvalue="")):
        words = [c for c in cells if c != name and c.strip("-–—:=") and not c.startswith(SURVEY_ID)]
        if words:
            found[k] = ", ".join(words)
    return found


def _is_subheading(row: Row, below: Sequence[Row], layout: Layout) -> bool:
    """A rule, or a row whose cells are out of place in their columns."""
    if not "".join(row).strip("-–—:="):
        return True
    if not any(map(is_number, row)) and SURVEY_ANSWERS.intersection(row).difference(*below):
        return True
    fitting = words_among_numbers = new_among_few = 0
    for k in filled(row):
        if k in layout.numeric and is_number(row[k]):
            fitting += 1
        elif is_word(row[k]):
            seen = Counter(other[k] for other in below if k < len(other) and other[k])
            # A unit may stand again in the next row. A value also stands further down.
            if seen[row[k]] > (k in layout.numeric and below[0][k : k + 1] == row[k : k + 1]):
                fitting += 1
            elif k in layout.numeric:
                words_among_numbers += 1
            elif 0 < 2 * len(seen) <= seen.total():
                new_among_few += 1
    if not words_among_numbers:  # Among words alone, a few rows prove little.
        is_sure = len(below) >= MANY_ROWS or any(cell.endswith("?") for cell in row)
        return is_sure and not fitting and new_among_few > 1
    odd = words_among_numbers + new_among_few + (not layout.usual <= filled(row))
    return odd > max(1, 10 * fitting)
