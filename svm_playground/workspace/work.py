"""The data and the model that a visitor works on, with the way back to every earlier step."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any

from svm_playground.data.example import example
from svm_playground.data.upload import Upload
from svm_playground.data.wording import count, quoted
from svm_playground.model.columns import usual_gamma
from svm_playground.settings import SAMPLE, SPECS, UPLOAD, Settings
from svm_playground.workspace import actions, tables
from svm_playground.workspace.history import History
from svm_playground.workspace.preparer import Base, Preparer
from svm_playground.workspace.rules import Rules
from svm_playground.workspace.scene import Marks, Scene
from svm_playground.workspace.state import State

# Undo leaves these settings alone.
LOOK = ("present", "slack", "alpha", "regions", "surface", "lift", "unfolded")


class Work:
    """A part of `Workspace`, which alone calls the methods that change it.

    The sample table has a history of its own, so that a look at it leaves the Playground alone.
    """

    def __init__(self, preparer: Preparer, notices: list[str], table: Upload | None) -> None:
        self.preparer, self.notices = preparer, notices
        self.history = self._main = History(State())
        self._sample: History[State] | None = None
        # The latest state on the visitor's own table, to come back to from other data.
        self.upload = None if table is None else tables.first_state(table, {}, preparer)
        self.for_file: dict[str, Any] = {}  # settings that were chosen for a file yet to come

    @property
    def state(self) -> State:
        return self.history.now

    @property
    def base(self) -> Base | None:
        return self.preparer.base(self.state.asked.data, self.state.table)

    @property
    def states(self) -> list[State]:
        """Every one that is kept."""
        histories = filter(None, (self._main, self._sample))
        return [*filter(None, [self.upload]), *(s for h in histories for s in h.newest_first)]

    @property
    def earlier(self) -> State | None:
        """The latest state on the table that was open before the present one."""
        now = self.state.table
        for state in reversed(self._main.past):
            if now and state.shows_upload and state.table and state.table.content != now.content:
                return state
        return None

    def copy(self, preparer: Preparer, notices: list[str]) -> "Work":
        other = copy(self)
        other.preparer, other.notices, other.for_file = preparer, notices, dict(self.for_file)
        other._main, other._sample = self._main.copy(), self._sample and self._sample.copy()
        other.history = other._main if self.history is self._main else other._sample_history()
        return other

    # Parts of the state

    def change(self, values: Mapping[str, Any], train: bool) -> None:
        shown = self.state
        if dataset := values.get("dataset"):
            self.switch(to_sample=dataset == SAMPLE)
        if dataset == UPLOAD and self.upload and not self.state.shows_upload:
            self.return_to_upload()
            return
        state = self.state
        # A change stops a fit that has not ended. The last finished one is shown, if there is one.
        asked = replace(state.asked, model=state.fitted or state.asked.model)
        state = replace(state, settings=state.settings.but(**values), asked=asked)
        self._change(state, shown, train or state.fitted is None)
        if self.state.awaits_file:
            self.for_file |= {**values, "task": self.state.settings.data.task}

    def edit(self, action: actions.Edit) -> None:
        if self._shows(action.on):
            state = replace(self.state, drawing=action.applied_to(self.state.drawing))
            rules = Rules(self.preparer, self.state, self.notices)
            self._commit(rules.changed(state, train=False))

    def mark(self, action: actions.Mark) -> None:
        if self._shows(action.on):
            self._commit(replace(self.state, marks=replace(self.state.marks, **action.marks)))

    def move_slice(self, values: Mapping[str, float]) -> None:
        self._commit(replace(self.state, anchor={**self.state.anchor, **values}, anchor_row=None))

    def slice_through(self, row: int | None) -> None:
        if row is None or (base := self.base) is None:
            return self._commit(replace(self.state, anchor={}, anchor_row=None))
        data = base.whole.data
        if row not in data.rows:
            first, last = data.rows[[0, -1]]
            self.notices.append(f"Row {row} is not in use. The rows run from {first} to {last}.")
            return None
        values = base.whole.preparation.filled(data.X[data.rows == row])[0].tolist()
        anchor = {feature.name: v for feature, v in zip(data.features, values, strict=True)}
        return self._commit(replace(self.state, anchor=anchor, anchor_row=row))

    def suit_gamma(self) -> None:
        """Set it by the model's number of columns, now or when the awaited file comes."""
        self.for_file.pop("gamma", None)
        if (base := self.base) is not None:
            gamma = usual_gamma(len(base.split.data.features))
            self.history.now = self.state.but(gamma=gamma)
            self._commit(self.state)

    def note_fit(self, settings: Settings) -> None:
        if settings.data == self.state.asked.data:
            self._commit(replace(self.state, fitted=settings.model))

    def travel(self, is_back: bool) -> None:
        """Undo or redo. The way of looking at the picture stays, as far as it can."""
        before, old = self.state, self.base
        self.history.undo() if is_back else self.history.redo()
        state, new = self.state.but(**_look_for(self.state, before)), self.base
        is_same_plane = old and new and old.axes == new.axes
        self._commit(replace(state, marks=before.marks) if is_same_plane else state)

    # Whole states

    def switch(self, to_sample: bool) -> None:
        present = self.state.settings.display.present
        self.history = self._sample_history() if to_sample else self._main
        self.history.now = self.state.but(present=present)

    def open(self, scene: Scene, keeps_pin: bool = False) -> None:
        dataset = scene.settings.data.dataset
        self.switch(to_sample=dataset == SAMPLE)
        own = self.upload.table if self.upload else None
        state = State.of(scene, {SAMPLE: self.state.table, UPLOAD: own}.get(dataset))
        if keeps_pin and (old := self.base):
            new = self.preparer.base(state.asked.data, state.table)
            pinned = self.state.marks.pinned if new and new.axes == old.axes else None
            state = replace(state, marks=Marks(pinned=pinned))
        self._open(state)
        if self.state.awaits_file:
            self.for_file = scene.settings.values()

    def revisit(self, scene: Scene) -> None:
        """Open an earlier address, with the table or the big drawing that it could not hold."""
        wanted = scene.settings
        self.switch(to_sample=wanted.data.dataset == SAMPLE)
        for state in self.history.newest_first:
            if (state.asked.data, state.asked.model) == (wanted.data, wanted.model):
                fits_link = state.scene.fits_link
                if state.awaits_file or (fits_link and state.drawing != scene.drawing):
                    break
                marks = scene.marks if fits_link else state.marks
                return self._open(replace(state, settings=wanted, asked=wanted, marks=marks))
        return self.open(scene)

    def return_to_upload(self) -> None:
        assert self.upload and self.upload.table
        shown, name = self.state.settings.model, quoted(self.upload.table.name)
        self.switch(to_sample=False)
        before = self.state
        state = self.upload.but(**_look_for(self.upload, self.state))
        if state.settings.data.dataset != UPLOAD:  # Other data was waiting for the Train button.
            state = replace(state, settings=state.asked)
        self._commit(state)
        self._tell_of_edits(before)
        if state.settings.model != shown:
            self.notices.append(f"{name} is back, with its own settings.")

    def open_table(self, table: Upload) -> None:
        wanted = {**self.for_file, "present": self.state.settings.display.present}
        earlier, task = self.upload, self.state.settings.data.task
        self.switch(to_sample=False)
        self._open(tables.first_state(table, wanted, self.preparer))
        self._forget_tables(but=[table, earlier.table if earlier else None])
        if self.state.settings.data.task != Settings().data.task:
            self._tell_of_task(task)

    def correct_table(self, table: Upload) -> None:
        before = self.state
        self._change(tables.corrected(before, table), before, train=True)
        if self.state.shows_upload and not table.is_same_reading(before.table):
            self._forget_tables(but=[table, before.table])
        self._tell_of_task(before.settings.data.task)

    def return_to_earlier_table(self) -> None:
        if self.state.shows_upload and (earlier := self.earlier):
            self._commit(earlier.but(present=self.state.settings.display.present))

    def close_table(self) -> None:
        """Forget it wholly, and go back to the last built-in data."""
        closed, self.upload = self.state, None
        self._main.keep_only(lambda state: state.table is None and not state.awaits_file)
        if self._main.now.table is not None:
            state = self._main.past.pop() if self._main.past else State()
            self._main.now = state.but(**_look_for(state, closed))

    # Steps that all share

    def _shows(self, subject: str) -> bool:
        return (base := self.base) is not None and base.subject == subject

    def _change(self, state: State, shown: State, train: bool) -> None:
        """`shown` is what the visitor saw before, which the notices must be true of."""
        before, rules = self.state, Rules(self.preparer, self.state, self.notices)
        self._commit(rules.changed(state, train))
        self._tell_of_edits(before)
        model = self.state.settings.model
        is_news = model.gamma != shown.settings.model.gamma and "gamma" in model.kernel_record.uses
        if rules.gamma_suits and is_news:
            columns = count(rules.gamma_suits, "column")
            self.notices.append(f"γ is now {model.gamma:g}, to suit a model of {columns}.")

    def _open(self, state: State) -> None:
        before = self.state
        self._commit(Rules(self.preparer, before, self.notices).opened(state))
        if before.shows_upload and before.table and not self.state.asked.data.is_table:
            self.notices.append(
                f"{quoted(before.table.name)} is set aside with its settings. Undo brings it back."
            )
        else:
            self._tell_of_edits(before)

    def _commit(self, state: State) -> None:
        if state.work == self.state.work:
            self.history.now = state
        else:
            self.history.step(state)
            if self.history is self._main and not state.awaits_file:
                self.for_file = {}
        if state.shows_upload:
            self.upload = state

    def _tell_of_edits(self, before: State) -> None:
        if before.has_own_edits and before.drawing != self.state.drawing:
            where = " in the Playground" if self.state.table else ""  # Your data shows only tables.
            self.notices.append(f"Your edits are set aside. Undo{where} brings them back.")

    def _tell_of_task(self, before: str) -> None:
        if (task := self.state.settings.data.task) != before:
            self.notices.append(
                f"The task is now {SPECS['task'].options[task]}, to suit the table."
            )

    def _forget_tables(self, but: list[Upload | None]) -> None:
        """Undo reaches back one table at most, which bounds the memory."""
        self._main.keep_only(lambda s: s.table is None or any(map(s.table.is_same_reading, but)))

    def _sample_history(self) -> History[State]:
        if self._sample is None:
            self._sample = History(State.of(Scene(Settings().but(dataset=SAMPLE)), example()))
        return self._sample


def _look_for(state: State, shown: State) -> dict[str, Any]:
    """The look on show, for another state. Unfolding goes with the view, if that differs."""
    is_same_view = state.settings.data.view == shown.settings.data.view
    names = (name for name in LOOK if is_same_view or name != "unfolded")
    return {name: getattr(shown.settings.display, name) for name in names}
