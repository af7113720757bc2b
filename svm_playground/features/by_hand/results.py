"""The solution, and the working behind it."""

import streamlit as st

from svm_playground.features.by_hand import write_up
from svm_playground.features.by_hand.conditions import conditions
from svm_playground.features.by_hand.problem import Problem
from svm_playground.features.by_hand.solution import Solution

TICKS = {True: ":green[✓]", False: ":red[✗]"}


def answer(solution: Solution) -> None:
    if solution.is_exact:
        st.markdown("**Solution** :green-badge[confirmed in exact fractions]")
    else:
        why = (
            "the fractions are too long"
            if solution.problem.is_rational
            else "this kernel has no fractions"
        )
        st.markdown(f"**Solution** :gray-badge[in decimals: {why}]")
    with st.container(key="hand_answer", gap="xsmall"):
        for title, formula in write_up.results(solution):
            st.markdown(f":gray[{title}] ${formula}$")


def remarks(solution: Solution) -> None:
    if found := write_up.remarks(solution):
        st.info("\n\n".join(found))


def working(solution: Solution) -> None:
    left, right = st.columns([8, 5], gap="medium")
    heading, *rows = write_up.table(solution)
    lines = [heading, ["--:", ":-:", *["--:"] * 5, ":--"], *rows]
    left.markdown("**Point by point**")
    left.container(key="hand_table").markdown("\n".join(f"| {' | '.join(row)} |" for row in lines))
    with right.container(gap="xsmall"):
        closely = "" if solution.is_exact else ", to within 0.000001"
        st.markdown(f"**Optimality conditions**{closely}")
        for formula, remark, holds in conditions(solution):
            st.markdown(f"{TICKS[bool(holds)]} &nbsp;${formula}$ &nbsp; :gray[{remark}]")


def gram(problem: Problem) -> None:
    st.markdown(f"**Gram matrix** of ${write_up.kernel(problem)}$")
    st.latex(write_up.gram(problem), width="content")


def latex(solution: Solution) -> None:
    with st.expander("Copy as LaTeX", icon=":material/content_copy:"):
        st.code(write_up.latex(solution), language="latex")
