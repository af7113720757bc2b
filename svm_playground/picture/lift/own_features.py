"""The lift of a visitor's own points into up to three typed features."""

import numpy as np

from svm_core.arrays import Floats
from svm_core.plane import Plane
from svm_playground.data.wording import count, listed, number
from svm_playground.formulas.reading import read_features
from svm_playground.formulas.typeset import label
from svm_playground.model.equation import Equation, equation
from svm_playground.model.fits.fit import Fit
from svm_playground.picture import points
from svm_playground.picture.field import NO_LINE, level_lines
from svm_playground.picture.film import skipping
from svm_playground.picture.lift.scene import LiftScene, disc, scene
from svm_playground.picture.lift.stages import Stage
from svm_playground.picture.theme import NOWHERE, Figure
from svm_playground.settings import ModelSettings

MOST_POINTS = 600
REACH, TOP, FLOOR = 1.05, 1.35, -0.65  # in the scene: the points' reach, their top, and the floor


def fits_three_axes(model: ModelSettings) -> bool:
    return 1 <= len(read_features(model.features)) <= 3


def figure(fit: Fit, machine: int) -> Figure | None:
    """Draw the lift. There is none if w = 0, because then there is no plane."""
    found = equation(fit, machine)
    if found is None or fit.machines[machine].margin_width is None:
        return None
    return skipping(Stage.LINE, scene(_lift(fit, machine, found)))


def captions(fit: Fit, machine: int) -> list[str]:
    names = listed([label(node) for node in read_features(fit.settings.features)])
    chosen = fit.machines[machine]
    return [
        "Your points, on a flat sheet.",
        f"Each point moves to its features: {names}. The axes are stretched to fit.",
        "Up here the SVM is a flat plane.",
        f"Its margins lie {number(chosen.margin_width or 0, 2)} apart, fixed by the "
        f"{count(len(chosen.rows), 'ringed support vector')}.",
        "The plane cuts the lifted sheet where f = 0.",
        "Bring the cut back down, and it is the boundary in the data's own space.",
    ]


def _lift(fit: Fit, machine: int, found: Equation) -> LiftScene:
    split, data = fit.split, fit.split.data
    shown = points.drawn(split, MOST_POINTS) & fit.members(machine)
    Z, features = split.Z[shown], read_features(fit.settings.features)
    middle, unit = _frame(Z)

    # The columns keep their own axes. Other features take the free ones, from the upright one down.
    plain = {
        ("x1", "x2").index(n.word): k for k, n in enumerate(features) if n.word in ("x1", "x2")
    }
    free = [axis for axis in (2, 0, 1) if axis not in plain]
    others = (k for k in range(len(features)) if k not in plain.values())
    on_axis = plain | dict(zip(free, others, strict=False))
    axes, chosen = list(on_axis), list(on_axis.values())

    def raw(Z: Floats) -> Floats:
        """An axis that has no feature keeps its column, which the SVM does not see."""
        xyz = np.pad(Z, ((0, 0), (0, 1)))
        xyz[:, axes] = found.phi.where_defined(Z)[:, chosen]
        return xyz

    origin, size = _frame(lifted := raw(Z))
    origin[2], size[2] = lifted[:, 2].min(), size[2] * 2 * REACH / TOP
    w = np.zeros(3)
    w[axes] = found.w[chosen]

    def phi(xy: Floats) -> Floats:
        xyz = (raw(middle + unit * xy) - origin) / size
        return np.where(np.abs(xyz - [0, 0, TOP / 2]).max(axis=1, keepdims=True) < 1.5, xyz, np.nan)

    xy, ticks = (Z - middle) / unit, np.linspace(-1.2, 1.2, 121)
    plane = Plane(middle, unit * [1, 0], unit * [0, 1], ticks, ticks)
    line = level_lines(ticks, ticks, fit.machines[machine].decision_on_plane(plane), 0)
    sides, depths = _outline(xy)
    line = np.where((line @ sides.T <= depths).all(axis=1, keepdims=True), line, np.nan)
    is_support = np.isin(shown.nonzero()[0], split.train[fit.machines[machine].rows])
    return LiftScene(
        fit.settings.features,
        xy,
        data.y[shown],
        {k: points.class_title(data, k) for k in np.unique(data.y[shown]).tolist()},
        fit.pairs[machine],
        is_support.nonzero()[0],
        disc(lambda ways: (depths / (ways @ sides.T).clip(min=1e-9)).min(axis=1)),
        phi,
        w * size,
        found.b + float(w @ origin),
        np.vstack([NO_LINE, line, NOWHERE]),
        tuple(
            label(features[on_axis[k]]) if k in on_axis else ("x₁", "x₂", "")[k] for k in range(3)
        ),
        FLOOR,
    )


def _frame(values: Floats) -> tuple[Floats, Floats]:
    """Return each column's middle, and the unit in which it reaches as far as the scene wants."""
    spread = np.ptp(values, axis=0)
    return values.min(axis=0) + spread / 2, np.where(spread > 0, spread, 1) / (2 * REACH)


def _outline(xy: Floats) -> tuple[Floats, Floats]:
    """Return a polygon close round the points and the middle: its sides' normals, and their
    distances.
    """
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    sides = np.column_stack([np.cos(angles), np.sin(angles)])
    return sides, (xy @ sides.T).max(axis=0).clip(min=0.3) + 0.06
