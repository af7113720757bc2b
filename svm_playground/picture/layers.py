"""What can be laid over the picture: slack, a probe and a pinned boundary."""

from collections.abc import Sequence

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_playground.data.wording import without_middle
from svm_playground.model.fits.roles import INSIDE, MISCLASSIFIED, Roles
from svm_playground.model.probe import Probe
from svm_playground.picture import theme
from svm_playground.picture.field import Field
from svm_playground.picture.lines import segments, ways_to_level
from svm_playground.picture.look import PinnedBoundary
from svm_playground.picture.theme import NOWHERE, Trace
from svm_playground.picture.view import View

LONGEST_END = 41  # letters


def slack(field: Field, view: View, roles: Roles, is_positive: Ints) -> Trace:
    """Draw a stroke from each point that has slack to the margin on its own side."""
    has_slack = np.isin(roles.role, (INSIDE, MISCLASSIFIED))
    unit = np.ones(2) if view.equal_scale else np.array(view.home.size)
    sides = ((has_slack & (is_positive == 0), -1), (has_slack & (is_positive == 1), 1))
    ways = [ways_to_level(field, view.xy[side], level, unit) for side, level in sides]
    return theme.line(np.vstack([NOWHERE, *ways]), "Slack", theme.ALERT, 1.4, legendrank=1003)


def pinned_line(pinned: PinnedBoundary) -> Trace:
    return theme.line(pinned.line, "Pinned", theme.ACCENT, 3.5, opacity=0.6, legendrank=1004)


def pinned_caption(pinned: PinnedBoundary) -> dict[str, object]:
    corner = {"x": 1, "y": 1, "xref": "paper", "yref": "paper", "showarrow": False}
    look = {"bgcolor": theme.PAPER, "bordercolor": theme.ACCENT, "borderpad": 3}
    return {"text": f"Pinned: {theme.literal(pinned.caption)}"} | corner | look


def end_names(names: Sequence[str]) -> list[dict[str, object]]:
    """Write a name into the lower left corner, and one into the upper left."""
    corner = {"x": 0, "xref": "paper", "yref": "paper", "showarrow": False}
    look = corner | {"bgcolor": theme.PAPER, "borderpad": 3, "font": {"size": 13, "weight": 600}}
    return [
        {"text": f"{arrow} {theme.literal(without_middle(name, LONGEST_END))}", "y": y} | look
        for y, (arrow, name) in enumerate(zip("↓↑", names, strict=False))
    ]


def probe(found: Probe, spot: tuple[float, float], xy: Floats, rows: Ints) -> list[Trace]:
    """Draw a link to each support vector that matters most, as thick as its term is large."""
    here, largest = np.array([spot]), max(np.abs(found.terms).max(initial=0), 1e-300)
    links = [
        theme.line(
            segments(here, xy[[point]]),
            f"Term of row {rows[point]}",
            theme.colour(found.pair[int(weight > 0)]),
            1 + 5 * abs(term) / largest,
            showlegend=False,
        )
        for point, weight, term in zip(found.points, found.weights, found.terms, strict=True)
    ]
    look = {"symbol": "cross", "size": 19, "color": theme.INK}
    look["line"] = {"color": theme.PAPER, "width": 1.5}
    return [*links, theme.markers(here, "Probe", look, showlegend=False)]


def probe_labels(found: Probe, xy: Floats, rows: Ints) -> list[dict[str, object]]:
    """Draw each linked point's row number, on a patch of paper."""
    style = {"showarrow": False, "yshift": 17, "bgcolor": theme.PAPER, "font": {"size": 11}}
    return [{"x": xy[k, 0], "y": xy[k, 1], "text": str(rows[k])} | style for k in found.points]
