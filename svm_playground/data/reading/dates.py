"""Dates and times as people write them, and the parts that a model can learn from."""

import re
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.tseries.api import guess_datetime_format

from svm_core.arrays import Floats, Ints

Moments = NDArray[np.datetime64]
_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_TIME = r"\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt|[-+]\d\d:?(\d\d)?)?"
_DAYS = [
    r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?",
    r"\d\d?[-/.] ?\d\d?[-/.] ?(\d\d|\d{4})",
    r"(19|20)\d\d[-/](0\d|1[012])",
    rf"\d\d?\.?[- /]?{_MONTH}[- /,]*\d{{2,4}}",
    rf"{_MONTH}[- ]\d\d?(st|nd|rd|th)?,?[- ]\d{{2,4}}",
    rf"{_MONTH}[- ]\d{{4}}",
]
_STAMPS = rf"([a-z]+ )?{_MONTH} +\d\d? {_TIME} ?\d{{4}}|(19|20)\d{{6}}[t_ -]\d{{4}}(\d\d)?z?"
DATE = re.compile(rf"(?i)^(([a-z]+,? )?({'|'.join(_DAYS)})([t,: ]+{_TIME})?|{_TIME}|{_STAMPS})$")
TWO_NUMBERS = r"^(?:[[:alpha:]]+,? )?(?P<first>\d\d?)[-/.] ?(?P<second>\d\d?)[-/.]"
MOST_OF_ANY_FORM = 5000  # dates that are each read by themselves
YEAR = pd.Timedelta(days=365.2425)
NO_END = np.datetime64("9999", "s")  # Databases write this year where there is no date.
FEWEST_PER_CATEGORY = 4  # rows

warnings.filterwarnings("ignore", "Parsing dates in", module=__name__)  # The order is our choice.


class Dates(NamedTuple):
    moments: Moments
    day_first: bool = False
    doubtful: str = ""  # a cell that could be read the other way round, if all of them could


class PartOfDate(NamedTuple):
    """This is one thing that a date tells. With `names`, its values are positions among them."""

    of: Callable[[pd.DatetimeIndex], Any]
    names: tuple[str, ...] = ()


MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
RUNNING = "year"  # the part that never repeats. It has a fraction, as in 2024.5.
PARTS = {
    RUNNING: PartOfDate(lambda at: 1970 + (at - pd.Timestamp(0).as_unit("s")) / YEAR),
    "month": PartOfDate(lambda at: at.month - 1, MONTHS),
    "weekday": PartOfDate(
        lambda at: at.day_of_week, ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
    ),
    "hour": PartOfDate(lambda at: at.hour, tuple(f"{hour}:00" for hour in range(24))),
}


def from_text(texts: pa.Array, which: Ints, day_first: bool | None) -> Dates:
    """Read the different `texts` of a column, and return the date of each row in `which`.

    `day_first` settles a doubt. Without it, that order is taken in which the rows run better.
    """
    # Logs join the day and the hour with a colon or an underscore.
    texts = pc.replace_substring_regex(texts, r"(\d{4})[:_](\d\d:?\d\d)", r"\1 \2")
    found = pc.extract_regex(texts, TWO_NUMBERS)
    short, found = texts.filter(found.is_valid()), found.drop_null()
    first, second = (found.field(k).cast(pa.int64()).to_numpy() for k in (0, 1))
    if (first > 12).any() or (second > 12).any() or (first == second).all():
        day_first = bool((first > 12).sum() > (second > 12).sum())
        return Dates(_parsed(texts, day_first)[which], day_first)
    example = short[int((first != second).argmax())].as_py()
    usual = "." in example[:3]
    orders = [usual, not usual] if day_first is None else [day_first]
    readings = (Dates(_parsed(texts, order)[which], order, example) for order in orders)
    # Rows in no order at all must not decide by chance.
    return max(readings, key=lambda dates: max(sortedness(dates.moments.view(np.int64)), 0.8))


def from_numbers(numbers: Floats) -> Dates:
    """Read numbers such as 20241231, a spreadsheet's days since 1900, or Unix times."""
    usual = pd.Series(numbers).median()
    if 1e7 < usual < 3e7:
        texts = np.char.mod("%.0f", numbers)
        return Dates(pd.to_datetime(texts, format="%Y%m%d", errors="coerce").to_numpy())
    seconds = (
        (numbers - 25_569) * 86_400 if usual < 1e6 else numbers / (1000 if usual > 1e11 else 1)
    )
    return Dates(np.where(np.abs(seconds) < 1e11, seconds, np.nan).astype("datetime64[s]"))


def sortedness(moments: Ints) -> float:
    """Return the share of the steps from row to row that go in the commoner direction."""
    later, earlier = (moments[1:] > moments[:-1]).sum(), (moments[1:] < moments[:-1]).sum()
    return float(max(later, earlier) / max(later + earlier, 1))


def part_of(moments: Moments, part: str) -> Floats:
    return np.asarray(PARTS[part].of(pd.DatetimeIndex(moments).as_unit("s")), dtype=float)


def useful_parts(moments: Moments) -> list[str]:
    """Return the parts that vary, and whose values come round often enough to learn from."""
    at = pd.DatetimeIndex(moments).dropna()
    days = (at.max() - at.min()).days if len(at) else 0
    is_useful = {
        RUNNING: days > 0,
        "month": days >= 330 and at.month.nunique() > 1,
        "weekday": days >= 14 and at.day_of_week.nunique() > 1 and at.day.nunique() > 4,
        "hour": at.hour.nunique() > 2,
    }
    has_rows = (name for name in PARTS if len(at) >= FEWEST_PER_CATEGORY * len(PARTS[name].names))
    return [name for name in has_rows if is_useful[name]]


def _parsed(texts: pa.Array, day_first: bool) -> Moments:
    """Read all cells in the form of the first date. Only if that fails, read each by itself."""
    cells = texts.to_numpy(False)
    first = next((cell for cell in cells[:100] if len(cell) < 100 and DATE.match(cell)), "")
    forms = [
        guess_datetime_format(first, day_first),
        "mixed" if len(cells) <= MOST_OF_ANY_FORM else None,
    ]
    moments = np.full(len(cells), np.datetime64("NaT", "s"))
    for form in filter(None, forms):
        if (is_left := np.isnat(moments)).any():
            found = pd.to_datetime(
                cells[is_left], format=form, dayfirst=day_first, errors="coerce", utc=True
            )
            moments[is_left] = found.tz_localize(None).to_numpy()
    moments[moments >= NO_END] = np.datetime64("NaT", "s")
    return moments
