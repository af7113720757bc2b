"""The panel that shapes the question: which classes there are to tell apart."""

from functools import partial

import numpy as np
import streamlit as st

from svm_core.arrays import Floats
from svm_playground.data import wording
from svm_playground.data.dataset import CLASSIFY, MEDIAN, Dataset
from svm_playground.data.questions import LEFT_OUT, read_groups, write_groups
from svm_playground.model.tasks import suited_task, task_of
from svm_playground.ui import choices, session, text
from svm_playground.workspace.actions import Action, Change
from svm_playground.workspace.choices import Choice, Choose
from svm_playground.workspace.workspace import Workspace

PANEL, TO_MERGE = Choice("question", False), Choice[list[str]]("classes_to_merge", [])
CLOSE = PANEL.to(False)


def show(workspace: Workspace) -> None:
    settings, table = workspace.settings.data, workspace.state.table
    data = workspace.preparer.unshaped(settings, table)
    if data is None:
        return
    numbers, has_many = _label_numbers(workspace, data), len(task_of(data).classes(data)) > 2
    if numbers is None and not has_many:
        return
    is_shaped = bool(settings.cut or settings.groups)
    with st.container(key="question"):
        panel = choices.panel("Shape the question", PANEL, type="tertiary", icon=":material/tune:")
    with panel.container(width=380, gap="xsmall", key="question_panel"):
        if has_many:
            _classes(workspace, data)
        if numbers is not None:
            _cut(workspace, data.label, numbers)
        if is_shaped:
            task = suited_task(table, settings.task) if table and settings.is_table else data.task
            plain = Change({"task": task, "cut": "", "groups": ""}, train=True)
            st.button("Use the label as it stands", **session.on_click(plain, CLOSE))
    if is_shaped and (shaped := workspace.preparer.source(settings, table)):
        names = [wording.quoted(name) for name in shaped.classes]
        words = " against ".join(names) if len(names) == 2 else wording.listed(names)
        st.container(key="question_now").caption(text.literal(words))


def _label_numbers(workspace: Workspace, data: Dataset) -> Floats | None:
    """Return the label's values, if they are numbers that a cut can part in more than one way."""
    table, numbers = workspace.state.table, data.target
    if workspace.settings.data.is_table and table and (label := task_of(data).label_column(table)):
        numbers = label.values.numbers if label.is_numeric else None
    if numbers is None:
        return None
    return known if len(np.unique(known := numbers[~np.isnan(numbers)])) > 2 else None


def _cut(workspace: Workspace, label: str, numbers: Floats) -> None:
    def cut_at(value: float | str | None) -> Action:
        values = {"task": CLASSIFY, "groups": "", "cut": str(value).removesuffix(".0")}
        return Choose() if value is None else Change(values, train=True)

    now, median = workspace.settings.data.cut, float(np.median(numbers))
    low, high = float(numbers.min()), float(numbers.max())
    st.markdown(f"**Cut {text.literal(wording.quoted(label))} into low and high**")
    st.button(
        f"Cut at its median, {wording.number(median, 6)}",
        type="primary" if now == MEDIAN else "secondary",
        width="stretch",
        disabled=median == high,
        **session.on_click(cut_at(MEDIAN), CLOSE),
    )
    value = None if now in ("", MEDIAN) else float(now)
    st.number_input(
        f"Or at a value between {wording.number(low, 6)} and {wording.number(high, 6)}",
        low,
        float(np.nextafter(high, low)),
        value,
        format="%g",
        placeholder="Type it, and press Enter",
        **session.bound("cut", value, cut_at, options=(low, high)),
    )


def _classes(workspace: Workspace, data: Dataset) -> None:
    count = len(data.classes)

    def groups_now() -> list[int]:
        return read_groups(workspace.settings.data.groups, count)

    def tick(label: int, is_used: bool) -> Change:
        groups = groups_now()  # Another box may have been ticked a moment ago.
        free = next(k for k in (label, *range(count + 1)) if k not in groups)
        groups[label : label + 1] = [free if is_used else LEFT_OUT]
        return _regrouping(groups)

    st.markdown("**Untick a class to leave it out**")
    groups, sizes = groups_now(), np.bincount(data.y, minlength=count)
    for k, name in enumerate(data.classes):
        is_used, others = groups[k] != LEFT_OUT, set(groups[:k] + groups[k + 1 :]) - {LEFT_OUT}
        alone = _regrouping([int(k == j) for j in range(count)])
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.checkbox(
                f"{text.literal(wording.without_middle(name, 41))} :gray[({sizes[k]:,})]",
                is_used,
                disabled=len(others) < 2,
                width="stretch",
                **session.bound(f"class_{k}", is_used, partial(tick, k), data.classes),
            )
            click = session.on_click(alone, CLOSE)
            st.button("Against the rest", key=f"alone_{k}", type="tertiary", **click)

    chosen = [name for name in choices.value_of(TO_MERGE) if name in data.classes]
    tied = choices.bound(TO_MERGE, chosen, data.classes)
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.multiselect(
            "**Merge classes**", data.classes, chosen, placeholder="Choose two or more", **tied
        )
        at = [data.classes.index(name) for name in chosen]
        target = next((groups[k] for k in at if groups[k] != LEFT_OUT), count)
        merged = [target if k in at else group for k, group in enumerate(groups)]
        st.button(
            "Merge",
            disabled=len(at) < 2 or len(set(merged) - {LEFT_OUT}) < 2,
            **session.on_click(_regrouping(merged), TO_MERGE.reset(), CLOSE),
        )


def _regrouping(groups: list[int]) -> Change:
    return Change({"groups": write_groups(groups)}, train=True)
