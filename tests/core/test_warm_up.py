"""Only the first start compiles: `warm_up` reaches all the machine code that a fit can need."""

import json
import os
import subprocess
import sys

import pytest

# It runs in a new process with an empty cache. There no other test has compiled anything, and
# helpers get signatures of their own, which they do not when their callers load from disk.
SCRIPT = """
import json, math, pkgutil
from importlib import import_module

from numba.extending import is_jitted

import svm_core
from svm_core import SVC
from svm_core.warm_up import is_compiled, warm_up
from tests.core.support import KERNEL_NAMES, blobs, toy

def signatures():
    found = pkgutil.walk_packages(svm_core.__path__, "svm_core.")
    return {
        f"{value.__module__}.{value.__name__}": [str(types) for types in value.signatures]
        for module in found
        for value in vars(import_module(module.name)).values()
        if is_jitted(value)
    }

cached = [is_compiled()]
warm_up()
cached.append(is_compiled())
warm = signatures()

for kernel in [*KERNEL_NAMES, lambda A, B: A @ B.T]:
    for shape in [(60, 1, 2), (90, 2, 3), (1000, 2, 2), (100, 6, 2), (800, 70, 2)]:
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

print(json.dumps({"cached": cached, "warm": warm, "used": signatures()}))
"""


@pytest.fixture(scope="module")
def first_start(project, tmp_path_factory):
    cache = {"NUMBA_CACHE_DIR": str(tmp_path_factory.mktemp("numba"))}
    command = [sys.executable, "-c", SCRIPT]
    return json.loads(subprocess.check_output(command, cwd=project, env=os.environ | cache))


def test_warming_up_fills_the_cache(first_start):
    assert first_start["cached"] == [False, True]


def test_warming_up_compiles_every_function(first_start):
    assert "svm_core.solver.smo.take_steps" in first_start["warm"]
    inlined = ["svm_core.solver.rows.row"]  # compiled only as part of its callers
    assert [name for name, signatures in first_start["warm"].items() if not signatures] == inlined


def test_later_fits_compile_nothing(first_start):
    assert first_start["used"] == first_start["warm"]
