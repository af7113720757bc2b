"""Thousands of random actions, late and repeated ones among them, leave a workspace in agreement.

A model of a browser shows widgets and a canvas, and gets the server's replies late. Like the real
one, it sends every widget's value with every request.
For a longer run: VISITS=200 pytest tests/workspace/test_random_visits.py
"""

import os
import random
from collections import deque
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from svm_playground.data.reading.column import Role
from svm_playground.kernels import KERNELS
from svm_playground.model.describers import DESCRIBERS
from svm_playground.model.tasks import TASKS
from svm_playground.picture.canvas_message import Receipt
from svm_playground.picture.points import MOST_POINTS
from svm_playground.settings import ALL_CLASSES, BEST, SAMPLE, UPLOAD
from svm_playground.workspace import actions as do
from svm_playground.workspace.browser_reports import Widgets, new_ops
from svm_playground.workspace.drawing import Drawing, Point
from svm_playground.workspace.presets import PRESETS
from svm_playground.workspace.workspace import Workspace

VISITS, STEPS = int(os.environ.get("VISITS", 12)), 600
PAGES = ["playground", "playground", "your_data", "tune", "compare", "margin"]
FIXED = {
    "task": list(TASKS),
    "kernel": list(KERNELS),
    "C": [0.1, 1.0, 10.0],
    "gamma": [0.5, 1.0, 50.0],
    "points": [20, 200, 200, 6000],
    "seed": [1, 42],
    "classes": [3, 4],
    "cut": ["", "", "", "median", "1e9"],
    "groups": ["", "", "0-1-x", "0-0-1", "x-x-1"],
    "threshold": [0.0, 0.5],
    "view": ["pair", "pca", "slice"],
    "strategy": ["ovo", "ovr"],
    **{name: [False, True] for name in ("standardise", "live", "present", "slack")},
}


def table(columns, label):
    X = np.random.default_rng(columns).normal(size=(60, columns)).round(2)
    return pd.DataFrame(X).add_prefix("m").assign(label=label(X)).to_csv(index=False).encode()


FILES = {
    "two.csv": table(2, lambda X: np.where(X[:, 0] > 0, "p", "q")),
    "five.csv": table(5, lambda X: np.array(list("abc"))[np.digitize(X[:, 1], [-0.5, 0.5])]),
    "numbers.csv": table(3, lambda X: X.sum(axis=1).round(2)),
    "bad.csv": b"",
}


def machines(workspace):
    prepared, asked = workspace.prepared, workspace.state.asked
    if prepared is None:
        return []
    return DESCRIBERS[asked.data.task].machine_names(
        workspace.state.drawing.on(prepared.split), asked.model
    )


def offers(workspace):
    """Each control's options, as the sidebar gives them."""
    settings = workspace.settings.data
    sample = [SAMPLE] if settings.dataset == SAMPLE else []
    cut = [settings.dataset] if settings.cut else []
    built_in = [] if workspace.page == "your_data" else TASKS[settings.task].datasets()
    found = FIXED | {"dataset": [*built_in, *sample, *cut, UPLOAD]}
    data = workspace.preparer.source(settings, workspace.state.table)
    if data is not None and data.is_real:
        found |= {"x": [BEST, *data.numeric], "y": [BEST, *data.numeric]}
    if names := machines(workspace):
        found["pair"] = [ALL_CLASSES, *range(len(names))]
    return found


def address(workspace):
    return workspace.state.scene.to_query()[0] | workspace.page_query


def check_state(workspace):
    state, prepared = workspace.state, workspace.prepared
    values = state.settings.values()
    for name, options in offers(workspace).items():
        assert name in FIXED or values[name] in options, name
    assert not (state.is_stale and state.settings.display.live)
    assert state.table is None or state.settings.data.is_table or state.asked.data.is_table
    if state.drawing:
        assert prepared.is_editable and len(state.drawing.on(prepared.split).data) <= MOST_POINTS
    if workspace.page == "your_data":
        assert state.asked.data.is_table and state.settings.data.is_table
    uploads = {id(found.rows) for found in workspace.tables() if found.name in FILES}
    assert len(uploads) <= 4  # the present one, the one before, and two that could be trained on


def check_link(workspace):
    """Another visitor who opens the address sees the same picture, if a link can hold it."""
    state, other = workspace.state, Workspace()
    other.apply(do.OpenLink("playground", address(workspace)))
    if state.asked.data.is_table:
        assert address(workspace).keys().isdisjoint({"scene"})
        return
    theirs = other.state
    assert (theirs.asked.data, theirs.asked.model) == (state.asked.data, state.asked.model)
    assert theirs.asked.display.pair == state.asked.display.pair
    assert (theirs.marks, theirs.drawing.on(other.prepared.split).fingerprint) == (
        state.marks,
        state.drawing.on(workspace.prepared.split).fingerprint,
    )
    assert other.notices == []


class Visit:
    def __init__(self, seed):
        self.rng, self.workspace, self.widgets = random.Random(seed), Workspace(), Widgets()
        self.replies, self.state = deque(), {}  # on their way, and Streamlit's widget values
        self.values, self.shown, self.subject = {}, {}, ""  # in the browser
        self.mail, self.addresses, self.edits = None, [], 0
        self.workspace.apply(do.OpenLink("playground", {}))
        self.request()
        self.deliver_all()

    def request(self, *actions):
        """One run: the widgets' moves, a button's actions, the canvas's mail, then the reply."""
        workspace = self.workspace
        self.state |= self.values
        for move in self.widgets.moves(self.state):
            self.apply(move)
        self.apply(*actions)
        if ops := new_ops(self.mail, receipt := workspace.receipt("picture")):
            taken = Receipt(receipt.session, "a", ops[-1]["serial"])
            workspace.apply(do.Acknowledge("picture", taken))
        self.edits += len(ops)
        self.apply(*(op["action"] for op in ops))
        if self.rng.random() < 0.8:  # Otherwise the next request cuts the fit short.
            workspace.apply(do.Fitted(workspace.state.asked))
        with self.widgets.drawing():
            page = {name: self.draw(name, options) for name, options in offers(workspace).items()}
        self.state = {key: self.state.get(key, value) for key, value, _ in page.values()}
        self.replies.append(
            (page, workspace.prepared and workspace.prepared.subject, address(workspace))
        )

    def draw(self, name, options):
        meaning = machines(self.workspace) if name == "pair" else options
        value = self.workspace.settings.values()[name]
        widget = self.widgets.showing(name, value, lambda new: do.Change({name: new}), meaning)
        return widget.key, value, options

    def apply(self, *actions):
        for action in actions:
            workspace = self.workspace
            before, history = workspace.state, workspace._states.history
            workspace.notices.clear()
            workspace.apply(action)
            check_state(workspace)
            after, told = workspace.state, " ".join(workspace.notices)
            if "γ is now" in told:
                assert before.settings.model.gamma != after.settings.model.gamma
            if "edits are set aside" in told:
                assert any(state.drawing for state in workspace._states.all_kept)
            is_final = isinstance(action, do.CloseTable)
            if before.undo_step != after.undo_step and not is_final:  # There is a way back.
                assert any(
                    state.undo_step == before.undo_step for state in history.newest_first
                ) or (isinstance(action, do.OpenTable) and before.table is not workspace.upload)

    def deliver(self):
        self.shown, self.subject, written = self.replies.popleft()
        self.values = {key: self.values.get(key, value) for key, value, _ in self.shown.values()}
        self.addresses.append(written)

    def deliver_all(self):
        while self.replies:
            self.deliver()

    def move_a_control(self):
        key, _, options = self.shown[self.rng.choice(list(self.shown))]
        self.values[key] = self.rng.choice(options)
        self.request()

    def use_the_canvas(self):
        rng, on = self.rng, self.subject or ""
        point = Point(round(rng.uniform(-2, 2), 3), round(rng.uniform(-2, 2), 3), rng.randrange(3))
        action = rng.choice(
            [
                *[do.Edit(on, put={rng.randrange(1, 220): point})] * 3,
                do.Edit(on, erase=[rng.randrange(1, 20)]),
                do.Edit(on, start=Drawing(cleared=rng.random() < 0.5)),
                do.Mark(on, {"probe": (point.x, point.y)}),
                *[do.Undo(), do.Undo(), do.Redo()],
            ]
        )
        receipt, earlier = self.workspace.receipt("picture"), self.mail["ops"] if self.mail else []
        ops = [*earlier, {"op": "test", "serial": len(earlier) + 1, "action": action}]
        self.mail = {"session": receipt.session, "client": "a", "ops": ops}
        self.request()

    def press_a_button(self):
        rng, page, name = self.rng, self.workspace.page, self.rng.choice(list(FILES))
        role = rng.choice([Role.LABEL, Role.IGNORED, Role.NUMBER, Role.CATEGORY])
        action = rng.choice(
            [
                *[do.Enter(rng.choice(PAGES))] * 3,
                *[do.OpenTable(name, FILES[name])] * 2,
                *[do.OpenLink(page, rng.choice(self.addresses[-8:]), is_revisit=True)] * 2,
                do.OpenLink(rng.choice(PAGES), rng.choice(self.addresses)),
                do.OpenPreset(rng.choice(list(PRESETS.values())).scene),
                do.SetRoles({rng.choice(["m0", "m1", "m4", "label", "alcohol"]): role}),
                do.ReadAgain({"header": rng.random() < 0.8}),
                do.Change(train=True),
                do.SliceThrough(rng.choice([None, 3, 9999])),
                do.MoveSlice({"m0": 0.5}),
                do.CloseTable() if rng.random() < 0.3 else do.DismissProblem(),
            ]
        )
        self.request(*[action] * rng.choice([1, 1, 1, 2]))

    def repeat_a_request(self):
        before = self.workspace.state
        self.request()
        assert replace(self.workspace.state, fitted=None) == replace(before, fitted=None)

    def let_go(self):
        self.deliver_all()
        shown = {name: self.values[key] for name, (key, _, _) in self.shown.items()}
        assert shown.items() <= self.workspace.settings.values().items()
        assert self.addresses[-1] == address(self.workspace)
        assert self.edits == len(self.mail["ops"] if self.mail else [])
        check_link(self.workspace)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(VISITS))
def test_a_random_visit(seed):
    visit = Visit(seed)
    steps = [visit.move_a_control, visit.use_the_canvas, visit.press_a_button]
    steps += [visit.repeat_a_request, visit.let_go]
    for step in visit.rng.choices(steps, weights=[8, 5, 5, 2, 1], k=STEPS):
        step()
        while visit.replies and visit.rng.random() < 0.45:
            visit.deliver()
    visit.let_go()
