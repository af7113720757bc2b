"""The solver lesson's claims, and its page."""

import inspect
from itertools import pairwise

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from svm_core.solver.solution import Status
from svm_core.solver.textbook import smo
from svm_playground.features.lessons.solver import steps as solver
from tests.support import canvases, open_app, traces, words


@pytest.mark.parametrize("C", solver.COSTS)
@pytest.mark.parametrize("name", solver.EXAMPLES)
def test_each_step_slides_one_pair_to_the_top_or_to_a_wall(name, C):
    states = solver.record(solver.example(name, C))
    assert [state.steps for state in states] == list(range(len(states)))
    assert not states[0].beta.any()
    assert states[-1].status is Status.OPTIMAL
    optimum = states[-1].dual_value
    assert solver.primal_value(states[-1]) == pytest.approx(optimum, rel=5e-3)
    for before, after in pairwise(states):
        step = solver.Step(before, after)
        assert set((after.beta != before.beta).nonzero()[0]) == set(step.pair)
        assert after.beta.sum() == pytest.approx(0, abs=1e-10)
        assert before.dual_value < after.dual_value < solver.primal_value(after) + 1e-12
        assert solver.primal_value(after) >= optimum - 1e-12
        end = step.alphas(np.array([step.move]))[0]
        assert end == pytest.approx(np.abs(after.beta[step.pair]))
        assert step.dual_value(end) == pytest.approx(after.dual_value)
        if step.is_clipped:
            assert np.isin(np.abs(after.beta[step.pair]), (0, C)).any()
        else:
            assert step.move == pytest.approx(step.gap / step.curvature)


def test_a_long_run_is_cut_to_a_bounded_film():
    assert solver.frames(7) == list(range(8))
    for steps in (solver.MOST_FRAMES, 10_000):
        shown = solver.frames(steps)
        assert (len(set(shown)), shown[:3], shown[-1]) == (solver.MOST_FRAMES, [0, 1, 2], steps)


def test_both_solvers_reach_the_same_optimum():
    with threadpool_limits(1):
        ours, theirs = (run.solution for run in solver.race(solver.example("Moons", 10)))
    assert ours.status is theirs.status is Status.OPTIMAL
    assert (ours.b, ours.dual_value) == pytest.approx((theirs.b, theirs.dual_value), abs=1e-4)
    assert ((ours.beta != 0) == (theirs.beta != 0)).all()


def test_the_page_shows_the_running_source_and_a_primal_that_can_get_worse():
    app = open_app("solver")
    listing, source = app.code[0].value.splitlines(), inspect.getsource(smo)
    assert listing[0].startswith("alpha = np.zeros")
    assert "alpha[j] -=" in listing[-1]
    assert all(line in source for line in listing)
    assert (np.diff(traces(app, 2)["Primal"]["y"]) > 0).any()
    assert "Done" in canvases(app)[0]["film"]["captions"][-1]
    assert "**SLSQP** |" in words(app)
