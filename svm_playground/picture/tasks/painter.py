"""The one interface of all tasks' figures."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_core.plane import Plane
from svm_playground.data.dataset import Dataset
from svm_playground.model.fits.fit import Answers, Fit
from svm_playground.model.split import Split
from svm_playground.picture import curve, theme
from svm_playground.picture.canvas_message import PointKind, Tool
from svm_playground.picture.field import level_lines
from svm_playground.picture.lift.own_features import fits_three_axes
from svm_playground.picture.look import Look, Marks
from svm_playground.picture.score_charts import predicted_against_actual
from svm_playground.picture.theme import Figure, Trace
from svm_playground.picture.unfolded import SteadyAxes, Unfolded
from svm_playground.picture.view import View
from svm_playground.settings import ModelSettings

F = TypeVar("F", bound=Fit)


class Chart(NamedTuple):
    """This is a figure beside a model's scores."""

    title: str
    figure: Figure
    summary: str  # for a screen reader
    height: int = 340  # pixels
    is_wide: bool = True  # whether it needs the page's whole width


class Painter(ABC, Generic[F]):
    tools: ClassVar[tuple[Tool, ...]] = "move", "add", "brush", "erase"  # that edit the points
    has_free_axis: ClassVar[bool] = True  # whether a column can run across the unfolded picture
    has_zero_line: ClassVar[bool] = True  # in a chart of the scorer's `effects`

    @abstractmethod
    def points(self, split: Split, view: View, shown: Bools) -> list[Trace]:
        """Draw solid training points and hollow test points, with no model."""

    @abstractmethod
    def model(self, fit: F, view: View, look: Look, plane: Plane) -> list[Trace]:
        """Draw the main picture's colours and lines."""

    @abstractmethod
    def marks(self, fit: F, view: View, look: Look, shown: Bools) -> list[Trace]:
        """Draw the main picture's points, with the marks of their roles."""

    def traces(self, fit: F, view: View, look: Look, plane: Plane, shown: Bools) -> list[Trace]:
        """Draw the whole main picture."""
        return self.model(fit, view, look, plane) + self.marks(fit, view, look, shown)

    @abstractmethod
    def unfolded(
        self, fit: F, view: View, machine: int, steady_axes: SteadyAxes, column: int | None
    ) -> Unfolded: ...

    def ends(self, fit: F, machine: int) -> tuple[str, ...]:
        """Name the lower and the upper end of the unfolded picture, if its height is f."""
        return ()

    @abstractmethod
    def straightened(self, fit: F, machine: int, plane: Plane, f: Floats) -> list[Trace]:
        """Draw the unfolded picture's colours and lines."""

    @abstractmethod
    def thumbnail(self, fit: F, view: View, plane: Plane) -> list[Trace]:
        """Draw the model alone, in colours that depend only on the data."""

    @abstractmethod
    def thumbnail_key(self, view: View) -> str:
        """Say what a thumbnail's colours mean, apart from any classes."""

    @abstractmethod
    def layers(self, split: Split, view: View, has_one_f: bool) -> dict[str, str]:
        """Return the display settings on offer.

        One that cannot be used now comes with the reason.
        """

    @abstractmethod
    def charts(self, fit: F) -> list[Chart]: ...

    def surface(self, fit: F, view: View, look: Look) -> Figure | None:
        """Draw a figure in three dimensions, if one is wanted in place of the flat picture."""
        return None

    def offers_lift(self, split: Split, model: ModelSettings) -> bool:
        """Tell whether the points can rise into their typed features, if those are few enough."""
        return False

    def shows_lift(self, fit: F, look: Look) -> bool:
        is_wanted = look.display.lift and self.offers_lift(fit.split, fit.settings)
        return is_wanted and fits_three_axes(fit.settings)

    def up_title(self, data: Dataset) -> str:
        """Name the second axis of a picture that has only one feature."""
        return "f"

    def with_second_axis(self, fit: F, view: View, look: Look) -> tuple[View, Look]:
        """A picture of one feature has its second axis free for f."""
        heights = self.heights(fit, fit.shown_machine(look.display.pair))
        xy, home = np.column_stack([view.xy[:, 0], heights]), curve.tall_enough(view.home, heights)
        return replace(view, xy=xy, home=home), replace(look, marks=Marks())

    def in_strips(self, split: Split, view: View, title: str = "Points, spread out") -> View:
        """Spread out the points of one feature, for a thumbnail that must not depend on f."""
        heights = split.data.y + np.random.RandomState(0).uniform(-0.3, 0.3, len(split.data))
        return replace(view, xy=np.c_[view.xy[:, 0], heights], titles=(view.titles[0], title))

    def answers_chart(self, data: Dataset, predicted: Answers, most: int) -> Figure:
        """Set any model's answers against the actual ones, with at most so many marks."""
        at = np.unique(np.linspace(0, len(data) - 1, most).astype(np.intp))
        return predicted_against_actual(data.take(at), predicted[at])

    def heights(self, fit: F, machine: int | None) -> Floats:
        """Return where the points stand in a picture whose second axis is f."""
        return fit.machines[machine or 0].decision(fit.split.Z)

    def lines(self, fit: F, view: View, plane: Plane, f: Floats) -> Floats:
        """Return the lines that sum up an f on a plane."""
        return level_lines(plane.xs, plane.ys, f, 0)

    def lines_name(self, view: View) -> str:
        return "boundaries"

    def main_line(self, fit: F, view: View, plane: Plane, machine: int | None) -> Floats:
        return self.lines(fit, view, plane, fit.machines[machine or 0].decision_on_plane(plane))

    def point_columns(self, data: Dataset) -> dict[str, str]:
        """Return what a point has besides its place, with headings for a table."""
        return {}

    def class_choices(self, data: Dataset, spare: int) -> tuple[str, ...]:
        """Return the classes that a new point may have, with up to `spare` new ones."""
        return data.classes[:1]

    def point_kinds(self, unedited: Split, edited: Split, spare: int) -> list[PointKind]:
        """Return the kinds of point that can be added, with up to `spare` new classes."""
        return [PointKind("Point", theme.colour(0))]

    def new_value(self, unedited: Split, choice: int) -> float:
        """Return the target of a point that is added with this choice from the palette."""
        return 0.0
