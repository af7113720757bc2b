"""The picture on the page Your data: the table as it was read, without edits."""

import streamlit as st

from svm_playground.data.upload import Upload
from svm_playground.features.your_data import reading
from svm_playground.model.fit import Failure, Fit
from svm_playground.picture.figure import Look, picture
from svm_playground.picture.view import View
from svm_playground.settings import DisplaySettings
from svm_playground.ui import canvas, readouts, table_view
from svm_playground.ui.visitor import Visitor

HINT = "Point at a mark for its row. The Playground can zoom in on this picture, and probe it."
HEIGHT = "min(clamp(430px, 100vh - 15rem, 900px), 100vw + 80px)"


def show(visitor: Visitor, upload: Upload, outcome: Fit | Failure, view: View) -> None:
    look = Look(DisplaySettings(pair=visitor.settings.display.pair))
    differs = table_view.differing(visitor, outcome, view)
    figure = visitor.remember(
        "table_figure", (outcome, view, look), lambda: picture(outcome, view, look, differs=differs)
    )
    left, right = st.columns([9, 4], gap="medium")
    with left:
        canvas.show("table_picture", figure, readouts.summary(outcome), HEIGHT, hint=HINT)
    with right:
        table_view.trust(visitor, outcome, view)
        readouts.show(visitor, outcome, compact=True)
        reading.report(upload, most=6)
