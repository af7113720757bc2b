"""The solved problem's picture, whose points can be dragged. They snap to its grid."""

from dataclasses import replace
from functools import partial

from svm_playground.features.by_hand.figures import Extras, picture
from svm_playground.features.by_hand.homework_state import HomeworkState
from svm_playground.features.by_hand.picture_box import snapped
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.solver import Unsolved, solve
from svm_playground.features.by_hand.typed_points import Points
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.server.previews import Frame, Gesture
from svm_playground.ui import canvas, session
from svm_playground.workspace.actions import Action, Together
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.workspace import Workspace

KEY = "hand_picture"
HEIGHT = "min(clamp(380px, 100vh - 16rem, 620px), 100vw + 40px)"
SUMMARY = "The numbered points, with the boundary and margins if there are any."


def take_in(workspace: Workspace) -> None:
    if canvas.receive(KEY, partial(_action_for, workspace)):
        session.publish()


def show(homework: HomeworkState, outcome: HandSolution | Unsolved, extras: Extras) -> None:
    problem = homework.problem
    box = extras.box_for(problem)

    def frame(gesture: Gesture) -> Frame:
        moved = HomeworkState.of(gesture.workspace).problem
        figure = picture(moved, solve(moved), replace(extras, typed=None, box=box))
        return Frame({KEY: figure}, {"hand_answer": []})

    message = CanvasMessage(KEY, picture(problem, outcome, extras), SUMMARY, HEIGHT)
    if problem.dimensions < 3 and not homework.fault:
        canvas.offer_preview(KEY, frame, _action_for)
        message = replace(message, tools=["move"], hint="Drag a point. It snaps to the grid.")
        message = replace(message, subject=homework.subject, preview=KEY, is_tied=True)
    canvas.show(message)


def _action_for(workspace: Workspace, op: Op) -> Action | None:
    homework = HomeworkState.of(workspace)
    problem = homework.problem
    if op["op"] != "move" or op.get("subject") != homework.subject or homework.fault:
        return None
    box = Extras(homework.new_point).box_for(problem)
    X = tuple(snapped(op["at"], box) if k == op["row"] else x for k, x in enumerate(problem.X))
    text = Points(X, problem.labels, problem.names).text
    return Together(homework.filled(pts=text)) if problem.X != X else None
