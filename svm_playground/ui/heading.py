"""The title of a page, with the question that it answers."""

import streamlit as st


def heading(title: str, question: str) -> None:
    with st.container(key="heading", horizontal=True, vertical_alignment="bottom"):
        st.title(title, anchor=False, width="content")
        st.markdown(question)
