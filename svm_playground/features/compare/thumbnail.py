"""One model of several. Its axes and colours depend on the data alone, so all of them match."""

from svm_playground.features.compare import frame
from svm_playground.model.fit import Failure, Fit
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import Figure
from svm_playground.picture.view import View


def thumbnail(outcome: Fit | Failure, view: View) -> Figure:
    painter = painter_of(outcome.split.data)
    model = (
        [] if isinstance(outcome, Failure) else painter.thumbnail(outcome, view, frame.plane(view))
    )
    for trace in model:
        if trace["type"] == "heatmap":
            trace["showscale"] = False
        else:
            trace["line"]["width"] *= 0.7
    traces = [*frame.dots(outcome.split, view, size=4.5), *model]
    return {"data": traces, "layout": frame.layout(view, labelled=False)}
