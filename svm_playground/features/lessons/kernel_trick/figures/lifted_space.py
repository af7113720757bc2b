"""The lesson's film in three dimensions."""

from typing import Any

import numpy as np

from svm_playground.features.lessons.kernel_trick.lifts import REACH, Lifted
from svm_playground.picture import space, theme
from svm_playground.picture.lift.scene import WIDE, LiftScene, disc, scene
from svm_playground.picture.lift.stages import Stage, change, during
from svm_playground.picture.theme import Figure

FLOORS = {"bowl": -0.65, "cone": -0.85, "saddle": -1.25}  # low enough to clear each lift
ANGLES = {"bowl": (14.0, 14.0), "cone": (14.0, 16.0), "saddle": (22.0, 14.0)}
RIM = 1.35  # The sheet ends this far from the origin, or its lift would leave the picture.


def lifted_space(model: Lifted) -> Figure:
    sheet = disc(lambda ways: np.full(len(ways), REACH)) + model.middle
    sheet *= RIM / np.maximum(np.linalg.norm(sheet, axis=-1, keepdims=True), RIM)
    lift = LiftScene(
        model.name,
        model.xy,
        model.example.y,
        {0: "Class A", 1: "Class B"},
        (0, 1),
        model.explicit.support_.astype(np.intp),
        sheet,
        model.phi,
        model.explicit.coef_[0],
        float(model.explicit.intercept_[0]),
        model.boundary(model.explicit),
        model.example.axes,
        FLOORS[model.name],
        ANGLES[model.name],
    )
    figure = scene(lift)
    failing = space.wire(lift.flat(model.boundary(model.flat)), "Straight line", theme.ALERT, 3)
    figure["data"].insert(0, failing | during(Stage.LINE))
    figure["layout"]["space"] |= _opening_view(figure["layout"]["space"], lift.floor)
    return figure


def _opening_view(usual: dict[str, Any], floor: float) -> dict[str, Any]:
    """Start the camera above the flat sheet, and draw it back as the sheet rises."""
    box = [*usual["box"][:2], [floor - 0.1, floor + 0.1]]
    near = {"box": box, "height": 0.1 / WIDE, "radius": 0.95, "extraTilt": 42}
    return {name: change(Stage.RISE, value, usual.get(name, 0)) for name, value in near.items()}
