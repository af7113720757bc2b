"""One column's cells, seen as numbers or as categories. Each view is worked out once."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_core.arrays import Floats, Ints
from svm_playground.data.reading import dates, numerals
from svm_playground.data.reading.arrow_helpers import Mask, as_text, blocks, mask, matches, spread
from svm_playground.data.reading.numerals import GAPS, INFINITE, LIMIT, NO_NUMBER, SIGNS

PADDING = " \t\n\r\f\0\u00a0\u2009\u200b\u202f\u3000\ufeff"
NA_READINGS = ("guess", "missing", "value")  # of the words NA and None, in a column of words
NA_WORDS = {"na", "none"}
SAMPLE = 500  # cells
FEWEST_TOGETHER = 20  # columns
FEW_CELLS = 100  # Python looks at so many in the time that a call to pyarrow needs to begin.


@dataclass(frozen=True, eq=False)
class Levels:
    """A column's different values, and which of them each row has."""

    names: pa.Array  # in no particular order
    codes: Ints  # -1 where the value is missing

    def sorted(self) -> tuple[tuple[str, ...], Ints]:
        """Return the names in natural order, and codes to match."""
        names = self.names.to_pylist()
        order = sorted(range(len(names)), key=lambda k: _natural(names[k]))
        return tuple(names[k] for k in order), np.append(np.argsort(order), -1)[self.codes]

    def without(self, unwanted: Mask) -> "Levels":
        if not unwanted.any():
            return self
        renumbered = np.where(unwanted, -1, np.cumsum(~unwanted) - 1)
        return Levels(self.names.filter(~unwanted), np.append(renumbered, -1)[self.codes])


@dataclass(frozen=True, eq=False)
class Values:
    cells: pa.Array  # text, or float64
    decimal: str = "."
    na: str = "guess"
    plain: Floats | None = None  # its numbers, if they are known and no cell has a currency sign
    gap_marks: tuple[str, ...] | None = None  # further values that are gaps, if that is decided
    day_first: bool | None = None  # for dates whose day and month could be swapped

    def __len__(self) -> int:
        return len(self.cells)

    def text(self, positions: Ints | None = None) -> pa.Array:
        cells = self.cells if positions is None else self.cells.take(positions)
        return pc.utf8_trim(as_text(cells), PADDING)

    def written_with(self, decimal: str) -> pa.Array:
        """Return the cells as the file spells them, but with this decimal mark in the numbers."""
        text = swapped = as_text(self.cells)
        if decimal == self.decimal or not self.is_numeric:
            return text
        for old, new in (".", "\0"), (",", "."), ("\0", ","):
            swapped = pc.replace_substring(swapped, old, new)
        return pc.if_else(np.isnan(self.numbers), text, swapped)

    def encoded(self) -> tuple[pa.Array, Ints]:
        """Return the different texts and which each row has, however accents are stored."""
        found = self.text().dictionary_encode()
        names, codes = found.dictionary, found.indices.to_numpy().astype(np.intp)
        if pc.all(pc.string_is_ascii(names), min_count=0).as_py():
            return names, codes
        merged = pa.array(
            [normalize("NFC", name) for name in names.to_pylist()]
        ).dictionary_encode()
        return merged.dictionary, merged.indices.to_numpy().astype(np.intp)[codes]

    @cached_property
    def sample(self) -> pa.Array:
        """Return some of the cells that hold anything."""
        text = self.text(spread(len(self), SAMPLE))
        return text.filter(~_is_among(text, NO_NUMBER))

    @cached_property
    def _parsed(self) -> Floats:
        if self.plain is not None:
            return self.plain
        if self.cells.type == pa.float64():
            stored = self.cells.to_numpy(zero_copy_only=False)
            return np.where(np.isfinite(stored), stored, np.nan)
        return numerals.parse(self.text(), self.decimal)

    @cached_property
    def limits(self) -> Ints:
        """Return the positions of cells such as "<1.0" and ">90"."""
        at = np.flatnonzero(np.isnan(self._parsed))
        return at[matches(self.text(at), LIMIT + r"[-−]?[.,]?\d[\d.,]*$")] if len(at) else at

    @cached_property
    def numbers(self) -> Floats:
        """Return each cell's number, or its limit. A gap is NaN."""
        numbers = self._parsed.copy() if len(self.limits) or self.gap_marks else self._parsed
        if len(self.limits):
            numbers[self.limits] = numerals.limits(self.text(self.limits), self.decimal)
        if self.gap_marks:
            numbers[self.are_marked(self.text())] = np.nan
        numbers.flags.writeable = False
        return numbers

    def are_marked(self, text: pa.Array) -> Mask:
        """Tell which cells are among the `gap_marks`, as words or as numbers."""
        if not self.gap_marks:
            return np.zeros(len(text), bool)
        marked = numerals.parse(pa.array(self.gap_marks, pa.string()), ".")
        is_word = _is_among(text, {mark.lower() for mark in self.gap_marks})
        return is_word | np.isin(numerals.parse(text, self.decimal), marked)

    @cached_property
    def as_dates(self) -> dates.Dates:
        if self.is_numeric:
            return dates.from_numbers(self.numbers)
        texts, which = self.encoded()
        return dates.from_text(pc.if_else(self.are_marked(texts), "", texts), which, self.day_first)

    @cached_property
    def gaps(self) -> Ints:
        """Return the positions that hold no number."""
        return np.flatnonzero(np.isnan(self.numbers))

    @cached_property
    def strays(self) -> Ints:
        """Return the positions that hold neither a number nor a mark for a missing one."""
        others = self.gaps[~self._gaps_among(NO_NUMBER)]
        return others[~self.are_marked(self.text(others))] if self.gap_marks else others

    @cached_property
    def infinities(self) -> int:
        return int(self._gaps_among(INFINITE).sum())

    def _gaps_among(self, marks: Collection[str]) -> Mask:
        return _is_among(self.text(self.gaps), marks) if len(self.gaps) else np.zeros(0, bool)

    @cached_property
    def has_signs(self) -> bool:
        """Tell whether there are percent or currency signs."""
        is_text = self.plain is None and self.cells.type != pa.float64()
        return is_text and bool(re.search(SIGNS, " ".join(self.sample.to_pylist())))

    @cached_property
    def distinct_numbers(self) -> int:
        return len(np.unique(self.numbers)) - bool(len(self.gaps))

    @property
    def distinct(self) -> int:
        return self.distinct_numbers if self.is_numeric else len(self.levels.names)

    @cached_property
    def mean(self) -> float | None:
        present = np.delete(self.numbers, self.gaps)
        scale = 2.0**24 if np.abs(present).max(initial=0) > 1e300 else 1.0  # against overflow
        return float((present / scale).mean() * scale) if len(present) else None

    @cached_property
    def is_numeric(self) -> bool:
        """Tell whether the cells are numbers. The odd word is allowed, but not 2, 4 and "more"."""
        if len(self) > SAMPLE and self.plain is None and self.cells.type != pa.float64():
            # A long column of words need not be parsed whole.
            is_word = np.isnan(numerals.limits(self.sample, self.decimal))
            if 3 * (is_word & ~self.are_marked(self.sample)).sum() > 2 * len(self.sample):
                return False
        numbers = len(self) - len(self.gaps)
        if not numbers or numbers <= (strays := len(self.strays)):
            return False
        if strays + len(self.limits) <= max(1, numbers / 20):
            return True
        varies = self.distinct_numbers > min(10, numbers / 2)
        return varies and (4 * strays <= numbers or len(self.text(self.strays).unique()) <= 3)

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and not (self.numbers % 1 > 0).any()

    @cached_property
    def class_levels(self) -> Levels:
        """Return the values as classes. None and NA may be classes too."""
        names, codes = self.encoded()
        if self.gap_marks:
            names = pc.if_else(self.are_marked(names), "", names)
        if not self.is_numeric:
            levels = Levels(names, codes).without(_is_among(names, GAPS))
            if self.na != "guess":
                return levels.without(_is_among(levels.names, NA_WORDS) & (self.na == "missing"))
            if not (is_na := _is_among(levels.names, {"na"})).any():
                return levels
            share = np.append(is_na, False)[levels.codes].mean()
            is_rare = share < 0.1 and len(levels.names) > 2 and not _are_codes(levels.names)
            return levels.without(is_na) if is_rare else levels
        spellings = numerals.class_names(names, self.decimal)
        merged = pa.array(spellings, pa.string()).dictionary_encode()
        levels = Levels(merged.dictionary, merged.indices.to_numpy()[codes])
        return levels.without(_is_among(levels.names, NO_NUMBER))

    @cached_property
    def levels(self) -> Levels:
        """Return the values as categories. NA is a gap, unless it stands among codes like EU."""
        levels, marks = self.class_levels, {"n.a.", "."}
        has_na = self.na == "guess" and _is_among(levels.names, {"na"}).any()
        if has_na and not _are_codes(levels.names):
            marks.add("na")
        levels = levels.without(_is_among(levels.names, marks))
        if len(levels.names) == 1 and not self.is_numeric:
            is_blank = ~matches(self.text(), ".")
            if 0.05 < is_blank.mean() < 0.95:  # A survey's tick-box: blank means "not ticked".
                names = pa.array([*levels.names.to_pylist(), ""])
                return Levels(names, np.where(is_blank, 1, levels.codes))
        return levels

    @property
    def has_na(self) -> bool:
        """Tell whether NA or None stands among words, where it may be a gap or an answer."""
        return not self.is_numeric and bool(_is_among(self.text().unique(), NA_WORDS).any())


def values_of(columns: Sequence[pa.Array], decimals: Sequence[str], na: str) -> Iterator[Values]:
    """Yield each column's values. Short columns are parsed together, as there may be thousands."""
    rows = len(columns[0])
    for block in blocks(len(columns), rows):
        plain: dict[int, Floats] = {}
        for mark in ".," if len(block) >= FEWEST_TOGETHER else "":
            chosen = [k for k in block if decimals[k] == mark and columns[k].type == pa.string()]
            text = pa.chunked_array([columns[k] for k in chosen], pa.string()).combine_chunks()
            found = pc.utf8_trim(text, PADDING).dictionary_encode()
            cells = found.indices.to_numpy().reshape(-1, rows)
            is_plain = ~matches(found.dictionary, SIGNS)[cells].any(axis=1)
            numbers = numerals.parse(found.dictionary, mark)[cells[is_plain]]
            plain |= zip(compress(chosen, is_plain), numbers, strict=True)
        yield from (Values(columns[k], decimals[k], na, plain.get(k)) for k in block)


def _is_among(text: pa.Array, marks: Collection[str]) -> Mask:
    if len(text) <= FEW_CELLS:
        return np.array([cell.lower() in marks for cell in text.to_pylist()], bool)
    return mask(pc.is_in(pc.utf8_lower(text), pa.array(list(marks), pa.string())))


def _are_codes(names: pa.Array) -> bool:
    is_code = matches(names, "^[A-Z][A-Za-z]{1,3}$") & ~matches(names, "^(?i:yes|no|true|male)$")
    return bool(len(names) > 1 and is_code.all() and matches(names, "^[A-Z]+$").mean() > 0.6)


def _natural(name: str) -> tuple[float, list[str], str]:
    """Return a key that sorts numbers by size, then words, with "class 2" before "class 10"."""
    is_number = re.fullmatch(r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?", name)
    parts = [
        part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())
    ]
    return float(name) if is_number else np.inf, parts, name
