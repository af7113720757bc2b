"""A kernel of one's own: its box, and what Mercer's test says of it."""

from dataclasses import replace
from functools import partial

import streamlit as st

from svm_core.arrays import Floats, Ints
from svm_playground.data.wording import count, number
from svm_playground.formulas.mercer import CounterExample, MercerTest
from svm_playground.formulas.reading import kernel_text, read_kernel
from svm_playground.formulas.tree import FormulaError
from svm_playground.formulas.typeset import latex
from svm_playground.model.chosen_kernel import check_values, mercer_test
from svm_playground.settings import SPECS
from svm_playground.ui import formula_box
from svm_playground.workspace.actions import Change
from svm_playground.workspace.workspace import Workspace

PROVES_NOTHING = "That proves nothing about other points."


def box(workspace: Workspace) -> None:
    formula, spec = workspace.settings.model.formula, SPECS["formula"]
    checked, use = partial(_checked, workspace), lambda good: Change({"formula": good})
    formula_box.show(spec.label, "formula", formula, checked, use, spec.help)
    typeset(formula)


def typeset(formula: str) -> None:
    written = f"$K(x, z) = {latex(read_kernel(formula))}$"
    st.container(key="typeset").markdown(written, text_alignment="center")


def verdict(workspace: Workspace) -> None:
    """Show the result of Mercer's test on the present training points."""
    if (prepared := workspace.prepared) is None or not len(
        (split := workspace.drawing.on(prepared.split)).train
    ):
        return
    try:
        check_values(split, workspace.settings.model)
    except FormulaError as error:
        formula_box.mistake("in_use", error)
        return
    test = mercer_test(split, workspace.settings.model)
    if test.has_passed:
        tested = count(len(test.rows), "training point")
        st.caption(f"It is symmetric and positive semi-definite on {tested}. {PROVES_NOTHING}")
    else:
        failure(test, split.data.rows[split.train])


def failure(test: MercerTest, rows: Ints) -> None:
    """Show why a formula is no kernel. `rows` numbers the points that the test was given."""
    fault = "positive semi-definite" if test.is_symmetric else "symmetric"
    with st.container(key="counter_example", border=True, gap="xsmall"):
        st.markdown(f":red[**Not a kernel:**] it is not {fault}.")
        if example := test.example:
            st.markdown("\n\n".join(_steps(example, rows[example.rows])))
        else:
            st.markdown("Its Gram matrix has a negative eigenvalue, but no few points show that.")


def _steps(example: CounterExample, rows: Ints) -> list[str]:
    names, K = "pqrstu"[: len(rows)], example.K
    listed = zip(names, example.points, rows, strict=True)
    points = "  \n".join(f"${name} = {_tuple(point)}$, row {row}" for name, point, row in listed)
    if not len(example.weights):
        return [points, f"$K(p, q) = {_number(K[0, 1])}$, but  \n$K(q, p) = {_number(K[1, 0])}$."]
    if len(rows) == 1:
        return [
            points,
            f"$K(p, p) = {_number(K[0, 0])}$, but a squared length cannot be negative.",
        ]
    matrix = r"\\".join(" & ".join(map(_number, line)) for line in K)
    return [
        points,
        rf"$\small K = \begin{{pmatrix}}{matrix}\end{{pmatrix}}$",
        f"With $c = {_tuple(example.weights)}$, the sum of all $c_i c_j K_{{ij}}$ is "
        f"${_number(example.total)}$. A kernel makes it a squared length, which is never negative.",
    ]


def _tuple(values: Floats | Ints) -> str:
    shown = [_number(value) for value in values[:6]] + ([r"\dots"] if len(values) > 6 else [])
    return "(" + r",\allowbreak\ ".join(shown) + ")"


def _number(value: float) -> str:
    return number(float(value), 8).replace("−", "-").replace(",", r"\,")


def _checked(workspace: Workspace, typed: str) -> str:
    formula = kernel_text(typed)
    if (prepared := workspace.prepared) is not None:
        model = replace(workspace.settings.model, formula=formula)
        check_values(workspace.drawing.on(prepared.split), model)
    return formula
