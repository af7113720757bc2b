"""Driving the app without a browser."""

import html
import json
import re
import secrets
from pathlib import Path

import numpy as np
from streamlit.testing.v1 import AppTest

from svm_playground.features.playground.gallery import OFFERS
from svm_playground.picture.packing import packed
from svm_playground.server.previews import FITS, Request

PROJECT = Path(__file__).resolve().parents[1]
WIDGETS = ("toggle", "selectbox", "radio", "button_group")
WIDGETS += ("number_input", "text_input", "text_area", "multiselect", "file_uploader")
# Every page that a test draws is searched for "1 columns", and for dust such as "± 2.15e−17".
SLIPS = (
    r"(?<![\w.,=−+-])(?<!= )1 (\w+ )?(column|row|point|classe|vector|step|spot|cell|feature)s\b"
    r"|(±|Baseline|plausibly|R²) −?[\d.]+e−\d\d"
)


class App(AppTest):
    @property
    def workspace(self):
        return self.session_state["session"].workspace

    @property
    def fit(self):
        return self.workspace.cache.latest(FITS, "model")

    @property
    def address(self):
        return {name: str(np.ravel(value)[0]) for name, value in self.query_params.items()}

    @property
    def previews(self):
        return self.session_state["session"].previews

    @property
    def controls(self):
        """The live ones on the page, by name."""
        sent = (data for data in _sent(self) if "stops" in data)
        return {data["name"]: LiveControl(self, data) for data in sent}

    def widget(self, name):
        if name in self.controls:
            return self.controls[name]
        widgets = (widget for kind in WIDGETS for widget in getattr(self, kind))
        return next(widget for widget in widgets if widget.key == self.key_of(name))

    def key_of(self, name):
        return self.session_state["session"].widgets.current[name].key

    def to_step(self, step):
        self.session_state[self.key_of("stepper")] = {"move": {"number": 1, "step": step}}
        return run(self)

    def go(self, page):
        return run(self.switch_page(str(PROJECT / "pages" / f"{page}.py")))


class LiveControl:
    """One of our own, used as AppTest's widgets are."""

    def __init__(self, app, data):
        self.app, self.name, self.data = app, data["name"], data
        self.scale = app.previews.controls[self.name][0]
        self.values = list(self.scale.stops)
        if self.name == "gallery":
            self.values = list(OFFERS)
        elif "pictures" in data:
            actions = map(app.previews.controls[self.name][1], self.values)
            self.values = [
                getattr(a, "name", None) or next(iter(a.values.values())) for a in actions
            ]

    @property
    def value(self):
        at = self.data["position"]
        if at < 0:
            return None
        return self.values[int(at)] if at % 1 == 0 else self.scale.value_at(at)

    def set_value(self, value):
        return self._move(stop=self.values.index(value))

    def type(self, text):
        return self._move(typed=text)

    def _move(self, **move):
        move["number"] = self.app.session_state["session"].moves + 1
        self.app.session_state[self.app.key_of(self.name)] = {"move": move}
        return self.app


def open_app(page=None, hello=None, **query):
    """A new browser tab, unless `hello` names an earlier one."""
    app = AppTest.from_file(PROJECT / "tests" / "entry.py", default_timeout=90)
    app.__class__ = App
    if page:  # AppTest knows the pages only after a first run, which draws none of them.
        run(app).switch_page(str(PROJECT / "pages" / f"{page}.py"))
    app.query_params.update({name: str(value) for name, value in query.items()})
    app.session_state["browser_tab"] = {"hello": hello or {"key": secrets.token_hex(16)}}
    return run(app)


def run(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception, app.exception[0].stack_trace
    shown = "\n".join([words(app), *metrics(app).values(), *(each.label for each in app.button)])
    assert not (slip := re.search(SLIPS, shown)), shown[max(slip.start() - 80, 0) : slip.end()]
    return app


def unpacked(content):
    start = 4 + int.from_bytes(content[:4], "little")

    def array(value):
        if "dtype" not in value:
            return value
        shape, offset = value["shape"], start + value["offset"]
        return np.frombuffer(content, value["dtype"], np.prod(shape), offset).reshape(shape)

    return json.loads(content[4:start], object_hook=array)


def _sent(app):
    return [unpacked(c.proto.bytes) for c in app.get("bidi_component") if c.proto.bytes]


def canvases(app):
    """What each canvas was sent."""
    return [data for data in _sent(app) if "figure" in data]


def traces(app, canvas=0):
    return {trace.get("name"): trace for trace in canvases(app)[canvas]["figure"]["data"]}


def metrics(app):
    return {metric.label: metric.value for metric in app.metric}


def notices(app):
    shown = "".join(each.proto.body for each in app.get("html") if "data-stamp" in each.proto.body)
    return [html.unescape(line) for line in re.findall("<p>(.*?)</p>", shown)]


def words(app):
    """All the prose on the page, as it is read."""
    kinds = (app.markdown, app.caption, app.info, app.success, app.warning, app.error)
    lines = [element.value for kind in kinds for element in kind] + notices(app)
    return "\n".join(lines).replace("\u2060\\", "")


def button(app, label):
    return next(button for button in app.button if button.label == label)


def upload(app, content, name="table.csv", key="file"):
    return run(app.widget(key).set_value((name, content, "text/plain")))


def upload_all(app, files):
    """Several files at once, by their names."""
    return run(app.widget("file").set_value([(*file, "text/plain") for file in files.items()]))


def mail(app, *ops, key="picture"):
    """As a canvas would write it."""
    receipt = app.workspace.receipt(key)
    subject = next(data for data in canvases(app) if data["key"] == key).get("subject")
    numbered = [
        ({"subject": subject} if subject else {}) | op | {"serial": receipt.serial + k}
        for k, op in enumerate(ops, 1)
    ]
    return {"client": "test", "session": receipt.session, "ops": numbered}


def send(app, *ops, key="picture"):
    app.session_state[key] = {"mail": mail(app, *ops, key=key)}
    return run(app)


def frame(app, preview="picture", **request):
    """As the browser gets it."""
    return unpacked(packed(app.previews.frame(Request(preview, **request))))


def open_scene(app, name):
    return run(app.widget("gallery").set_value(name))


def tab(app, title, name="table_tab"):
    app.session_state[app.key_of(name)] = title
    return run(app)


def put(row, x, y, label):
    return {"op": "put", "points": [[row, x, y, label]]}


def move(row, x, y, label=0):
    return {"op": "move", "row": row, "at": [x, y], "label": label}
