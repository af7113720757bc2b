"""The values that a visitor types for the axes of a search. They are kept in the link."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from svm_playground.data.dataset import DataError
from svm_playground.data.wording import number, quoted
from svm_playground.features.tune.grid import Axis, Grid
from svm_playground.settings import SPECS, gamma_of, sigma_of

MOST_VALUES, LONGEST_TEXT = 15, 300
SIGMA = "sigma"  # the switch that makes the values for gamma those of sigma
SIGMAS = (30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01)
POWER = re.compile(r"(.+?)(?:\^|\*\*)(.+)")


def parameter(axis: Axis) -> str:
    return f"{axis.name}_values"


def with_typed(grid: Grid, query: Mapping[str, str]) -> Grid:
    """Return the grid with the link's values. An axis keeps its own if they cannot be read."""
    axes = [grid.across, grid.up]
    if query.get(SIGMA) == "1" and grid.base.kernel_record.has_width:
        axes[1] = Axis("gamma", tuple(map(gamma_of, SIGMAS)), is_sigma=True)
    for k, axis in enumerate(axes):
        with suppress(DataError, KeyError):
            axes[k] = typed_axis(axis, query[parameter(axis)])
    return replace(grid, across=axes[0], up=axes[1])


def typed_axis(axis: Axis, text: str) -> Axis:
    """Read a list such as "0.1, 1, 2^5". Raises DataError if the axis cannot have these values."""
    spec, plain = SPECS[axis.name], text[:LONGEST_TEXT].replace("−", "-")
    items = re.findall(r"[^\s,;]+", re.sub(r"\bc\(|[][(){}]", "", plain))
    low, high = (
        (sigma_of(spec.high), sigma_of(spec.low)) if axis.is_sigma else (spec.low, spec.high)
    )
    values = set()
    for item in items:
        if not low <= (value := _value(item)) <= high or type(spec.default)(value) != value:
            raise DataError(
                f"{quoted(item)} is no value for {axis.symbol}. Give numbers from "
                f"{number(low)} to {number(high)}, with commas between, such as 1, 2, 2^3."
            )
        values.add(gamma_of(value) if axis.is_sigma else type(spec.default)(value))
    if not 0 < len(values) <= MOST_VALUES:
        raise DataError(f"Give 1 to {MOST_VALUES} values for {axis.symbol}, not {len(values)}.")
    return axis._replace(values=tuple(sorted(values)))


def _value(item: str) -> float:
    try:
        power = POWER.fullmatch(item)
        return math.pow(float(power[1]), float(power[2])) if power else float(item)
    except (ValueError, OverflowError):
        return math.nan
