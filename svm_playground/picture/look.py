"""How a model is to be drawn, and on how fine a grid."""

from dataclasses import dataclass, field

from svm_core.arrays import Floats
from svm_core.plane import Plane
from svm_playground.model.fits.fit import Fit
from svm_playground.picture.points import CROWD
from svm_playground.picture.view import View
from svm_playground.picture.window import Window
from svm_playground.settings import DisplaySettings

# The field's columns and rows: for sharp detail, for many machines, for a gentle curve, and for one
# in motion.
FINE, MEDIUM, COARSE, ROUGH = (421, 361), (281, 241), (161, 137), (101, 87)
MANY_MACHINES = 200


@dataclass(frozen=True, eq=False)
class PinnedBoundary:
    """This is an earlier boundary, kept in the picture to compare with."""

    caption: str
    line: Floats  # in the picture's coordinates, with a row of NaN between its pieces


@dataclass(frozen=True)
class Marks:
    """This holds what the visitor has done to the picture, apart from its points."""

    probe: tuple[float, float] | None = None
    zoom: Window | None = None
    pinned: PinnedBoundary | None = None


@dataclass(frozen=True)
class Look:
    display: DisplaySettings = field(default_factory=DisplaySettings)
    marks: Marks = field(default_factory=Marks)
    aspect: float = 1.15  # the plot's width over its height, in the visitor's browser
    is_preview: bool = False  # Nobody can hover over a point while something is held.
    is_moving: bool = False  # Motion hides a coarse grid.
    crowd: int = CROWD  # With more points than this, only some get their ring or cross.
    has_film: bool = True  # whether an unfolded picture at rest holds the way that leads to it
    across: int | None = None  # the column that runs across an unfolded picture, if any does
    picked: int | None = None  # the point whose strongest support vectors are linked to it

    def window(self, view: View) -> Window:
        """Return all that can be seen.

        At equal scale, the plot's shape reveals more than was asked.
        """
        wanted = self.marks.zoom or view.home
        return wanted.covering(self.aspect).widened(0.05, 0.05) if view.equal_scale else wanted

    def plane(self, fit: Fit, view: View) -> Plane:
        return view.plane(self.window(view), *self._resolution(fit, view))

    def _resolution(self, fit: Fit, view: View) -> tuple[int, int]:
        if view.is_line:
            return FINE[0], 7
        kernel = fit.settings.kernel_record
        is_costly = not kernel.draws_fast and len(fit.support) * fit.split.Z.shape[1] > 4000
        is_one_f = len(fit.machines) == 1 and not self.display.regions
        is_smooth = is_one_f and view.equal_scale and not self.marks.zoom
        is_gentle = is_smooth and fit.settings.gamma <= kernel.smooth_up_to
        if self.is_moving:
            return ROUGH if is_gentle else COARSE
        if is_gentle or is_costly:
            return COARSE
        return MEDIUM if len(fit.machines) > MANY_MACHINES else FINE
