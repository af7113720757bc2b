"""SVM Playground. Start it with `streamlit run app.py`."""

from svm_playground import threads

threads.limit_to_one()

# ruff: noqa: E402 (these imports load numpy, so they come after the limit)
import streamlit as st

from svm_playground.server.routes import routes
from svm_playground.server.start_up import lifespan
from svm_playground.ui import shell


def main() -> None:
    """Streamlit looks for its files beside the module that defines this function."""
    shell.run()


app = st.App(main, lifespan=lifespan, routes=routes())
