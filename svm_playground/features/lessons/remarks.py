"""Numbers and a remark beside a figure, in boxes that keep their size as the figure changes."""

from collections.abc import Sequence

import streamlit as st

from svm_playground.server.previews import Frame


def decimal(value: float, places: int = 2) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def numbers(frame: Frame, key: str, labels: Sequence[str]) -> None:
    with st.container(key=key, horizontal=True, gap="xsmall"):
        for label, value in zip(labels, frame.texts[key], strict=True):
            st.metric(label, value)


def remark(frame: Frame, key: str) -> str:
    """Show a remark, and return it as plain words for a screen reader."""
    words = "\n\n".join(frame.texts[key])
    st.container(key=key).markdown(words)
    return words.replace("*", "")
