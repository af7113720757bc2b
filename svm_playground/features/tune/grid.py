"""Which models a search tries."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from svm_playground.model.model_width import lowest_useful_gamma
from svm_playground.model.tasks import TASKS
from svm_playground.settings import SYMBOLS, ModelSettings, sigma_of

Cell = tuple[int, int]  # its row and column


class Axis(NamedTuple):
    name: str  # of a setting; empty for the single row of a curve
    values: tuple[float, ...]  # in rising order
    is_sigma: bool = False  # whether gamma is written as the kernel's width

    @property
    def symbol(self) -> str:
        return "σ" if self.is_sigma else SYMBOLS[self.name]

    def text(self, value: float) -> str:
        return f"{sigma_of(value) if self.is_sigma else value:.4g}".replace("e+0", "e")

    def place_of(self, value: float) -> float:
        """Return where a value lies among the cells, or NaN if it lies outside them."""
        return float(
            np.interp(np.log(value), np.log(self.values), range(len(self.values)), np.nan, np.nan)
        )

    def freedom(self, place: int) -> int:
        """Return the steps from the end where models are simplest. A high nu acts like a low C."""
        return len(self.values) - 1 - place if self.name == "nu" else place


C = Axis("C", (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0))
NU = Axis("nu", (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8))
GAMMAS = tuple(float(f"{digit}e{power}") for power in range(-5, 3) for digit in "13")
DEGREE = Axis("degree", (1, 2, 3, 4, 5, 6, 7, 8))
NO_AXIS = Axis("", (0,))


@dataclass(frozen=True)
class Grid:
    base: ModelSettings  # what all the cells share
    across: Axis
    up: Axis

    @classmethod
    def around(cls, model: ModelSettings, task: str, columns: int = 2) -> "Grid":
        """Return the same grid wherever the model lies on its axes, so moving there keeps the
        results.
        """
        across = C if "C" in TASKS[task].knobs(model) else NU
        gamma = Axis("gamma", GAMMAS[GAMMAS.index(lowest_useful_gamma(columns)) :][:11])
        up = {None: NO_AXIS, DEGREE.name: DEGREE, gamma.name: gamma}[model.kernel_record.bend]
        grid = cls(replace(model, hard_margin=False, solver="smo"), across, up)
        return replace(grid, base=grid.model((0, 0)))

    @property
    def axes(self) -> list[Axis]:
        return [axis for axis in (self.across, self.up) if axis.name]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.up.values), len(self.across.values)

    @property
    def is_curve(self) -> bool:
        return self.up == NO_AXIS

    def values(self, cell: Cell) -> dict[str, Any]:
        places = (self.across, cell[1]), (self.up, cell[0])
        return {axis.name: axis.values[place] for axis, place in places if axis.name}

    def model(self, cell: Cell) -> ModelSettings:
        return replace(self.base, **self.values(cell))

    def name(self, cell: Cell) -> str:
        values = self.values(cell)
        name = ", ".join(f"{axis.symbol} {axis.text(values[axis.name])}" for axis in self.axes)
        return f"{name} (γ {values['gamma']:.3g})" if self.up.is_sigma else name

    def place_of(self, model: ModelSettings) -> tuple[float, float]:
        """Return a model's row and column, which may lie between cells. Off the map one is NaN."""
        row = 0.0 if self.is_curve else self.up.place_of(getattr(model, self.up.name))
        is_infinite = model.hard_margin and self.across.name == "C"
        return row, np.nan if is_infinite else self.across.place_of(
            getattr(model, self.across.name)
        )

    def freedom(self, cell: Cell) -> tuple[int, int]:
        """Return a key that sorts cells from the simplest: by steps along both axes, then by the
        kernel's alone.
        """
        return cell[0] + self.across.freedom(cell[1]), cell[0]

    def is_on_edge(self, cell: Cell) -> bool:
        """Tell whether the sliders reach further, right beside this cell."""
        rows, columns = self.shape
        beyond_C = self.across.name == "C" and columns > 1 and cell[1] in (0, columns - 1)
        return beyond_C or (self.up.name == "gamma" and 0 < cell[0] == rows - 1)
