"""Driving the app without a browser."""

import base64
import json
import secrets
from pathlib import Path

import numpy as np
from streamlit.testing.v1 import AppTest

PROJECT = Path(__file__).resolve().parents[1]
WIDGETS = ("toggle", "selectbox", "select_slider", "slider", "radio", "button_group")
WIDGETS += ("number_input", "text_input", "text_area", "multiselect", "file_uploader")


class App(AppTest):
    @property
    def workspace(self):
        return self.session_state["session"].workspace

    @property
    def fit(self):
        return self.workspace.preparer.results["model"][1]

    @property
    def address(self):
        return {name: str(np.ravel(value)[0]) for name, value in self.query_params.items()}

    def widget(self, name):
        widgets = (widget for kind in WIDGETS for widget in getattr(self, kind))
        return next(widget for widget in widgets if widget.key == self.key_of(name))

    def key_of(self, name):
        return self.session_state["session"].widgets.current[name].key

    def go(self, page):
        return run(self.switch_page(str(PROJECT / "pages" / f"{page}.py")))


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
    return app


def canvases(app):
    """What each canvas was sent, with its arrays decoded."""
    sent = (
        json.loads(c.proto.bytes or "{}", object_hook=_array) for c in app.get("bidi_component")
    )
    return [data for data in sent if data]


def traces(app, canvas=0):
    return {trace.get("name"): trace for trace in canvases(app)[canvas]["figure"]["data"]}


def metrics(app):
    return {metric.label: metric.value for metric in app.metric}


def words(app):
    """All the prose on the page, as it is read."""
    kinds = (app.markdown, app.caption, app.info, app.success, app.warning, app.error, app.toast)
    return "\n".join(element.value for kind in kinds for element in kind).replace("\u2060\\", "")


def button(app, label):
    return next(button for button in app.button if button.label == label)


def upload(app, content, name="table.csv", key="file"):
    return run(app.widget(key).set_value((name, content, "text/plain")))


def _array(value):
    if "bdata" not in value:
        return value
    return np.frombuffer(base64.b64decode(value["bdata"]), value["dtype"]).reshape(value["shape"])


def send(app, *ops, key="picture"):
    """Post operations as a canvas would."""
    inbox = app.workspace.inboxes[key]
    shown = next(c for c in app.get("bidi_component") if c.proto.id.endswith(f"-{key}"))
    subject = json.loads(shown.proto.bytes).get("subject")
    numbered = [
        ({"subject": subject} if subject else {}) | op | {"serial": inbox.serial + k}
        for k, op in enumerate(ops, 1)
    ]
    mail = {"client": "test", "session": inbox.session, "ops": numbered}
    app.session_state[key] = {"mail": mail}
    return run(app)


def tab(app, title, name="table_tab"):
    app.session_state[app.key_of(name)] = title
    return run(app)


def put(row, x, y, label):
    return {"op": "put", "row": row, "at": [x, y], "label": label}
