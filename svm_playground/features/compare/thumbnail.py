"""One model of several. Its axes and colours depend on the data alone, so all of them match."""

import numpy as np

from svm_playground.features.compare import frame
from svm_playground.model.fit import Classification, Failure, Fit, Regression, is_outlier
from svm_playground.picture import heatmap, theme
from svm_playground.picture.field import field, level_lines
from svm_playground.picture.tasks import old as tasks
from svm_playground.picture.theme import Figure, Trace
from svm_playground.picture.view import View


def thumbnail(outcome: Fit | Failure, view: View) -> Figure:
    model = [] if isinstance(outcome, Failure) else _model(outcome, view)
    for trace in model:
        if trace["type"] == "heatmap":
            trace["showscale"] = False
        else:
            trace["line"]["width"] *= 0.7
    traces = [*frame.dots(outcome.split, view, size=4.5), *model]
    return {"data": traces, "layout": frame.layout(view, labelled=False)}


def _model(fit: Fit, view: View) -> list[Trace]:
    plane = frame.plane(view)
    if isinstance(fit, Classification):
        values = field(fit, plane, 0 if len(fit.machines) == 1 else None)
        if values.f is None:
            colours = heatmap.region_heatmap(values, len(fit.split.data.classes))
        else:
            colours = heatmap.decision_heatmap(values, fit.pairs[0])
        return [colours, *heatmap.line_traces(values)]
    if isinstance(fit, Regression):
        return tasks.tube(fit, view, plane, False) if view.is_line else tasks.relief(fit, plane)
    # The size of a one-class f changes with the kernel, so only its sign can be compared.
    f = fit.machines[0].decision_on_plane(plane)
    sides = heatmap.values(plane, np.where(is_outlier(f), 1.0, -1.0))
    look = {"name": "Inside and outside", "zmin": -3, "zmax": 3, "colorscale": theme.diverging()}
    boundary = np.vstack([theme.NOWHERE, level_lines(plane.xs, plane.ys, f, 0)])
    return [sides | look, theme.line(boundary, "Boundary, f = 0", width=2.4)]
