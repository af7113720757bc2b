"""A classifier's figures."""

from svm_core.arrays import Bools, Floats
from svm_core.plane import Plane
from svm_playground.data.dataset import Dataset
from svm_playground.data.toys import CLASS_NAMES
from svm_playground.data.wording import count, quoted
from svm_playground.model.fits.classification import Classification
from svm_playground.model.fits.fit import Answers
from svm_playground.model.fits.roles import BYSTANDER, roles
from svm_playground.model.scores import Confusion
from svm_playground.model.split import Split
from svm_playground.picture import curve, heatmap, layers, points, theme
from svm_playground.picture.canvas_message import PointKind
from svm_playground.picture.field import Field, field, traced
from svm_playground.picture.landscape import landscape
from svm_playground.picture.lift import own_features
from svm_playground.picture.look import Look
from svm_playground.picture.score_charts import RocLine, confusion_matrix, roc_curves
from svm_playground.picture.tasks.painter import Chart, Painter
from svm_playground.picture.theme import Figure, Trace
from svm_playground.picture.unfolded import SteadyAxes, Unfolded, by_distance
from svm_playground.picture.view import View
from svm_playground.settings import ModelSettings

SIDE_BY_SIDE = 7  # With more classes, the confusion matrix takes the full width.


class ClassPainter(Painter[Classification]):
    tools = (*Painter.tools, "flip")

    def points(self, split: Split, view: View, shown: Bools) -> list[Trace]:
        hover = points.hover_texts(split, shown, None, None)
        return points.class_traces(split, view.xy, shown, hover)

    def model(self, fit: Classification, view: View, look: Look, plane: Plane) -> list[Trace]:
        display, machine = look.display, fit.shown_machine(look.display.pair)
        values = field(fit, plane, machine)
        traces = [_colours(fit, values, None if display.regions else machine)]
        if view.is_line:
            return traces + curve.curves(fit, plane, machine)
        if display.slack and machine is not None and view.is_whole:
            is_positive = fit.split.data.y == fit.pairs[machine][1]
            traces.append(layers.slack(values, view, roles(fit, machine), is_positive))
        return traces + heatmap.line_traces(values)

    def marks(self, fit: Classification, view: View, look: Look, shown: Bools) -> list[Trace]:
        found = roles(fit, fit.shown_machine(look.display.pair))
        hover = None if look.is_preview else points.hover_texts(fit.split, shown, fit, found)
        dots = points.class_traces(fit.split, view.xy, shown, hover, found.role == BYSTANDER)
        return dots + points.role_traces(fit, found, view.xy, shown, look.display.alpha, look.crowd)

    def traces(
        self, fit: Classification, view: View, look: Look, plane: Plane, shown: Bools
    ) -> list[Trace]:
        """The lines lie on top, since points crowd round them."""
        colours, *lines = self.model(fit, view, look, plane)
        return [colours, *self.marks(fit, view, look, shown), *lines]

    def unfolded(
        self,
        fit: Classification,
        view: View,
        machine: int,
        steady_axes: SteadyAxes,
        column: int | None,
    ) -> Unfolded:
        return by_distance(fit, view, machine, (-1, 1, fit.threshold), steady_axes, column)

    def ends(self, fit: Classification, machine: int) -> tuple[str, ...]:
        label, names = fit.split.data.label, (fit.names[side] for side in fit.pairs[machine])
        return tuple(name if label in name else f"{label}: {name}" for name in names)

    def straightened(
        self, fit: Classification, machine: int, plane: Plane, f: Floats
    ) -> list[Trace]:
        values = traced(plane.xs, plane.ys, f, fit.pairs[machine], fit.threshold)
        return [_colours(fit, values, machine), *heatmap.line_traces(values)]

    def thumbnail(self, fit: Classification, view: View, plane: Plane) -> list[Trace]:
        machine = 0 if len(fit.machines) == 1 else None
        values = field(fit, plane, machine)
        return [_colours(fit, values, machine), *heatmap.line_traces(values)]

    def thumbnail_key(self, view: View) -> str:
        return ""

    def layers(self, split: Split, view: View, has_one_f: bool) -> dict[str, str]:
        has_slack = has_one_f and view.is_whole and not view.is_line
        lack = "Slack needs two columns, and one pair of classes under “Show margins of”."
        return {
            "slack": "" if has_slack else lack,
            "alpha": "",
            "regions": "",
            "surface": "A surface needs two columns." if view.is_line else "",
        }

    def charts(self, fit: Classification) -> list[Chart]:
        confusion, roc, classes = fit.scores.model, fit.scores.roc, fit.split.data.classes
        right, rows = confusion.counts.trace(), confusion.counts.sum()
        matrix = Chart(
            "Confusion matrix",
            confusion_matrix(confusion, classes),
            f"Confusion matrix: it is right for {right:,} of {count(rows, 'row')}.",
            height=max(280, min(130 + 30 * len(classes), 780)),
            is_wide=len(classes) > SIDE_BY_SIDE,
        )
        if not roc:
            return [matrix]
        title = f"ROC curve, with {quoted(classes[1])} as positive"
        summary = f"ROC curve with an area of {roc.area.value:.3f}."
        rows = "Test rows" if fit.scores.held_out else "Training rows"
        figure = roc_curves([RocLine(rows, roc, theme.ACCENT, confusion.roc_point)])
        return [matrix, Chart(title, figure, summary, height=280)]

    def surface(self, fit: Classification, view: View, look: Look) -> Figure | None:
        machine = fit.shown_machine(look.display.pair) or 0
        if self.shows_lift(fit, look):
            return own_features.figure(fit, machine)
        if view.is_line or not look.display.surface:
            return None
        return landscape(fit, view, look.marks.zoom or view.home, machine)

    def offers_lift(self, split: Split, model: ModelSettings) -> bool:
        return bool(model.features) and model.kernel == "linear" and split.Z.shape[1] == 2

    def in_strips(self, split: Split, view: View, title: str = "Points, by class") -> View:
        return super().in_strips(split, view, title)

    def answers_chart(self, data: Dataset, predicted: Answers, most: int) -> Figure:
        return confusion_matrix(Confusion.of(data.y, predicted, len(data.classes)), data.classes)

    def heights(self, fit: Classification, machine: int | None) -> Floats:
        return roles(fit).margin if machine is None else super().heights(fit, machine)

    def main_line(
        self, fit: Classification, view: View, plane: Plane, machine: int | None
    ) -> Floats:
        return field(fit, plane, machine).boundary

    def point_columns(self, data: Dataset) -> dict[str, str]:
        return {"class": "class"}

    def class_choices(self, data: Dataset, spare: int) -> tuple[str, ...]:
        """A toy can gain classes. A table keeps its own."""
        return data.classes if data.is_real else tuple(CLASS_NAMES[: len(data.classes) + spare])

    def point_kinds(self, unedited: Split, edited: Split, spare: int) -> list[PointKind]:
        return [
            PointKind(points.class_name(edited.data, name), theme.colour(label))
            for label, name in enumerate(self.class_choices(edited.data, spare))
        ]


def _colours(fit: Classification, values: Field, machine: int | None) -> Trace:
    if machine is None:
        return heatmap.region_heatmap(values, len(fit.split.data.classes))
    return heatmap.decision_heatmap(values, fit.pairs[machine])
