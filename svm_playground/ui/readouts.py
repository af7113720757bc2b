"""The numbers and the sentence beside the picture."""

from dataclasses import replace

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.data import wording
from svm_playground.formulas.mercer import MOST_TESTED
from svm_playground.kernels import OWN
from svm_playground.model.fit import Failure, Fit
from svm_playground.model.probe import Probe
from svm_playground.model.remedies import remedies
from svm_playground.model.reports import Number
from svm_playground.model.tasks import task_of
from svm_playground.picture.points import CROWD
from svm_playground.settings import ALL_CLASSES
from svm_playground.ui import controls, probing, session, text, training
from svm_playground.workspace.actions import Change
from svm_playground.workspace.drawing import MOST_POINTS
from svm_playground.workspace.presets import PRESETS, matching
from svm_playground.workspace.workspace import Workspace

FOLLOWING = ("numbers", "small_numbers", "nu_bounds", "status", "diagnosis", "probe", "problem")


def show(
    workspace: Workspace, outcome: Fit | Failure, probe: Probe | None = None, compact: bool = False
) -> None:
    with st.container(key="readouts", gap="xsmall"):
        if not workspace.settings.display.live:
            training.button(workspace)
        if isinstance(outcome, Failure):
            with st.container(key="problem", gap="xsmall"):
                (st.info if outcome.hint else st.warning)(text.literal(outcome.message))
                if not outcome.hint:
                    _remedies(outcome)
            return
        machine = outcome.shown_machine(workspace.settings.display.pair)
        _numbers(outcome, machine, small=compact or probe is not None)
        if nu := _nu(outcome, machine):
            box = st.container(key="nu_bounds")
            (box.caption if machine is None else box.markdown)(nu)
        _status(outcome)
        if probe:
            probing.show(workspace, probe, outcome)
        elif outcome.status is Status.OPTIMAL:
            st.container(key="diagnosis").markdown(_sentence(workspace, outcome))
        if outcome.threshold:
            st.button("Back to f = 0", **session.on_click(Change({"threshold": 0.0})))
        if names := task_of(outcome.split.data).machine_names(outcome.split, outcome.settings):
            regions = {ALL_CLASSES: "None: show the regions"}
            is_one = workspace.settings.display.unfolded
            controls.menu("pair", ({} if is_one else regions) | dict(enumerate(names)))
        for note in notes(outcome):
            st.caption(text.literal(note))


def texts(
    workspace: Workspace, outcome: Fit | Failure, probe: Probe | None = None
) -> dict[str, list[str]]:
    """The same words and numbers, for a frame."""
    found: dict[str, list[str]] = {key: [] for key in FOLLOWING}
    if isinstance(outcome, Failure):
        return found | {"status": ["No model"], "diagnosis": [text.literal(outcome.message)]}
    machine = outcome.shown_machine(workspace.settings.display.pair)
    numbers = task_of(outcome.split.data).numbers(outcome, machine)
    values = slots(numbers)
    return found | {
        "numbers": values,
        "small_numbers": values,
        "nu_bounds": [_nu(outcome, machine)],
        "status": [_success(outcome) if outcome.status is Status.OPTIMAL else "Not converged"],
        "diagnosis": [_sentence(workspace, outcome)],
        "probe": probing.texts(probe, outcome) if probe else [],
    }


def summary(outcome: Fit | Failure) -> str:
    """The picture in words."""
    data, task = outcome.split.data, task_of(outcome.split.data)
    points = wording.count(len(data), "point")
    if data.has_classes:
        points += f" of {wording.count(len(set(data.y)), 'class')}"
    if isinstance(outcome, Failure):
        return f"{points}, with no boundary. {outcome.message}"
    model = f"an SVM ({task.describe(outcome.settings)})"
    words = f"{points}, and {model} with {len(outcome.support):,} support vectors."
    return f"{words} {task.spoken_result(outcome)}"


def _numbers(fit: Fit, machine: int | None, small: bool) -> None:
    with st.container(key="small_numbers" if small else "numbers", gap="xsmall"):
        for number in task_of(fit.split.data).numbers(fit, machine):
            metric(number)


def metric(number: Number) -> None:
    with st.container(gap=None):
        value, *lines = _parts(number)
        st.metric(number.label, value, help=number.help)
        for line in filter(None, lines):
            st.caption(f":red[{line}]" if number.is_poor and line == number.note else line)


def slots(numbers: list[Number]) -> list[str]:
    """Their texts, for a frame."""
    return [part for number in numbers for part in _parts(number) if part]


def _parts(number: Number) -> tuple[str, str, str]:
    return number.value, number.range, number.note


def _nu(fit: Fit, machine: int | None) -> str:
    """The two shares that nu lies between, if nu is in use."""
    if "nu" not in task_of(fit.split.data).knobs(fit.settings):
        return ""
    if machine is None:
        return "ν bounds two shares in each SVM. Choose one under “Show margins of”."
    low, high = fit.nu_shares(machine)
    return (
        f"**ν = {100 * fit.settings.nu:.3g}%** lies between the **{low:.1%}** that pay slack and "
        f"the **{high:.1%}** that are support vectors."
    )


def _status(fit: Fit) -> None:
    time, steps = wording.duration(fit.seconds), sum(m.steps for m in fit.machines)
    gap = sum(machine.duality_gap for machine in fit.machines)
    proof = (
        f"The solver took {steps:,} steps, and the duality gap is {gap:.2g}. "
        "“Optimal” means the best boundary for these settings, not the best settings."
    )
    if fit.status is Status.OPTIMAL:
        st.container(key="status").markdown(_success(fit), help=proof)
        return
    with st.container(key="problem", gap="xsmall"):
        st.markdown(f":red[:material/error: **Not converged**], after {time}", help=proof)
        st.warning(task_of(fit.split.data).diagnosis(fit))
        _remedies(fit)


def _success(fit: Fit) -> str:
    """The style sheet puts a tick before a bold word."""
    is_untested = fit.settings.kernel == OWN and len(fit.split.train) > MOST_TESTED
    is_convex = fit.machines[0].kernel.is_positive_semidefinite and not is_untested
    word = "**Optimal**" if is_convex else "Converged"
    return f"{word}, in {wording.duration(fit.seconds)}"


def _remedies(outcome: Fit | Failure) -> None:
    for label, changes in remedies(outcome):
        st.button(label, width="stretch", **session.on_click(Change(changes, train=True)))


def _sentence(workspace: Workspace, fit: Fit) -> str:
    name = matching(replace(workspace.state.asked, model=fit.settings), workspace.state.drawing)
    return PRESETS[name].notice if name else task_of(fit.split.data).diagnosis(fit)


def notes(fit: Fit) -> list[str]:
    lines, count = list(fit.split.notes), len(fit.split.data)
    if count > MOST_POINTS:
        lines.append(f"The picture shows {MOST_POINTS:,} of the {count:,} points.")
    elif fit.split.Z.shape[1] <= 2 and (spots := fit.split.spots) < count / 2:
        lines.append(f"The {count:,} points lie on only {spots} spots, so marks hide one another.")
    if count > CROWD:
        lines.append("Among so many points, only some get their ring or cross.")
    return lines
