"""The marks that the lesson's flat figures share."""

from svm_core.arrays import Floats, Ints
from svm_playground.picture import theme
from svm_playground.picture.theme import Trace


def dots(xy: Floats, y: Ints, size: float = 8) -> list[Trace]:
    """Return a trace for each class. The tools know the points as rows 1, 2, ..."""
    return [
        theme.markers(
            xy[y == label],
            f"Class {'AB'[label]}",
            theme.class_marker(label, size),
            customdata=(y == label).nonzero()[0] + 1,
            meta={"role": "points", "label": label},
            showlegend=False,
        )
        for label in (0, 1)
    ]


def crosses(xy: Floats) -> Trace:
    look = {"symbol": "x-thin", "size": 9, "line": {"color": theme.ALERT, "width": 1.6}}
    return theme.markers(xy, "Misclassified", look)
