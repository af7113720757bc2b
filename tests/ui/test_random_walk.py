"""A seeded walk over every page and control, with odd tables and odd links, raises no exception.

For a longer one: WALKS=100 WALK_STEPS=80 pytest tests/ui/test_random_walk.py
"""

import os
import random

import pytest

from svm_playground.features.lessons import lesson
from svm_playground.settings import SPECS
from svm_playground.ui import pages, training
from tests.support import canvases, frame, mail, move, open_app, put, run, send, upload
from tests.tables import awkward

WALKS, STEPS = int(os.environ.get("WALKS", 3)), int(os.environ.get("WALK_STEPS", 30))
PAGES = [name for menu in pages.PAGES.values() for name, _ in menu]
TEXTS = ["", "0", "-1", "1/3", "1e999", "nan", "inf", "<b>$x$</b>", "1 1 +\n1 1 -", "1,2,a\n3,4,b"]
FORMULAS = ["x1 x2", "1/x1, |x|", "log(3 + x1)", "x.z", "tanh(x.z)", "x1 z2", "sqrt(9 + x.z)"]
QUESTIONS = {"cut": ["median", "1", "150"], "groups": ["0-1-x", "0-0-1", "x-x-1", "1-0"]}
PANELS = ["features_open", "layers", "share", "table_open", "exact"]
SLOW = {"points": 300}  # the most that the walk asks for


def odd_link(rng):
    def value(name):
        spec = SPECS[name]
        ends = [spec.low, min(spec.high, SLOW.get(name, spec.high))]
        usual = list(spec.options) or (["0", "1"] if isinstance(spec.default, bool) else ends)
        usual = QUESTIONS.get(name, FORMULAS) if spec.read else usual
        return rng.choice(TEXTS if rng.random() < 0.15 else usual)

    link = {name: value(name) for name in rng.sample(sorted(SPECS), 8)}
    return link | {name: rng.choice(TEXTS) for name in rng.sample(["scene", "v", "pts"], 1)}


def use_a_widget(app, rng):
    kinds = ("button", "toggle", "checkbox", "selectbox", "radio", "button_group")
    kinds += ("number_input", "text_input", "text_area")
    widgets = [(kind, w) for kind in kinds for w in getattr(app, kind) if not w.disabled]
    kind, widget = rng.choice(widgets)
    if kind == "button":
        widget.click()
    elif kind in ("toggle", "checkbox"):
        widget.set_value(not widget.value)
    elif kind.startswith("text"):
        widget.set_value(rng.choice(TEXTS + FORMULAS))
    elif kind == "number_input":
        low, high = max(widget.min or 0, -1e6), min(widget.max or 500, 1e6)
        number = float if widget.proto.data_type == widget.proto.FLOAT else int
        widget.set_value(number(rng.choice([low, high, rng.uniform(low, high)])))
    elif widget.options:
        choose_by_label(widget, rng.choice(widget.options))
    if not run(app).toggle:  # AppTest shows a fragment's run without the rest of the page.
        run(app)


def use_a_live_control(app, rng):
    if app.controls:
        name, control = rng.choice(list(app.controls.items()))
        values = control.values[:15] if name in SLOW else control.values
        frame(app, control.data["preview"], control=(name, rng.uniform(0, len(values) - 1)))
        run(control.set_value(rng.choice(values)))


def choose_by_label(widget, label):
    """AppTest wants an option's value, and would format it; a browser sends just the label."""
    state = type(widget._widget_state)(id=widget.id)
    if widget.type in ("selectbox", "radio"):
        state.string_value = label
    else:
        state.string_array_value.data.append(label)
    widget.__class__ = type("Chosen", (type(widget),), {"_widget_state": state})


def use_the_canvas(app, rng):
    x, y, row = rng.uniform(-4, 4), rng.uniform(-4, 4), rng.randrange(1, 40)
    ops = [put(row, x, y, 0), move(row, 1, 1), {"op": "probe", "at": [x, y]}]
    ops += [{"op": name} for name in ("undo", "redo", "clear", "reset", "pin", "unfold")]
    ops += [{"op": "erase", "rows": list(range(1, row))}]
    ops += [{"op": "look", "zoom": [x, x + 1e-3, y, y + 9], "aspect": 0.6}]
    tools = canvases(app)[0]["tools"] if canvases(app) else ()
    if canvases(app) and canvases(app)[0].get("is_unfolded") and rng.random() < 0.5:
        send(app, {"op": "fold"}, key=canvases(app)[0]["key"])
    elif "move" in tools:
        key, chosen = canvases(app)[0]["key"], rng.choices(ops, k=3)
        frame(app, key, mail=mail(app, *chosen, key=key))
        send(app, *chosen, key=key)


@pytest.mark.parametrize("seed", range(WALKS))
def test_a_random_walk_raises_no_exception(seed, cases, monkeypatch):
    monkeypatch.setattr(training, "TIME_LIMIT", 0.5)
    rng = random.Random(seed)
    tables = [awkward(), *(path.read_bytes() for path in sorted(cases.glob("*.csv")))]
    app = open_app(rng.choice(PAGES), **odd_link(rng))
    for _ in range(STEPS):
        match rng.randrange(12):
            case 0 | 1:
                app.go(page := rng.choice(PAGES + PAGES[:2] * 2))
                if page in lesson.LESSONS:
                    app.to_step(rng.randint(1, 7))
            case 2:
                upload(app.go("your_data"), rng.choice(tables))
            case 3 | 4:
                use_the_canvas(app, rng)
            case 5:
                app.session_state[rng.choice(PANELS)] = True
                if app.workspace.page == "your_data" and app.tabs:
                    app.session_state[app.key_of("table_tab")] = rng.choice(app.tabs).label
                run(app)
            case 6 | 7:
                use_a_live_control(app, rng)
            case _:
                use_a_widget(app, rng)
