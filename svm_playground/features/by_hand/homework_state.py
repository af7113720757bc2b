"""What the visitor has typed. It outlives the widgets, and is kept in step with the URL."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand import problem as forms
from svm_playground.features.by_hand.examples import FIRST
from svm_playground.features.by_hand.problem import BLANK, Form
from svm_playground.ui import state, text
from svm_playground.ui.visitor import Visitor

ANSWERS = {"kind": "", "w": "", "b": "", "equation": "", "alphas": "", "new": ""}


@dataclass
class Desk:
    typed: Form = field(default_factory=lambda: FIRST | ANSWERS)
    readable: Form = field(default_factory=FIRST.copy)  # the last problem without a fault
    fault: str = ""  # in the problem as it is typed now
    query: dict[str, str] = field(default_factory=dict)  # as last written to the URL

    def fill(self, **values: str) -> None:
        """Change what is typed. The widgets must not have been drawn yet."""
        self.typed |= values
        st.session_state.update({key(name): value for name, value in values.items()})

    def widget(self, name: str) -> dict[str, Any]:
        return {"key": key(name), "value": self.typed[name]}


def key(name: str) -> str:
    return f"hand_{name}"


def open_desk(visitor: Visitor) -> Desk:
    desk: Desk = st.session_state.setdefault("desk", Desk())
    was_here = key("pts") in st.session_state  # Streamlit forgets the widgets of other pages.
    for name in desk.typed:
        if (value := st.session_state.get(key(name))) is not None:
            desk.typed[name] = value
    query = {name: value for name, value in visitor.page_query.items() if name in BLANK}
    if query != desk.query and (query or was_here):
        try:
            desk.fill(**forms.from_query(query) if query else FIRST)
        except DataError as error:
            desk.fill(**FIRST)
            notice = f"The link's problem is damaged, so an example is shown. {error}"
            st.toast(text.literal(notice), duration="long")
    try:
        desk.readable, desk.fault = forms.from_query(desk.typed), ""
    except DataError as error:
        desk.fault = str(error)
    query = forms.to_query(desk.readable)
    desk.query = visitor.page_query = {} if query == forms.to_query(FIRST) else query
    state.write_address(visitor)
    return desk
