"""The tour's one picture. Every step has all its parts, so that one step can glide to the next."""

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_playground.features.lessons.line_figures import handles
from svm_playground.features.lessons.linear_svm import Line
from svm_playground.features.lessons.tour.fruit import (
    FAR,
    SIGNS,
    UNIT_CIRCLE,
    Circle,
    Tour,
    TourStep,
    lifted,
)
from svm_playground.features.lessons.tour.script import HIGH_ENOUGH, STRAY_SPOT
from svm_playground.picture import points, theme
from svm_playground.picture.lines import strokes
from svm_playground.picture.theme import ACCENT, ALERT, CLEAR, GREY, INK, PAPER, Figure, Trace
from svm_playground.picture.window import Window

WINDOW = Window(-4.1, 4.1, -3.2, 3.2)
NAMES = "Plums", "Apricots"
SIZE = 16  # of a fruit, in pixels
GONE = 0.13  # the opacity of a removed fruit
SHEET = np.array([(-3, -2.2), (3, -2.2), (3, 2.2), (-3, 2.2), (-3, -2.2)])


def picture(tour: Tour) -> Figure:
    up = "Height: how far from the middle" if _lift(tour) > 0.15 else "Sweetness"
    layout = theme.map_layout(("Size →", f"{up} →"), WINDOW, equal_scale=True, bar=False)
    for axis in ("xaxis", "yaxis"):
        layout[axis] |= {"ticks": "", "showticklabels": False}
    layout["margin"] |= {"l": 30, "b": 30}
    layout |= {"showlegend": False, "meta": None, "annotations": _names(tour)}
    return {"data": [*_street(tour), *_bowl(tour), *_fruit(tour), *_marks(tour)], "layout": layout}


def _lift(tour: Tour) -> float:
    return tour.lift if tour.step == TourStep.LIFT else 0.0


def _on_screen(tour: Tour, xy: Floats, height: Floats | None = None) -> Floats:
    """Return where spots appear, as the lift turns the view from above into one from the side."""
    height = lifted(xy)[:, 2] if height is None else height
    from_side = np.c_[xy[:, 0] + 0.2 * xy[:, 1], 0.2 * xy[:, 1] + 0.56 * height - 2.6]
    return xy + _lift(tour) * (from_side - xy)


def _curve(street: Line | Circle, level: float) -> Floats:
    if isinstance(street, Circle):
        return street.curve(level)
    start, end = street.stretch(FAR, level)
    return np.linspace(start, end, len(UNIT_CIRCLE))  # as many as a circle, to glide into one


def _area(outline: Floats, name: str, colour: str, opacity: float) -> Trace:
    return theme.line(outline, name, CLEAR, fill="toself", fillcolor=colour, opacity=opacity)


def _street(tour: Tour) -> list[Trace]:
    """Draw the two sides' colours, and the street's surface, edges and middle line."""
    street = tour.street or tour.attempt.line
    is_drawn = tour.street is not None and not tour.awaits_line
    has_sides = is_drawn and tour.step != TourStep.LIFT
    is_blocked = tour.step == TourStep.LINE or (
        tour.step == TourStep.STREET and tour.attempt.clearance.min() <= 0
    )
    has_edges = has_sides and not is_blocked
    far = FAR * street.norm if isinstance(street, Line) else 4.0 * FAR
    low, middle, high = (_curve(street, level if has_edges else 0) for level in (-1, 0, 1))
    sides = [
        _area(
            np.vstack([_curve(street, end), middle[::-1]]), name, colour, 0.2 if has_sides else 0.0
        )
        for end, name, colour in zip((-far, far), ("Low", "High"), theme.COLOURS, strict=False)
    ]
    edges = strokes(np.array([low, high]))
    shown = _sheet_opacity(tour) if tour.step == TourStep.LIFT else float(is_drawn)
    return [
        *sides,
        _area(np.vstack([low, high[::-1]]), "Street", PAPER, 0.65 if has_edges else 0.0),
        theme.line(edges, "Margins", width=1.3, dash="5px,4px", opacity=float(has_edges)),
        theme.line(_on_screen(tour, middle), "Boundary", width=2.6, opacity=shown),
    ]


def _sheet_opacity(tour: Tour) -> float:
    return float(np.interp(_lift(tour), (0.75, HIGH_ENOUGH), (0, 1)))


def _bowl(tour: Tour) -> list[Trace]:
    """Draw a net that rises with the fruit, and the SVM's plane."""
    disc = np.linspace(0, 3, 13)[:, None, None] * UNIT_CIRCLE
    net = _on_screen(tour, strokes(disc[2::2], disc[:, :-1:8].swapaxes(0, 1)))
    height = tour.street.height(SHEET) if isinstance(tour.street, Circle) else None
    return [
        theme.line(net, "Net", GREY, 0.8, opacity=0.45 if tour.step == TourStep.LIFT else 0.0),
        _area(_on_screen(tour, SHEET, height), "Sheet", ACCENT, 0.25 * _sheet_opacity(tour)),
    ]


def _fruit(tour: Tour) -> list[Trace]:
    """Draw the fruit. It can be clicked only in the step that removes it."""
    xy, traces = _on_screen(tour, tour.X), []
    for label, name in enumerate(NAMES):
        at = np.flatnonzero((SIGNS > 0) == label)
        look = theme.class_marker(label, SIZE) | {"opacity": np.where(tour.is_kept[at], 1, GONE)}
        meta = {"role": "points", "label": label} if tour.step == TourStep.SUPPORT else None
        traces.append(theme.markers(xy[at], name, look, customdata=at + 1, meta=meta))
    return traces


def _marks(tour: Tour) -> list[Trace]:
    def only(trace: Trace, is_shown: Bools | bool) -> Trace:
        opacity = np.broadcast_to(is_shown, len(trace["x"])).astype(float)
        return trace | {"marker": trace["marker"] | {"opacity": opacity}}

    stray, has_stray = (
        np.array([tour.stray or STRAY_SPOT]),
        tour.step == TourStep.STRAY and tour.stray,
    )
    everything, is_own = np.vstack([_on_screen(tour, tour.X), stray]), tour.step <= TourStep.STREET
    has_rings = not is_own and tour.step != TourStep.LIFT
    is_ringed = np.isin(np.arange(len(everything)), tour.support if has_rings else [])
    has_line = is_own and not tour.awaits_line
    is_wrong = has_line & np.append(tour.attempt.clearance <= 0, False)
    if has_stray and tour.street:
        is_wrong = np.append(SIGNS, 1) * tour.street.f(everything) < 0
    cross = {"symbol": "x-thin", "size": SIZE, "line": {"color": ALERT, "width": 2}}
    unknown = {"symbol": "diamond", "size": SIZE, "color": INK}
    is_awaited = tour.step == TourStep.STRAY and not tour.stray
    knobs = [trace if has_line else trace | {"meta": None} for trace in handles(tour.knobs)]
    return [
        only(theme.markers(stray, "Stray", theme.class_marker(1, SIZE)), bool(has_stray)),
        theme.line(
            STRAY_SPOT + 0.26 * UNIT_CIRCLE, "Here", ACCENT, dash="dot", opacity=float(is_awaited)
        ),
        only(points.ring(everything, "Support vectors", 1.9 * SIZE, 1.6), is_ringed),
        only(theme.markers(everything, "Wrong side", cross), is_wrong),
        only(theme.markers(_new_spot(tour)[None], "New fruit", unknown), _has_new_fruit(tour)),
        *(only(trace, has_line) for trace in knobs),
    ]


def _new_spot(tour: Tour) -> Floats:
    return np.array(tour.new_fruit or (WINDOW.right, WINDOW.top))


def _has_new_fruit(tour: Tour) -> bool:
    return tour.step == TourStep.NEW_FRUIT and tour.new_fruit is not None


def _names(tour: Tour) -> list[Trace]:
    def name(at: Floats, text: str, is_shown: object = True, up: int = 0) -> Trace:
        look = {"font": {"color": INK, "size": 16}, "opacity": float(bool(is_shown))}
        return theme.note(at.astype(float).tolist(), f"<b>{text}</b>", yshift=up) | look

    plums, apricots = np.array([(-3.3, -1.6), (3.4, 1.8)])
    if tour.step >= TourStep.LIFT:  # Plums stays at the foot of the bowl.
        plums, apricots = np.array([(0, -1.45 - 1.55 * _lift(tour)), (3.4, 2.2)])
    stray = np.array(tour.stray or STRAY_SPOT)
    return [
        name(plums, NAMES[0]),
        name(apricots, NAMES[1]),
        name(stray, "stray", tour.step == TourStep.STRAY and tour.stray, 28),
        name(_new_spot(tour), "new fruit", _has_new_fruit(tour), 24),
    ]
