"""The panel that makes a new problem, or a sheet of several."""

from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from svm_playground.features.by_hand.homework_state import NO_ANSWERS, NUMBER, PAGE, HomeworkState
from svm_playground.features.by_hand.practice.new_problems import LEVELS, level_of, new_problem
from svm_playground.features.by_hand.practice.sheet import sheet
from svm_playground.features.by_hand.problem_form import to_query
from svm_playground.ui import choices, downloads, session
from svm_playground.workspace.actions import SetPageQuery
from svm_playground.workspace.choices import Choice, Choose

PANEL, COUNT = Choice("new_problem", False), Choice("sheet_count", 3)
HIGHEST_NUMBER, MOST_ON_SHEET = 999_999, 12


class WantedProblem(NamedTuple):
    level: str
    number: int


WANTED = Choice[tuple[str, WantedProblem] | None](
    "wanted_problem", None
)  # with the problem on show


def number_of(homework: HomeworkState) -> int | None:
    """Return the link's number, if it gives the problem on show. An older link's may not."""
    text = homework.workspace.query_of(PAGE).get(NUMBER, "")
    if not (text.isdecimal() and len(text) < 7 and int(text)):
        return None
    form = new_problem(level_of(homework.problem), int(text))[0]
    return int(text) if to_query(form) == to_query(homework.readable) else None


def practise_next(homework: HomeworkState) -> None:
    session.receive()
    now = HomeworkState.of(homework.workspace)
    _practise(now, WantedProblem(level_of(now.problem), (number_of(now) or 0) % HIGHEST_NUMBER + 1))


def show(homework: HomeworkState) -> None:
    wanted, count = _wanted(homework), choices.value_of(COUNT)

    def bound(name: str) -> dict[str, Any]:
        def choose(value: Any) -> Choose:
            return WANTED.to((homework.subject, _wanted(homework)._replace(**{name: value})))

        return session.bound(f"problem_{name}", getattr(wanted, name), choose)

    panel = choices.panel("New problem", PANEL, width="stretch", icon=":material/casino:")
    with panel.container(width=300, gap="xsmall"):
        levels, titles = list(LEVELS), lambda name: LEVELS[name].title
        st.radio("Level", levels, levels.index(wanted.level), titles, **bound("level"))
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            same = "The same level and number give the same problem."
            st.number_input(
                "Number", 1, HIGHEST_NUMBER, wanted.number, help=same, **bound("number")
            )
            label = "Next one" if _is_under_way(homework) else "Practise it"
            st.button(label, key="practise", type="primary", on_click=_start, args=[homework])
        st.number_input(
            "Or print this many, from that number on",
            1,
            MOST_ON_SHEET,
            count,
            **choices.bound(COUNT, count),
        )
        numbers = range(wanted.number, wanted.number + count)
        with st.container(horizontal=True, wrap=False):
            for label, is_key in (("Sheet", False), ("Key", True)):
                downloads.button(
                    label,
                    partial(sheet, wanted.level, numbers, is_key),
                    f"svm_{label.lower()}.html",
                    icon=":material/download:",
                    width="stretch",
                )


def _wanted(homework: HomeworkState) -> WantedProblem:
    """Return the level and number in the panel: the present problem's, until others are chosen."""
    if (kept := homework.workspace.choices[WANTED]) and kept[0] == homework.subject:
        return kept[1]
    return WantedProblem(level_of(homework.problem), number_of(homework) or 1)


def _is_under_way(homework: HomeworkState) -> bool:
    shown = level_of(homework.problem), number_of(homework)
    return homework.is_exercise and _wanted(homework) == shown


def _start(homework: HomeworkState) -> None:
    session.receive()  # A number that was typed just now comes with the click.
    if _is_under_way(homework):
        practise_next(homework)
    else:
        _practise(homework, _wanted(homework))


def _practise(homework: HomeworkState, wanted: WantedProblem) -> None:
    session.act(*homework.filled(**new_problem(*wanted)[0], **NO_ANSWERS))
    number = SetPageQuery(PAGE, {NUMBER: str(wanted.number)})
    session.act(*homework.practising(True), number, PANEL.to(False), WANTED.reset())
