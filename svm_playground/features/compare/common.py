"""What the three tabs share: the button that starts long work, and how a score is written."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.model.fit import Answers
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.server.fit_scheduler import TIME_LIMIT
from svm_playground.ui import choices, session
from svm_playground.ui.pages import COMPARE
from svm_playground.workspace.actions import Choose, SetPageQuery
from svm_playground.workspace.workspace import Workspace

T = TypeVar("T")

TABS = {"kernels": "Kernels", "sheet": "C by γ", "check": "Against scikit-learn"}
MOST_ROWS, MOST_VALUES = 2000, 100_000  # With more data than this, the fits wait for a button.


def tabs(workspace: Workspace) -> tuple[str, DeltaGenerator]:
    """The open tab and its name, which is kept in the link."""

    def choose(name: str) -> SetPageQuery:
        return SetPageQuery(COMPARE, {"tab": None if name == "kernels" else name})

    name = asked if (asked := workspace.page_query.get("tab", "")) in TABS else "kernels"
    return name, choices.tabs("compare_tab", TABS, name, choose)


def go_ahead(name: str, split: Split, job: Hashable, fits: int, work: Callable[[], T]) -> T | None:
    """Do the work. On big data, do so only if it was just asked for, or has been done before."""
    workspace, done, key = session.workspace(), f"{name}_done", hash((split.fingerprint, job))
    offer, is_big = st.empty(), len(split.data) > MOST_ROWS or split.Z.size > MOST_VALUES
    if is_big and choices.value_of(done, 0) != key:
        with offer.container():
            st.info(
                f"This takes {fits} fits on {len(split.train):,} rows, and each may need up to "
                f"{TIME_LIMIT:.0f} s. Changing any control stops them."
            )
            if not st.button("Compare", key=f"{name}_start", type="primary"):
                return None
        offer.empty()
    workspace.apply(Choose({done: 0}))
    result = work()
    workspace.apply(Choose({done: key}))
    return result


def scores(split: Split, answers: Answers) -> dict[str, str]:
    """The test score, if there are test rows, and then the training score."""
    sides, task = {"Test": split.is_test, "Training": ~split.is_test}, task_of(split.data)
    return {side: task.score(split, answers, rows) for side, rows in sides.items() if rows.any()}
