"""Colours, shapes and layout for every figure.

Figures are written for a light page. In the browser, INK and PAPER are swapped for the theme's text
and background, and every other colour is either translucent or readable on both.
"""

import html
from typing import Any

import numpy as np

from svm_core.arrays import Floats
from svm_playground.picture.window import Window

Figure = dict[str, Any]
Trace = dict[str, Any]

INK, PAPER = "#22242e", "#ffffff"
CLEAR, FAINT, GREY = "rgba(0,0,0,0)", "rgba(128,128,140,0.25)", "#85859a"
ALERT, ACCENT = "#e0263e", "#0f9bb0"
# Purple and orange, then mostly Okabe and Ito's colours for colour-blind readers.
COLOURS = (
    "#7c52d1", "#e07800", "#009e73", "#3aa5e3", "#d4679f",
    "#a89a12", "#0b68b0", "#b5532a", "#70808f", "#6aa81e",
)  # fmt: skip
SYMBOLS = (
    "circle", "triangle-up", "square", "diamond", "triangle-down", "pentagon", "star", "hourglass",
)  # fmt: skip
NOWHERE = np.full((1, 2), np.nan)  # Keeps a trace in the legend while it has nothing to show.
TINT = 0.13  # the least opacity of a side's colour, however small f is there
F_LIMIT = 3.0  # The colours stop here, so the margin band shows however large f grows.


def solid(label: int) -> str:
    return COLOURS[label % len(COLOURS)]


def colour(label: int, opacity: float = 1.0) -> str:
    red, green, blue = bytes.fromhex(solid(label)[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def symbol(label: int) -> str:
    return SYMBOLS[label % len(SYMBOLS)]


def class_marker(label: int, size: float) -> dict[str, Any]:
    """A triangle or a star is drawn larger, so that the areas look equal."""
    scale = 1.2 if "triangle" in symbol(label) or symbol(label) == "star" else 1
    edge = {"color": PAPER, "width": 0.7}
    return {"symbol": symbol(label), "size": scale * size, "color": colour(label), "line": edge}


def diverging(negative: int = 0, positive: int = 1) -> list[tuple[float, str]]:
    """Return a colour scale from f = -F_LIMIT to F_LIMIT, which is steepest inside the margin."""
    stops = ((0, TINT), (1, 0.28), (F_LIMIT, 0.42))
    below = [(0.5 - f / F_LIMIT / 2, colour(negative, opacity)) for f, opacity in stops]
    above = [(0.5 + f / F_LIMIT / 2, colour(positive, opacity)) for f, opacity in stops]
    return below[::-1] + above


def literal(text: str) -> str:
    """Return text that plotly shows as it is, in titles, legends and hover labels."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def axis(title: str, **options: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 6},
        "showgrid": False,
        "zeroline": False,
        "showline": True,
        "mirror": True,
        "linecolor": FAINT,
        "gridcolor": FAINT,
        "ticks": "outside",
        "ticklen": 3,
        "tickcolor": FAINT,
        "automargin": True,
    } | options


def layout(**options: Any) -> dict[str, Any]:
    return {
        "font": {"color": INK, "size": 13},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "margin": {"l": 52, "r": 12, "t": 8, "b": 44},
        "legend": {
            "orientation": "h",
            "bgcolor": CLEAR,
            "font": {"size": 12},
            "itemclick": False,
            "itemdoubleclick": False,
            "x": 0,
            "y": 0,
            "yref": "container",
            "yanchor": "bottom",
        },
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": PAPER, "bordercolor": GREY, "font": {"color": INK}},
        "dragmode": False,
    } | options


def map_layout(
    titles: tuple[str, str], window: Window, equal_scale: bool, slots: int = 7, bar: bool = True
) -> dict[str, Any]:
    """Return a layout whose axes hold still.

    A legend too long for one line keeps room for `slots` entries.
    """
    square = {"scaleanchor": "x"} if equal_scale else {}
    return layout(
        legend=layout()["legend"] | {"xref": "container", "indentation": -3},
        margin={"l": 54, "r": 76 if bar else 10, "t": 10, "b": 50, "autoexpand": False},
        meta={"legendSlots": slots},
        xaxis=axis(literal(titles[0]), range=window[:2], automargin=False),
        yaxis=axis(literal(titles[1]), range=window[2:], automargin=False, **square),
    )


def titled(layout: dict[str, Any], caption: str) -> dict[str, Any]:
    """Return a map's layout with a line above it that says what it shows."""
    title: dict[str, Any] = {"text": literal(caption), "font": {"size": 14, "weight": 600}}
    title |= {"x": 0, "xref": "paper", "y": 1, "yanchor": "top", "pad": {"t": 8}}
    return layout | {"title": title, "margin": layout["margin"] | {"t": 32}} if caption else layout


def line(xy: Floats, name: str, color: str = INK, width: float = 2, **options: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": xy[:, 0],
        "y": xy[:, 1],
        "line": {
            "color": color,
            "width": width,
            "dash": options.pop("dash", "solid"),
            "simplify": False,
        },
        "hoverinfo": "skip",
    } | options


def markers(xy: Floats, name: str, marker: dict[str, Any], **options: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": xy[:, 0],
        "y": xy[:, 1],
        "marker": marker,
        "hoverinfo": "skip",
    } | options


def note(at: Any, text: Any, colour: str = INK, **options: Any) -> dict[str, Any]:
    """Draw words at a spot of a flat or a three-dimensional figure."""
    place = dict(zip("xyz", at, strict=False))
    return place | {"text": text, "showarrow": False, "font": {"color": colour}} | options
