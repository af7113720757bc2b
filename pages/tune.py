"""Tune: which C and gamma should I use?"""

import streamlit as st

from svm_playground.data.dataset import DataError
from svm_playground.features.tune import curve_tabs, roc_tab, search_tab, sheet_tab
from svm_playground.model.scorers import scorer_of
from svm_playground.model.tasks import task_of
from svm_playground.ui import choices, data_source, pages, session, shell, sidebar, text, training

TABS = {
    "search": ("Search", search_tab.show),
    "errors": ("Error curve", curve_tabs.against_setting),
    "rows": ("More rows?", curve_tabs.against_rows),
    "roc": ("ROC curves", roc_tab.show),
    "sheet": ("C by γ", sheet_tab.show),
}

workspace = session.workspace()
sidebar.show(workspace)
st.html(shell.WEB / "model_cards.css")
pages.heading("Tune", "Which settings do best on rows that the model has not seen?")

if data_source.has_data(workspace):
    split, view = data_source.edited(workspace)
    has_errors = bool(scorer_of(split.data).deciding_score)
    has_use = {"errors": has_errors, "rows": has_errors}
    has_use["roc"] = len(task_of(split.data).classes(split.data)) == 2
    titles = {name: title for name, (title, _) in TABS.items() if has_use.get(name, True)}
    name, tab = choices.linked_tabs(pages.TUNE, titles)
    with tab:
        training.reminder(workspace)
        try:
            TABS[name][1](workspace, split, view, workspace.state.asked.model)
        except DataError as error:
            st.info(text.literal(str(error)))
