"""All that can be done to a workspace.

Any action may arrive late, in a state other than the one it was meant for. So it names things by
what they are, never by their position, and one that no longer makes sense does nothing.
"""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from svm_playground.data.reading.column import Role
from svm_playground.data.upload import Upload
from svm_playground.model.search.first_model import Found
from svm_playground.picture.canvas_message import Receipt
from svm_playground.settings import Settings
from svm_playground.workspace.drawing import Drawing, Point
from svm_playground.workspace.scene import Scene


class Action:
    pass


@dataclass(frozen=True)
class Together(Action):
    """This stands for several actions, where one is expected."""

    parts: Sequence[Action]


# Settings and the picture


@dataclass(frozen=True)
class Change(Action):
    values: Mapping[str, Any] = field(default_factory=dict)
    train: bool = False  # whether to train on all that the controls show, even with `live` off


class ResetModel(Action):
    """Give the model, the test share and the scaling their defaults. The points stay."""


class SearchAnew(Action):
    """Let the search choose a table's model again, whatever the visitor has set."""


@dataclass(frozen=True)
class EndSearch(Action):
    """The search that was due has ended. If it was stopped, it has found nothing."""

    subject: Hashable
    found: Found | None = None


@dataclass(frozen=True)
class OfferPair(Action):
    """Show this pair of classes, but only for as long as the picture is unfolded."""

    pair: int


@dataclass(frozen=True)
class Edit(Action):
    """Put and erase points. `on` is the `subject` of the picture, or the name of a sketch."""

    on: str
    put: Mapping[int, Point] = field(default_factory=dict)
    erase: Collection[int] = ()
    start: Drawing | None = None  # in place of the present drawing
    is_sketch: bool = False

    def applied_to(self, drawing: Drawing) -> Drawing:
        return (drawing if self.start is None else self.start).put(self.put).erase(self.erase)


@dataclass(frozen=True)
class Mark(Action):
    """Set some of the `Marks` on the picture whose `subject` is `on`."""

    on: str
    marks: Mapping[str, Any]


@dataclass(frozen=True)
class MoveSlice(Action):
    values: Mapping[str, float]  # by column name


@dataclass(frozen=True)
class SliceThrough(Action):
    row: int | None  # None for the typical values


@dataclass(frozen=True)
class Fitted(Action):
    """The fit for these settings has run to its end."""

    settings: Settings


@dataclass(frozen=True)
class Undo(Action):
    sketch: str | None = None  # a lesson's own points, in place of the main work


@dataclass(frozen=True)
class Redo(Action):
    sketch: str | None = None


# Scenes and pages


@dataclass(frozen=True)
class OpenScene(Action):
    scene: Scene


@dataclass(frozen=True)
class OpenPreset(Action):
    """Open a scene like `OpenScene`, but keep Present, the Train button and a pinned boundary."""

    scene: Scene


@dataclass(frozen=True)
class OpenSceneFile(Action):
    content: bytes


@dataclass(frozen=True)
class OpenLink(Action):
    """A page was loaded with this address, or Back or Forward has led to it."""

    page: str
    query: Mapping[str, str]
    is_revisit: bool = False  # whether it was Back or Forward
    last_table: str = ""  # the name of the table that this browser tab had open


@dataclass(frozen=True)
class Enter(Action):
    page: str


@dataclass(frozen=True)
class SetPageQuery(Action):
    """Set a page's own link parameters. One that is None is removed."""

    page: str
    values: Mapping[str, str | None]


@dataclass(frozen=True)
class Acknowledge(Action):
    """A canvas's operations have been taken in, up to the one in this receipt."""

    canvas: str
    receipt: Receipt


@dataclass(frozen=True)
class Tell(Action):
    notice: str


# The table


@dataclass(frozen=True)
class OpenTable(Action):
    """A file that turns out to be a saved model opens under Predict."""

    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class OpenOwnTable(Action):
    """Open the table that the server was started on, or go back to it if it is still open."""

    table: Upload


@dataclass(frozen=True)
class OpenSharedTable(Action):
    name: str


@dataclass(frozen=True)
class ReadAgain(Action):
    options: Mapping[str, Any]  # some fields of `Options`


@dataclass(frozen=True)
class SetRoles(Action):
    roles: Mapping[str, Role]  # by column name


@dataclass(frozen=True)
class SetGapMarks(Action):
    marks: Mapping[str, tuple[str, ...]]  # the values that stand for a gap, by column name


@dataclass(frozen=True)
class KeepColumns(Action):
    """Ignore every other feature."""

    names: Collection[str]


@dataclass(frozen=True)
class UseSecondTable(Action):
    """Make the table that is open under Predict the test set, or the validation set."""

    purpose: str


@dataclass(frozen=True)
class UseSheet(Action):
    """Make another table of the same file the test set, or the validation set."""

    sheet: str
    purpose: str


@dataclass(frozen=True)
class EndUse(Action):
    """Do without the table that serves this purpose."""

    purpose: str


class DropLabel(Action):
    pass


class ReturnToEarlierTable(Action):
    pass


class CloseTable(Action):
    pass


class DismissProblem(Action):
    pass


# The tab Predict


class PredictAction(Action):
    pass


@dataclass(frozen=True)
class OpenSecondTable(PredictAction):
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class ReadSecondAgain(PredictAction):
    options: Mapping[str, Any]


@dataclass(frozen=True)
class OpenSavedModel(PredictAction):
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class ClosePredict(PredictAction):
    part: str  # "table", "model" or "problem"
