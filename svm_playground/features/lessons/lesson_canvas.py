"""A lesson's own points to edit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from svm_playground.data.dataset import Dataset
from svm_playground.features.lessons import lesson
from svm_playground.model.split import Split
from svm_playground.picture.canvas_message import CanvasMessage, Tool, ToolbarButton
from svm_playground.picture.film import Film
from svm_playground.picture.projection import flat_view
from svm_playground.picture.window import Window
from svm_playground.server.previews import Frame
from svm_playground.ui import canvas, editing, session
from svm_playground.workspace.actions import Action, Redo, Undo
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.choices import Choose
from svm_playground.workspace.workspace import Workspace

MOST_POINTS = 150

# New choices, from a handle's row, which is below 1, and the spot that it was dragged to.
OnHandle = Callable[[Workspace, int, list[float]], Choose]


@dataclass(frozen=True, eq=False)
class LessonCanvas:
    """This canvas edits two classes in the plane, with no scaling and no test set."""

    key: str  # also the name of its preview
    data: Dataset
    window: Window
    on_handle: OnHandle | None = None

    @cached_property
    def sketch(self) -> str:
        """Return the name under which the workspace keeps this canvas's edits."""
        return f"{self.key}_{self.data.fingerprint[:8]}"

    @cached_property
    def unedited(self) -> Split:
        return Split.of(self.data, np.zeros(len(self.data), dtype=bool), standardise=False)

    def split(self, workspace: Workspace) -> Split:
        """Return the points with the visitor's edits."""
        return workspace.sketch(self.sketch).now.drawing.on(self.unedited)

    def take_in(self, draw: Callable[[Workspace], Frame]) -> Frame:
        """Carry out what was done on the canvas. `draw` serves both the page and its preview."""
        workspace = session.workspace()
        canvas.receive(self.key, partial(self._action_for, workspace))
        canvas.offer_preview(self.key, lambda gesture: draw(gesture.workspace), self._action_for)
        return draw(workspace)

    def show(
        self,
        frame: Frame,
        summary: str,
        hint: str,
        tools: Sequence[Tool] = ("move",),
        has_buttons: bool = True,
        film: Film | None = None,
    ) -> None:
        workspace = session.workspace()
        history, figure = workspace.sketch(self.sketch), frame.figures[self.key]
        buttons: dict[ToolbarButton, bool] = {
            "undo": bool(history.past),
            "redo": bool(history.future),
            "reset": bool(history.now.drawing),
        }
        palette = editing.palette(
            history.now.drawing, self.unedited, self.split(workspace), spare=0
        )
        message = CanvasMessage(
            self.key,
            figure,
            summary,
            lesson.FILM_HEIGHT if film else lesson.HEIGHT,
            tools,
            buttons if has_buttons else {},
            hint,
            self.sketch,
            preview=self.key,
            palette=replace(palette, most_points=MOST_POINTS),
            film=film,
            has_player=film is not None,
        )
        canvas.show(message)

    def show_chart(
        self, frame: Frame, key: str, summary: str, height: str, film: Film | None = None
    ) -> None:
        """Draw another figure of the frame, which follows the same gestures."""
        canvas.show(
            CanvasMessage(key, frame.figures[key], summary, height, preview=self.key, film=film)
        )

    def _action_for(self, workspace: Workspace, op: Op) -> Action | None:
        if op["op"] in ("undo", "redo"):
            return Undo(self.sketch) if op["op"] == "undo" else Redo(self.sketch)
        if op.get("row", 1) < 1:
            return self.on_handle and self.on_handle(workspace, op["row"], op["at"]).as_step_of(
                self.sketch
            )
        on, view = (
            op.get("subject", self.sketch),
            replace(flat_view(self.unedited), home=self.window),
        )
        edit = editing.edit_for(op, on, workspace.sketch(on).now.drawing, self.unedited, view)
        return edit and replace(edit, is_sketch=True)
