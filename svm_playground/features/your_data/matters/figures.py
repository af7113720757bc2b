"""Bars for the columns, and one column's effect."""

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.wording import without_middle
from svm_playground.features.your_data.matters.effects import Effect, Weights
from svm_playground.features.your_data.matters.importance import Importance
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Fit
from svm_playground.picture import theme
from svm_playground.picture.lines import segments
from svm_playground.picture.points import LONGEST_TITLE
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import Figure, Trace

MOST_BARS, LONGEST_NAME = 14, 25
PALE = "rgba(15,155,176,0.45)"


def height(bars: int) -> int:
    return max(70 + 22 * min(bars, MOST_BARS), 260)


def importance_bars(fit: Fit, found: Importance, chosen: int | None) -> Figure:
    data, loss = fit.split.data, describer_of(fit.split.data).loss
    columns, scale = found.columns[:MOST_BARS].tolist(), 100 if loss.is_share else 1
    colours = [theme.ACCENT if chosen in (k, None) else PALE for k in columns]
    title = loss.title + (", in percentage points" if loss.is_share else "")
    figure = _bars([data.features[k].name for k in columns], scale * found.mean, colours, title)
    errors = {
        "array": scale * found.error[:MOST_BARS],
        "color": theme.INK,
        "thickness": 1,
        "width": 3,
    }
    figure["data"][0]["error_x"] = errors
    return figure


def weight_bars(found: Weights, pair: tuple[int, int], chosen: int) -> Figure:
    """Each bar has the colour of the side that it pushes towards."""
    shown = zip(found.w[:MOST_BARS].tolist(), found.columns.tolist(), strict=False)
    colours = [theme.colour(max(pair[w > 0], 0), 1 if k == chosen else 0.5) for w, k in shown]
    return _bars(found.names[:MOST_BARS], found.w, colours, "Weight in w")


def _bars(names: list[str], values: Floats, colours: list[str], title: str) -> Figure:
    places = list(range(len(names)))
    bars: Trace = {"type": "bar", "name": "Bars", "orientation": "h", "marker": {"color": colours}}
    bars |= {"x": values[: len(names)], "y": places, "hovertext": [*map(theme.literal, names)]}
    bars["hovertemplate"] = "%{hovertext}: %{x:.3g}<extra></extra>"
    layout = theme.layout(
        xaxis=theme.axis(title, showgrid=True, zeroline=True, zerolinecolor=theme.GREY),
        yaxis=theme.axis("", range=(len(names) - 0.4, -0.6), **_ticks(names)),
        showlegend=False,
    )
    return {"data": [bars], "layout": layout}


def _ticks(names: list[str]) -> dict[str, object]:
    short = [theme.literal(without_middle(name, LONGEST_NAME)) for name in names]
    return {"tickvals": list(range(len(names))), "ticktext": short}


def effect_curves(fit: Fit, column: int, found: Effect) -> Figure:
    """One curve comes with the range that holds most rows. Several are those of the classes."""
    feature, is_one = fit.split.data.features[column], len(found.curves) == 1
    x, across = found.values, theme.axis(theme.literal(feature.name))
    if feature.categories:
        across |= _ticks([feature.categories[int(value)] for value in x])
        x, across["range"] = np.arange(len(x), dtype=float), (-0.5, len(x) - 0.5)
    traces = []
    for label, (name, values) in zip(
        fit.split.trained_classes.tolist(), found.curves.items(), strict=False
    ):
        mean, colour = values.mean(axis=1), theme.ACCENT if is_one else theme.colour(label)
        title = "Average" if is_one else theme.literal(without_middle(name, LONGEST_TITLE))
        look = {"mode": "markers" if feature.categories else "lines", "hoverinfo": "x+y"}
        traces += [_spread(x, values, bool(feature.categories))] if is_one else []
        traces.append(theme.line(np.c_[x, mean], title, colour, 2.5) | look)
        traces[-1]["marker"] = {"size": 11, "color": colour}
    up = theme.literal(next(iter(found.curves))) if is_one else "f of each class"
    grid = {
        "showgrid": True,
        "zeroline": painter_of(fit.split.data).has_zero_line,
        "zerolinecolor": theme.GREY,
    }
    layout = theme.layout(xaxis=across, yaxis=theme.axis(up, **grid), showlegend=True)
    layout["legend"] |= {"y": 1, "yanchor": "bottom", "yref": "paper", "traceorder": "normal"}
    return {"data": traces, "layout": layout}


def _spread(x: Floats, values: Floats, is_apart: bool) -> Trace:
    low, high = (np.c_[x, end] for end in np.quantile(values, [0.1, 0.9], axis=1))
    if is_apart:
        return theme.line(segments(low, high), "8 in 10 rows", PALE, 5)
    shade = {"fill": "toself", "fillcolor": "rgba(15,155,176,0.15)"}
    return theme.line(np.vstack([low, high[::-1]]), "8 in 10 rows", theme.CLEAR, 0, **shade)
