"""Ready-made scenes, each with a line on what to notice."""

from typing import Any, NamedTuple

from svm_playground.settings import Settings, gamma_of
from svm_playground.workspace.challenges import CHALLENGES
from svm_playground.workspace.drawing import Drawing, Point
from svm_playground.workspace.scene import Scene


class Preset(NamedTuple):
    title: str
    notice: str
    scene: Scene

    @property
    def settings(self) -> Settings:
        return self.scene.settings

    def matches(self, settings: Settings, drawing: Drawing) -> bool:
        own = self.settings.data, self.settings.model, self.scene.drawing
        return own == (settings.data, settings.model, drawing)


def matching(settings: Settings, drawing: Drawing) -> str | None:
    return next((name for name, scene in PRESETS.items() if scene.matches(settings, drawing)), None)


def notice(settings: Settings, drawing: Drawing) -> str | None:
    """Return the words for a scene, or for the change that a scene asks for."""
    scenes = (*PRESETS.values(), *SEQUELS)
    return next((scene.notice for scene in scenes if scene.matches(settings, drawing)), None)


def is_ready_made(settings: Settings) -> bool:
    """Tell whether these are the settings of a scene or of a challenge, as in a link to one."""
    offers = (each.scene.settings for each in (*PRESETS.values(), *SEQUELS))
    starts = (each.scene.settings for each in CHALLENGES.values())
    return any(
        (own.data, own.model) == (settings.data, settings.model) for own in (*offers, *starts)
    )


def _sequel(name: str, notice: str, **changes: Any) -> Preset:
    first = PRESETS[name]
    return Preset(first.title, notice, Scene(first.settings.but(**changes), first.scene.drawing))


def _preset(title: str, notice: str, added: Point | None = None, /, **values: Any) -> Preset:
    settings = Settings().but(**values)
    drawing = Drawing({settings.data.points + 1: added} if added else {})
    return Preset(title, notice, Scene(settings, drawing))


_TEXTBOOK: dict[str, Any] = {"points": 100, "noise": 0.1, "seed": 42, "test_share": 0.0}

PRESETS = {
    "line": _preset(
        "Few points matter",
        "Only the ringed points touch the margin. The others could vanish and nothing would move.",
        **_TEXTBOOK | {"points": 40},
        dataset="blobs",
        kernel="linear",
        hard_margin=True,
    ),
    "outlier": _preset(
        "One outlier",
        "One stray purple point squeezes the margin. Turn off Hard margin: the SVM "
        "gives that point up, and the margin opens.",
        Point(0.75, -0.1, 0),
        **_TEXTBOOK | {"points": 40},
        dataset="blobs",
        kernel="linear",
        hard_margin=True,
    ),
    "xor": _preset(
        "No line works",
        "No straight line can split these four corners. Choose the kernel Poly, and a curve does.",
        dataset="xor",
        noise=0.05,
        kernel="linear",
        degree=2,
        C=10.0,
    ),
    "overfit": _preset(
        "Overfitting",
        "The boundary wraps round single noisy points. Lower γ: the test accuracy recovers.",
        noise=0.35,
        seed=5,
        test_share=0.5,
        gamma=50.0,
        C=100.0,
    ),
    "digit": _preset(
        "Draw a digit",
        "A kernel is a likeness: the answer comes from the training images that yours resembles. "
        "These support vectors are the hard cases.",
        dataset="digits",
        C=10.0,
        draw=True,
    ),
    "three": _preset(
        "3 against 8",
        "The plainest digits lie furthest from the boundary. Doubtful ones hold up the margins.",
        dataset="digits",
        groups="x-x-x-0-x-x-x-x-1-x",
        unfolded=True,
    ),
    "moons": _preset(
        "A hard margin",
        "A hard margin: a handful of ringed points hold up the whole curve.",
        **_TEXTBOOK,
        gamma=gamma_of(1.5),
        hard_margin=True,
    ),
    "circles": _preset(
        "A bump on each point",
        "Narrow bumps: far from the points, the colour settles at the offset b.",
        **_TEXTBOOK,
        dataset="circles",
        gamma=gamma_of(0.5),
        hard_margin=True,
    ),
    "cubic": _preset(
        "One S-bend",
        "The boundary is a curve of degree 3, just enough for one S-bend.",
        **_TEXTBOOK | {"seed": 0},
        kernel="poly",
        gamma=0.5,
        C=5.0,
    ),
    "unscaled": _preset(
        "One feature drowns another",
        "Proline runs to 1,680 and drowns the other axis, so the borders stand upright. "
        "Turn on Standardise, under Split and scaling.",
        dataset="wine",
        x=12,
        y=6,
        standardise=False,
        gamma=0.001,
        C=1000.0,
    ),
    "imbalance": _preset(
        "A rare class is lost",
        "The boundary gives up much of the rare class. Turn on Balance classes, under More.",
        dataset="imbalanced",
        points=300,
        noise=0.35,
        kernel="linear",
    ),
    "tube": _preset(
        "A tube round a curve",
        "Only the points on the tube's walls or outside it are ringed. Widen ε and they thin out.",
        task="regress",
        dataset="wave",
        points=100,
        epsilon=0.3,
        C=10.0,
    ),
    "strays": _preset(
        "Finding strays",
        "With no labels, the boundary closes round the clouds and leaves the strays outside.",
        task="outliers",
        dataset="clouds",
        nu=0.1,
        gamma=0.5,
    ),
}

SEQUELS = (
    _sequel(
        "outlier",
        "The margin has opened. The stray point pays a fine instead, and C says how high that is.",
        hard_margin=False,
    ),
    _sequel(
        "xor",
        "A curve splits them. Press Unfold to see the space in which that curve is straight.",
        kernel="poly",
    ),
)
