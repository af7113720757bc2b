"""Play through the refits, and count their mistakes beside the support vectors."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data import wording
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.dual.figures import picture, refits
from svm_playground.features.lessons.dual.leave_one_out import LeaveOneOut
from svm_playground.features.lessons.dual.panels import AREA, CAP, TOOLS
from svm_playground.features.lessons.dual.study import NoSolutionError
from svm_playground.features.lessons.remarks import remark
from svm_playground.picture.film import Film
from svm_playground.server.previews import Frame
from svm_playground.ui import text
from svm_playground.workspace.workspace import Workspace

TABLE, REMARK = "left_out", "remark_left_out"
HEADINGS = "Left out", "Refits", "w changed", "Mistakes"
KINDS = "A support vector", "Any other point"


def show() -> DeltaGenerator:
    frame = AREA.take_in(_frame)
    figure, notes = lesson.figure_and_notes()
    with notes:
        CAP.show(AREA.key, AREA.sketch)
        cells = frame.texts[TABLE]
        rows = [HEADINGS, ("---", "--:", "--:", "--:"), cells[:4], cells[4:]]
        st.container(key=TABLE).markdown(text.table(rows))
        words = remark(frame, REMARK)
    with figure:
        film = Film(TABLE, frame.captions or (), 1.4)
        hint = "Drag a point or move C, and every refit follows."
        AREA.show(
            frame, f"The boundary without each point in turn. {words}", hint, TOOLS, film=film
        )
    return notes


def _frame(workspace: Workspace) -> Frame:
    split = AREA.split(workspace)
    try:
        test = LeaveOneOut.of(split.data, float(CAP.value(workspace)))
    except NoSolutionError as error:
        texts = {TABLE: [cell for kind in KINDS for cell in (kind, *"–––")], REMARK: [str(error)]}
        return Frame(
            {AREA.key: picture(split, None)}, texts, captions=["There is nothing to play."]
        )
    texts = {TABLE: _cells(test), REMARK: [_remark(test)]}
    return Frame({AREA.key: refits(split, test)}, texts, captions=_captions(test))


def _cells(test: LeaveOneOut) -> list[str]:
    cells, is_support = [], test.whole.is_support
    for kind, own in zip(KINDS, (is_support, ~is_support), strict=True):
        counted = own, own & test.changes_w, own & test.wrong
        cells += [kind, *(str(marks.sum()) for marks in counted)]
    return cells


def _remark(test: LeaveOneOut) -> str:
    mistakes, support, points = int(test.wrong.sum()), test.whole.is_support.sum(), len(test.refits)
    return (
        f"**{wording.count(mistakes, 'mistake')} ≤ {support} support vectors.** The leave-one-out "
        f"error is {mistakes / points:.0%}. The support vectors alone tell us that it is at most "
        f"{support} in {points}, or {support / points:.0%}."
    )


def _captions(test: LeaveOneOut) -> list[str]:
    """Write a caption for the frame with all the refits, and then one for each refit."""
    count = len(test.refits)
    captions = [
        f"Here are all {count} refits. A cross marks a point that its own refit gets wrong. "
        "Press Play to see each."
    ]
    facts = zip(test.whole.is_support, test.changes_w, test.changes_b, test.wrong, strict=True)
    for number, (is_support, changes_w, changes_b, is_wrong) in enumerate(facts, 1):
        kind = "a support vector" if is_support else "a point with α = 0"
        change = "w changes" if changes_w else "only b slides" if changes_b else "the line stays"
        side = "the wrong side: a mistake" if is_wrong else "its own side"
        captions.append(
            f"Refit {number} of {count} leaves out {kind}, and {change}. That point lies on {side}."
        )
    return captions
