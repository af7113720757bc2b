"""An exercise on the page. A step's answer is sent only once it is found, or asked for."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand import answer_panel, solution_text
from svm_playground.features.by_hand.checking.judgement import RIGHT, Judgement
from svm_playground.features.by_hand.draggable_picture import HEIGHT
from svm_playground.features.by_hand.figures import Extras, picture
from svm_playground.features.by_hand.homework_state import HomeworkState
from svm_playground.features.by_hand.practice.exercise_steps import (
    DRAG,
    PICK,
    TYPE,
    ExerciseStep,
    steps,
)
from svm_playground.features.by_hand.practice.new_problem_panel import number_of, practise_next
from svm_playground.features.by_hand.practice.progress import ExerciseProgress
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.picture.canvas_message import CanvasMessage, Tool
from svm_playground.picture.theme import Figure
from svm_playground.server.previews import Frame, Gesture
from svm_playground.ui import canvas, session, text
from svm_playground.workspace.actions import Action
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.choices import Choose
from svm_playground.workspace.workspace import Workspace

KEY = "exercise_picture"
HINTS, UNREAD = 3, "Not read"
TOOLS: dict[str, tuple[Tool, str]] = {
    PICK: ("pick", "Click a point to choose it, or to drop it."),
    DRAG: ("move", "Drag a teal dot."),
}


def take_in(workspace: Workspace) -> None:
    canvas.receive(KEY, partial(_action_for, workspace))


def show_picture(homework: HomeworkState, solution: HandSolution) -> None:
    progress, every = ExerciseProgress.of(homework), steps(solution)
    how = every[len(progress.done)].how if len(progress.done) < len(every) else TYPE
    has_line = any(step.how == DRAG for step in every[: len(progress.done) + 1])

    def figure(now: ExerciseProgress) -> Figure:
        problem, extras = solution.problem, Extras(picked=now.picked)
        if has_line:
            point, normal = now.line_for(problem)
            handles = now.handles_for(problem) if how == DRAG else np.empty((0, 2))
            extras = replace(extras, typed=lambda x: (x - point) @ normal, handles=handles)
        return picture(problem, None, extras)

    def frame(gesture: Gesture) -> Frame:
        return Frame({KEY: figure(ExerciseProgress.of(HomeworkState.of(gesture.workspace)))})

    summary, subject = "The numbered points.", homework.subject
    message = CanvasMessage(KEY, figure(progress), summary, HEIGHT, hint=" ", subject=subject)
    if how in TOOLS and solution.problem.dimensions < 3:
        canvas.offer_preview(KEY, frame, _action_for)
        message = replace(message, tools=[TOOLS[how][0]], hint=TOOLS[how][1], preview=KEY)
    canvas.show(message)


def _action_for(workspace: Workspace, op: Op) -> Action | None:
    homework = HomeworkState.of(workspace)
    progress, problem, row = ExerciseProgress.of(homework), homework.problem, op.get("row", 0)
    if op.get("subject") != homework.subject:
        return None
    if op["op"] == "pick" and not progress.done and row in range(len(problem.X)):
        return progress.kept(homework, picked=progress.picked ^ {row}, verdict=None)
    if op["op"] == "move" and len(progress.done) == 1 and problem.dimensions < 3:
        handles = enumerate(map(tuple, progress.handles_for(problem).tolist()))
        moved = tuple(tuple(op["at"]) if row == -1 - k else at for k, at in handles)
        return progress.kept(homework, handles=moved, verdict=None)
    return None


def show_steps_done(homework: HomeworkState, solution: HandSolution) -> None:
    done = ExerciseProgress.of(homework).done
    with st.container(key="steps_done", gap=None):
        for step, is_found in zip(steps(solution), done, strict=False):
            mark = ":green[✓]" if is_found else ":gray[shown]"
            st.markdown(f"{step.title}: {step.answer} &nbsp;{mark}")


def show_steps(homework: HomeworkState, solution: HandSolution) -> None:
    progress, every = ExerciseProgress.of(homework), steps(solution)
    name = f"Problem {number}. " if (number := number_of(homework)) else ""
    st.markdown(f"**{name}Find the SVM** with {solution_text.setting(solution.problem)}.")
    if len(progress.done) < len(every):
        with st.container(border=True, gap="xsmall", key="step"):
            _step(homework, solution, every, progress)
    else:
        say = st.success if any(progress.done) else st.info
        say(f"**Finished.** You found {sum(progress.done)} of the {len(every)} steps.")
        st.button("Try a new one", type="primary", on_click=practise_next, args=[homework])
    with st.container(horizontal=True):
        st.button("Show the solution", type="tertiary", on_click=_show_solution, args=[homework])
        if progress.done:
            st.button(
                "Start again",
                type="tertiary",
                **session.on_click(ExerciseProgress().kept(homework)),
            )
    if not homework.is_presented:
        st.caption("This is for practice. Nothing is recorded, and anyone can open the answer.")


def _show_solution(homework: HomeworkState) -> None:
    session.receive()  # A problem that was typed just now comes with the click.
    session.act(*homework.practising(False))


def _step(
    homework: HomeworkState,
    solution: HandSolution,
    every: list[ExerciseStep],
    progress: ExerciseProgress,
) -> None:
    number = len(progress.done)
    step = every[number]

    def change(make: partial[ExerciseProgress]) -> Choose:
        """A late click was meant for an earlier step or problem, and does nothing."""
        now = HomeworkState.of(homework.workspace)
        is_meant = now.subject == homework.subject and len(ExerciseProgress.of(now).done) == number
        return make(ExerciseProgress.of(now)).kept(now) if is_meant else Choose()

    def click(make: partial[ExerciseProgress]) -> None:
        """Take in what was typed, picked or dragged just now, and then carry out the click."""
        session.receive()
        take_in(homework.workspace)
        session.act(change(make))

    st.markdown(f"**Step {number + 1} of {len(every)}. {step.title}.** {step.task}")
    place = homework.subject, number
    if step.how == PICK:
        picked, rows = sorted(progress.picked), range(len(solution.alpha))
        tied = session.bound(
            "picked",
            picked,
            lambda new: change(partial(replace, picked=frozenset(new), verdict=None)),
            place,
        )
        st.pills(
            "Support vectors",
            rows,
            selection_mode="multi",
            default=picked,
            format_func=lambda row: str(row + 1),
            label_visibility="collapsed",
            **tied,
        )
    elif step.how == TYPE:
        tied = session.bound(
            "step_answer",
            progress.typed,
            lambda new: change(partial(_checked, solution, step, typed=new)),
            place,
        )
        st.text_input(
            step.title,
            progress.typed,
            placeholder=f"like {step.example}",
            label_visibility="collapsed",
            **tied,
        )
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            "Check",
            key=f"check_{number}",
            type="primary",
            on_click=click,
            args=[partial(_checked, solution, step)],
        )
        # Hint keeps its place, so that a double click on it cannot land on the answer.
        has_all_hints = progress.hints == HINTS
        more, show = partial(_hinted), partial(_shown, solution, step)
        st.button("Hint", key=f"hint_{number}", disabled=has_all_hints, on_click=click, args=[more])
        if has_all_hints:
            st.button("Show this step", key=f"show_{number}", on_click=click, args=[show])
    if progress.verdict and progress.verdict.kind == UNREAD:
        st.info(text.literal(progress.verdict.why))
    elif progress.verdict:
        answer_panel.verdict(progress.verdict)
    for k, hint in enumerate(step.hints(solution, progress)[: progress.hints], 1):
        st.markdown(f":gray[Hint {k}.] {hint}")


def _checked(
    solution: HandSolution, step: ExerciseStep, progress: ExerciseProgress, typed: str | None = None
) -> ExerciseProgress:
    """Judge the step's answer, and return the new progress. A new wrong answer brings a hint."""
    progress = progress if typed is None else replace(progress, typed=typed)
    answer = progress.picked, progress.handles, progress.typed
    try:
        if step.how == TYPE and not progress.typed.strip():
            raise DataError("Type your answer first.")
        verdict = step.judge(solution, progress)
    except DataError as error:
        return replace(progress, verdict=Judgement(UNREAD, str(error)))
    if verdict.kind == RIGHT:
        return _with_exact_answer(solution, step, progress).after_step(is_found=True)
    progress = _hinted(progress) if answer != progress.checked else progress
    return replace(progress, checked=answer, verdict=verdict)


def _hinted(progress: ExerciseProgress) -> ExerciseProgress:
    return replace(progress, hints=min(progress.hints + 1, HINTS))


def _shown(
    solution: HandSolution, step: ExerciseStep, progress: ExerciseProgress
) -> ExerciseProgress:
    return _with_exact_answer(solution, step, progress).after_step(is_found=False)


def _with_exact_answer(
    solution: HandSolution, step: ExerciseStep, progress: ExerciseProgress
) -> ExerciseProgress:
    """Put the step's exact answer into the picture, since the later steps build on it."""
    if step.how == PICK:
        return replace(progress, picked=frozenset(solution.alpha.nonzero()[0].tolist()))
    if step.how != DRAG:
        return progress
    w = np.resize([*map(float, solution.w), 0.0], 2)
    foot = -float(solution.b) * w / (w @ w)
    return replace(progress, handles=(tuple(foot), tuple(foot + w[::-1] * [1, -1])))
