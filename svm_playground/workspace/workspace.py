"""All that one visitor has. Widgets, the address and the picture are drawn from it."""

import secrets
import threading
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.parts import PREDICT, TEST
from svm_playground.data.upload import Upload, open_upload
from svm_playground.data.wording import quoted
from svm_playground.model import model_file
from svm_playground.model.strokes import Strokes
from svm_playground.picture.canvas_message import Receipt
from svm_playground.settings import SEARCHED, SHARED, SPECS, ModelSettings, Settings, settled_by
from svm_playground.workspace import actions, table_states
from svm_playground.workspace.actions import Action
from svm_playground.workspace.cache import Cache
from svm_playground.workspace.choices import Choice, Choices, Choose
from svm_playground.workspace.drawing import Drawing
from svm_playground.workspace.history import History
from svm_playground.workspace.link_migration import migrated
from svm_playground.workspace.memory_claim import Room, unlimited
from svm_playground.workspace.predict_state import PredictState
from svm_playground.workspace.preparer import PreparedData, Preparer
from svm_playground.workspace.rules import is_big
from svm_playground.workspace.scene import Scene, open_file, open_link
from svm_playground.workspace.state import Sketch, State
from svm_playground.workspace.state_history import StateHistory
from svm_playground.workspace.table_links import TABLE, is_parameter

PLAYGROUND, YOUR_DATA = "playground", "your_data"
# A new table resets these choices.
TABLE_TAB, REFIT = Choice("table_tab", "picture"), Choice("refit", False)
CASE, PICKED_ROW = Choice[Mapping[str, Any]]("case", {}), Choice[int | None]("picked_row", None)
DRAFT_USES = Choice[Mapping[str, str]]("draft_uses", {})  # by file, until they are applied
ACROSS = Choice[str | None]("across", None)
SENTENCE, STROKES = Choice[str | None]("sentence", None), Choice[Strokes | None]("strokes", None)


class Workspace:
    """Only `apply` changes it. Its `cache` alone is filled and emptied from outside."""

    def __init__(
        self, table: Upload | None = None, room: Room = unlimited, shared: Mapping[str, Upload] = {}
    ) -> None:
        """`table` is one that the visitor starts with. All may open those that are `shared`."""
        self.lock = threading.RLock()  # A run that was cut short may still be at work.
        self.preparer, self._room = Preparer(), room
        self.notices: list[str] = []  # They tell of the latest change, and go with the next.
        self.changes = 0  # how many there have been
        self._receipts: dict[str, Receipt] = {}  # by canvas
        self._no_receipt = Receipt(secrets.token_hex(4))
        self.page: str | None = None
        self.previous_page: str | None = None
        self.home = PLAYGROUND  # the last of the two pages that show the data
        self.choices = Choices()
        self.predict = PredictState()
        self._set_aside = b"", PredictState()  # the earlier table's file, and its files to predict
        self.problem = ""  # with the latest file, which has replaced nothing
        self.lost_table = ""  # the name of one that the server no longer has
        self._states = StateHistory(self.preparer, self.notices, table, shared)
        self._page_queries: dict[str, dict[str, str]] = {}
        self._sketches: dict[str, History[Sketch]] = {}

    @property
    def cache(self) -> Cache:
        return self.preparer.cache

    @property
    def state(self) -> State:
        return self._states.state

    @property
    def settings(self) -> Settings:
        return self.state.settings

    @property
    def prepared(self) -> PreparedData | None:
        """Return the data of the picture, or None while there is no usable table."""
        return self._states.prepared

    @property
    def drawing(self) -> Drawing:
        """Return the edits that count here.

        Your data has the plain table, and so has Tune after it.
        """
        is_plain = self.home == YOUR_DATA and self.state.asked.data.is_table
        return Drawing() if is_plain else self.state.drawing

    @property
    def upload(self) -> Upload | None:
        """Return the visitor's own table, even while other data is on show."""
        return self._states.upload.table if self._states.upload else None

    @property
    def shared_names(self) -> list[str]:
        return list(self._states.shared)

    @property
    def earlier_table(self) -> Upload | None:
        return state.table if (state := self._states.earlier) else None

    @property
    def page_query(self) -> dict[str, str]:
        """Return this page's own link parameters."""
        return self.query_of(self.page or "")

    def query_of(self, page: str) -> dict[str, str]:
        return self._page_queries.get(page, {})

    def receipt(self, canvas: str) -> Receipt:
        """Return the last operation that has been taken in from a canvas."""
        return self._receipts.get(canvas, self._no_receipt)

    def sketch(self, name: str) -> History[Sketch]:
        """Return a lesson's own edits."""
        return self._sketches.get(name) or History(Sketch())

    @property
    def can_undo(self) -> bool:
        return self._can_show_last(self._states.history.past)

    @property
    def can_redo(self) -> bool:
        return self._can_show_last(self._states.history.future)

    @property
    def can_reset_model(self) -> bool:
        has_own_model = self.state.table is not None and self.state.has_own_model
        return has_own_model or bool(self._states.reset_values)

    def tables(self) -> list[Upload]:
        own = [state.table for state in self._states.all_kept if state.table is not None]
        found = [
            self.predict.table,
            self._set_aside[1].table,
            *own,
            *(other for table in own for other in table.others.values()),
        ]
        return [table for table in found if table is not None]

    def megabytes_without_tables(self) -> float:
        """Estimate what the workspace holds, apart from results that can be computed again."""
        drawings = [state.drawing for state in self._states.all_kept]
        drawings += [step.drawing for each in self._sketches.values() for step in each.newest_first]
        points = sum(len(d.placed) + len(d.erased) + 20 for d in drawings)
        models = filter(None, (self.predict.model, self._set_aside[1].model))
        return 0.05 + 100 * points / 1e6 + sum(model.megabytes for model in models)

    def copy(self) -> "Workspace":
        """Make a copy for a duplicated browser tab. The two share nothing that can change."""
        with self.lock:
            other = copy(self)
            other.lock, other.preparer, other.notices = threading.RLock(), Preparer(), []
            other._receipts, other._no_receipt = {}, Receipt(secrets.token_hex(4))
            other._page_queries = dict(self._page_queries)
            other._states = self._states.copy(other.preparer, other.notices)
            other._sketches = {name: sketch.copy() for name, sketch in self._sketches.items()}
            return other

    def apply(self, *sequence: Action) -> None:
        with self.lock:
            for action in sequence:
                if isinstance(action, actions.Together):
                    self.apply(*action.parts)
                    continue
                before, told = self._situation, len(self.notices)
                self._apply(action)
                if self._situation != before or isinstance(action, actions.OpenLink):
                    del self.notices[:told]
                    self.changes += 1

    @property
    def _situation(self) -> tuple[object, ...]:
        """Return what a notice speaks of."""
        return self.page, self.page_query, self.state.undo_step

    def _apply(self, action: Action) -> None:
        states, table = self._states, self.state.table
        match action:
            case actions.Change(values, train):
                states.change(values, train)
            case actions.ResetModel():
                states.reset_model()
            case actions.SearchAnew() if table is not None:
                states.search_anew(vars(ModelSettings()))
            case actions.EndSearch():
                states.end_search(action)
            case actions.OfferPair(pair):
                states.offer_pair(pair)
            case (
                actions.Edit(on=name, is_sketch=True)
                | Choose(sketch=str(name))
                | actions.Undo(str(name))
                | actions.Redo(str(name))
            ):
                self._change_sketch(self._sketches.setdefault(name, self.sketch(name)), action)
            case actions.Edit():
                states.edit(action)
            case actions.Mark():
                states.mark(action)
            case actions.MoveSlice(values):
                states.move_slice(values)
            case actions.SliceThrough(row):
                states.slice_through(row)
            case actions.Fitted(settings):
                states.note_fit(settings)
            case actions.Undo() if self.can_undo:
                states.undo()
            case actions.Redo() if self.can_redo:
                states.redo()
            case actions.OpenScene(scene):
                states.open(scene)
            case actions.OpenPreset(scene):
                self._open_preset(scene)
            case actions.OpenSceneFile(content):
                self._open_scene_file(content)
            case actions.OpenLink():
                self._open_link(action)
            case actions.Enter(page):
                self._enter(page)
            case actions.SetPageQuery(page, values):
                query = {**self.query_of(page), **values}
                self._page_queries[page] = {k: v for k, v in query.items() if v is not None}
            case Choose():
                self._choose(action)
            case actions.Acknowledge(canvas, receipt):
                self._receipts[canvas] = receipt
            case actions.Tell(notice):
                self.notices.append(notice)
            case actions.OpenTable(name, content) if model_file.is_model(content):
                self._open_model(name, content)
            case actions.OpenSecondTable(name, content) if model_file.is_model(content):
                self._apply(actions.OpenSavedModel(name, content))
            case actions.OpenTable(name, content):
                self._open_table(name, content)
            case actions.OpenOwnTable(own) if self.upload and self.upload.content == own.content:
                states.return_to_upload()
            case actions.OpenOwnTable(own):
                states.open_table(own)
                self._start_on_another_table()
            case actions.OpenSharedTable(name):
                present = str(int(self.settings.display.present))
                states.open(open_link({"dataset": SHARED, TABLE: name, "present": present})[0])
            case actions.ReadAgain(options) if table is not None:
                self._read_again(table, options)
            case actions.SetRoles(roles) if table is not None:
                states.correct_table(table_states.with_roles(table, roles))
            case actions.SetGapMarks(marks) if table is not None:
                states.correct_table(table.with_gap_marks(marks))
            case actions.KeepColumns(names) if table is not None:
                states.correct_table(table_states.trimmed(table, names))
            case actions.UseSecondTable(purpose) if table is not None and self.predict.table:
                try:
                    self._use(table, purpose, self.predict.table)
                except DataError as error:
                    self.predict = replace(self.predict, problem=str(error))
            case actions.UseSheet(sheet, purpose) if table is not None and sheet in table.sheets:
                self._use_sheet(table, sheet, purpose)
            case actions.EndUse(purpose) if table is not None and purpose in table.others:
                states.correct_table(table.with_other(purpose, None))
            case actions.DropLabel() if table is not None:
                states.correct_table(table.without_label())
            case actions.ReturnToEarlierTable():
                states.return_to_earlier_table()
            case actions.CloseTable():
                states.close_table()
                if self.upload is None:
                    self._start_on_another_table()
                    self.cache.clear()
            case actions.DismissProblem():
                self.problem = self.lost_table = ""
            case actions.PredictAction():
                self.predict = self.predict.after(action, table, self._room)
        if self.page == YOUR_DATA:
            self._show_a_table()
        opened = self.state.table if self.state.shows_shared else None
        if opened is not None and (table is None or table.name != opened.name):
            self._forget_table_choices()
        if self.state.shows_upload and table is not None and self.state.table is not table:
            self._follow_the_table()
        if not states.has_unusable_file:
            self.predict = self.predict.read_like(self.state.table)

    def _can_show_last(self, steps: Sequence[State]) -> bool:
        """The page Your data can show only tables."""
        return bool(steps) and (self.page != YOUR_DATA or steps[-1].table is not None)

    def _follow_the_table(self) -> None:
        """The earlier table comes back with the files that were open under Predict."""
        self.problem, (content, files) = "", self._set_aside
        if self.upload and self.upload.content == content and (other := self.earlier_table):
            self.predict, self._set_aside = files, (other.content, self.predict)

    def _change_sketch(self, history: History[Sketch], action: Action) -> None:
        now = history.now
        match action:
            case actions.Edit() if (drawing := action.applied_to(now.drawing)) != now.drawing:
                history.step(Sketch(drawing))
            case Choose(values):
                history.step(Sketch(now.drawing, self.choices.restoring(values), action))
                self._choose(action)
            case actions.Undo():
                self._choose(now.before)
                history.undo()
            case actions.Redo() if history.future:
                history.redo()
                self._choose(history.now.after)

    def _choose(self, action: Choose) -> None:
        self.choices = self.choices.after(action)

    def _enter(self, page: str) -> None:
        if page == self.page:
            return
        self.previous_page, self.page = self.page, page
        self.home = page if page in (PLAYGROUND, YOUR_DATA) else self.home
        if page == PLAYGROUND:
            self._states.switch(to_sample=False)

    def _show_a_table(self) -> None:
        """Show the visitor's own table, or else the sample, unless a file is awaited."""
        state = self.state
        is_shown = state.settings.data.is_table and state.asked.data.is_table
        if self.upload is not None and (not is_shown or state.awaits_file):
            self._states.return_to_upload()
        elif not is_shown:
            self._states.switch(to_sample=True)

    def _open_link(self, link: actions.OpenLink) -> None:
        states, is_first = self._states, self.page is None
        page, query, wants_usual_gamma = migrated(link.page, link.query)
        self._page_queries[page] = {
            k: v
            for k, v in query.items()
            if k not in (*SPECS, "v", "scene") and not is_parameter(k)
        }
        if link.is_revisit and page != self.page:  # The work follows from page to page.
            return self._enter(page)
        scene, notices = open_link(query)
        self.notices += notices
        self._enter(page)
        if scene.to_query()[0] != self.state.scene.to_query()[0]:
            (states.revisit if link.is_revisit else states.open)(scene)
        if page == YOUR_DATA and not scene.settings.data.is_table:
            self._open_on_table(scene.settings, query.keys())
        if wants_usual_gamma:
            states.suit_gamma()
        if self.upload is None and link.last_table:
            self.lost_table = link.last_table
        if is_first:
            states.history.past.clear()
        return None

    def _open_on_table(self, settings: Settings, given: Collection[str]) -> None:
        """A link to Your data that names no table has settings for whichever is shown."""
        names = {*given, *settings.changes()} - {"dataset"}
        if not (
            values := {name: value for name, value in settings.values().items() if name in names}
        ):
            return
        if settings.data.view == "pair" and settings.display.unfolded:
            values["view"] = "pca"
        elif names & {"view", "x", "y", "features"}:  # They ask for a flat picture.
            values |= {"view": settings.data.view, "unfolded": settings.display.unfolded}
        self._show_a_table()
        left_open = SEARCHED - self.state.own - settled_by(values)
        self._states.open(
            Scene(
                self.state.asked.but(**values), left_open=left_open, shared=self.state.scene.shared
            )
        )
        if self.upload is None:
            self._states.for_file = values

    def _open_preset(self, scene: Scene) -> None:
        display, prepared = self.settings.display, self.prepared
        is_live = display.live or (prepared is not None and is_big(prepared.whole.data))
        settings = scene.settings.but(present=display.present, live=is_live)
        self._states.open(replace(scene, settings=settings), is_preset=True)

    def _open_scene_file(self, content: bytes) -> None:
        try:
            scene, notices = open_file(content)
        except DataError as error:
            self.notices.append(str(error))
        else:
            self.notices += notices
            self._states.open(scene)

    def _open_table(self, name: str, content: bytes) -> None:
        with self._room() as claim:
            try:
                claim(len(content) / 1e6)
                table = open_upload(name, content)
                claim(_megabytes(table))
            except DataError as error:
                kept = "" if self.upload is None else " Your earlier table is still here."
                self.problem = f"{quoted(name)} was not opened. {error}{kept}"
                return
            if self.lost_table not in ("", name):  # The address has another table's settings.
                self._states.for_file = {}
            self.problem = self.lost_table = ""
            self._states.open_table(table)
        if not self._states.has_unusable_file:
            self._start_on_another_table()

    def _open_model(self, name: str, content: bytes) -> None:
        files = self.predict.after(actions.OpenSavedModel(name, content), None, self._room)
        self.problem = files.problem or ""
        if not self.problem:
            self.predict = files
            self._choose(TABLE_TAB.to("predict"))

    def _read_again(self, table: Upload, options: Any) -> None:
        with self._room() as claim:
            try:
                again = table.read_again(table.options.but(options))
                claim(_megabytes(again))
            except DataError as error:
                self.problem = f"{error} The table stays as it was."
                return
            self.problem = ""
            self._states.correct_table(again)
            if "uses" in options:
                self._choose(DRAFT_USES.reset())
                self.predict = replace(self.predict, table=again.others.get(PREDICT))

    def _use(self, table: Upload, purpose: str, second: Upload) -> None:
        """Raises DataError unless the second table can score a model of the first."""
        self.preparer.all_rows(self.settings.data, table.with_other(TEST, second))
        self._states.correct_table(table.with_other(purpose, second))

    def _use_sheet(self, table: Upload, sheet: str, purpose: str) -> None:
        with self._room() as claim:
            try:
                claim((second := table.other_sheet(sheet)).megabytes)
                self._use(table, purpose, second)
            except DataError as error:
                self.problem = str(error)

    def _start_on_another_table(self) -> None:
        earlier = self.earlier_table
        self._set_aside = (earlier.content, self.predict) if earlier else (b"", PredictState())
        rows = self.upload.others.get(PREDICT) if self.upload else None
        self.problem, self.lost_table, self.predict = "", "", PredictState(rows)
        self._forget_table_choices()

    def _forget_table_choices(self) -> None:
        self._choose(TABLE_TAB.reset() | REFIT.reset() | DRAFT_USES.reset())
        self._choose(CASE.reset() | PICKED_ROW.reset() | ACROSS.reset())
        self._choose(SENTENCE.reset() | STROKES.reset())


def _megabytes(table: Upload) -> float:
    return sum(each.megabytes for each in (table, *table.others.values()))
