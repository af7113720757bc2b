"""The panels that show the solution, and the working behind it."""

import streamlit as st

from svm_playground.features.by_hand import solution_text, worked_steps
from svm_playground.features.by_hand.conditions import conditions
from svm_playground.features.by_hand.problem import HandProblem
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.ui import text

TICKS = {True: ":green[✓]", False: ":red[✗]"}


def answer(solution: HandSolution) -> None:
    if solution.is_exact:
        st.markdown("**Solution** :green-badge[confirmed exactly]")
    else:
        why = (
            "the fractions are too long"
            if solution.problem.is_exact
            else "the kernel's values are rounded"
        )
        st.markdown(f"**Solution** :gray-badge[in decimals: {why}]")
    with st.container(key="hand_answer", gap="xsmall"):
        for title, formula in solution_text.results(solution):
            st.markdown(f":gray[{title}] ${formula}$")


def remarks(solution: HandSolution) -> None:
    if found := solution_text.remarks(solution):
        st.info("\n\n".join(found))


def working(solution: HandSolution) -> None:
    left, right = (column.container(gap="xsmall") for column in st.columns(2, gap="large"))
    with left.container(key="hand_steps", gap="xsmall"):
        st.markdown("**Worked solution**")
        for k, (title, words, formula) in enumerate(worked_steps.steps(solution), 1):
            st.markdown(f"**{k}\\. {title}.** {words}")
            if formula:
                st.latex(formula)
    with right:
        if solution.space and not solution.problem.is_linear:
            st.markdown(f"**The points in feature space,** ${solution_text.feature_map(solution)}$")
            _table(
                "hand_lifted", solution_text.lifted(solution.space), ["--:"] * (2 + len(solution.w))
            )
        gram(solution.problem)
        st.markdown("**Point by point**")
        _table("hand_table", solution_text.table(solution), ["--:", ":-:", *["--:"] * 5, ":--"])
        closely = "" if solution.is_exact else ", to within 0.000001"
        st.markdown(f"**Optimality conditions**{closely}")
        for formula, remark, holds in conditions(solution):
            st.markdown(f"{TICKS[bool(holds)]} &nbsp;${formula}$ &nbsp; :gray[{remark}]")


def _table(key: str, rows: list[list[str]], alignments: list[str]) -> None:
    lines = [rows[0], alignments, *rows[1:]]
    st.container(key=key).markdown(text.table(lines))


def gram(problem: HandProblem) -> None:
    where = ", on the features" if problem.features else ""
    st.markdown(f"**Gram matrix** of ${solution_text.kernel(problem)}${where}")
    st.latex(solution_text.gram(problem), width="content")


def latex(solution: HandSolution) -> None:
    with st.expander("Copy as LaTeX", icon=":material/content_copy:"):
        st.code(worked_steps.latex(solution), language="latex")
