"""Long loops report their progress, and can be ended."""

import numpy as np
import pytest

from svm_core import SVC
from svm_core.pauses import at_each_pause, paced

from .support import blobs


def test_an_inner_loop_shares_out_its_item_of_the_outer_one():
    told = []
    with at_each_pause(told.append):
        assert [a + b for a in paced("ab") for b in paced("xy")] == ["ax", "ay", "bx", "by"]
        next(paced("abc"))  # An abandoned job is over too.
        list(paced("a"))
    list(paced("ab"))
    assert told == [None, 0, 0, 0.25, 0.5, 0.5, 0.75, None, None, 0, None, 0, None]


@pytest.mark.parametrize("classes", [2, 12])
def test_a_long_prediction_is_one_job_that_moves_steadily_and_can_be_ended(classes):
    model, told = SVC().fit(*blobs(600, 3, classes)), []
    X = np.random.default_rng(0).normal(size=(30_000, 3))
    with at_each_pause(told.append):
        model.predict(X)
    steps = np.diff([*told[1:-1], 1])
    assert told[0] is told[-1] is None
    assert -1e-12 < steps.min() <= steps.max() < 0.05
    with pytest.raises(ZeroDivisionError), at_each_pause(lambda share: share and 1 / 0):
        model.predict(X)
