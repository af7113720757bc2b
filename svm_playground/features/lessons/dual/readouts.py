"""The numbers and the sentence beside the dual lesson's picture."""

from svm_playground.data import wording
from svm_playground.features.lessons.dual.study import Study

NEGLIGIBLE = 5e-7  # Smaller differences are the solver's tolerance, not a change.


def rounded(value: float, digits: int = 3) -> str:
    """Write a number as text. One that is zero but for rounding is written as 0."""
    return wording.number(value if abs(value) > NEGLIGIBLE else 0.0, digits)


def texts(study: Study) -> dict[str, list[str]]:
    answer = study.shown
    w1, w2 = (rounded(value, 2) for value in answer.w)
    return {
        "figures_support": [
            f"{answer.is_support.sum()} of {len(answer.y)}",
            f"({w1}, {w2})",
            rounded(answer.b),
        ],
        "figures_balance": [
            rounded(answer.balance),
            rounded(answer.primal, 4),
            rounded(answer.dual, 4),
        ],
        "remark_support": [_on_support(study)],
        "remark_balance": [_on_balance(study)],
    }


def hint(study: Study | str) -> str:
    is_loose = isinstance(study, Study) and not (study.is_dropped or study.shown.fixes_b)
    plain = ": w stays, but b may slide" if is_loose else ", and they stay"
    return f"Drag a ringed point, and the lines follow. Nudge a plain one{plain}."


def summary(study: Study | str) -> str:
    if isinstance(study, str):
        return "The points, with no boundary."
    answer = study.shown
    return (
        f"A linear SVM on {wording.count(len(answer.y), 'point')}, with a ring for the α of each "
        f"of its {answer.is_support.sum()} support vectors. Misclassified: {answer.wrong.sum()}."
    )


def _on_support(study: Study) -> str:
    if study.is_pruned:
        return _after_pruning(study)
    if study.shown.half_squared_norm < NEGLIGIBLE**2:
        return "**The pushes cancel, so w = 0** and there is no boundary. Move a point."
    if not study.shown.fixes_b:
        return (
            "**Only the ringed points push, so they alone fix w.** But every α here is 0 or C, "
            "which leaves b an interval. We take its middle, and a plain point can move its ends."
        )
    return "**Only the support vectors push:** they are the ringed points, with α > 0."


def _after_pruning(study: Study) -> str:
    removed = len(study.whole.y) - len(study.shown.y)
    if not removed:
        return "**Every point is a support vector,** so there is nothing to remove."
    again = f"Trained again without the {wording.count(removed, 'faded point')},"
    b = rounded(study.shift[1])
    if max(study.shift) <= NEGLIGIBLE:
        return (
            f"**Nothing moved.** {again} w and b agree to six decimals. "
            "That is no shortcut for training: only solving with every point tells which can go."
        )
    if study.whole.fixes_b or study.shift[0] > NEGLIGIBLE:
        return f"{again} w changed by {rounded(study.shift[0])} and b by {b}."
    return (
        f"**w stayed, and b slid by {b}.** Every α here is 0 or C, so a whole interval of b is "
        "optimal, and we take its middle. The faded points bounded that interval; the old b is "
        "still optimal without them."
    )


def _on_balance(study: Study) -> str:
    if not study.is_dropped:
        return "**The two classes push equally hard,** so the two rows are equally long."
    whole, true_svm = study.whole, study.true_svm
    if whole.dual - true_svm.dual <= NEGLIGIBLE:
        return "**No harm this time:** b = 0 happens to be optimal for these points."
    return (
        "**The boundary is now tied to the origin.** The constraint came from b, so dropping it "
        f"trains a model with b = 0. Mistakes: **{whole.wrong.sum()}**, against "
        f"{true_svm.wrong.sum()} for the true SVM (the thick line). Primal and dual still agree, "
        f"but on the wrong problem: the true optimum is {rounded(true_svm.primal, 4)}."
    )
