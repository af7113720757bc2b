"""What C and the features' units do to a linear SVM, and the points to try it on."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.lessons.linear_svm import Line, LinearFit, fit, two_classes
from svm_playground.model.fits.fit import Failure
from svm_playground.model.split import Split
from svm_playground.picture.window import Window

WINDOW = Window(-4, 4, -3.3, 3.3)
POINTS = two_classes(
    [(-3.3, 1.9), (-2.1, 2.4), (-2.6, 0.9), (-1.2, 1.3), (-3.4, -0.6), (-1.9, -0.7), (-0.6, -1.3),
     (-2.7, -2.0), (0.6, -2.6)],
    [(0.4, 2.6), (2.4, 2.2), (1.0, 1.2), (3.3, 1.2), (2.3, 0.7), (3.2, -0.6), (2.2, -1.0),
     (3.1, -2.0), (1.2, 0.1)],
)  # fmt: skip
OUTLIER = int(POINTS.rows[-1])

_cloud = np.random.RandomState(3).normal(size=(2, 25, 2)) * [1.25, 0.3] @ [[1, -0.35], [0.35, 1]]
# Both features are needed to part these, and the second matters more.
SLANTED = two_classes(_cloud[0] - [0.5, 0.85], _cloud[1] + [0.5, 0.85])


def hinge(yf: Floats) -> Floats:
    return np.maximum(1 - yf, 0)


def logistic(yf: Floats) -> Floats:
    """Return the logistic loss in bits, so that it is 1 on the boundary, as the hinge loss is."""
    return np.logaddexp(0, -yf) / np.log(2)


def sweep(split: Split, prices: Iterable[float]) -> Floats:
    """Return a row of C, width, mistakes and total slack for each C, with NaN if no line exists."""

    def row(C: float) -> tuple[float, ...]:
        found = fit(split, C)
        if isinstance(found, Failure):
            return C, np.nan, np.nan, np.nan
        return C, found.line.width, found.mistakes, found.slack.sum()

    return np.array([row(C) for C in prices])


def in_other_units(split: Split, factor: float, standardise: bool) -> LinearFit | Failure:
    """Train at C = 1 with the second feature times `factor`. The line is in the original units."""
    units = np.array([1, factor])
    seen = Split.of(replace(split.data, X=split.data.X * units), split.is_test, standardise)
    found = fit(seen, C=1)
    if isinstance(found, Failure):
        return found
    w = found.line.w / seen.preparation.numbers.scale
    return replace(
        found, line=Line(w * units, found.line.b - float(w @ seen.preparation.numbers.mean))
    )
