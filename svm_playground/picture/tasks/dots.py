"""Points without classes, and the rings of their one machine."""

from collections.abc import Callable
from typing import Any

from svm_core.arrays import Bools, Floats, Ints
from svm_playground.model.fits.fit import Fit
from svm_playground.model.split import Split
from svm_playground.picture import points, theme
from svm_playground.picture.look import Look
from svm_playground.picture.theme import Trace
from svm_playground.picture.view import View


def plain_ink(at: Ints) -> dict[str, Any]:
    return {"color": theme.colour(0)}


def dots(
    split: Split,
    view: View,
    shown: Bools,
    fit: Fit | None = None,
    facts: Callable[[int], list[str]] | None = lambda point: [],
    ink: Callable[[Ints], dict[str, Any]] = plain_ink,
) -> list[Trace]:
    """`facts` gives a point's own hover lines, if any, and `ink` some points' colour."""
    size, traces, rows = points.point_size(int(shown.sum())), [], split.data.rows
    alpha = _alphas(fit)[0] if fit else None

    def hover(k: int) -> str:
        weight = [] if alpha is None else [f"alpha = {alpha[k]:.4g}"]
        role = ["test point"] if split.is_test[k] else weight
        return "<br>".join(
            [
                f"<b>row {rows[k]}</b>{points.excerpt(split.data, k)}",
                *(facts(k) if facts else []),
                *role,
            ]
        )

    for name, side in (("Training points", ~split.is_test), ("Test points", split.is_test)):
        at = (shown & side).nonzero()[0]
        colour = ink(at) if len(at) else plain_ink(at)
        solid = colour | {"line": {"color": theme.GREY, "width": 0.7}}
        hollow = {"color": theme.PAPER, "line": colour | {"width": 2}}
        look = {"size": size} | (hollow if side is split.is_test else solid)
        trace = theme.markers(view.xy[at], name, look, hoverinfo="text")
        trace |= {"customdata": rows[at], "meta": {"role": "points", "label": 0}}
        traces.append(trace | {"hovertext": [hover(k) for k in at.tolist()]} if facts else trace)
    return traces


def rings(fit: Fit, view: View, shown: Bools, look: Look, edge: str) -> list[Trace]:
    alpha, is_free = _alphas(fit)
    return points.rings(
        view.xy, shown, alpha > 0, is_free, alpha if look.display.alpha else None, edge, look.crowd
    )


def _alphas(fit: Fit) -> tuple[Floats, Bools]:
    is_free = (alpha := fit.alphas(0)) > 0
    is_free[fit.split.train[fit.machines[0].bounded]] = False
    return alpha, is_free
