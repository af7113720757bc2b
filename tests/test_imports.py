"""Imports run one way: down the list of layers, and never from one feature to another."""

import ast

import pytest

# From the top down. A layer may import only from those below it.
LAYERS = [
    "pages",
    "svm_playground.features",
    "svm_playground.ui",
    "svm_playground.server",
    "svm_playground.picture",
    "svm_playground.workspace",
    "svm_playground.model",
    "svm_playground.settings",
    "svm_playground.data",
    "svm_core",
]
BANNED = {"svm_core": ["svm_playground", "plotly", "pandas", "sklearn.svm"]}
MAY_USE_STREAMLIT = [*LAYERS[:4], "svm_playground.cli"]
RIVAL = "svm_playground.features.compare.rival"


def is_within(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def imported_names(source, module):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = module.split(".")[: -node.level] + ([node.module] if node.module else [])
            yield from (".".join([*base, alias.name]) for alias in node.names)


@pytest.fixture(scope="module")
def imports(project):
    """Every (module, name that it imports)."""
    found = []
    for package in ("pages", "svm_playground", "svm_core"):
        for path in (project / package).rglob("*.py"):
            module = ".".join(path.relative_to(project).with_suffix("").parts)
            found += [(module, name) for name in imported_names(path.read_bytes(), module)]
    return found


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_nothing_from_above(imports, layer):
    banned = ["app", *LAYERS[: LAYERS.index(layer)], *BANNED.get(layer, [])]
    own = [(module, name) for module, name in imports if is_within(module, [layer])]
    assert own
    assert [(module, name) for module, name in own if is_within(name, banned)] == []


def test_only_the_interface_imports_streamlit(imports):
    users = {module for module, name in imports if is_within(name, ["streamlit"])}
    assert {module for module in users if not is_within(module, MAY_USE_STREAMLIT)} == set()


def test_only_the_rival_imports_the_svms_of_scikit_learn(imports):
    assert {module for module, name in imports if is_within(name, ["sklearn.svm"])} == {RIVAL}


def test_every_form_of_import_is_seen():
    source = "import a.b as c\nfrom d import e\ndef f():\n    from ..ui import g"
    assert list(imported_names(source, "top.data.toys")) == ["a.b", "d.e", "top.ui.g"]
