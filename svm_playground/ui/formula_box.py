"""A box for a formula. One with a mistake stays in the box, and the last good one stays in use."""

from collections.abc import Callable

import streamlit as st

from svm_playground.formulas.tree import FormulaError
from svm_playground.ui import choices, session, text
from svm_playground.workspace.actions import Action
from svm_playground.workspace.choices import Choice


def show(
    label: str,
    name: str,
    value: str,
    checked: Callable[[str], str],
    use: Callable[[str], Action],
    help: str | None = None,
) -> None:
    """`checked` gives what to use for a typed text, or raises FormulaError."""
    kept = Choice(f"{name}_draft", (value, value))  # a formula in use, and the text typed over it
    forget = kept.reset()

    def take(typed: str) -> list[Action]:
        try:
            return [use(checked(typed)), forget]
        except FormulaError:
            return [kept.to((value, typed))]

    replaces, draft = choices.value_of(kept)
    if replaces != value:  # The formula has been changed in another way, such as by undo.
        session.workspace().apply(forget)
        draft = value
    st.text_input(label, draft, help=help, autocomplete="off", **session.bound(name, draft, take))
    if draft == value:
        return
    try:
        checked(draft)
    except FormulaError as error:
        mistake(name, error, "The last good formula is still in use.")
    else:
        st.button("It suits these points. Use it", **session.on_click(*take(draft)))


def mistake(name: str, error: FormulaError, more: str = "") -> None:
    """Draw the text with the part at fault marked, and then the message."""
    whole, start, end = error.span
    before, fault, after = map(text.literal, (whole[:start], whole[start:end] or "?", whole[end:]))
    marked = f"{before}:red-background[{fault}]{after}\n\n" if whole.strip() else ""
    st.container(key=f"mistake_{name}").error(f"{marked}{text.literal(str(error))} {more}")
