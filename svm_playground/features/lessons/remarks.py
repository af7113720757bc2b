"""Numbers and a remark beside a figure, in boxes that keep their size as the figure changes."""

from collections.abc import Mapping

import streamlit as st


def decimal(value: float, places: int = 2) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def numbers(key: str, values: Mapping[str, str]) -> None:
    with st.container(key=f"figures_{key}", horizontal=True, gap="xsmall"):
        for label, value in values.items():
            st.metric(label, value)


def remark(key: str, words: str) -> None:
    st.container(key=f"remark_{key}").markdown(words)
