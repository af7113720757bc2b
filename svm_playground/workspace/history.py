"""A drawing with its undo and redo."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from svm_playground.settings import DataSettings
from svm_playground.workspace.drawing import Drawing


class Step(NamedTuple):
    drawing: Drawing = Drawing()
    base: str = ""  # the fingerprint of the data beneath it; empty for whichever comes next
    source: DataSettings | None = None  # the settings that give that data


@dataclass
class History:
    now: Step = field(default_factory=Step)
    past: deque[Step] = field(default_factory=lambda: deque(maxlen=100))
    future: list[Step] = field(default_factory=list)
    gesture: object = None

    @property
    def drawing(self) -> Drawing:
        return self.now.drawing

    def edit(self, drawing: Drawing, gesture: object = None) -> None:
        """All the edits of one gesture, such as a drag, are undone together."""
        if drawing == self.drawing:
            return
        if gesture is None or gesture != self.gesture:
            self.past.append(self.now)
            self.future.clear()
        self.now, self.gesture = self.now._replace(drawing=drawing), gesture

    def open(self, drawing: Drawing) -> None:
        """Take a drawing from a link or a file, whose data has not been loaded yet."""
        if self.now.base:
            self.edit(drawing)
        self.now = Step(drawing)

    def lay_on(self, base: str, source: DataSettings) -> bool:
        """Note the data in use. A drawing made on other data is set aside; say if one was."""
        is_stale = bool(self.drawing) and self.now.base not in ("", base)
        if is_stale:
            self.edit(Drawing())
        self.now = Step(self.drawing, base, source)
        return is_stale

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now, self.gesture = self.past.pop(), None

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now, self.gesture = self.future.pop(), None
