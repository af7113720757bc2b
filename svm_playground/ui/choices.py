"""Widgets whose values belong to one page, and are kept in the workspace's `choices`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.server import streamlit_private
from svm_playground.ui import live_control, session
from svm_playground.workspace.actions import Action, Choose, SetPageQuery
from svm_playground.workspace.inputs import Handler
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.workspace import Workspace

T = TypeVar("T")


@dataclass(frozen=True)
class Slider:
    label: str
    name: str
    scale: Scale
    default: float

    def value(self, workspace: Workspace) -> Any:
        return workspace.choices.get(self.name, self.default)

    def show(self, preview: str, sketch: str | None = None) -> None:
        """With a `sketch`, each move is a step of its history."""

        def choose(new: float) -> Choose:
            return Choose({self.name: new}, sketch)

        value = self.value(session.workspace())
        live_control.show(self.label, self.name, self.scale, value, choose, preview)


def value_of(name: str, default: T) -> T:
    return session.workspace().choices.get(name, default)


def bound(name: str, value: Any, options: object = None) -> dict[str, Any]:
    return session.bound(name, value, lambda new: Choose({name: new}), options)


def toggle(label: str, name: str, **options: Any) -> bool:
    value = value_of(name, False)
    st.toggle(label, value, **bound(name, value), **options)
    return value


def buttons(label: str, name: str, values: Sequence[T], default: T, **options: Any) -> T:
    value = among(name, values, default)
    options |= bound(name, value, values) | {"required": True, "label_visibility": "collapsed"}
    st.segmented_control(label, values, default=value, **options)
    return value


def radio(label: str, name: str, values: Sequence[str], default: str | None, **options: Any) -> Any:
    value = value_of(name, default)
    index = None if value is None else values.index(value)
    st.radio(label, values, index, **bound(name, value), **options)
    return value


def panel(label: str, name: str, **options: Any) -> Any:
    """A popover that code can close, with `Choose({name: False})`."""
    return st.popover(label, **bound(name, value_of(name, False)), **options)


def tabs(name: str, titles: Mapping[str, str], value: str, handler: Handler) -> DeltaGenerator:
    """Draw the tabs, and give the open one. `handler` gets the name of one that is chosen."""
    names = {title: name for name, title in titles.items()}
    shown = session.widget(name, titles[value], lambda title: handler(names[title]), titles)
    places = st.tabs(list(names), default=shown.start, **session.tie(shown))
    return places[list(titles).index(value)]


def linked_tabs(page: str, titles: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """The same, with the open one's name, which is kept in the link unless it is the first."""
    first, asked = next(iter(titles)), session.workspace().page_query.get("tab", "")

    def choose(name: str) -> SetPageQuery:
        return SetPageQuery(page, {"tab": None if name == first else name})

    name = asked if asked in titles else first
    return name, tabs(f"{page}_tab", titles, name, choose)


def file_box(
    label: str, name: str, action_for: Callable[[str, bytes], Action], **options: Any
) -> None:
    """It is empty again once its file is read, so it never names a file that is not in use."""

    def read(file: Any) -> Sequence[Action]:
        if not hasattr(file, "getvalue"):  # It was removed before it was read.
            return []
        streamlit_private.forget_file(file.file_id)
        return [action_for(file.name, file.getvalue())]

    st.file_uploader(label, **session.bound(name, None, read), **options)


def among(name: str, values: Sequence[T], default: T) -> T:
    return value if (value := value_of(name, default)) in values else default
