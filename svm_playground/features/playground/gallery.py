"""The scenes and the challenges, beside the picture. `python -m scripts.pictures` draws them."""

from svm_playground.ui import live_control
from svm_playground.workspace import challenges
from svm_playground.workspace.actions import OpenPreset
from svm_playground.workspace.challenges import CHALLENGES, Challenge
from svm_playground.workspace.presets import PRESETS, Preset, matching
from svm_playground.workspace.workspace import Workspace

TITLE = "Scenes and challenges"
COMMON = ("line", "overfit", "digit")  # They show unasked, except on a projector.
PREFIX = "challenge_"
OFFERS: dict[str, Preset | Challenge] = {name: PRESETS[name] for name in (*COMMON, *PRESETS)}
OFFERS |= {PREFIX + name: challenge for name, challenge in CHALLENGES.items()}


def show(workspace: Workspace) -> None:
    """Each is marked for as long as the controls and the points match it."""
    challenge = challenges.active(workspace.settings)
    scene = matching(workspace.settings, workspace.state.drawing)
    common = 0 if workspace.settings.display.present else len(COMMON)
    live_control.tiles(
        TITLE,
        "gallery",
        {name: (offer.title, f"gallery/{name}.webp") for name, offer in OFFERS.items()},
        PREFIX + challenge if challenge else scene or "",
        lambda name: OpenPreset(OFFERS[name].scene),
        common=common,
        more=f"{len(OFFERS) - common} more" if common else TITLE,
        groups={common: "More scenes" if common else "Scenes", len(PRESETS): "Challenges"},
    )
