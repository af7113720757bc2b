"""The points of a picture, and the marks that give their roles."""

import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np

from svm_core.arrays import Bools, Floats, Ints
from svm_playground.data.dataset import Dataset
from svm_playground.data.wording import shortened, without_middle
from svm_playground.model.fits import roles as role
from svm_playground.model.fits.classification import Classification
from svm_playground.model.fits.roles import Roles
from svm_playground.model.split import Split, stratified_sample
from svm_playground.picture import theme
from svm_playground.picture.theme import NOWHERE, Trace

MOST_POINTS = 3000  # that are drawn, and so that can be edited
CROWD = 500  # With more points than this, only some of them get their marks.
MOST_RINGS, MOST_CROSSES = 60, 50  # in a crowd. Frames are as few as crosses.
LONGEST_TITLE = 41  # letters
EXCERPT_LINES, EXCERPT_WIDTH = 3, 44


def drawn(split: Split, most: int = MOST_POINTS) -> Bools:
    """Choose the points to draw: all of them, or a stratified sample of a long table."""
    shown = np.full(len(split.data), len(split.data) <= most)
    if not shown.all():
        shown[stratified_sample(split.data.y, most, np.random.RandomState(0))] = True
    return shown


def thinned(shown: Bools, marked: Bools, most: int, crowd: int = CROWD) -> Bools:
    """Return the points that get a mark.

    They queue in a fixed order, so few change as a model does.
    """
    marked = shown & marked
    if shown.sum() > crowd:
        queue = np.random.RandomState(0).permutation(len(marked))
        marked[queue[marked[queue]][most:]] = False
    return marked


def point_size(count: int) -> float:
    return float(np.interp(count, (30, 200, 1000, 3000), (11, 8.5, 6, 4.5)))


def class_name(data: Dataset, name: str) -> str:
    return name if data.is_real else f"Class {name}"


def class_title(data: Dataset, label: int) -> str:
    return theme.literal(without_middle(class_name(data, data.classes[label]), LONGEST_TITLE))


def class_traces(
    split: Split, xy: Floats, shown: Bools, hover: list[str] | None, faded: Bools | None = None
) -> list[Trace]:
    """Draw each class's solid training points and hollow test points."""
    data, size, traces = split.data, point_size(int(shown.sum())), []
    labels = np.arange(len(data.classes))
    if shown.sum() > CROWD:  # The rarest class lies on top.
        labels = np.argsort(-np.bincount(data.y, minlength=len(labels)), kind="stable")
    is_pair = len(np.unique(data.y[shown])) == 2
    for label in labels.tolist():
        solid = theme.class_marker(label, size)
        hollow = solid | {"color": theme.PAPER, "line": {"color": solid["color"], "width": 1.5}}
        title, own = class_title(data, label), data.y == label
        is_left_out = own.any() and not (shown & own).any()
        for side, look in ((~split.is_test, solid), (split.is_test, hollow)):
            at = (shown & side & own).nonzero()[0]
            if len(at) or look is solid:
                trace = theme.markers(
                    xy[at] if len(at) else NOWHERE,
                    title if look is solid else f"{title}, test",
                    look,
                    showlegend=look is solid and (label < 12 or is_pair) and not is_left_out,
                    opacity=0.25 if faded is not None and len(at) and faded[at].all() else 1,
                    legendrank=label + 1,
                    customdata=data.rows[at],
                    meta={"role": "points", "label": label},
                )
                traces.append(trace | _hover(hover, at))
    if split.is_test.any():
        key = {"color": theme.PAPER, "size": size, "line": {"color": theme.GREY, "width": 1.5}}
        traces.append(theme.markers(NOWHERE, "Test points", key))
    return traces


def ring(xy: Floats, name: str, size: Any, width: float, colour: str = theme.INK) -> Trace:
    marker = {"symbol": "circle-open", "size": size, "color": colour, "line": {"width": width}}
    return theme.markers(xy if len(xy) else NOWHERE, name, marker)


def frames(xy: Floats, shown: Bools, differs: Bools, crowd: int) -> Trace:
    """Draw a frame round each row that stands on a colour which is not its prediction."""
    xy, count = xy[thinned(shown, differs, MOST_CROSSES, crowd)], int(shown.sum())
    trace = ring(
        xy, "Colour misleads", 2.1 * point_size(count), 1.6 if len(xy) < 60 else 0.9, theme.ACCENT
    )
    return trace | {"marker": trace["marker"] | {"symbol": "square-open"}}


def role_traces(
    result: Classification, roles: Roles, xy: Floats, shown: Bools, by_alpha: bool, crowd: int
) -> list[Trace]:
    """Draw a ring on each support vector, bold on the margin, and a cross on each mistake."""
    is_support, wrong = roles.alpha > 0, roles.margin < 0
    if not roles.is_for_one_of_many:
        is_support[result.support], wrong = True, result.wrong
    on_margin, alpha = roles.role == role.ON_MARGIN, roles.alpha if by_alpha else None
    marks = rings(xy, shown, is_support, on_margin, alpha, "margin", crowd)
    return marks + crosses(xy, shown, wrong, "Misclassified", crowd)


def rings(
    xy: Floats,
    shown: Bools,
    is_support: Bools,
    is_free: Bools,
    alpha: Floats | None,
    edge: str,
    crowd: int,
) -> list[Trace]:
    """With `alpha`, a ring's area grows with it."""
    size, is_support = point_size(int(shown.sum())), thinned(shown, is_support, MOST_RINGS, crowd)
    is_free = is_free & is_support
    # Many bold rings would bury the boundary.
    bold = float(np.interp(is_free.sum(), (25, 80, 300), (1.7, 1.0, 0.6)))
    faint = float(np.interp(is_support.sum(), (80, 300), (0.8, 0.3)))

    def sizes(at: Bools) -> Any:
        if alpha is None:
            return 1.9 * size
        return size * (1.3 + 2.5 * np.sqrt(alpha[at] / max(alpha.max(), 1e-300)))

    return [
        ring(xy[is_support], "Support vectors", sizes(is_support), 0.9) | {"opacity": faint},
        ring(xy[is_free], f"Those on {edge}", sizes(is_free), bold),
    ]


def crosses(xy: Floats, shown: Bools, marked: Bools, name: str, crowd: int) -> list[Trace]:
    marked = thinned(shown, marked, MOST_CROSSES, crowd)
    at = xy[marked] if marked.any() else NOWHERE
    size = point_size(int(shown.sum()))

    def cross(colour: str, width: float) -> dict[str, Any]:
        return {"symbol": "x-thin", "size": 1.1 * size, "line": {"color": colour, "width": width}}

    return [
        theme.markers(at, "Halo", cross(theme.PAPER, 3), showlegend=False, opacity=0.7),
        theme.markers(at, name, cross(theme.ALERT, 1.6)),
    ]


def hover_texts(
    split: Split, shown: Bools, result: Classification | None, roles: Roles | None
) -> list[str]:
    data, texts = split.data, [""] * len(shown)
    names = [theme.literal(name) for name in (result.names if result else data.classes)]
    for k, label, row in _rows_of(shown, data.y, data.rows):
        texts[k] = f"<b>{names[label]}</b> · row {row}{excerpt(data, k)}"
    if result is None or roles is None:
        return texts
    contests = [f"<br>{names[a]} (−) against {names[b]} (+)" for a, b in result.pairs]
    columns = roles.role, result.wrong, result.predicted, roles.machine, roles.f, roles.alpha
    involved = _rows_of(shown & (roles.role != role.BYSTANDER), *columns, roles.slack)
    for k, kind, is_wrong, predicted, machine, f, alpha, slack in involved:
        texts[k] += (
            f"<br>{role.ROLE_NAMES[kind]}"
            + (f"<br>predicted: {names[predicted]}" if is_wrong else "")
            + (contests[machine] if len(contests) > 1 else "")
            + f"<br>f = {f:.3f}"
            + ("" if kind == role.TEST else f"<br>alpha = {alpha:.4g}<br>slack = {slack:.3f}")
        )
    return texts


def excerpt(data: Dataset, point: int) -> str:
    """Return the start of a row's first text, as further lines of its hover label."""
    if not data.text_columns:
        return ""
    text = shortened(data.texts[data.X[point, data.text_columns[0]]], EXCERPT_LINES * EXCERPT_WIDTH)
    return "".join(
        f"<br><i>{theme.literal(line)}</i>" for line in textwrap.wrap(text, EXCERPT_WIDTH)
    )


def _rows_of(chosen: Bools, *columns: np.ndarray) -> Iterator[tuple[Any, ...]]:
    """Return each chosen position with its values, as Python's own numbers, which format faster."""
    at = chosen.nonzero()[0]
    return zip(at.tolist(), *(column[at].tolist() for column in columns), strict=True)


def _hover(texts: list[str] | None, at: Ints) -> Trace:
    return (
        {} if texts is None else {"hovertext": [texts[k] for k in at.tolist()], "hoverinfo": "text"}
    )
