"""Rows whose columns are pixels, as small images: alone, on a picture, and under the pointer."""

import base64
import io
import math
from typing import Any

import numpy as np
from PIL import Image, ImageColor, ImageOps

from svm_core.arrays import Bools, Floats, Ints
from svm_playground.model.fits.fit import Fit
from svm_playground.model.split import Split
from svm_playground.picture import theme
from svm_playground.picture.window import Window

SHADES, DARKER = 15, 0.72  # Ink is darker than its class's dots.
COARSE = 16  # An image with fewer pixels along its side has ink up to its edges, and gets a margin.
LEAST_SIDE, MOST_SIDE, SHEET_SIDE = 48, 112, 32  # pixels
CELLS = 16, 11  # across and up the picture. A thumbnail fills one.
SPACING = 1.12  # the least distance between two thumbnails, in cells
MOST_TRIED = 1500  # rows


def address(image: Image.Image) -> str:
    """Return an address that holds the image itself."""
    image.save(file := io.BytesIO(), "png")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def tile(ink: Floats, label: int | None = None, is_wrong: bool = False) -> str:
    """Draw an image in a class's colour, on a white card that shows on any page."""
    colour = _colour(label)
    image = _sized(_in_palette(ink, colour))
    side = max(image.size)
    card = ImageOps.expand(image, side // (10 if max(ink.shape) < COARSE else 40), 0)
    card.putpalette(
        [
            *(image.getpalette() or ())[: 3 * SHADES],
            *ImageColor.getrgb(theme.ALERT if is_wrong else colour),
        ]
    )
    return address(ImageOps.expand(card, side // (8 if is_wrong else 24), SHADES))


def plain(ink: Floats, label: int) -> str:
    """Draw an image with no edge, to be shown large."""
    return address(_sized(_in_palette(ink, _colour(label))))


def weights(grid: Floats, sides: tuple[int, int]) -> str:
    """Draw signed values, each in the colour of the side that it pushes towards."""
    negative, positive = (ImageColor.getrgb(_colour(side)) for side in sides)
    strong = np.quantile(np.abs(grid), 0.99) or np.abs(grid).max() or 1
    opacity = 255 * (np.abs(grid) / strong).clip(max=1)
    colours = np.dstack([np.where(grid[..., None] > 0, positive, negative), opacity])
    return address(_sized(Image.fromarray(colours.astype(np.uint8))))


def tiles(split: Split, points: Ints, has_classes: bool) -> list[str]:
    """Draw some rows, each in the colour of its class."""
    images, y = split.preparation.pixels.images(split.data.X[points]), split.data.y[points].tolist()
    return [
        tile(image, label if has_classes else None) for image, label in zip(images, y, strict=True)
    ]


def thumbnails(fit: Fit, xy: Floats, shown: Bools, window: Window) -> list[dict[str, Any]]:
    """Put images on their points, as many as there is room for.

    The highest and the lowest come first, then the mistakes, and then the support vectors.
    """
    data, cell = fit.split.data, np.divide(window.size, CELLS)
    points = np.random.RandomState(0).permutation(np.flatnonzero(shown & window.holds(xy)))
    if not len(points):
        return []
    is_wrong = (fit.predicted != data.y) & bool(fit.classes)
    rank = 2 * is_wrong[points] + np.isin(points, fit.support)
    rank[[xy[points, 1].argmin(), xy[points, 1].argmax()]] = 4
    chosen: list[int] = []
    for k in points[np.argsort(-rank, kind="stable")][_tried(len(points))].tolist():
        if (np.abs(xy[chosen] - xy[k]) >= SPACING * cell).any(axis=1).all():
            chosen.append(k)
    images = fit.split.preparation.pixels.images(data.X[chosen])
    place = {"xref": "x", "yref": "y", "xanchor": "center", "yanchor": "middle"}
    place |= {"sizex": cell[0], "sizey": cell[1]}
    return [
        place
        | {"x": xy[k, 0], "y": xy[k, 1]}
        | {"source": tile(image, data.y[k] if fit.classes else 0, is_wrong[k])}
        for k, image in zip(chosen, images, strict=True)
    ]


def sheet(split: Split, shown: Bools) -> dict[str, Any]:
    """Return the images of all the points in one. ui/web/modules/row_image.js cuts one out."""
    pixels, points = split.preparation.pixels, np.flatnonzero(shown)
    step, across = math.ceil(max(pixels.shape) / SHEET_SIDE), math.isqrt(len(points)) + 1
    parts = np.array_split(points, len(points) * len(pixels.columns) // 2**20 + 1)
    images = np.vstack([pixels.images(split.data.X[part])[:, ::step, ::step] for part in parts])
    _, height, width = images.shape
    padded = np.pad(images, ((0, -len(images) % across), (0, 0), (0, 0)))
    joined = padded.reshape(-1, across, height, width).swapaxes(1, 2).reshape(-1, across * width)
    source = address(_in_palette(joined, theme.INK))
    return {
        "source": source,
        "rows": split.data.rows[points],
        "across": across,
        "size": (width, height),
    }


def _colour(label: int | None) -> str:
    """A negative label stands for all the other classes."""
    return theme.INK if label is None else theme.GREY if label < 0 else theme.solid(label)


def _tried(count: int) -> Ints:
    """Of very many rows, the first are tried, and an even choice of the others."""
    return np.unique(np.r_[: min(count, MOST_TRIED // 2), 0 : count : 2 * count // MOST_TRIED + 1])


def _in_palette(ink: Floats, colour: str) -> Image.Image:
    image = Image.fromarray((ink * (SHADES - 1)).round().astype(np.uint8))
    dark = DARKER * np.array(ImageColor.getrgb(colour))
    image.putpalette(np.linspace(255, dark, SHADES).astype(np.uint8).tobytes())
    return image


def _sized(image: Image.Image) -> Image.Image:
    """A small image is enlarged here, since a download would blur its pixels."""
    side = max(image.size)
    scale = math.ceil(LEAST_SIDE / side) if side <= MOST_SIDE else MOST_SIDE / side
    return ImageOps.scale(image, scale, Image.Resampling.NEAREST)
