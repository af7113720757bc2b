"""The numbers and the sentence beside the picture."""

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.analysis.drawing import MOST_POINTS
from svm_playground.analysis.experiment import Failure, Outcome, Result
from svm_playground.analysis.probe import Probe
from svm_playground.analysis.verdict import verdict
from svm_playground.presets import PRESETS
from svm_playground.settings import ALL_CLASSES
from svm_playground.ui import controls, probing, text
from svm_playground.ui.state import Visitor


def show(
    visitor: Visitor, outcome: Outcome, probe: Probe | None = None, compact: bool = False
) -> None:
    with st.container(key="readouts", gap="xsmall"):
        _train_button(visitor)
        if isinstance(outcome, Failure):
            (st.info if outcome.hint else st.warning)(text.literal(outcome.message))
            if not outcome.hint:
                _remedies(visitor, outcome)
            return
        machine = outcome.shown_machine(visitor.settings.display.pair)
        _numbers(outcome, machine, small=compact or probe is not None)
        _status(visitor, outcome)
        if probe:
            probing.show(visitor, probe, outcome.split.data)
        elif outcome.status is Status.OPTIMAL:
            _sentence(visitor, outcome)
        if len(outcome.machines) > 1:
            _pair_menu(outcome)
        for note in _notes(outcome):
            st.caption(text.literal(note))


def model_line(visitor: Visitor, result: Result, columns: int) -> None:
    """Which model a table of results is about, where its picture is out of sight."""
    features = result.split.data.features
    used = f"all {columns} columns" if columns > 1 else "the one column"
    if len(features) < columns:
        used = "only " + " and ".join(text.literal(feature.name) for feature in features)

    def use_all() -> None:
        visitor.change(view="pca")
        visitor.applied = None

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{text.model(result.settings)}**, trained on {used}.", width="content")
        if len(features) < columns:
            st.button(f"Train on all {columns} columns", on_click=use_all)
        _train_button(visitor)
    for note in result.split.notes:
        st.caption(text.literal(note))


def summary(outcome: Outcome) -> str:
    """The picture in words."""
    data = outcome.split.data
    points = f"{text.count(len(data), 'point')} of {text.count(len(set(data.y)), 'class')}"
    if isinstance(outcome, Failure):
        return f"{points}, with no boundary. {outcome.message}"
    return (
        f"{points}, and the boundary of an SVM ({text.model(outcome.settings)}) with "
        f"{len(outcome.support):,} support vectors. Misclassified: {outcome.wrong.sum():,}."
    )


def _train_button(visitor: Visitor) -> None:
    settings, applied = visitor.settings, visitor.applied
    if settings.display.live or applied is None:
        return
    is_stale = (settings.data, settings.model) != (applied.data, applied.model)

    def train() -> None:
        visitor.applied = None

    kind = "primary" if is_stale else "secondary"
    st.button("Train", key="train", type=kind, width="stretch", on_click=train)  # type: ignore[arg-type]
    if is_stale:
        st.caption("The controls have changed. This is still the earlier model.")


def _numbers(result: Result, machine: int | None, small: bool) -> None:
    test, trained = result.test_accuracy, len(result.split.train)
    shown = result.machines if machine is None else [result.machines[machine]]
    widths = [m.margin_width for m in shown if m.margin_width is not None]
    space = "" if result.machines[0].is_linear else " in feature space"
    with st.container(key="small_numbers" if small else "numbers", gap="xsmall"):
        st.metric(
            "Test accuracy",
            "No test set" if test is None else f"{test:.1%}",
            help=f"On the {result.split.is_test.sum():,} hollow points, which training never saw."
            if test is not None
            else "No points are held out. Set a test share under “Split and scaling”. "
            "Points that you draw always train.",
        )
        st.metric("Training accuracy", f"{result.train_accuracy:.1%}")
        st.metric(
            "Support vectors",
            f"{len(result.support):,} of {trained:,}",
            help="The ringed training points, with alpha > 0. They alone shape the boundary.",
        )
        st.metric(
            ("Margin width" if len(shown) == 1 else "Least margin width") + space,
            text.number(min(widths)) if widths else "–",
            help="2 / ‖w‖, in the kernel's feature space. For the linear kernel that is the "
            "distance between the dashed lines, in the units that the model trains on.",
        )


def _status(visitor: Visitor, result: Result) -> None:
    time, steps = text.duration(result.seconds), result.model.n_iter_.sum()
    proof = (
        f"The solver took {steps:,} steps, and the duality gap is {result.model.duality_gap_:.2g}. "
        "“Optimal” means the best boundary for these settings, not the best settings."
    )
    if result.status is not Status.OPTIMAL:
        st.markdown(f":red[:material/error: **Not converged**], after {time}", help=proof)
        st.warning(verdict(result))
        _remedies(visitor, result)
        return
    is_convex = result.machines[0].kernel.is_positive_semidefinite
    word = "Optimal" if is_convex else "Converged"
    st.markdown(f":green[:material/check_circle:] **{word}**, in {time}", help=proof)


def _sentence(visitor: Visitor, result: Result) -> None:
    applied = visitor.applied or visitor.settings
    notices = (preset.notice for preset in PRESETS.values() if preset.matches(applied))
    is_preset = not (visitor.history.drawing or result.split.data.has_units)
    notice = next(notices, None) if is_preset else None
    st.container(key="verdict").markdown(notice or verdict(result))


def _remedies(visitor: Visitor, outcome: Outcome) -> None:
    """A button for each change that could help."""
    model, split = outcome.settings, outcome.split
    overlaps = isinstance(outcome, Failure) and bool(outcome.at_fault)
    offers = [
        (model.hard_margin, "Use a soft margin", {"hard_margin": False}),
        (not overlaps and not split.standardised, "Standardise", {"standardise": True}),
        (not model.hard_margin and model.C > 100, "Lower C to 1", {"C": 1.0}),
        (
            not overlaps and model.kernel == "poly" and model.gamma > 1,
            "Lower γ to 1",
            {"gamma": 1.0},
        ),
        (not overlaps and model.solver != "smo", "Use the SMO solver", {"solver": "smo"}),
    ]

    def accept(changes: dict[str, object]) -> None:
        visitor.change(**changes)
        visitor.applied = None

    for applies, label, changes in offers:
        if applies:
            st.button(label, on_click=accept, args=(changes,), width="stretch")


def _pair_menu(result: Result) -> None:
    names = result.split.data.classes
    pairs = {k: f"{names[a]} against {names[b]}" for k, (a, b) in enumerate(result.pairs)}
    controls.menu("pair", {ALL_CLASSES: "None: show the regions"} | pairs)


def _notes(result: Result) -> list[str]:
    notes, count = list(result.split.notes), len(result.split.data)
    if count > MOST_POINTS:
        notes.append(f"The picture shows {MOST_POINTS:,} of the {count:,} points.")
    return notes
