"""All that the server holds for one visitor."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from svm_playground.data.upload import Upload
from svm_playground.settings import Settings
from svm_playground.workspace.history import History
from svm_playground.workspace.scene import Marks, Scene

T = TypeVar("T")


@dataclass
class Visitor:
    """Lives in the session, so nobody else can reach it, and is freed when the visitor leaves."""

    settings: Settings = field(default_factory=Settings)  # what the controls say
    applied: Settings | None = None  # what the model was asked for; they differ until Train
    trained: Settings | None = None  # those of the last fit that ran to its end
    pending: dict[str, Any] = field(default_factory=dict)  # changes for the next run's widgets
    replaced: dict[str, Any] = field(default_factory=dict)  # widgets' values before such changes
    page: str | None = None
    query: dict[str, str] = field(default_factory=dict)  # as last written to the URL
    page_query: dict[str, str] = field(default_factory=dict)  # the part that is the page's own
    redraws: str | None = None  # a fragment on the page that alone depends on C, γ, ν and ε
    is_big: bool = False  # whether the data's size has turned live refitting off
    history: History = field(default_factory=History)
    marks: Marks = field(default_factory=Marks)
    marked: object = None  # the axes that the marks were made on; None for whichever come next
    anchor: dict[str, float] = field(default_factory=dict)  # where a slice lies, by column name
    width: int | None = None  # how many columns the last model was trained on
    aspect: float = 1.15  # of the plot in the visitor's browser
    sheets: int = 0  # editable tables opened so far
    files: int = 0  # files received so far
    notices: list[str] = field(default_factory=list)  # waiting to be shown
    upload: Upload | None = None
    upload_problem: str = ""
    memory: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    @property
    def asked(self) -> Settings:
        """The settings to train with."""
        return self.applied or self.settings

    @property
    def is_stale(self) -> bool:
        """Whether the controls hold changes that wait for the Train button."""
        now, asked = self.settings, self.asked
        return not now.display.live and (now.data, now.model) != (asked.data, asked.model)

    @property
    def scene(self) -> Scene:
        """What is on show, which leaves out any changes that wait for the Train button."""
        shown = self.settings if self.settings.display.live else self.asked
        settings = replace(shown, display=self.settings.display)
        return Scene(settings, self.history.drawing, self.marks, self.anchor)

    def open(self, scene: Scene, notices: list[str]) -> None:
        self.change(**scene.settings.values())
        self.history.open(scene.drawing)
        self.marks, self.marked, self.applied = scene.marks, None, None
        self.anchor, self.width = dict(scene.anchor), None
        self.notices += notices

    def mark(self, **marks: Any) -> None:
        self.marks = replace(self.marks, **marks)

    def change(self, **values: Any) -> None:
        """Change settings from code. Streamlit lets a widget be set only before it is drawn."""
        self.pending |= values

    def train(self, **values: Any) -> None:
        """Make these changes, if any, and then train on all that the controls say."""
        self.change(**values)
        self.applied = None

    def remember(self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        """Keep the latest value under each name, which bounds the memory."""
        kept = self.memory.get(name)  # Read once: a run that was cut short may still be writing.
        if kept is None or kept[0] != key:
            kept = self.memory[name] = key, compute()
        return kept[1]
