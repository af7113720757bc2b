"""From the strokes of a pen to an image like those that a model was trained on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from svm_core.arrays import Bools, Floats
from svm_core.points import dense
from svm_playground.model.saved_model import SavedModel

Strokes = Sequence[Sequence[tuple[float, float]]]  # Each point is across, and then down.

MOST_IMAGES = 500  # that a style is learned from
FINE_SIDE = 128  # pixels, at which the strokes are drawn before they are averaged
FAINT = 0.1  # of the darkest ink
MOST_WIDENED = 1.6  # A 1 may be narrow, and must not become a bar that lies on its side.


class Handwriting(NamedTuple):
    """This says how the data's images are drawn. Lengths are in pixels."""

    shape: tuple[int, int]
    blank: float  # the ink of the background
    height: float  # of the inked part
    narrow: float  # its width in the narrower images
    wide: float  # and in the widest
    centre: Floats  # across and down
    by_mass: Bools  # whether that is the centre of the ink's mass, or else of its box
    pen: float  # the width of a stroke

    @classmethod
    def of(cls, model: SavedModel) -> "Handwriting":
        """It is learned from the support vectors, which are the images that a saved model keeps."""
        step = model.vectors.shape[0] // MOST_IMAGES + 1
        images, blank = images_of(model, slice(None, None, step)), model.preparation.pixels.blank
        ink = (images - blank).clip(min=0)
        if not (ink := ink[ink.any(axis=(1, 2))]).size:
            ink = np.ones((1, *images.shape[1:]))
        ink /= ink.max(axis=(1, 2), keepdims=True)
        sizes, middles, masses = _measured(ink)
        by_mass = masses.std(axis=0) < middles.std(axis=0)  # The data has held one of them still.
        centre = np.median(np.where(by_mass, masses, middles), axis=0)
        # A stroke's area is its width times its length, and its outline is twice its length.
        padded = np.pad(ink, ((0, 0), (1, 1), (1, 1)))
        edges = np.hypot(np.diff(padded, axis=1)[:, :, 1:], np.diff(padded, axis=2)[:, 1:])
        height, (narrow, wide) = np.median(sizes[:, 1]), np.quantile(sizes[:, 0], [0.1, 0.9])
        pen, shape = 2 * ink.sum() / edges.sum(), model.preparation.pixels.shape
        return cls(shape, blank, height, narrow, wide, centre, by_mass, pen)

    def image_of(self, strokes: Strokes) -> Floats:
        """Return the drawing in the data's size, place and pen, as ink from 0 to 1."""
        lines = [np.array(stroke, float) for stroke in strokes]
        low, size = np.vstack(lines).min(axis=0), np.ptp(np.vstack(lines), axis=0)
        scaled = [(line - low) * self._scales(size) for line in lines]
        _, (middle,), (mass,) = _measured(self._inked(scaled, np.full(2, self.pen))[None])
        ink = self._inked(
            scaled, self.pen + np.subtract(self.centre, np.where(self.by_mass, mass, middle))
        )
        ink = ink[: self.shape[0], : self.shape[1]]
        return self.blank + ink * (1 - self.blank)

    def _scales(self, size: Floats) -> Floats:
        """The drawing gets the usual height, and a width that the data's images have too."""
        height, narrow, wide = (
            max(each - self.pen, 1) for each in (self.height, self.narrow, self.wide)
        )
        across, down = np.maximum(size, 1e-9)
        up = min(height / down, 2 * wide / across)
        return np.array([np.clip(up, min(narrow / across, MOST_WIDENED * up), wide / across), up])

    def _inked(self, lines: list[Floats], corner: Floats) -> Floats:
        """The sheet is twice as large as an image, so that no ink is lost before the centring."""
        fine = max(FINE_SIDE // max(self.shape), 1)
        sheet = Image.new("L", (2 * fine * self.shape[1], 2 * fine * self.shape[0]))
        draw, width = ImageDraw.Draw(sheet), max(round(fine * self.pen), 1)
        for line in lines:
            spots = [(x, y) for x, y in (fine * (line + corner) - 0.5).tolist()]
            draw.line(spots, 255, width)
            for spot in spots:
                draw.circle(spot, width / 2 - 0.5, 255)
        return np.asarray(sheet.reduce(fine)) / 255


def _measured(ink: Floats) -> Floats:
    """Return the size of each image's inked box, its middle, and the centre of the ink's mass.

    Each is shaped (images, 2), across and down. A faint line at the box's edge counts in part.
    """
    found = []
    for axis in (1, 2):
        lines, mass, each = ink.max(axis=axis), ink.sum(axis=axis), np.arange(len(ink))
        is_inked = lines >= FAINT * lines.max(axis=1, keepdims=True)
        first, last = is_inked.argmax(axis=1), lines.shape[1] - 1 - is_inked[:, ::-1].argmax(axis=1)
        start, end = first + 1 - lines[each, first], last + lines[each, last]
        centres = mass @ (np.arange(mass.shape[1]) + 0.5) / mass.sum(axis=1)
        found.append([end - start, (start + end) / 2, centres])
    return np.moveaxis(np.array(found), 0, -1)


def images_of(model: SavedModel, which: slice | Sequence[int]) -> Floats:
    """Return some of a model's support vectors as images."""
    preparation = model.preparation
    is_pixel = np.isin(preparation.columns, preparation.pixels.columns)
    return preparation.pixels.images_of_features(dense(model.vectors[which][:, is_pixel]))
