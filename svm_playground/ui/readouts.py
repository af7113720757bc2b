"""The numbers and the sentence beside the picture."""

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.data import wording
from svm_playground.data.dataset import CLASSIFY
from svm_playground.model.diagnosis import verdict
from svm_playground.model.fit import Classification, Failure, Fit
from svm_playground.model.probe import Probe
from svm_playground.settings import ALL_CLASSES
from svm_playground.ui import controls, numbers, probing, remedies, text, training
from svm_playground.ui.visitor import Visitor
from svm_playground.workspace.drawing import MOST_POINTS
from svm_playground.workspace.presets import PRESETS, matching


def show(
    visitor: Visitor, outcome: Fit | Failure, probe: Probe | None = None, compact: bool = False
) -> None:
    with st.container(key="readouts", gap="xsmall"):
        if not visitor.settings.display.live:
            training.button(visitor)
        if isinstance(outcome, Failure):
            (st.info if outcome.hint else st.warning)(text.literal(outcome.message))
            if not outcome.hint:
                remedies.offer(visitor, outcome)
            return
        machine = outcome.shown_machine(visitor.settings.display.pair)
        numbers.show(outcome, machine, small=compact or probe is not None)
        _status(visitor, outcome)
        if probe:
            probing.show(visitor, probe, outcome)
        elif outcome.status is Status.OPTIMAL:
            _sentence(visitor, outcome)
        if isinstance(outcome, Classification) and len(outcome.machines) > 1:
            _pair_menu(outcome)
        for note in _notes(outcome):
            st.caption(text.literal(note))


def model_line(visitor: Visitor, result: Fit, columns: int) -> None:
    """Which model a table of results is about, where its picture is out of sight."""
    features = result.split.data.features
    used = f"all {columns} usable columns" if columns > 1 else "the one column"
    if len(features) < columns:
        used = "only " + " and ".join(text.literal(feature.name) for feature in features)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"**{text.model(result.settings, result.split.data.task)}**, trained on {used}.",
            width="content",
        )
        if len(features) < columns:
            st.button(f"Train on all {columns} columns", on_click=lambda: visitor.train(view="pca"))
        if not visitor.settings.display.live:
            training.button(visitor)
    for note in result.split.notes:
        st.caption(text.literal(note))


def summary(outcome: Fit | Failure) -> str:
    """The picture in words."""
    data = outcome.split.data
    points = wording.count(len(data), "point")
    if data.task == CLASSIFY:
        points += f" of {wording.count(len(set(data.y)), 'class')}"
    if isinstance(outcome, Failure):
        return f"{points}, with no boundary. {outcome.message}"
    model = f"an SVM ({text.model(outcome.settings, data.task)})"
    words = f"{points}, and {model} with {len(outcome.support):,} support vectors."
    if isinstance(outcome, Classification):
        return f"{words} Misclassified: {outcome.wrong.sum():,}."
    return f"{words} {verdict(outcome)}"


def _status(visitor: Visitor, result: Fit) -> None:
    time, steps = text.duration(result.seconds), sum(m.steps for m in result.machines)
    gap = sum(machine.duality_gap for machine in result.machines)
    proof = (
        f"The solver took {steps:,} steps, and the duality gap is {gap:.2g}. "
        "“Optimal” means the best boundary for these settings, not the best settings."
    )
    if result.status is not Status.OPTIMAL:
        st.markdown(f":red[:material/error: **Not converged**], after {time}", help=proof)
        st.warning(verdict(result))
        remedies.offer(visitor, result)
        return
    is_convex = result.machines[0].kernel.is_positive_semidefinite
    word = "Optimal" if is_convex else "Converged"
    st.markdown(f":green[:material/check_circle:] **{word}**, in {time}", help=proof)


def _sentence(visitor: Visitor, result: Fit) -> None:
    name = None if visitor.page == "your_data" else matching(visitor.asked, visitor.history.drawing)
    st.container(key="verdict").markdown(PRESETS[name].notice if name else verdict(result))


def _pair_menu(result: Classification) -> None:
    sides = ((b, a) if result.is_one_vs_rest else (a, b) for a, b in result.pairs)
    pairs = {k: f"{result.names[a]} against {result.names[b]}" for k, (a, b) in enumerate(sides)}
    controls.menu("pair", {ALL_CLASSES: "None: show the regions"} | pairs)


def _notes(result: Fit) -> list[str]:
    notes, count = list(result.split.notes), len(result.split.data)
    if count > MOST_POINTS:
        notes.append(f"The picture shows {MOST_POINTS:,} of the {count:,} points.")
    elif result.split.Z.shape[1] <= 2 and (spots := result.split.spots) < count / 2:
        notes.append(f"The {count:,} points lie on only {spots} spots, so marks hide one another.")
    return notes
