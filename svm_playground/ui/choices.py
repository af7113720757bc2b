"""Widgets whose values belong to one page, and are kept in the workspace's `choices`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data.reading.archives import packed
from svm_playground.server import streamlit_private
from svm_playground.ui import live_control, session
from svm_playground.workspace.actions import Action, SetPageQuery
from svm_playground.workspace.browser_reports import Handler
from svm_playground.workspace.choices import Choice, Choose
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.workspace import Workspace

T = TypeVar("T")


@dataclass(frozen=True)
class Slider:
    label: str
    choice: Choice[float]
    scale: Scale

    def value(self, workspace: Workspace) -> float:
        return workspace.choices[self.choice]

    def show(self, preview: str, sketch: str | None = None) -> None:
        """With a `sketch`, each move is a step of its history."""

        def choose(new: float) -> Choose:
            return self.choice.to(new).as_step_of(sketch)

        value = value_of(self.choice)
        live_control.show(self.label, self.choice.name, self.scale, value, choose, preview)


def value_of(choice: Choice[T]) -> T:
    return session.workspace().choices[choice]


def bound(choice: Choice[T], value: T, options: object = None) -> dict[str, Any]:
    return session.bound(choice.name, value, choice.to, options)


def toggle(label: str, choice: Choice[bool], **options: Any) -> bool:
    value = value_of(choice)
    st.toggle(label, value, **bound(choice, value), **options)
    return value


def buttons(label: str, choice: Choice[T], values: Sequence[T], **options: Any) -> T:
    value = among(choice, values, choice.default if choice.default in values else values[0])
    options |= bound(choice, value, values) | {"required": True, "label_visibility": "collapsed"}
    st.segmented_control(label, values, default=value, **options)
    return value


def radio(label: str, choice: Choice[str | None], values: Sequence[str]) -> str | None:
    value = value_of(choice)
    st.radio(label, values, None if value is None else values.index(value), **bound(choice, value))
    return value


def panel(label: str, is_open: Choice[bool], **options: Any) -> DeltaGenerator:
    """Draw a popover that code can close, with `is_open.to(False)`."""
    return st.popover(label, **bound(is_open, value_of(is_open)), **options)


def tabs(name: str, titles: Mapping[str, str], value: str, handler: Handler) -> DeltaGenerator:
    """Draw the tabs, and give the open one. `handler` gets the name of one that is chosen."""
    names = {title: name for name, title in titles.items()}
    shown = session.widget(name, titles[value], lambda title: handler(names[title]), titles)
    places = st.tabs(list(names), default=shown.start, **session.tie(shown))
    return places[list(titles).index(value)]


def linked_tabs(page: str, titles: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """Draw tabs, and return the open one with its name.

    That name is kept in the link unless it is the first.
    """
    first, asked = next(iter(titles)), session.workspace().page_query.get("tab", "")

    def choose(name: str) -> SetPageQuery:
        return SetPageQuery(page, {"tab": None if name == first else name})

    name = asked if asked in titles else first
    return name, tabs(f"{page}_tab", titles, name, choose)


def file_box(
    label: str,
    name: str,
    action_for: Callable[[str, bytes], Action],
    takes_several: bool = True,
    **options: Any,
) -> None:
    """Draw a box for a file, or for several that belong together.

    It is empty again once they are read, so it never names a file that is not in use.
    """

    def read(given: Any) -> Sequence[Action]:
        files = given if isinstance(given, list) else [given]
        # A file may have been removed before it was read.
        files = [file for file in files if hasattr(file, "getvalue")]
        for file in files:
            streamlit_private.forget_file(file.file_id)
        return [action_for(*packed([(f.name, f.getvalue()) for f in files]))] if files else []

    tied = session.bound(name, [] if takes_several else None, read)
    st.file_uploader(label, accept_multiple_files=takes_several, **tied, **options)


def among(choice: Choice[T], values: Sequence[T], otherwise: T) -> T:
    return value if (value := value_of(choice)) in values else otherwise
