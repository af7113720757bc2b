"""The main picture: a model's field, with the points on top."""

from svm_playground.analysis import roles as role
from svm_playground.analysis.experiment import Failure, Outcome
from svm_playground.analysis.field import field
from svm_playground.analysis.view import View
from svm_playground.figures import heatmap, points, theme
from svm_playground.figures.theme import Figure
from svm_playground.settings import DisplaySettings


def picture(outcome: Outcome, view: View, display: DisplaySettings) -> Figure:
    split, shown = outcome.split, points.drawn(outcome.split)
    layout = theme.map_layout(view.titles, view.home, view.equal_scale)
    if isinstance(outcome, Failure):
        traces = points.class_traces(
            split, view.xy, shown, points.hover_texts(split, shown, None, None)
        )
        if outcome.at_fault:
            traces.append(
                points.ring(view.xy[list(outcome.at_fault)], "At fault", 20, 2.5, theme.ALERT)
            )
        return {"data": traces, "layout": layout}

    machine = outcome.shown_machine(display.pair)
    window = view.home.widened(0.2 if view.equal_scale else 0, 0)
    values = field(outcome, view.plane(window, 421, 331), machine)
    roles = role.roles(outcome, machine)
    hover = points.hover_texts(split, shown, outcome, roles)
    traces = [
        heatmap.region_heatmap(values, len(split.data.classes))
        if machine is None
        else heatmap.decision_heatmap(values, outcome.pairs[machine]),
        *heatmap.line_traces(values),
        *points.class_traces(split, view.xy, shown, hover, roles.role == role.BYSTANDER),
        *points.role_traces(outcome, roles, view.xy, shown),
    ]
    return {"data": traces, "layout": layout}
