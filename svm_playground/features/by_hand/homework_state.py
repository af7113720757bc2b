"""What the visitor has typed. The page's link parameters hold the last readable problem."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.examples import FIRST
from svm_playground.features.by_hand.problem import HandProblem
from svm_playground.features.by_hand.problem_form import (
    BLANK,
    Form,
    from_query,
    read_problem,
    to_query,
)
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.solver import Unsolved, solve
from svm_playground.features.by_hand.typed_points import Point, read_point
from svm_playground.ui import session
from svm_playground.workspace.actions import Action, SetPageQuery, Tell
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.workspace import Workspace

PAGE = "by_hand"
PROBLEM = Choice[tuple[Form | None, Form]]("typed_problem", (None, {}))  # with the link it is for
ANSWERS = Choice[dict[frozenset[tuple[str, str]], Form]]("typed_answers", {})  # by that link
EXERCISE = "exercise"  # the link parameter that hides the solution
NUMBER = "number"  # the link parameter that says which of its level's problems this is
NO_ANSWERS = {"kind": "", "w": "", "b": "", "equation": "", "alphas": "", "new": ""}
KEPT_ANSWERS = 20  # Back brings an earlier problem's answers back with it.
OUTCOME = Slot[HandSolution | Unsolved]()


@dataclass(frozen=True)
class HomeworkState:
    workspace: Workspace
    typed: Form
    readable: Form  # the last problem without a fault
    fault: str  # in the problem as it is typed now

    @classmethod
    def of(cls, workspace: Workspace) -> "HomeworkState":
        """Read the state from the workspace.

        A problem from a link, or Back, replaces the typed one.
        """
        query, fault = _query(workspace), ""
        readable = from_query(query) if query else FIRST
        typed_for, typed = workspace.choices[PROBLEM]
        typed = typed if typed_for == query else readable
        try:
            from_query(typed)
        except DataError as error:
            fault = str(error)
        answers = workspace.choices[ANSWERS].get(_key(query), NO_ANSWERS)
        return cls(workspace, typed | answers, readable, fault)

    @property
    def problem(self) -> HandProblem:
        return read_problem(self.readable)

    @property
    def outcome(self) -> HandSolution | Unsolved:
        return self.workspace.cache.remember(OUTCOME, self.problem, partial(solve, self.problem))

    @property
    def new_point(self) -> Point | None:
        with suppress(DataError):
            return read_point(self.typed["new"], self.problem.dimensions)
        return None

    @property
    def subject(self) -> str:
        """Return a short name for the problem, which tells its gestures from those on another."""
        return sha256(repr(sorted(to_query(self.readable).items())).encode()).hexdigest()[:12]

    @property
    def is_exercise(self) -> bool:
        usual = "0" if _query(self.workspace) else "1"
        return is_switched_on(self.workspace, EXERCISE, usual)

    @property
    def is_presented(self) -> bool:
        """Tell whether the page is on a projector, where side remarks are left out."""
        return self.workspace.settings.display.present

    def practising(self, is_on: bool) -> list[Action]:
        return [*self.filled(), SetPageQuery(PAGE, {EXERCISE: "1" if is_on else None})]

    def bound(self, name: str, value: str | None = None, options: object = None) -> dict[str, Any]:
        shown = self.typed[name] if value is None else value
        return session.bound(f"hand_{name}", shown, partial(self._type, name), options)

    def box(self, name: str) -> dict[str, Any]:
        """Return the arguments that tie a text box to this state."""
        return self.bound(name) | {"value": self.typed[name]}

    def filled(self, **values: str) -> list[Action]:
        """Return the actions that type these values."""
        now = HomeworkState.of(self.workspace)
        typed = now.typed | values
        problem, query = {name: typed[name] for name in BLANK}, to_query(now.readable)
        with suppress(DataError):
            query = to_query(from_query(problem))
        others: dict[str, str | None] = {EXERCISE: "1" if now.is_exercise else None}
        if query != to_query(now.readable):
            others[NUMBER] = None
        answers = {name: typed[name] for name in NO_ANSWERS}
        earlier = dict([*self.workspace.choices[ANSWERS].items()][-KEPT_ANSWERS:])
        return [
            SetPageQuery(PAGE, {name: query.get(name) for name in BLANK} | others),
            PROBLEM.to((query, problem)) | ANSWERS.to(earlier | {_key(query): answers}),
        ]

    def _type(self, name: str, value: str) -> list[Action]:
        return self.filled(**{name: value})


def drop_damaged_link(workspace: Workspace) -> None:
    try:
        HomeworkState.of(workspace)
    except DataError as error:
        notice = f"The link's problem is damaged, so an example is shown. {error}"
        workspace.apply(SetPageQuery(PAGE, dict.fromkeys(BLANK)), Tell(notice))
        session.publish()


def _key(query: dict[str, str]) -> frozenset[tuple[str, str]]:
    return frozenset(query.items())


def is_switched_on(workspace: Workspace, name: str, usual: str = "0") -> bool:
    """Read one of the page's switches from its link."""
    return workspace.query_of(PAGE).get(name, usual).lower() in ("1", "true", "on")


def _query(workspace: Workspace) -> dict[str, str]:
    return {name: value for name, value in workspace.query_of(PAGE).items() if name in BLANK}
