"""The Python side of the component that draws every figure. Its JavaScript is in `web/`."""

import base64
import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from svm_playground.picture import theme
from svm_playground.picture.film import Film
from svm_playground.picture.theme import Figure
from svm_playground.ui import session
from svm_playground.workspace.actions import Action
from svm_playground.workspace.inputs import Inbox, Op

WEB = Path(__file__).parent / "web"
SCRIPTS = (
    "page",
    "plot",
    "outbox",
    "overlay",
    "tools",
    "toolbar",
    "zoom",
    "cursor",
    "film",
    "canvas",
)

# A component's script travels with every frame, so this one only waits for the real scripts.
STUB = """export default component => {
  const mount = () => window.svmPlayground.mount(component);
  if (window.svmPlayground) mount();
  else window.addEventListener("svm-playground-ready", mount, {once: true});
}"""


@cache
def _bundle() -> str:
    """plotly's own plotly.js and our scripts, as one module. Nothing comes from another host."""
    plotly = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    ours = "\n".join((WEB / f"{name}.js").read_text(encoding="utf-8") for name in SCRIPTS)
    return f"""{plotly}
;{{const Plotly = window.Plotly, INK = "{theme.INK}", PAPER = "{theme.PAPER}";
{ours}
window.svmPlayground ??= {{mount}};
window.dispatchEvent(new Event("svm-playground-ready"));}}
export default component => component.setStateValue("loaded", true);"""


def load_scripts() -> None:
    """Send the scripts once for each page load."""
    now = session.current()
    if not now.has_scripts:
        scripts = st.components.v2.component("scripts", js=_bundle())
        now.has_scripts = bool(scripts(key="scripts", on_loaded_change=lambda: None).get("loaded"))


def receive(key: str, action_for: Callable[[Op], Action | None]) -> list[Op]:
    """Carry out what has been done on a canvas since the last call, each operation exactly once."""
    workspace, mail = session.workspace(), (st.session_state.get(key) or {}).get("mail")
    with workspace.lock:
        ops = workspace.inboxes[key].new_ops(mail)
        for action in filter(None, map(action_for, ops)):
            workspace.apply(action)
    return ops


def inbox(key: str) -> Inbox:
    return session.workspace().inboxes[key]


def show(key: str, figure: Figure, summary: str, height: str = "320px", **options: Any) -> None:
    """Draw a figure. `summary` stands for it in a screen reader. The options are:

    - `tools`: names from web/tools.js, which act on the traces whose `meta` role is "points";
    - `actions`: names from web/toolbar.js, each with whether it is enabled;
    - `hint`: a line in place of the tool's own;
    - `subject`: a name for what is shown, which comes back with each operation;
    - `sliders`: names of sliders to report while they are held;
    - `view`: the home window, zoom and aspect, which turn on zooming;
    - `film`: a `Film`, for a figure with `keyed` values, and `player`, to show its controls;
    - those of `editing.palette`.
    """
    data: dict[str, Any] = {"tools": (), "actions": {}, "classes": (), "sliders": ()} | options
    data |= {"figure": figure, "summary": summary, "height": height}
    data |= {"receipt": vars(inbox(key)), "held": inbox(key).held}
    component = st.components.v2.component("canvas", js=STUB, isolate_styles=False)
    component(key=key, data=encoded(data), on_mail_change=lambda: None)


def encoded(data: Any) -> bytes:
    """JSON, as bytes. Streamlit would search a dictionary for tables, and then encode it twice."""
    return json.dumps(data, default=_plain, separators=(",", ":"), check_circular=False).encode()


def _plain(value: Film | np.ndarray | np.generic) -> Any:
    """Arrays go in base 64, which is shorter than digits and can hold NaN."""
    if not isinstance(value, np.ndarray):
        return vars(value) if isinstance(value, Film) else value.item()
    dtype = {np.float32: "f4", np.uint8: "u1"}.get(value.dtype.type, "f8")
    data = base64.b64encode(value.astype(f"<{dtype}").tobytes()).decode()
    return {"dtype": dtype, "shape": value.shape, "bdata": data}
