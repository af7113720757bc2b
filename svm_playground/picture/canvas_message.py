"""What a host tells the canvas. ui/web/modules/message.d.ts has the same types for JavaScript."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from svm_playground.picture.film import Film
from svm_playground.picture.theme import Figure
from svm_playground.picture.window import Window

# The first act on the traces whose `meta` role is "points". ui/web/tools.js defines them all.
Tool = Literal["move", "add", "brush", "erase", "flip", "pick", "probe", "line", "cell"]
ToolbarButton = Literal["undo", "redo", "clear", "reset", "pin", "unpin"]


@dataclass(frozen=True)
class Receipt:
    """This is the last operation that has been taken in. The canvas sends any later ones again."""

    session: str = ""  # It differs after a restart of the server.
    client: str = ""  # A canvas that is mounted anew counts from 1 again.
    serial: int = 0


@dataclass(frozen=True)
class PointKind:
    """This is one kind of point that can be added."""

    name: str
    colour: str
    glyph: str | None = None  # on its button, in place of its class's symbol
    caption: str = ""  # beside that, while it is chosen


@dataclass(frozen=True)
class Palette:
    """This holds what the canvas needs in order to add and flip points."""

    kinds: Sequence[PointKind] = ()
    used_classes: int = 0
    next_row: int = 0
    most_points: int = 0


@dataclass(frozen=True)
class Zooming:
    home: Window
    zoom: Window | None
    aspect: float  # the width over the height that the figure was worked out for


@dataclass(frozen=True)
class CanvasMessage:
    key: str  # names the canvas on its page
    figure: Figure
    summary: str  # stands for the figure in a screen reader
    height: str = "320px"
    tools: Sequence[Tool] = ()
    buttons: Mapping[ToolbarButton, bool] = field(default_factory=dict)  # whether each is enabled
    hint: str | None = None  # a line in place of the tool's own
    subject: str = ""  # names what is shown, and comes back with each operation
    scene: str | None = None  # When another is opened, the picture scrolls into sight.
    preview: str | None = None  # names the preview whose frames have a figure for this canvas
    palette: Palette = Palette()
    zooming: Zooming | None = None
    film: Film | None = None  # for a figure with `keyed` values
    has_player: bool = False  # whether the film's controls show
    is_unfolded: bool | None = None  # With None, there is no button Unfold.
    has_model: bool = False  # whether there is one to unfold
    is_tied: bool = False  # If so, a held point cannot follow the pointer, and only frames move it.
    spots: Sequence[Sequence[float]] = ()  # in three dimensions, each point's place on its sheet
    # The host fills these in.
    receipt: Receipt = Receipt()
    moves: int = 0  # the number of the last move of a control that the figure shows
