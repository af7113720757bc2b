"""The solver lesson's claims, and its page."""

import inspect
import sys
from itertools import islice, pairwise

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from svm_core.solver.solution import Status
from svm_core.solver.textbook import smo
from svm_playground.data.wording import number
from svm_playground.features.lessons.solver import listing, race
from svm_playground.features.lessons.solver import record as solver
from svm_playground.features.lessons.solver.gradient_descent import descend
from tests.support import canvases, open_app, run, traces, words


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
        step = solver.SmoStep(before, after)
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


@pytest.mark.parametrize("name", solver.EXAMPLES)
def test_every_solver_of_the_race_reaches_the_same_optimum(name):
    contest = race.race_on(name, 1, solver.POINTS)
    with threadpool_limits(1):
        ends = {solver: finish for solver, (finish, _) in contest.run().items()}
        progress = contest.progress
    for solver_name, end in ends.items():
        assert end.has_arrived
        assert -1e-9 < end.cost / contest.optimum - 1 <= race.NEAR
        if solver_name in progress:
            assert len(progress[solver_name]) == end.steps + 1
    ours, theirs = ends[race.FAST], ends[race.SLSQP]
    assert (ours.b, ours.support) == pytest.approx((theirs.b, theirs.support), abs=2e-3)


def test_gradient_descent_follows_the_slope_of_the_cost_in_w_and_b():
    problem, C = solver.example("Blobs", 3), 3
    X, y = problem.points, problem.target
    w, offset = np.zeros(2), 0.0
    for t, (beta, b, cost) in enumerate(islice(descend(X @ X.T, y, C, 0.1), 20)):
        loss = np.maximum(1 - y * (X @ w + offset), 0)
        assert [*beta @ X, b, cost] == pytest.approx([*w, offset, w @ w / 2 + C * loss.sum()])
        pull, rate = C * y * (loss > 0), 1 / (t + 10)
        w, offset = w - rate * (w - pull @ X), offset + rate * pull.sum()


@pytest.mark.parametrize("name", solver.EXAMPLES)
def test_the_lit_lines_are_those_that_python_runs(name):
    problem, ran = solver.example(name, 3), []
    source, first = inspect.getsourcelines(smo)

    def note_line(frame, event, _):
        if frame.f_code is smo.__code__ and event == "line":
            ran.append(source[frame.f_lineno - first].strip())
        return note_line

    K, before = problem.kernel.matrix(problem.points, problem.points), sys.gettrace()
    sys.settrace(note_line)
    try:
        list(smo(K, problem.target, 3))
    finally:
        sys.settrace(before)
    ran = [line for line in ran if line != "while True:"]
    moments, states = listing.moments(problem), solver.record(problem)
    lit = [listing.LINES[moment.line].strip() for moment in moments]
    start = sum(moment.steps < len(states) - 1 for moment in moments)
    assert lit == ran[:start] + ran[start - len(lit) :]
    for moment in (each for each, line in zip(moments, lit, strict=True) if "alpha[j] -=" in line):
        before, after = states[moment.steps - 1 : moment.steps + 1]
        assert moment.pair == solver.SmoStep(before, after).pair
        assert f"to {number(abs(after.beta[moment.pair[1]]))}, so" in moment.caption


def test_the_page_shows_a_primal_that_can_get_worse_and_a_solver_that_stops_short():
    app = open_app("solver", step=3)
    assert (np.diff(traces(app, 1)["Primal"]["y"]) > 0).any()
    assert "Done" in canvases(app)[0]["film"]["captions"][-1]
    assert "stopped short" not in words(app.to_step(4))
    assert "Gradient descent stopped short" in words(run(app.widget("solver_C").set_value(10)))
