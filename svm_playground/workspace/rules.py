"""What follows from a change, so that all the parts of a state agree with each other.

Each rule takes the state before and the one that an action has proposed, and corrects the latter.
"""

from dataclasses import dataclass, field, replace

from svm_playground.data.dataset import Dataset
from svm_playground.data.reading.column import Role
from svm_playground.data.sample_table import LABELS
from svm_playground.data.toys import TOYS
from svm_playground.formulas.reading import columns_in
from svm_playground.model.describers import describer_of
from svm_playground.model.model_width import (
    feature_columns,
    trained_columns,
    usual_gamma,
    view_kind,
    views_of,
)
from svm_playground.model.tasks import TASKS
from svm_playground.picture.look import Marks
from svm_playground.picture.points import MOST_POINTS
from svm_playground.settings import ALL_CLASSES, BEST, SAMPLE, SEARCHED, SPECS
from svm_playground.workspace.drawing import Drawing
from svm_playground.workspace.preparer import PreparedData, Preparer
from svm_playground.workspace.searching import ALL_COLUMNS, TWO_COLUMNS, with_search
from svm_playground.workspace.state import State
from svm_playground.workspace.table_states import label_of

BIG = 5000  # With more rows than this, refitting waits for the Train button.


@dataclass
class Rules:
    """These rules serve one action. `notices` collects what the visitor should be told of it."""

    preparer: Preparer
    before: State
    notices: list[str] = field(default_factory=list)
    gamma_suits: int = 0  # the number of columns that gamma has been set for, if it has

    def changed(self, state: State, train: bool) -> State:
        """Part of the state has changed, and the rest follows."""
        old_data, old_prepared = self._data(self.before), self._prepared(self.before)
        state = _with_data_for_task(self._with_usable_question(self._with_same_question(state)))
        state = self._with_usable_split(
            self._with_own_test_rows(self._without_earlier_scene(state))
        )
        if (data := self._data(state)) is not None:
            state = _with_usable_axes(self._with_same_axes(state, old_data, data), data)
            if state.settings.data.is_table:
                state = self._with_corrected_columns(state, old_prepared, data)
                state = self._with_search(state)
            else:
                state = self._with_gamma_for_width(self._without_search(state), old_data, data)
            state = _with_look_for_images(state, old_data, data)
            state = self._with_usable_features(state, data)
            if is_big(data) != is_big(old_data):
                state, train = state.but(live=not is_big(data)), True
        state = _with_asked(state, train or data is None)
        if (state.asked.data, state.table) != (self.before.asked.data, self.before.table):
            state = self._on_other_data(state, old_prepared)
        return self._with_same_pair(self._with_room(self._with_own_threshold(state)), old_prepared)

    def opened(self, state: State) -> State:
        """A whole scene has come. Only what cannot be shown is corrected."""
        state = self._with_usable_split(_with_data_for_task(self._with_usable_question(state)))
        if (data := self._data(state)) is not None:
            state = with_search(_with_usable_axes(state, data), self.preparer)
            state = self._with_usable_features(state, data)
            state = state.but(live=False) if is_big(data) else state
        state = self._with_room(_with_asked(state, train=True))
        is_offered = state.settings.display.pair < len(_machine_names(state, self._prepared(state)))
        return state if is_offered or data is None else state.but(pair=ALL_CLASSES)

    def _data(self, state: State) -> Dataset | None:
        return self.preparer.source(state.settings.data, state.table)

    def _prepared(self, state: State) -> PreparedData | None:
        return self.preparer.prepared(state.asked.data, state.table)

    def _without_earlier_scene(self, state: State) -> State:
        """A scene's settings suit its own data. Those that the visitor has changed since stay."""
        if state.settings.data.dataset == self.before.settings.data.dataset:
            return state
        untouched = dict(state.scene_values.items() & state.settings.values().items())
        defaults = {name: SPECS[name].default for name in untouched.keys() - {"dataset", "task"}}
        return replace(state, settings=state.settings.but(**defaults), scene_values={})

    def _with_own_test_rows(self, state: State) -> State:
        """A count of test rows belongs to its data."""
        before, now = self.before.settings.data, state.settings.data
        if (before.dataset, before.points) == (now.dataset, now.points):
            return state
        return replace(state, settings=state.settings.but(test_rows=0))

    def _with_same_question(self, state: State) -> State:
        """A cut belongs to its label, and groups belong to its classes."""
        before, now = self.before.settings.data, state.settings.data
        if not (now.cut or now.groups) or (now.cut, now.groups) != (before.cut, before.groups):
            return state

        def subject(of: State) -> tuple[object, ...]:
            asked = of.settings.data
            data = self.preparer.unshaped(asked, of.table) if asked.groups else None
            return asked.dataset, asked.task, label_of(of.table), data and data.classes

        is_same = subject(self.before) == subject(state)
        return state if is_same else replace(state, settings=state.settings.but(cut="", groups=""))

    def _with_usable_question(self, state: State) -> State:
        now = state.settings.data
        problem = self.preparer.question_problem(now, state.table)
        if not problem and now.dataset not in TOYS:
            return state
        self.notices += [problem] if problem else []
        data = self.preparer.unshaped(now, state.table)
        task = data.task if data else now.task
        return replace(state, settings=state.settings.but(task=task, cut="", groups=""))

    def _with_usable_split(self, state: State) -> State:
        wanted, data = state.settings.data.test_on, self._data(state)
        if not wanted or data is None or (data.grouping and data.grouping.choice == wanted):
            return state
        if data.grouping:
            self.notices.append(
                "That choice under Test on leaves too few groups of rows to train and test on, "
                "so the split is chosen for you."
            )
        return replace(state, settings=state.settings.but(test_on=""))

    def _with_same_axes(self, state: State, old: Dataset | None, data: Dataset) -> State:
        """An axis keeps its column, whose position changes with the other columns' roles."""
        before, now = self.before.settings.data, state.settings.data
        if now.dataset != before.dataset:
            return replace(state, settings=state.settings.but(x=BEST, y=BEST))
        if old is None or old.features == data.features:
            if now.x == now.y != before.y:  # The axis that was not just chosen gives way.
                return replace(state, settings=state.settings.but(x=BEST))
            return state
        places = {feature.name: k for k, feature in enumerate(data.features)}
        moved = {k: places.get(feature.name, BEST) for k, feature in enumerate(old.features)}
        x, y = moved.get(now.x, BEST), moved.get(now.y, BEST)
        return replace(state, settings=state.settings.but(x=x, y=y))

    def _with_corrected_columns(
        self, state: State, old: PreparedData | None, data: Dataset
    ) -> State:
        """A column that is given a role belongs in the model, which two columns cannot promise."""
        before, table = self.before.table, state.table
        if not (old and table and before and table.is_same_reading(before)) or table is before:
            return state
        changed = {
            now.name
            for was, now in zip(before.columns, table.columns, strict=True)
            if was.role not in (now.role, Role.LABEL) and now.is_used
        }
        if "view" in state.own:  # The visitor's two columns give way only if one is lost.
            changed &= set(old.split.data.columns)
        if not changed or len(views_of(data)) == 1:
            return state
        is_pair = view_kind(data, state.settings.data.view) == "pair"
        settings = state.settings.but(**ALL_COLUMNS) if is_pair else state.settings
        return replace(state, settings=settings, own=state.own | {"view"})

    def _with_search(self, state: State) -> State:
        """Another size of test set hardly seems a reason for another kernel, so that is told."""
        found = with_search(state, self.preparer)
        before, now = self.before.settings.data, state.settings.data
        is_resized = (before.test_share, before.test_rows) != (now.test_share, now.test_rows)
        if is_resized and (model := found.settings.model).kernel != state.settings.model.kernel:
            self.notices.append(
                "The training rows have changed, so the search ran again. It chose the kernel "
                f"{model.kernel_record.title}. A kernel that you choose yourself is kept."
            )
        return found

    def _without_search(self, state: State) -> State:
        """Other data does not take over what was chosen for a table."""
        before, settings = self.before.settings.data, state.settings
        if not before.is_table:
            return state
        if settings.data.view == before.view == "pca" and settings.display.unfolded:
            settings = settings.but(**TWO_COLUMNS)
        chosen = (SEARCHED - state.own - {"view"}) | {"log_columns", "log_label"}
        settings = settings.but(**{name: SPECS[name].default for name in chosen})
        return replace(state, settings=settings, search=None)

    def _with_gamma_for_width(self, state: State, old: Dataset | None, data: Dataset) -> State:
        """A gamma that the visitor has left alone follows the number of columns in the model."""
        if old is None:
            return state
        usual = usual_gamma(trained_columns(old, self.before.settings.data.view))
        model, width = state.settings.model, trained_columns(data, state.settings.data.view)
        is_chosen = self.before.settings.data.is_table and "gamma" not in state.own
        if not (is_chosen or model.gamma == usual) or (gamma := usual_gamma(width)) == model.gamma:
            return state
        self.gamma_suits = width
        return replace(state, settings=state.settings.but(gamma=gamma))

    def _with_usable_features(self, state: State, data: Dataset) -> State:
        features = state.settings.model.features
        if not features or columns_in(features) <= feature_columns(data, state.settings.data.view):
            return state
        self.notices.append("Your features need a model of two columns, so they are set aside.")
        return replace(state, settings=state.settings.but(features=""))

    def _on_other_data(self, state: State, old: PreparedData | None) -> State:
        """Edits belong to their data, marks to their axes, and a slice to its columns."""
        new, state = self._prepared(state), replace(state, fitted=None)
        if not (old and new and old.split.data.fingerprint == new.split.data.fingerprint):
            state = replace(state, drawing=Drawing(), given=Drawing())
        if not (old and new and old.axes == new.axes):
            state = replace(state, marks=Marks())
        before, now = (prepared.whole.data.features if prepared else () for prepared in (old, new))
        if before != now:
            kept = {feature.name for feature in before if feature in now}
            anchor = {name: value for name, value in state.anchor.items() if name in kept}
            state = replace(state, anchor=anchor, anchor_row=None)
        return state

    def _with_own_threshold(self, state: State) -> State:
        """A threshold was chosen for one model's f, and would mean something else for another's."""
        before, now = (
            (each.asked.data, each.asked.model, each.table) for each in (self.before, state)
        )
        threshold = state.settings.display.threshold
        if before == now or not threshold or threshold != self.before.settings.display.threshold:
            return state
        self.notices.append(
            "The threshold is back at 0, since it was chosen for the earlier model."
        )
        return state.but(threshold=0.0)

    def _with_room(self, state: State) -> State:
        if not state.drawing:
            return state
        prepared = self._prepared(state)
        if prepared is None or not prepared.is_editable:
            if state.drawing != self.before.drawing:
                self.notices.append("The drawing is left out, as this picture cannot be edited.")
            return replace(state, drawing=Drawing(), given=Drawing())
        drawing = state.drawing.cut_to_fit(prepared.split.data)
        if lost := len(state.drawing.placed) - len(drawing.placed):
            self.notices.append(
                f"A picture holds {MOST_POINTS:,} points, so the last "
                f"{'one is' if lost == 1 else f'{lost:,} are'} left out."
            )
        given = drawing if state.given is state.drawing else state.given
        return replace(state, drawing=drawing, given=given)

    def _with_same_pair(self, state: State, old_prepared: PreparedData | None) -> State:
        """The machine on show is known by its classes. If it is gone, the regions are shown."""
        pair, prepared = state.settings.display.pair, self._prepared(state)
        if pair == ALL_CLASSES or prepared is None:
            return state
        old, new = _machine_names(self.before, old_prepared), _machine_names(state, prepared)
        is_kept = pair < len(old) and old[pair] in new
        return state.but(pair=new.index(old[pair]) if is_kept else ALL_CLASSES)


def is_big(data: Dataset | None) -> bool:
    return data is not None and len(data) > BIG


def _with_data_for_task(state: State) -> State:
    """Built-in data gives way to the first that suits the task. A table's label follows it."""
    data, table = state.settings.data, state.table
    task = TASKS[data.task]
    if data.cut:
        return state
    if data.dataset == SAMPLE and table is not None and not task.suits(table):
        labelled = (
            table.with_label(k) for k, name in enumerate(table.column_names) if name in LABELS
        )
        return replace(state, table=next(filter(task.suits, labelled), table))
    if data.is_brought and table is not None:
        return replace(state, table=task.with_label(table))
    if data.is_table or data.dataset in task.datasets():
        return state
    return replace(state, settings=state.settings.but(dataset=task.datasets()[0], x=BEST, y=BEST))


def _with_look_for_images(state: State, old: Dataset | None, data: Dataset) -> State:
    """The built-in images open unfolded, and the data after them does not."""
    if old is None or bool(old.pixels) == bool(data.pixels):
        return state
    if state.settings.data.is_table:
        return state.but(draw=False)
    return state.but(draw=False, unfolded=bool(data.pixels))


def _with_usable_axes(state: State, data: Dataset) -> State:
    usable, wanted = data.numeric if data.is_real else [], state.settings.data
    x = wanted.x if wanted.x in usable else BEST
    y = wanted.y if wanted.y in usable and wanted.y != x else BEST
    return replace(state, settings=state.settings.but(x=x, y=y))


def _with_asked(state: State, train: bool) -> State:
    """The picture follows the controls, unless it waits for the Train button."""
    settings = state.settings
    is_waiting = not (train or settings.display.live)
    asked = replace(state.asked, display=settings.display) if is_waiting else settings
    has_table = settings.data.is_table or asked.data.is_table
    return replace(state, asked=asked, table=state.table if has_table else None)


def _machine_names(state: State, prepared: PreparedData | None) -> list[str]:
    if prepared is None:
        return []
    return describer_of(prepared.split.data).machine_names(
        state.drawing.on(prepared.split), state.asked.model
    )
