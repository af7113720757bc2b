"""While something is held: what would the page show if the hand let go now?

A frame is worked out on a copy of the workspace, by the code that draws the page. So it changes
nothing, and needs no Streamlit.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Required, TypedDict
from weakref import WeakValueDictionary

from msgspec import Meta, Struct

from svm_core.pauses import FitReport
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.split import Split
from svm_playground.model.training import train
from svm_playground.picture.points import MOST_POINTS
from svm_playground.picture.theme import Figure
from svm_playground.server.compiling import compiler
from svm_playground.server.jobs import Job, TooSlowError
from svm_playground.settings import ModelSettings
from svm_playground.workspace.actions import Action
from svm_playground.workspace.browser_reports import Op, new_ops
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.drawing import FURTHEST
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.workspace import Workspace

TIME_LIMIT = 1.0  # seconds of work for the fit of one frame, and for its picture
STILL_TIME_LIMIT = 0.1  # The page may be starting the same fit, and must not be held up.

Coordinate = Annotated[float, Meta(ge=-FURTHEST, le=FURTHEST)]
Row = Annotated[int, Meta(ge=-100, le=10**9)]
Label = Annotated[int, Meta(ge=0, le=100)]
FITS = Slot[Fit | Failure]()  # The page's own model has the part "model".


class SentOp(TypedDict, total=False):
    """This holds the parts of an `Op` that a frame may use."""

    op: Required[str]
    serial: Required[int]
    subject: str
    row: Row
    label: Label
    at: tuple[Coordinate, Coordinate]
    start: tuple[Coordinate, Coordinate]
    points: Annotated[list[tuple[Row, Coordinate, Coordinate, Label]], Meta(max_length=MOST_POINTS)]
    rows: Annotated[list[Row], Meta(max_length=MOST_POINTS)]
    zoom: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None


class Mail(TypedDict):
    client: str
    session: str
    ops: Annotated[list[SentOp], Meta(max_length=100)]


class Request(Struct):
    """It holds the whole gesture so far, so no frame depends on an earlier one."""

    preview: str
    mail: Mail | None = None  # what the canvas would send if the hand let go
    canvas: str | None = None  # its key, unless that is the preview's name
    control: tuple[str, Coordinate] | None = None  # a live control's name and position
    is_still: bool = False  # whether the hand has paused, which leaves time for a finer grid
    case: Any = None  # a drawing or a sentence, in place of all those


@dataclass(frozen=True)
class Frame:
    """This is all that changes on a page while something is held."""

    figures: Mapping[str, Figure] = field(default_factory=dict)  # by the key of their canvas
    texts: Mapping[str, list[str]] = field(default_factory=dict)  # see ui/live_text.py
    values: Mapping[str, float] = field(default_factory=dict)  # of sliders that a handle moves
    captions: list[str] | None = None  # of the figures' film
    thumbs: Mapping[str, tuple[float, str]] = field(default_factory=dict)  # positions and texts
    is_too_slow: bool = False
    html: str = ""  # the answer to a case


@dataclass(frozen=True)
class Gesture:
    """This is a copy of the visitor's workspace, to which the gesture has been applied."""

    workspace: Workspace
    original: Workspace
    is_still: bool

    def fit(self, split: Split, settings: ModelSettings) -> Fit | Failure:
        """A fit that runs out of time gives no frame at all."""
        limit = STILL_TIME_LIMIT if self.is_still else TIME_LIMIT

        def give_up_if_slow(job: Job) -> None:
            if job.is_waiting or (isinstance(job.news, FitReport) and job.news.seconds > limit):
                raise TooSlowError

        job = Job(give_up_if_slow, loop_limit=TIME_LIMIT)
        return self.original.cache.remember(
            FITS,
            (split.fingerprint, settings),
            lambda: job.run(lambda: train(split, settings)),
            part="preview",
            twin="model",
        )


@dataclass(frozen=True)
class Preview:
    """This is the part of a page that follows some controls and canvases."""

    draw: Callable[[Gesture], Frame]
    action_for: Callable[[Workspace, Op], Action | None]


class Previews:
    """These are the previews of the page that one connection has open."""

    def __init__(self, workspace: Workspace, origin: str | None) -> None:
        self.workspace, self.origin = workspace, origin
        self.ticket = secrets.token_hex(16)  # The socket asks for it. Only this visitor is told.
        self.socket: object = None  # the newest, which alone is served
        self.offered: dict[str, Preview] = {}
        self.controls: dict[str, tuple[Scale, Callable[[float], Action]]] = {}
        self.cases: dict[str, Callable[[Any], str]] = {}  # see ui/own_case.py
        BY_TICKET[self.ticket] = self

    def clear(self) -> None:
        self.offered, self.controls, self.cases = {}, {}, {}

    def frame(self, request: Request) -> Frame:
        """Work out a frame. It is empty if the page has moved on since the request was sent."""
        if answer := self.cases.get(request.preview):
            return Frame(html=answer(request.case))
        if (preview := self.offered.get(request.preview)) is None:
            return Frame()
        with self.workspace.lock:
            copied, held = self.workspace.copy(), {}
            copied.cache.take_from(self.workspace.cache)
            receipt = self.workspace.receipt(request.canvas or request.preview)
        for op in new_ops(request.mail, receipt):
            if action := preview.action_for(copied, op):
                copied.apply(action)
        if request.control:
            name, position = request.control
            if (control := self.controls.get(name)) is None:
                return Frame()
            scale, action_for = control
            held[name] = scale.value_at(position)
            copied.apply(action_for(held[name]))
        try:
            with compiler().for_scene(copied.state.asked), Job(loop_limit=TIME_LIMIT).watching():
                frame = preview.draw(Gesture(copied, self.workspace, request.is_still))
        except TooSlowError:
            frame = Frame(is_too_slow=True)
        thumbs = {}
        for name, value in {**frame.values, **held}.items():
            if control := self.controls.get(name):
                scale, _ = control
                thumbs[name] = scale.position_of(value), scale.write(value)
        return replace(frame, thumbs=thumbs)


BY_TICKET: WeakValueDictionary[str, Previews] = WeakValueDictionary()
