"""One step of a visitor's work. It is never changed in place, so undo only has to keep it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from svm_playground.data.reading.label import is_unmarked
from svm_playground.data.upload import Upload
from svm_playground.model.search.first_model import Found
from svm_playground.picture.look import Marks
from svm_playground.settings import SEARCHED, SHARED, UPLOAD, ModelSettings, Settings
from svm_playground.workspace.choices import Choose
from svm_playground.workspace.drawing import Drawing
from svm_playground.workspace.scene import Scene
from svm_playground.workspace.table_links import parameters_of


class SearchRecord(NamedTuple):
    """This says how a table's settings were chosen."""

    subject: Hashable  # the training rows and the columns that it was for
    found: Found
    is_due: bool = False  # whether it has yet to run. Until then, `found` holds usual settings.


@dataclass(frozen=True)
class State:
    settings: Settings = field(default_factory=Settings)  # what the controls show
    asked: Settings = field(default_factory=Settings)  # what the picture shows; see `is_stale`
    table: Upload | None = None  # only while the settings name it
    drawing: Drawing = field(default_factory=Drawing)
    given: Drawing = field(default_factory=Drawing)  # the drawing that came with the scene
    marks: Marks = field(default_factory=Marks)
    anchor: Mapping[str, float] = field(default_factory=dict)  # where a slice lies, by column name
    anchor_row: int | None = None  # the row that the anchor was taken from
    fitted: ModelSettings | None = None  # the last model on this data whose fit ran to its end
    scene_values: Mapping[str, Any] = field(default_factory=dict)  # that a ready-made scene set
    is_pair_offered: bool = False  # whether the app chose the pair of classes, in order to unfold
    own: frozenset[str] = SEARCHED  # the settings that a search must leave alone
    search: SearchRecord | None = None  # the latest one, on a table

    @classmethod
    def of(cls, scene: Scene, table: Upload | None = None) -> "State":
        settings, drawing = scene.settings, scene.drawing
        state = cls(settings, settings, table, drawing, drawing, scene.marks, scene.anchor)
        return replace(state, own=SEARCHED - scene.left_open)

    @property
    def scene(self) -> Scene:
        """Return what is on show. The address and the Share link are made from it."""
        left_open = SEARCHED - self.own if self.awaits_file else frozenset()
        shared = parameters_of(self.table) if self.table and self.shows_shared else {}
        return Scene(self.asked, self.drawing, self.marks, self.anchor, left_open, shared)

    @property
    def is_stale(self) -> bool:
        """Tell whether the controls hold changes that wait for the Train button."""
        return self.settings != self.asked

    @property
    def has_own_model(self) -> bool:
        return not self.own.isdisjoint({"kernel", "C", "gamma"})

    @property
    def lacks_label(self) -> bool:
        """Tell whether nothing marks the guessed label, and no model can predict it either."""
        table, is_hollow = self.table, self.search and not self.search.found.has_signal
        if not (is_hollow and table and table.label_column) or table.is_label_chosen:
            return False
        return is_unmarked(table.label_column) and not self.settings.data.cut

    @property
    def is_search_due(self) -> bool:
        return bool(self.search and self.search.is_due) and not self.is_stale

    @property
    def has_own_edits(self) -> bool:
        return bool(self.drawing) and self.drawing != self.given

    @property
    def shows_upload(self) -> bool:
        return self.asked.data.dataset == UPLOAD and self.table is not None

    @property
    def shows_shared(self) -> bool:
        return self.asked.data.dataset == SHARED

    @property
    def awaits_file(self) -> bool:
        return self.settings.data.dataset == UPLOAD and self.table is None

    @property
    def undo_step(self) -> tuple[object, ...]:
        """Return the part whose change is a step for undo. The rest only says how to look at it."""
        display = self.settings.display
        controls = self.settings.data, self.settings.model, display.live, display.threshold
        return controls, self.asked.data, self.asked.model, self.table, self.drawing, self.anchor

    def but(self, **values: Any) -> "State":
        """Change some settings at once, in the controls and in the picture."""
        return replace(self, settings=self.settings.but(**values), asked=self.asked.but(**values))


@dataclass(frozen=True)
class Sketch:
    """This is one step of a lesson's own history, of its points, sliders and knobs.

    `before` takes back the choices that it changed, and `after` makes them again.
    """

    drawing: Drawing = field(default_factory=Drawing)
    before: Choose = field(default_factory=Choose)
    after: Choose = field(default_factory=Choose)
