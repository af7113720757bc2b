"""The numbers and the sentence beside the picture."""

from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.solver.solution import Status
from svm_playground.data import wording
from svm_playground.formulas.mercer import MOST_TESTED
from svm_playground.kernels import OWN
from svm_playground.model.advice.diagnosis import diagnosis, remedies
from svm_playground.model.describers import describer_of
from svm_playground.model.describers.reports import Number
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.probe import Probe
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.picture.points import CROWD, MOST_POINTS
from svm_playground.settings import ALL_CLASSES
from svm_playground.ui import controls, probe_table, session, text, training
from svm_playground.workspace import challenges
from svm_playground.workspace.actions import Change
from svm_playground.workspace.presets import notice
from svm_playground.workspace.workspace import Workspace

FOLLOWING = ("numbers", "small_numbers", "nu_bounds", "details", "diagnosis", "probe", "problem")


def show(
    workspace: Workspace,
    outcome: Fit | Failure,
    probe: Probe | None = None,
    has_picture: bool = True,
) -> DeltaGenerator | None:
    """Return the fold Details, to which a page can add."""
    with st.container(key="readouts", gap="xsmall"):
        if not workspace.settings.display.live:
            training.button(workspace)
        if isinstance(outcome, Failure):
            failure(outcome)
            return None
        machine = outcome.shown_machine(workspace.settings.display.pair)
        numbers, details = _numbers(outcome, machine)
        with st.container(key="small_numbers" if probe else "numbers", gap="xsmall"):
            for number in numbers:
                metric(number)
        if nu := _nu(outcome, machine):
            box = st.container(key="nu_bounds")
            (box.caption if machine is None else box.markdown)(nu)
        if outcome.status is not Status.OPTIMAL:
            not_converged(outcome)
        if probe:
            probe_table.show(workspace, probe, outcome)
        elif outcome.status is Status.OPTIMAL:
            st.container(key="diagnosis").markdown(_sentence(workspace, outcome))
        if outcome.threshold:
            st.button("Back to f = 0", **session.on_click(Change({"threshold": 0.0})))
        if has_picture:
            pair_menu(workspace, outcome)
        for note in notes(outcome.split) if has_picture else outcome.split.notes:
            st.caption(text.literal(note))
        fold = st.expander("Details", type="compact", key="details_open")
        fold.container(key="details").markdown("\n\n".join(details))
    return fold


def texts(
    workspace: Workspace, outcome: Fit | Failure, probe: Probe | None = None
) -> dict[str, list[str]]:
    """Return the readouts' words and numbers, for a frame."""
    found: dict[str, list[str]] = {key: [] for key in FOLLOWING}
    if isinstance(outcome, Failure):
        return found | {"diagnosis": [text.literal(outcome.message)]}
    machine = outcome.shown_machine(workspace.settings.display.pair)
    numbers, details = _numbers(outcome, machine)
    values = slots(numbers)
    return found | {
        "numbers": values,
        "small_numbers": values,
        "nu_bounds": [_nu(outcome, machine)],
        "details": details,
        "diagnosis": [_sentence(workspace, outcome)],
        "probe": probe_table.texts(probe, outcome) if probe else [],
        "probe_images": [""],  # It has no slot for this, and so is greyed out.
    }


def summary(outcome: Fit | Failure) -> str:
    """Describe the picture in words."""
    describer = describer_of(outcome.split.data)
    points = describer.points(outcome.split.data)
    if isinstance(outcome, Failure):
        return f"{points}, with no boundary. {outcome.message}"
    model = f"an SVM ({describer.describe(outcome.settings)})"
    words = f"{points}, and {model} with {wording.count(len(outcome.support), 'support vector')}."
    return f"{words} {describer.spoken_result(outcome)}"


def _numbers(fit: Fit, machine: int | None) -> tuple[list[Number], list[str]]:
    """Return the numbers that always show, and the lines under Details."""
    numbers = describer_of(fit.split.data).numbers(fit, machine)
    details = [f"{one.label}: **{one.value}**" for one in numbers if one.is_detail]
    return [one for one in numbers if not one.is_detail], [*details, _solver_report(fit)]


def metric(number: Number) -> None:
    with st.container(gap=None):
        value, *lines = _parts(number)
        st.metric(number.label, value, help=number.help)
        for line in filter(None, lines):
            st.caption(f":red[{line}]" if number.is_poor and line == lines[-1] else line)


def slots(numbers: list[Number]) -> list[str]:
    """Return the numbers' texts, for a frame."""
    return [part for number in numbers for part in _parts(number) if part]


def _parts(number: Number) -> tuple[str, str, str]:
    return number.value, number.range, text.literal(number.note)


def _nu(fit: Fit, machine: int | None) -> str:
    """Write the two shares that nu lies between, if nu is in use."""
    if "nu" not in task_of(fit.split.data).knobs(fit.settings):
        return ""
    if machine is None:
        return "ν bounds two shares in each SVM. Choose one under “Show margins of”."
    low, high = fit.nu_shares(machine)
    return (
        f"**ν = {100 * fit.settings.nu:.3g}%** lies between the **{low:.1%}** that pay slack and "
        f"the **{high:.1%}** that are support vectors."
    )


def failure(outcome: Failure) -> None:
    with st.container(key="problem", gap="xsmall"):
        (st.info if outcome.hint else st.warning)(text.literal(outcome.message))
        if not outcome.hint:
            _remedies(outcome)


def pair_menu(workspace: Workspace, fit: Fit, **options: Any) -> None:
    if names := describer_of(fit.split.data).machine_names(fit.split, fit.settings):
        regions = (
            {} if workspace.settings.display.unfolded else {ALL_CLASSES: "None: show the regions"}
        )
        controls.menu("pair", regions | dict(enumerate(names)), **options)


def not_converged(fit: Fit) -> None:
    with st.container(key="problem", gap="xsmall"):
        time = wording.duration(fit.seconds)
        st.markdown(f":red[:material/error: **Not converged**], after {time}")
        st.warning(diagnosis(fit))
        _remedies(fit)


def _solver_report(fit: Fit) -> str:
    is_untested = fit.settings.kernel == OWN and len(fit.split.train) > MOST_TESTED
    is_convex = fit.machines[0].kernel.is_positive_semidefinite and not is_untested
    verdict = "**Optimal** for these settings" if is_convex else "**Converged**"
    verdict = verdict if fit.status is Status.OPTIMAL else "**Stopped early**"
    steps = wording.count(sum(machine.steps for machine in fit.machines), "step")
    gap = wording.number(sum(machine.duality_gap for machine in fit.machines), 2, beside=1e-4)
    time = wording.duration(fit.seconds)
    return f"{verdict}. The solver took {steps} and {time}. The duality gap is {gap}."


def _remedies(outcome: Fit | Failure) -> None:
    for label, changes in remedies(outcome):
        st.button(label, width="stretch", **session.on_click(Change(changes, train=True)))


def _sentence(workspace: Workspace, fit: Fit) -> str:
    settings, drawing = replace(workspace.state.asked, model=fit.settings), workspace.state.drawing
    if fit.status is not Status.OPTIMAL:  # Only a frame shows this.
        return f"Not converged. {diagnosis(fit)}"
    if name := challenges.active(settings):
        return challenges.CHALLENGES[name].sentence(fit, is_edited=bool(drawing))
    return notice(settings, drawing) or text.literal(diagnosis(fit))


def notes(split: Split) -> list[str]:
    lines, count = list(split.notes), len(split.data)
    if count > MOST_POINTS:
        lines.append(f"The picture shows {MOST_POINTS:,} of the {count:,} points.")
    elif split.Z.shape[1] <= 2 and (spots := split.spots) < count / 2:
        where = wording.count(spots, "spot")
        lines.append(f"The {count:,} points lie on only {where}, so marks hide one another.")
    if count > CROWD:
        lines.append("Among so many points, only some get their ring or cross.")
    return lines
