"""The menu Test on, which says which of an upload's rows count as new."""

import streamlit as st

from svm_playground.data.grouping import COPIES, GROUPS, RANDOM, RUNS, TIME
from svm_playground.data.reading import names
from svm_playground.data.reading.column import Role
from svm_playground.data.reading.parts import TEST, VALIDATION
from svm_playground.data.upload import Upload
from svm_playground.model.structure import time_order
from svm_playground.settings import SPECS
from svm_playground.ui import session
from svm_playground.ui.pages import TUNE
from svm_playground.workspace.actions import Change
from svm_playground.workspace.workspace import Workspace

AT_EACH_END = 100  # columns of a wide table that are offered


def menu(workspace: Workspace) -> None:
    table, spec = workspace.state.table, SPECS["test_on"]
    data = workspace.preparer.source(workspace.settings.data, table)
    if table is None or data is None or (grouping := data.grouping) is None:
        return
    if workspace.page == TUNE and {TEST, VALIDATION} <= table.others.keys():
        return  # Then no rows of the table are held out.
    last = len(table.columns) - AT_EACH_END
    offered = [k for k in range(len(table.columns)) if not AT_EACH_END <= k < last]
    titles = _titles(table, [*offered, grouping.position])
    options = list(titles)
    st.selectbox(
        "Cross-validate on" if data.test_file else spec.label,
        options,
        options.index(grouping.choice),
        format_func=titles.__getitem__,
        help=spec.help,
        **session.bound("test_on", grouping.choice, _use, (options, titles)),
    )


def _use(choice: str) -> Change:
    return Change({"test_on": choice})


def _titles(table: Upload, positions: list[int]) -> dict[str, str]:
    """The titles must not follow the choice.

    Other options are a new menu, which loses a quick click.
    """
    titles = {RANDOM: "Random rows", COPIES: "Rows with no copy in training"}
    titles[RUNS] = "Unbroken runs of rows"
    columns = {k: table.columns[k] for k in positions if k != table.label}
    clocks = {k: column for k, column in columns.items() if time_order.is_usable(column)}
    titles |= {f"{TIME}-{k}": f"Latest by {c.name}" for k, c in clocks.items() if not c.is_numeric}
    for k, column in sorted(columns.items(), key=lambda item: item[1].role == Role.NUMBER):
        noun = names.subject_noun(column.name) if names.names_a_subject(column.name) else ""
        titles[f"{GROUPS}-{k}"] = (
            f"New {noun}s ({column.name})" if noun else f"New values of {column.name}"
        )
        if noun and 2 * column.distinct <= len(table):
            titles[RANDOM] = f"Random rows of these {noun}s"
    return titles | {f"{TIME}-{k}": f"Latest by {column.name}" for k, column in clocks.items()}
