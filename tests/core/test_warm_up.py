"""Only the first start compiles: `warm_up` reaches all the machine code that a fit can need.

After an upgrade, none of the old machine code is used.
"""

import json
import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow  # They compile the solver anew, since that is what they test.

# It runs in a new process with an empty cache. There no other test has compiled anything, and
# helpers get signatures of their own, which they do not when their callers load from disk.
SCRIPT = """
import json, math, pkgutil
from importlib import import_module

from numba.extending import is_jitted
from scipy.sparse import random_array

import svm_core
from svm_core import SVC, SVR, NuSVC, NuSVR, OneClassSVM, rising_c
from svm_core.warm_up import warm_up
from tests.core.support import KERNEL_NAMES, blobs, toy

def signatures():
    found = pkgutil.walk_packages(svm_core.__path__, "svm_core.")
    return {
        f"{value.__module__}.{value.__name__}": [str(types) for types in value.signatures]
        for module in found
        for value in vars(import_module(module.name)).values()
        if is_jitted(value)
    }

compiled = []
warm_up(lambda: compiled.append(True))
warm = signatures()

for kernel in [*KERNEL_NAMES, lambda A, B: A @ B.T]:
    for shape in [(60, 1, 2), (90, 2, 3), (1000, 2, 2), (100, 6, 2), (1200, 70, 2), (90, 40, 3)]:
        X, y = blobs(*shape)
        model = SVC(kernel=kernel, C=10, coef0=1, class_weight="balanced").fit(X, y)
        model.predict(X), model.predict(X[:1])
        if X.shape[1] == 2:
            model.decision_grid([0, 1, 2], [0, 1]), model.decision_grid([0], [0])
    SVC(kernel=kernel, solver="slsqp").fit(*toy(n=30))
X, y = toy()
X.flags.writeable = False
SVC(C=math.inf, gamma=30, max_iter=10**30).fit(X, y, monitor=lambda progress: False).predict(X)
SVC(tol=1, max_iter=1000).fit(X.astype("f4", order="F"), y)

for family in (NuSVC, SVR, NuSVR, OneClassSVM):
    family().fit(X, y).predict(X)
SVC().fit(*toy(n=2500))
SVC(cache_size=3).fit(*blobs(3000, 130, 2)), NuSVR(cache_size=3).fit(*blobs(900, 130, 2))
SVC().fit(random_array((400, 2000), density=0.01, rng=0), [0, 1] * 200)
SVC(kernel="precomputed", probability=True).fit(X @ X.T, y).predict_proba(X @ X.T)
rising_c.decisions_along_C(next(rising_c.subproblems(SVC(), X, y)), X, [1, 10])

print(json.dumps({"compiled": bool(compiled), "warm": warm, "used": signatures()}))
"""


MOONS = """
import json
from svm_core import SVC
from tests.core.support import toy

model = SVC(gamma={gamma}).fit(*toy(n=200))
print(json.dumps([model.converged_, *model.decision_function(toy(n=200)[0])]))
"""
LATER_START = """
from svm_core.warm_up import warm_up

compiled = []
warm_up(lambda: compiled.append(True))
print(len(compiled))
"""


@pytest.fixture(scope="module")
def installed(project, tmp_path_factory):
    """A copy of the package, which has no cache yet."""
    folder = tmp_path_factory.mktemp("installed")
    for name in ("svm_core", "tests/core"):
        shutil.copytree(project / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    return folder


def run(script, folder):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
    command = [sys.executable, "-c", script]
    return json.loads(subprocess.check_output(command, cwd=folder, env=environment))


@pytest.fixture(scope="module")
def first_start(installed):
    return run(SCRIPT, installed)


def test_only_the_first_start_compiles_and_it_says_so(first_start, installed):
    assert first_start["compiled"]
    assert run(LATER_START, installed) == 0


def test_an_upgrade_that_changes_only_a_formula_reaches_the_solver(first_start, installed):
    expected, file = (
        run(MOONS.format(gamma=4), installed),
        installed / "svm_core" / "kernel_values.py",
    )
    source = file.read_text("utf-8")
    try:
        file.write_text(source.replace("decay(-gamma * row", "decay(-4 * gamma * row"), "utf-8")
        assert run(MOONS.format(gamma=1), installed) == pytest.approx(expected, abs=1e-6)
    finally:
        file.write_text(source, "utf-8")


def test_warming_up_compiles_every_function(first_start):
    assert "svm_core.solver.smo.take_steps" in first_start["warm"]
    unused = [name for name, signatures in first_start["warm"].items() if not signatures]
    inlined = ["_solve", "is_at_hand", "row"]  # compiled only as part of their callers
    assert sorted(name.rpartition(".")[2] for name in unused) == inlined


def test_later_fits_compile_nothing(first_start):
    assert first_start["used"] == first_start["warm"]
