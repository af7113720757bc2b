"""Moving the threshold of a model of two classes. It is chosen on the training rows alone."""

from dataclasses import replace

import numpy as np
import streamlit as st

from svm_playground.data.wording import level, quoted
from svm_playground.model.fits.fit import Fit
from svm_playground.model.scores import Confusion, class_scores
from svm_playground.model.validation.held_out import HeldOut
from svm_playground.picture import theme
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.score_charts import RocLine, roc_curves
from svm_playground.picture.theme import Figure
from svm_playground.settings import SPECS
from svm_playground.ui import canvas, choices, session, text
from svm_playground.workspace.actions import Change
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.workspace import Workspace

KEY, WORDS = "threshold_curve", "threshold_words"
TITLE = "Work out probabilities and thresholds"
SHARE, CLASS = Choice("catch_share", 80), Choice("catch_class", "")
ON_SHOW = Slot[HeldOut]()


def take_in(workspace: Workspace) -> None:
    """Carry out a drag on the curve."""
    if canvas.receive(KEY, lambda op: action_for(workspace, op)):
        st.rerun()  # so that the button Undo follows too


def action_for(workspace: Workspace, op: Op) -> Change | None:
    held = on_show(workspace)
    if op["op"] != "probe" or held is None or op.get("subject") != _subject(held):
        return None
    return _moved_to(held.roc.nearest(np.array(op["at"])))


def on_show(workspace: Workspace) -> HeldOut | None:
    """Return what the latest curve was drawn from."""
    return workspace.cache.latest(ON_SHOW)


def _subject(held: HeldOut) -> str:
    """A drag on an earlier model's curve does nothing."""
    return f"curve {id(held)}"


def _moved_to(threshold: float) -> Change:
    spec = SPECS["threshold"]
    return Change({"threshold": min(max(float(f"{threshold:.7g}"), spec.low), spec.high)})


def chart(fit: Fit, held: HeldOut) -> None:
    session.workspace().cache.remember(ON_SHOW, held, lambda: held)
    st.markdown(f"**ROC curve, for finding {text.literal(quoted(held.data.classes[1]))}**")
    summary = f"ROC curve. Cross-validated on the training rows, its area is {held.roc.area.text}."
    message = CanvasMessage(KEY, figure(fit, held), summary, "255px", ["probe"])
    canvas.show(replace(message, hint="Drag the teal dot.", subject=_subject(held), preview=KEY))


def figure(fit: Fit, held: HeldOut) -> Figure:
    lines = [
        RocLine("Training, held out", held.roc, theme.ACCENT, _outcome(fit, held).roc_point, 15)
    ]
    tested = class_scores(fit.split, fit.answers, fit.ranking)
    if tested.held_out and tested.roc:
        lines.insert(0, RocLine("Test rows", tested.roc, theme.GREY, tested.model.roc_point))
    return roc_curves(lines)


def words(fit: Fit, held: HeldOut) -> list[str]:
    first, second = (text.literal(quoted(name)) for name in held.data.classes)
    chance, found = held.calibration.probability(fit.threshold), _outcome(fit, held).recall
    return [
        f"It answers {second} where **f > {level(fit.threshold)}**. "
        f"At that f, the probability of {second} is **{chance:.0%}**.",
        f"Of held-out training rows, it catches **{found[1]:.0%}** of {second} and "
        f"**{found[0]:.0%}** of {first}.",
    ]


def controls(fit: Fit, held: HeldOut) -> None:
    classes = held.data.classes
    st.markdown("**Threshold**")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        share = choices.value_of(SHARE)
        st.number_input("Catch, %", 1, 100, share, width=90, **choices.bound(SHARE, share))
        name = choices.among(CLASS, classes, classes[1])
        st.selectbox("of", classes, classes.index(name), **choices.bound(CLASS, name, classes))

    def catch() -> None:
        session.receive()  # A share that was typed just now comes with the click.
        label = classes.index(choices.among(CLASS, classes, classes[1]))
        session.act(_moved_to(held.roc.catching(label, choices.value_of(SHARE) / 100)))

    with st.container(horizontal=True, gap="xsmall"):
        st.button("Set it", key="catch", on_click=catch)
        back = session.on_click(Change({"threshold": 0.0}))
        st.button("Back to f = 0", type="tertiary", disabled=not fit.threshold, **back)
    st.container(key=WORDS).markdown("\n\n".join(words(fit, held)))


def _outcome(fit: Fit, held: HeldOut) -> Confusion:
    assert held.f is not None
    return Confusion.of(held.data.y, (held.f[0] > fit.threshold).astype(np.intp), 2)
