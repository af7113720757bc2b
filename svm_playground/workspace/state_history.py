"""The data and the model that a visitor works on, with the way back to every earlier step."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any

from svm_playground.data.dataset import DataError
from svm_playground.data.real_tables import DIGITS
from svm_playground.data.upload import Upload
from svm_playground.data.wording import count, quoted
from svm_playground.model.model_width import trained_columns, usual_gamma
from svm_playground.model.tasks import suited_task
from svm_playground.picture.look import Marks
from svm_playground.settings import (
    ALL_CLASSES,
    BEST,
    SAMPLE,
    SEARCHED,
    SHARED,
    SPECS,
    UPLOAD,
    ModelSettings,
    Settings,
    settled_by,
)
from svm_playground.workspace import actions, searching, table_states
from svm_playground.workspace.history import History
from svm_playground.workspace.preparer import PreparedData, Preparer
from svm_playground.workspace.presets import is_ready_made
from svm_playground.workspace.rules import Rules
from svm_playground.workspace.scene import Scene
from svm_playground.workspace.state import State
from svm_playground.workspace.table_links import linked_table

# Undo leaves these settings alone.
LOOK = ("present", "slack", "alpha", "regions", "surface", "lift", "unfolded", "draw")


class StateHistory:
    """This is a part of `Workspace`, which alone calls the methods that change it.

    The sample table has a history of its own, so that a look at it leaves the Playground alone.
    """

    def __init__(
        self,
        preparer: Preparer,
        notices: list[str],
        table: Upload | None,
        shared: Mapping[str, Upload],
    ) -> None:
        self.preparer, self.notices, self.shared = preparer, notices, shared
        self.history = self._main = History(State())
        self._sample: History[State] | None = None
        # The latest state on the visitor's own table, to come back to from other data.
        self.upload = None if table is None else table_states.first_state(table, {}, preparer)
        self.for_file: dict[str, Any] = {}  # settings that were chosen for a file yet to come
        # The latest states on the last two tables that could be trained on, the newest last.
        self._usable: tuple[State, ...] = ()

    @property
    def state(self) -> State:
        return self.history.now

    @property
    def prepared(self) -> PreparedData | None:
        return self.preparer.prepared(self.state.asked.data, self.state.table)

    @property
    def all_kept(self) -> list[State]:
        """Return every state that is kept."""
        histories = filter(None, (self._main, self._sample))
        steps = (state for history in histories for state in history.newest_first)
        return [*filter(None, [self.upload]), *self._usable, *steps]

    @property
    def earlier(self) -> State | None:
        """Return the latest state on another file that could be trained on."""
        now = self.state.table
        others = (s for s in self._usable if now and s.table and s.table.content != now.content)
        return [None, *others][-1]

    @property
    def has_unusable_file(self) -> bool:
        """Tell whether the table on show could never be trained on, as it is read now."""
        is_usable = any(_has_same_table(self.state, other) for other in self._usable)
        return self.state.shows_upload and not is_usable

    @property
    def reset_values(self) -> dict[str, Any]:
        """Return the changes that give the model, the test share and the scaling their defaults."""
        now, values = self.state.settings, vars(ModelSettings()).copy()
        others = "test_share", "test_rows", "standardise", "threshold"
        values |= {name: SPECS[name].default for name in others}
        if now.data.is_table:  # The search has the last word on these.
            values = {k: value for k, value in values.items() if k not in SEARCHED - self.state.own}
        elif (data := self.preparer.source(now.data, self.state.table)) is not None:
            values["gamma"] = usual_gamma(trained_columns(data, now.data.view))
        return {name: value for name, value in values.items() if value != now.values()[name]}

    def copy(self, preparer: Preparer, notices: list[str]) -> "StateHistory":
        other = copy(self)
        other.preparer, other.notices, other.for_file = preparer, notices, dict(self.for_file)
        other._main, other._sample = self._main.copy(), self._sample and self._sample.copy()
        other.history = other._main if self.history is self._main else other._sample_history()
        return other

    # Parts of the state

    def change(self, values: Mapping[str, Any], train: bool) -> None:
        shown = self.state
        if values.get("dataset") == SHARED and not shown.shows_shared:  # It names no table.
            return
        if dataset := values.get("dataset"):
            self.switch(to_sample=dataset == SAMPLE)
        if dataset == UPLOAD and self.upload and not self.state.shows_upload:
            self.return_to_upload()
            return
        state = self.state
        if dataset == UPLOAD and state.shows_shared:  # That table is not the visitor's own.
            state = replace(state, table=None)
        # A change stops a fit that has not ended. The last finished one is shown, if there is one.
        asked = replace(state.asked, model=state.fitted or state.asked.model)
        state = replace(state, settings=state.settings.but(**values), asked=asked)
        state = replace(state, is_pair_offered=False) if "pair" in values else state
        if state.awaits_file and not shown.awaits_file:
            state = replace(state, own=frozenset(), search=None)
        self._change(_with_own(state, values), shown, train or state.fitted is None)
        if self.state.awaits_file:
            self.for_file |= {**values, "task": self.state.settings.data.task}

    def reset_model(self) -> None:
        if self.state.table is not None:
            self.search_anew(self.reset_values)
        else:
            self.change(self.reset_values, train=True)

    def search_anew(self, values: Mapping[str, Any]) -> None:
        """Make these changes, and let the search choose all that it can."""
        settings = self.state.settings.but(**values).but(x=BEST, y=BEST)
        state = replace(self.state, settings=settings, own=frozenset(), search=None)
        self._change(state, self.state, train=True)

    def end_search(self, action: actions.EndSearch) -> None:
        """The result belongs to the step that asked for it, so it is no step for undo."""
        before = self.state
        if not (before.is_search_due and before.search and before.search.subject == action.subject):
            return
        state = searching.with_found(before, self.preparer, action.found or before.search.found)
        self.history.now = Rules(self.preparer, before, self.notices).changed(state, train=True)
        self._commit(self.state)

    def offer_pair(self, pair: int) -> None:
        self._commit(replace(self.state.but(pair=pair), is_pair_offered=True))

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
        if row is None or (prepared := self.prepared) is None:
            return self._commit(replace(self.state, anchor={}, anchor_row=None))
        data = prepared.whole.data
        if row not in data.rows:
            first, last = data.rows[[0, -1]]
            self.notices.append(f"Row {row} is not in use. The rows run from {first} to {last}.")
            return None
        values = prepared.whole.preparation.filled(data.X[data.rows == row])[0].tolist()
        anchor = {feature.name: v for feature, v in zip(data.features, values, strict=True)}
        return self._commit(replace(self.state, anchor=anchor, anchor_row=row))

    def suit_gamma(self) -> None:
        """Set it by the model's number of columns, now or when the awaited file comes."""
        if "gamma" not in self.state.own:
            return
        if self.state.awaits_file:
            self.for_file["gamma"] = None
        elif (prepared := self.prepared) is not None:
            gamma = usual_gamma(prepared.split.data.parts)
            self.history.now = self.state.but(gamma=gamma)
            self._commit(self.state)

    def note_fit(self, settings: Settings) -> None:
        if settings.data == self.state.asked.data:
            self._commit(replace(self.state, fitted=settings.model))

    def undo(self) -> None:
        self._move_in_history(self.history.undo)

    def redo(self) -> None:
        self._move_in_history(self.history.redo)

    def _move_in_history(self, move: Callable[[], None]) -> None:
        """The way of looking at the picture stays, as far as it can."""
        before, old = self.state, self.prepared
        move()
        state, new = self.state.but(**_look_for(self.state, before)), self.prepared
        is_same_plane = old and new and old.axes == new.axes
        self._commit(replace(state, marks=before.marks) if is_same_plane else state)

    # Whole states

    def switch(self, to_sample: bool) -> None:
        present = self.state.settings.display.present
        self.history = self._sample_history() if to_sample else self._main
        self.history.now = self.state.but(present=present)

    def open(self, scene: Scene, is_preset: bool = False) -> None:
        """A preset keeps the pinned boundary."""
        if (dataset := scene.settings.data.dataset) == SHARED:
            self._open_shared(scene)
            return
        self.switch(to_sample=dataset == SAMPLE)
        own = self.upload.table if self.upload else None
        state = State.of(scene, {SAMPLE: self.state.table, UPLOAD: own}.get(dataset))
        if is_preset and (old := self.prepared):
            new = self.preparer.prepared(state.asked.data, state.table)
            pinned = self.state.marks.pinned if new and new.axes == old.axes else None
            state = replace(state, marks=Marks(pinned=pinned))
        if is_preset or is_ready_made(scene.settings):
            values = Settings(scene.settings.data, scene.settings.model).changes()
            state = replace(state, scene_values=values)
        self._open(state)
        if self.state.awaits_file:
            self.for_file = scene.settings.stated(self.state.own)

    def _open_shared(self, scene: Scene) -> None:
        try:
            table, notices = linked_table(scene.shared, self.shared)
        except DataError as error:
            self.notices.append(str(error))
            return
        self.switch(to_sample=False)
        self.notices += notices
        settings = scene.settings
        is_plain = settings.changes().keys() <= {"dataset", "present"} and len(scene.shared) == 1
        if is_plain and scene.left_open == SEARCHED | {"task"}:  # It names only the table.
            state = table_states.shared_state(self.shared[table.name])
            self._open(state.but(present=settings.display.present))
            return
        if "task" in scene.left_open and not settings.data.cut:
            settings = settings.but(task=suited_task(table, settings.data.task))
        self._open(State.of(replace(scene, settings=settings), table))

    def revisit(self, scene: Scene) -> None:
        """Open an earlier address, with the table or the big drawing that it could not hold."""
        wanted = scene.settings
        self.switch(to_sample=wanted.data.dataset == SAMPLE)
        for state in self.history.newest_first:
            is_same = (state.asked.data, state.asked.model) == (wanted.data, wanted.model)
            if is_same and state.scene.shared == scene.shared:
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
        before, was_shown = self.state, bool(self._usable)
        state = self.upload.but(**_look_for(self.upload, self.state))
        if state.settings.data.dataset != UPLOAD:  # Other data was waiting for the Train button.
            state = replace(state, settings=state.asked)
        self._commit(state)
        self._tell_of_edits(before)
        if was_shown and state.settings.model != shown:
            self.notices.append(f"{name} is back, with its own settings.")

    def open_table(self, table: Upload) -> None:
        wanted = {**self.for_file, "present": self.state.settings.display.present}
        earlier, task, fresh = self.upload, self.state.settings.data.task, Preparer()
        state = table_states.first_state(table, wanted, fresh)
        if fresh.prepared(state.asked.data, state.table) is not None:
            self.preparer.cache.take_from(fresh.cache)  # This frees what the earlier table needed.
        self.switch(to_sample=False)
        self._open(state)
        self._forget_tables(but=earlier)
        if self.state.settings.data.task != Settings().data.task:
            self._tell_of_task(task)

    def correct_table(self, table: Upload) -> None:
        before = self.state
        self._change(table_states.corrected(before, table), before, train=True)
        if self.state.shows_upload and not table.is_same_reading(before.table):
            self._forget_tables(but=before)
        self._tell_of_task(before.settings.data.task)

    def return_to_earlier_table(self) -> None:
        if self.state.shows_upload and (earlier := self.earlier):
            self._commit(earlier.but(present=self.state.settings.display.present))

    def close_table(self) -> None:
        """Forget it wholly, and go back to the last built-in data.

        After a file that could not be trained on, go back to the earlier table.
        """
        if self.has_unusable_file and self.earlier:
            self.return_to_earlier_table()
            self._forget_tables(but=None)
            return
        closed, self.upload, self._usable = self.state, None, ()
        self._main.keep_only(lambda state: not _holds_upload(state) and not state.awaits_file)
        if _holds_upload(self._main.now):
            state = self._main.past.pop() if self._main.past else State()
            self._main.now = state.but(**_look_for(state, closed))

    # Steps that all share

    def _shows(self, subject: str) -> bool:
        return (prepared := self.prepared) is not None and prepared.subject == subject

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
        is_left = self.state.shows_shared or not self.state.asked.data.is_table
        if before.shows_upload and before.table and is_left:
            self.notices.append(
                f"{quoted(before.table.name)} is set aside with its settings. Undo brings it back."
            )
        else:
            self._tell_of_edits(before)

    def _commit(self, state: State) -> None:
        if state.is_pair_offered and not state.settings.display.unfolded:
            state = replace(state.but(pair=ALL_CLASSES), is_pair_offered=False)
        if state.undo_step == self.state.undo_step:
            self.history.now = state
        else:
            self.history.step(state)
            if self.history is self._main and not state.awaits_file:
                self.for_file = {}
        if state.shows_upload:
            self.upload = state
            if self.prepared is not None:
                others = [other for other in self._usable if not _has_same_table(other, state)]
                self._usable = (*others[-1:], state)

    def _tell_of_edits(self, before: State) -> None:
        if before.has_own_edits and before.drawing != self.state.drawing:
            where = " in the Playground" if self.state.table else ""  # Your data shows only tables.
            self.notices.append(f"Your edits are set aside. Undo{where} brings them back.")

    def _tell_of_task(self, before: str) -> None:
        if (task := self.state.settings.data.task) != before:
            self.notices.append(
                f"The task is now {SPECS['task'].options[task]}, to suit the table."
            )

    def _forget_tables(self, but: State | None) -> None:
        """Undo reaches back one usable table at most, which bounds the memory."""
        kept = self.state, but, *self._usable
        self._main.keep_only(
            lambda s: not _holds_upload(s) or any(_has_same_table(s, k) for k in kept)
        )

    def _sample_history(self) -> History[State]:
        if self._sample is None:
            self._sample = History(table_states.sample_state())
        return self._sample


def _with_own(state: State, values: Mapping[str, Any]) -> State:
    """What the visitor sets is theirs. A change of the model keeps its kernel, too."""
    own, search = state.own | settled_by(values), state.search
    if search and values.keys() & {*vars(state.settings.model), "standardise"}:
        own, search = own | {"kernel"}, search._replace(is_due=False)
    return replace(state, own=own, search=search)


def _holds_upload(state: State) -> bool:
    return state.table is not None and not state.shows_shared


def _has_same_table(state: State, other: State | None) -> bool:
    if other is None or state.table is None:
        return False
    return state.table.is_same_reading(other.table)


def _look_for(state: State, shown: State) -> dict[str, Any]:
    """Return the display settings on show, for use in another state.

    Unfolding and the pad go with the view, if that differs. The digits have a view of their own.
    """
    views = {
        (each.settings.data.view, each.settings.data.dataset == DIGITS) for each in (state, shown)
    }
    names = (name for name in LOOK if len(views) == 1 or name not in ("unfolded", "draw"))
    return {name: getattr(shown.settings.display, name) for name in names}
