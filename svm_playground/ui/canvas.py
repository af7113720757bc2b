"""The Python side of the component that draws every figure. Its JavaScript is in `web/`."""

import base64
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from svm_playground.figures import theme
from svm_playground.figures.theme import Figure

WEB = Path(__file__).parent / "web"
SCRIPTS = ("plot.js",)  # in the order in which they depend on each other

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
    ours = "\n".join((WEB / name).read_text(encoding="utf-8") for name in SCRIPTS)
    return f"""{plotly}
;{{const Plotly = window.Plotly, INK = "{theme.INK}", PAPER = "{theme.PAPER}";
{ours}
window.svmPlayground ??= {{mount}};
window.dispatchEvent(new Event("svm-playground-ready"));}}
export default component => component.setStateValue("loaded", true);"""


def load_scripts() -> None:
    """Send the scripts once for each page load."""

    def loaded() -> None:
        st.session_state["has_scripts"] = True

    if not st.session_state.get("has_scripts"):
        st.components.v2.component("scripts", js=_bundle())(key="scripts", on_loaded_change=loaded)


def chart(key: str, figure: Figure) -> None:
    component = st.components.v2.component("canvas", js=STUB, isolate_styles=False)
    component(key=key, data={"figure": encoded(figure)})


def encoded(value: Any) -> Any:
    """Plain JSON values. Arrays go as bytes, which is shorter than digits and can hold NaN."""
    if isinstance(value, dict):
        return {key: encoded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [encoded(item) for item in value]
    if isinstance(value, np.ndarray):
        dtype = {np.float32: "f4", np.uint8: "u1"}.get(value.dtype.type, "f8")
        data = base64.b64encode(value.astype(f"<{dtype}").tobytes()).decode()
        return {"dtype": dtype, "shape": value.shape, "bdata": data}
    return value.item() if isinstance(value, np.generic) else value
