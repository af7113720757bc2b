"""The solution, and the working behind it."""

import streamlit as st

from svm_playground.features.by_hand import worked, write_up
from svm_playground.features.by_hand.conditions import conditions
from svm_playground.features.by_hand.problem import Problem
from svm_playground.features.by_hand.solution import Solution
from svm_playground.ui import text

TICKS = {True: ":green[✓]", False: ":red[✗]"}


def answer(solution: Solution) -> None:
    if solution.is_exact:
        st.markdown("**Solution** :green-badge[confirmed exactly]")
    else:
        why = (
            "the fractions are too long"
            if solution.problem.is_exact
            else "the kernel's values are no short fractions"
        )
        st.markdown(f"**Solution** :gray-badge[in decimals: {why}]")
    with st.container(key="hand_answer", gap="xsmall"):
        for title, formula in write_up.results(solution):
            st.markdown(f":gray[{title}] ${formula}$")


def remarks(solution: Solution) -> None:
    if found := write_up.remarks(solution):
        st.info("\n\n".join(found))


def working(solution: Solution) -> None:
    left, right = (column.container(gap="xsmall") for column in st.columns(2, gap="large"))
    with left.container(key="hand_steps", gap="xsmall"):
        st.markdown("**Worked solution**")
        for k, (title, words, formula) in enumerate(worked.steps(solution), 1):
            st.markdown(f"**{k}\\. {title}.** {words}")
            if formula:
                st.latex(formula)
    with right:
        if solution.space and not solution.problem.is_linear:
            st.markdown(f"**The points in feature space,** ${write_up.feature_map(solution)}$")
            _table("hand_lifted", write_up.lifted(solution.space), ["--:"] * (2 + len(solution.w)))
        gram(solution.problem)
        st.markdown("**Point by point**")
        _table("hand_table", write_up.table(solution), ["--:", ":-:", *["--:"] * 5, ":--"])
        closely = "" if solution.is_exact else ", to within 0.000001"
        st.markdown(f"**Optimality conditions**{closely}")
        for formula, remark, holds in conditions(solution):
            st.markdown(f"{TICKS[bool(holds)]} &nbsp;${formula}$ &nbsp; :gray[{remark}]")


def _table(key: str, rows: list[list[str]], alignments: list[str]) -> None:
    lines = [rows[0], alignments, *rows[1:]]
    st.container(key=key).markdown(text.table(lines))


def gram(problem: Problem) -> None:
    where = ", on the features" if problem.features else ""
    st.markdown(f"**Gram matrix** of ${write_up.kernel(problem)}${where}")
    st.latex(write_up.gram(problem), width="content")


def latex(solution: Solution) -> None:
    with st.expander("Copy as LaTeX", icon=":material/content_copy:"):
        st.code(worked.latex(solution), language="latex")
