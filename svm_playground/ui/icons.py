"""The tiny images on the sidebar's choices, each as an address that holds it."""

from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote

import numpy as np
from PIL import Image, ImageDraw

from svm_core.arrays import Floats
from svm_core.plane import Plane
from svm_playground.data.toys import make_toy
from svm_playground.formulas.kernels import FeatureMap
from svm_playground.kernels import OWN
from svm_playground.model.fits.fit import Fit
from svm_playground.model.split import Split
from svm_playground.model.training import train
from svm_playground.picture import theme
from svm_playground.picture.images import address
from svm_playground.settings import ModelSettings

SIDE = 80  # pixels, which is twice the size on the page
# A toy and settings that show each kernel's own kind of boundary.
SHAPES: dict[str, tuple[str, dict[str, Any]]] = {
    "poly": ("moons", {"gamma": 0.3}),
    "rbf": ("spirals", {"gamma": 2.0}),
    "laplacian": ("circles", {"gamma": 0.3}),
    "sigmoid": ("moons", {"gamma": 0.3, "coef0": -1.0}),
    OWN: ("xor", {"formula": "x1 x2 z1 z2"}),
}


def _drawn(path: str) -> str:
    look = f'fill="none" stroke="{theme.GREY}" stroke-width="1.3" stroke-linejoin="round"'
    frame = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"'
    svg = f'<svg {frame}><path d="{path}" {look}/></svg>'
    return f"data:image/svg+xml,{quote(svg)}"


TABLE = _drawn("M4 5h16v14H4zM4 9h16M4 14h16M9.5 5v14M15 5v14")
UPLOAD = _drawn("M12 15V5M8 9l4-4 4 4M5 15v4h14v-4")


@cache
def of_toy(name: str) -> str:
    data = make_toy(name, points=90, noise=0.05, seed=1)
    xy = np.c_[data.X, data.values] if data.is_curve else data.X
    spots = SIDE * (0.08 + 0.84 * (xy - xy.min(axis=0)) / np.ptp(xy, axis=0))
    labels = data.values > 0 if data.has_target_off_axis else data.y
    image = Image.new("RGBA", (SIDE, SIDE))
    for (across, up), label in zip(spots, labels, strict=True):
        ImageDraw.Draw(image).circle((across, SIDE - up), 2.4, theme.COLOURS[int(label)])
    return address(image)


@cache
def of_kernel(name: str) -> str:
    """Draw the two sides of a kernel's boundary, in a real fit."""
    toy, settings = SHAPES.get(name, ("moons", {}))
    data = make_toy(toy, points=60, noise=0.1, seed=1)
    split = Split.of(data, np.zeros(len(data), dtype=bool), standardise=True)
    fit = train(split, ModelSettings(name, C=10.0, **settings))
    assert isinstance(fit, Fit)
    ticks = np.linspace(-2.2, 2.2, SIDE // 4)  # A first start draws it before it has compiled.
    coarse = fit.machines[0].decision_on_plane(Plane.flat(ticks, ticks))[::-1].astype(np.float32)
    f = np.asarray(Image.fromarray(coarse).resize((SIDE, SIDE), Image.Resampling.BICUBIC))
    return _shaded(f, np.full_like(f, 0.55))


@lru_cache(maxsize=64)
def of_feature(feature: str) -> str:
    values = FeatureMap(feature).where_defined(_grid(32, 3)).reshape(32, 32)
    values = np.where(np.isfinite(values), values, 0)
    return _shaded(values, np.tanh(np.abs(values) / (np.quantile(np.abs(values), 0.7) or 1)))


def _grid(count: int, reach: float) -> Floats:
    """Return the spot of each pixel of a square round the origin, from the top left."""
    x1, x2 = np.meshgrid(np.linspace(-reach, reach, count), np.linspace(reach, -reach, count))
    return np.c_[x1.ravel(), x2.ravel()]


def _shaded(values: Floats, opacity: Floats) -> str:
    below, above = (list(bytes.fromhex(colour[1:])) for colour in theme.COLOURS[:2])
    pixels = np.dstack([np.where(values[..., None] > 0, above, below), 255 * opacity])
    return address(Image.fromarray(pixels.astype(np.uint8)))
