"""Driving the app without a browser."""

import base64
import json
from pathlib import Path

import numpy as np
from streamlit.testing.v1 import AppTest

APP = Path(__file__).resolve().parents[1] / "app.py"


def open_app(page=None, **query):
    app = AppTest.from_file(APP, default_timeout=90)
    app.query_params.update({name: str(value) for name, value in query.items()})
    if page:
        app.switch_page(f"pages/{page}.py")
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
    box = next(box for box in app.file_uploader if box.key.startswith(key))
    return run(box.set_value((name, content, "text/plain")))


def _array(value):
    if "bdata" not in value:
        return value
    return np.frombuffer(base64.b64decode(value["bdata"]), value["dtype"]).reshape(value["shape"])


def send(app, *ops, key="picture"):
    """Post operations as a canvas would."""
    inbox = app.session_state[f"{key}_inbox"]
    numbered = [op | {"serial": inbox.serial + k} for k, op in enumerate(ops, 1)]
    mail = {"client": "test", "session": inbox.session, "ops": numbered}
    app.session_state[key] = {"mail": mail}
    return run(app)


def put(row, x, y, label):
    return {"op": "put", "row": row, "at": [x, y], "label": label}
