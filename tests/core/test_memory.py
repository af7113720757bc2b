"""Compiled code uses no memory that is freed, or that it has not filled. Nothing else checks."""

import json
import os
import platform
import subprocess
import sys

import pytest

SCRIPT = """
import json
import numpy as np
from svm_core import SVC, SVR, NuSVC, NuSVR, OneClassSVM
from tests.core.support import blobs

found = []
for shape in [(300, 2, 2), (900, 2, 3), (600, 40, 3), (2500, 4, 2)]:
    X, y = blobs(*shape)
    hard = [SVC(C=1000, kernel=kernel) for kernel in ("rbf", "linear")]
    for model in [*hard, NuSVC(nu=0.8), SVR(), NuSVR(), OneClassSVM()]:
        model.fit(X, y)
        found.append([int(np.sum(model.n_iter_)), model.dual_coef_.tolist()])
        found.append(model.predict(X).tolist())
print(json.dumps(found))
"""
# With these, the C library fills memory with a pattern when it is handed out and when it is freed.
SCRAMBLED = {"MALLOC_PERTURB_": "165", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}


@pytest.mark.slow
@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc scrambles memory.")
def test_fits_take_the_same_steps_when_unused_memory_is_scrambled(project):
    def fits(settings):
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"} | settings
        command = [sys.executable, "-c", SCRIPT]
        return json.loads(subprocess.check_output(command, cwd=project, env=environment))

    assert fits({}) == fits(SCRAMBLED)
