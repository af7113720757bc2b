"""A rectangle of the picture's plane."""

from typing import NamedTuple

from svm_core.arrays import Bools, Floats


class Window(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.top - self.bottom

    @property
    def is_usable(self) -> bool:
        """Tell whether float64 can tell its cells apart."""
        reach = max(abs(self.left), abs(self.right)), max(abs(self.bottom), abs(self.top))
        return all(side > 1e-12 * far + 1e-100 for side, far in zip(self.size, reach, strict=True))

    def holds(self, xy: Floats) -> Bools:
        x, y = xy.T
        return (self.left <= x) & (x <= self.right) & (self.bottom <= y) & (y <= self.top)

    def covering(self, aspect: float) -> "Window":
        """Grow the window along one axis until its width over its height is `aspect`."""
        stretch = aspect * self.size[1] / self.size[0]
        return self.widened(max(stretch - 1, 0) / 2, max(1 / stretch - 1, 0) / 2)

    def widened(self, across: float, up: float) -> "Window":
        """Grow the window on each side by a share of its own width and height."""
        dx, dy = across * (self.right - self.left), up * (self.top - self.bottom)
        return Window(self.left - dx, self.right + dx, self.bottom - dy, self.top + dy)
