"""Imports run one way: down the list of layers, and never from one feature to another."""

import ast
from graphlib import TopologicalSorter

import pytest

# From the top down. A layer may import only from those below it.
LAYERS = [
    "pages",
    "svm_playground.features",
    "svm_playground.ui",
    "svm_playground.notebook",
    "svm_playground.server",
    "svm_playground.workspace",
    "svm_playground.picture",
    "svm_playground.model",
    "svm_playground.settings",
    "svm_playground.kernels",
    "svm_playground.formulas",
    "svm_playground.data",
    "svm_core",
]
BANNED = {"svm_core": ["svm_playground", "plotly", "pandas", "sklearn.svm"]}
MAY_USE_STREAMLIT = [*LAYERS[:3], "svm_playground.server", "svm_playground.cli"]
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


def test_training_and_scoring_know_no_wording(imports):
    own = ["svm_playground.model.tasks", "svm_playground.model.scorers"]
    words = ["model.describers", "model.advice", "data.wording"]
    used = {
        name.removeprefix("svm_playground.") for module, name in imports if is_within(module, own)
    }
    assert used and {name for name in used if is_within(name, words)} == set()


def test_features_never_import_each_other(imports):
    def feature(name):
        return name.split(".")[2] if name.startswith("svm_playground.features.") else None

    pairs = {(feature(module), feature(name)) for module, name in imports}
    assert ("tune", "tune") in pairs
    assert {(one, other) for one, other in pairs if one and other not in (one, None)} == set()


def test_no_files_import_each_other_in_a_circle(imports):
    modules = {module.removesuffix(".__init__") for module, _ in imports}
    order = TopologicalSorter()
    for module, name in imports:
        imported = name if name in modules else name.rpartition(".")[0]
        if imported in modules and module != "svm_playground.__init__":  # It imports on first use.
            order.add(module.removesuffix(".__init__"), imported)
    assert len(list(order.static_order())) > 200


def test_only_one_module_reaches_inside_streamlit(project):
    sources = [*project.glob("pages/*.py"), *project.glob("svm_playground/**/*.py")]
    inside = {p.name for p in sources if "streamlit.runtime" in p.read_text("utf-8")}
    assert inside == {"streamlit_private.py"}


def test_only_the_interface_imports_streamlit(imports):
    users = {module for module, name in imports if is_within(name, ["streamlit"])}
    assert {module for module in users if not is_within(module, MAY_USE_STREAMLIT)} == set()


def test_only_the_rival_imports_the_svms_of_scikit_learn(imports):
    assert {module for module, name in imports if is_within(name, ["sklearn.svm"])} == {RIVAL}


def test_every_form_of_import_is_seen():
    source = "import a.b as c\nfrom d import e\ndef f():\n    from ..ui import g"
    assert list(imported_names(source, "top.data.toys")) == ["a.b", "d.e", "top.ui.g"]
