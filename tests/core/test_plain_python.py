"""The solver's source gives the same model as plain Python as it does once it is compiled."""

import math
import threading

import numpy as np
import pytest

from svm_core import SVC, SVR, NuSVC, NuSVR, OneClassSVM, plain_python
from svm_core.solver import smo
from tests.core.support import KERNEL_NAMES, blobs

X, y = blobs(40, 2, 3)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "model",
    [
        *(SVC(kernel=kernel, coef0=1, gamma=0.05) for kernel in KERNEL_NAMES),
        *(SVC(C=math.inf, gamma=5), NuSVC(), SVR(), NuSVR(), OneClassSVM()),
    ],
    ids=repr,
)
def test_it_finds_the_same_function(model):
    ticks = np.linspace(-3, 3, 5)
    expected = model.fit(X, y).decision_grid(ticks, ticks), model.predict(X)
    with plain_python.standing_in(), plain_python.allowed():
        assert not hasattr(smo.take_steps, "signatures")
        found = model.fit(X, y).decision_grid(ticks, ticks), model.predict(X)
    assert model.converged_ and smo.take_steps.signatures is not None
    for ours, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-6)


def test_other_work_waits_for_the_compiler():
    model = SVC()
    with plain_python.standing_in():
        (thread := threading.Thread(target=model.fit, args=(X, y))).start()
        thread.join(0.5)
        assert thread.is_alive()
    thread.join()
    assert model.converged_
