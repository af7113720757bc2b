"""The numbers and the sentence beside the dual lesson's picture."""

import streamlit as st

from svm_playground.data import wording
from svm_playground.features.lessons.dual.study import FREE, Study
from svm_playground.features.lessons.remarks import numbers, remark
from svm_playground.server.previews import Frame
from svm_playground.ui import canvas
from svm_playground.ui.live_text import paragraphs

UNSEEN = 5e-7  # Smaller differences are the solver's tolerance, not a change.


def rounded(value: float, digits: int = 3) -> str:
    """A number as text. One that is zero but for rounding is written as 0."""
    return wording.number(value if abs(value) > UNSEEN else 0.0, digits)


def texts(study: Study) -> dict[str, list[str]]:
    answer = study.shown
    support = f"{answer.is_support.sum()} of {len(answer.y)}"
    values = [support, rounded(answer.balance), rounded(answer.primal, 4), rounded(answer.dual, 4)]
    return {"numbers": values, "diagnosis": paragraphs(_sentence(study))}


def show(study: Study, frame: Frame, preview: str) -> None:
    def chart(key: str, summary: str, height: str) -> None:
        canvas.show(key, frame.figures[key], summary, height, preview=preview)

    numbers(frame, "numbers", ("Support vectors", "Σαy", "Primal", "Dual"))
    rule = "Nothing now makes" if study.is_dropped else "Σαy = 0 makes"
    st.caption(f"Every α, laid end to end. {rule} the classes push equally hard.")
    gap = rounded(abs(study.shown.balance))
    chart("dual_scales", f"The multipliers of each class. Their sums differ by {gap}.", "60px")
    summary = "Each point's α against its y f. All lie on a step that falls from C to 0 at y f = 1."
    chart("dual_conditions", summary, "clamp(165px, 24vh, 300px)")
    remark(frame, "diagnosis")


def summary(study: Study | str) -> str:
    if isinstance(study, str):
        return "The points, with no boundary."
    answer = study.shown
    return (
        f"A linear SVM on {wording.count(len(answer.y), 'point')}, with a ring for the α of each "
        f"of its {answer.is_support.sum()} support vectors. Misclassified: {answer.wrong.sum()}."
    )


def _sentence(study: Study) -> str:
    if study.is_dropped:
        return _after_dropping(study) + ("\n\n" + _after_pruning(study) if study.is_pruned else "")
    if study.is_pruned:
        return _after_pruning(study)
    if study.shown.half_squared_norm < UNSEEN**2:
        return "**The pushes cancel, so w = 0** and there is no boundary. Move a point."
    return (
        "**Only the support vectors push:** they are the ringed points, with α > 0. The **primal** "
        "is the soft margin's cost. The dual reaches the same value from the α alone."
    )


def _after_pruning(study: Study) -> str:
    removed = len(study.whole.y) - len(study.shown.y)
    if not removed:
        return "**Every point is a support vector,** so there is nothing to remove."
    again = f"Trained again without the {wording.count(removed, 'faded point')},"
    b = rounded(study.shift[1])
    if max(study.shift) <= UNSEEN:
        return (
            f"**Nothing moved.** {again} w and b agree to six decimals. "
            "That is no shortcut for training: only solving with every point tells which can go."
        )
    if (study.whole.cases == FREE).any() or study.shift[0] > UNSEEN:
        return f"{again} w changed by {rounded(study.shift[0])} and b by {b}."
    return (
        f"**w stayed, and b slid by {b}.** Every α here is 0 or C, so a whole interval of b is "
        "optimal, and we take its middle. The faded points bounded that interval; the old b is "
        "still optimal without them."
    )


def _after_dropping(study: Study) -> str:
    whole, proper = study.whole, study.proper
    if whole.dual - proper.dual <= UNSEEN:
        return "**No harm this time:** b = 0 happens to be optimal for these points."
    return (
        "**The boundary is now tied to the origin.** The constraint came from b, so dropping it "
        f"trains a model with b = 0. Mistakes: **{whole.wrong.sum()}**, against "
        f"{proper.wrong.sum()} for the true SVM (the thick line). Primal and dual still agree, but "
        f"on the wrong problem: the true optimum is {rounded(proper.primal, 4)}."
    )
