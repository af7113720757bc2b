"""Streamlit components whose scripts are files in `web/modules/`."""

from functools import cache
from typing import Any

import streamlit as st

from svm_playground.picture.packing import packed
from svm_playground.server import web_files


@cache
def _stub(name: str) -> str:
    """A component's script travels with every run, so this one only imports the real script.

    Like Streamlit's own files, that is found from the address which the page was loaded with.
    """
    return f"""const [{{name: page}}] = performance.getEntriesByType("navigation");
const script = import(new URL("{web_files.folder()}/modules/{name}.js", page));
export default async component => (await script).default(component);"""


def mount(name: str, key: str, data: Any, **options: Any) -> None:
    component = st.components.v2.component(name, js=_stub(name), isolate_styles=False)
    component(key=key, data=packed(data), **options)
