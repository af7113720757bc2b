"""When a table's settings are searched for, and what that does to a state."""

from collections.abc import Hashable
from dataclasses import replace

from svm_playground.model.model_width import view_kind, views_of
from svm_playground.model.search.first_model import Found, can_search, is_quick, search, unsearched
from svm_playground.model.split import Split
from svm_playground.settings import ALL_CLASSES, SEARCHED, Settings
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.preparer import Preparer
from svm_playground.workspace.state import SearchRecord, State

ALL_COLUMNS = {"view": "pca", "unfolded": True}
TWO_COLUMNS = {"view": "pair", "unfolded": False, "pair": ALL_CLASSES}
FOUND = Slot[Found]()


def with_search(state: State, preparer: Preparer) -> State:
    """Choose the settings that are not the visitor's own, if the training rows are new.

    Settings that were chosen on other rows may have seen the present test rows. A large table gets
    usual settings at first, and its page runs the search after the picture.
    """
    if state.own >= SEARCHED or (whole := _whole(state, preparer)) is None:
        return state
    if state.search and state.search.subject == _subject(whole, state.settings):
        return state
    if can_search(whole) and not is_quick(whole):
        return with_found(
            state, preparer, unsearched(whole, state.settings, state.own), is_due=True
        )
    return with_found(state, preparer, run(state, preparer))


def run(state: State, preparer: Preparer) -> Found:
    whole = _whole(state, preparer)
    assert whole is not None
    key = whole.fingerprint, state.settings.data, state.settings.model, state.own
    return preparer.cache.remember(FOUND, key, lambda: search(whole, state.settings, state.own))


def with_found(state: State, preparer: Preparer, found: Found, is_due: bool = False) -> State:
    whole, settings = _whole(state, preparer), state.settings.but(**found.values)
    assert whole is not None
    is_shown = settings.data.view != "pair" if not found.is_pair else _is_pair(whole, settings)
    if "view" not in state.own and not is_shown:
        settings = settings.but(**TWO_COLUMNS if found.is_pair else ALL_COLUMNS)
    return replace(
        state, settings=settings, search=SearchRecord(_subject(whole, settings), found, is_due)
    )


def _whole(state: State, preparer: Preparer) -> Split | None:
    settings = state.settings.data
    data = preparer.source(settings, state.table) if settings.is_table else None
    return None if data is None else preparer.plain(settings, data)


def _is_pair(whole: Split, settings: Settings) -> bool:
    return view_kind(whole.data, settings.data.view) == "pair"


def _subject(whole: Split, settings: Settings) -> Hashable:
    is_narrow = _is_pair(whole, settings) and len(views_of(whole.data)) > 1
    axes = (settings.data.x, settings.data.y) if is_narrow else None
    return whole.data.fingerprint, whole.is_test.tobytes(), axes
