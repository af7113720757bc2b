"""SVM Playground. Start it with `streamlit run app.py`."""

from svm_playground import threads

threads.limit_to_one()

# ruff: noqa: E402 (these imports may load numpy, so they come after the limit)
import streamlit as st

from svm_playground.server import start_up
from svm_playground.server.routes import routes


def main() -> None:
    """Streamlit looks for its files beside the module that defines this function."""
    start_up.loading().result()
    from svm_playground.ui import shell

    shell.run()


app = st.App(main, lifespan=start_up.lifespan, routes=routes())
