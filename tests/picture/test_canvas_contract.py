"""Python and JavaScript agree on the canvas's message, and the canvas's scripts know no host."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from graphlib import TopologicalSorter
from types import NoneType
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from svm_playground.picture import canvas_message
from svm_playground.picture.theme import Figure
from svm_playground.picture.window import Window
from svm_playground.server.web_files import WEB

TYPES = (WEB / "modules" / "message.d.ts").read_text("utf-8")
ALIASES = {name: getattr(canvas_message, name) for name in ("Tool", "ToolbarButton")}
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
PLAIN |= {Window: "number[]", Figure: "Record<string, unknown>"}
PLAIN |= {literal: name for name, literal in ALIASES.items()}


def in_typescript(kind, records):
    """Any record that it mentions is added to `records`, with the types of its fields."""
    if kind in PLAIN:
        return PLAIN[kind]
    if is_dataclass(kind):
        fields = get_type_hints(kind).items()
        records[kind.__name__] = {name: in_typescript(each, records) for name, each in fields}
        return kind.__name__
    parts = [in_typescript(part, records) for part in get_args(kind)]
    forms = {Sequence: "{}[]", Mapping: "Partial<Record<{}, {}>>"}
    return forms.get(get_origin(kind), "{} | {}").format(*parts)


def test_the_message_has_the_same_fields_and_types_on_both_sides():
    in_typescript(canvas_message.CanvasMessage, ours := {})
    interfaces = re.findall(
        r"interface (\w+) \{(.*?)\n\}", TYPES.split("// The rest")[1], re.DOTALL
    )
    assert {name: dict(re.findall(r"(\w+): (.+);", body)) for name, body in interfaces} == ours


@pytest.mark.parametrize("name", ALIASES)
def test_the_same_names_are_allowed_on_both_sides(name):
    allowed = re.findall(r'"(\w+)"', re.search(f"type {name} = (.*);", TYPES)[1])
    assert get_origin(ALIASES[name]) is Literal and tuple(allowed) == get_args(ALIASES[name])


def test_every_tool_is_defined():
    defined = re.findall(r"^  (\w+): \{", (WEB / "tools.js").read_text("utf-8"), re.MULTILINE)
    assert sorted(defined) == sorted(get_args(canvas_message.Tool))


def imports_of(script):
    names = re.findall(r'^import (?:.* from )?"(.+)";', script.read_text("utf-8"), re.MULTILINE)
    return [(script.parent / name).resolve() for name in names]


def test_no_scripts_import_each_other_in_a_circle():
    order = TopologicalSorter({script: imports_of(script) for script in WEB.rglob("*.js")})
    assert len(list(order.static_order())) > 30


def test_the_canvas_names_nothing_of_streamlit():
    files = [WEB / "modules" / "canvas.js"]
    for script in files:
        files += [other for other in imports_of(script) if other not in files]
    assert len(files) > 20
    for file in [*files, WEB / "canvas.css"]:
        own = r"Streamlit|\bst-|\bst[A-Z]|Material Symbols|WebSocket|Component<"
        assert not re.findall(own, file.read_text("utf-8")), file.name
