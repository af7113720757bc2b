"""The solver at every slider position, on each of its paths, and under observation."""

import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm
from sklearn.exceptions import ConvergenceWarning

from svm_core import SVC
from svm_core.features import BOWL
from svm_core.kernels import RBF, Linear
from svm_core.problems import Problem, classification
from svm_core.solver import row_cache, textbook
from svm_core.solver.driver import solve
from svm_core.solver.slsqp import solve_slsqp
from svm_core.solver.solution import Status

from .support import TOYS, Audit, blobs, plain_kernel, toy

SLIDERS = [
    {"kernel": "linear"},
    *[{"kernel": "rbf", "gamma": gamma} for gamma in (1e-3, 0.03, 1, 30, 1e3)],
    *[{"kernel": "poly", "gamma": 1, "coef0": 1, "degree": degree} for degree in (2, 3, 5, 8)],
    {"kernel": "poly", "gamma": 1, "coef0": 0, "degree": 7},
    {"kernel": "poly", "gamma": 1e-3, "coef0": 1, "degree": 8},
    {"kernel": "laplacian", "gamma": 1},
    {"kernel": "sigmoid", "gamma": 1},
]


def moons_problem(n=60):
    X, y = toy(n=n)
    return classification(RBF(1.0), X, 2.0 * y - 1, np.full(n, 10.0))


def watched(problem, **options):
    frames = []
    return solve(problem, watch=frames.append, **options), frames


@pytest.mark.parametrize("parameters", SLIDERS, ids=lambda p: "-".join(map(str, p.values())))
@pytest.mark.parametrize("name", TOYS)
def test_every_slider_position_converges(name, parameters):
    X, y = toy(name, 300)
    for C in (1e-3, 1, 1e3, 1e6):
        model = SVC(C=C, **parameters).fit(X, y)
        assert model.converged_, C
        Audit(model, X, y).assert_optimal(rounding=1e-3 if C > 1 else 1e-6)


@pytest.mark.parametrize("cache_size", [200, 1e-6])
@pytest.mark.parametrize(
    ("kernel", "n", "features"),
    [
        ("rbf", 2500, 2),
        ("rbf", 2500, 10),
        ("rbf", 2500, 20),
        ("poly", 1000, 3),
        ("poly", 2500, 20),
        ("linear", 3000, 4),
        ("rbf", 1300, 40),
        ("linear", 1100, 120),
        ("laplacian", 800, 40),
        ("sigmoid", 800, 40),
    ],
)
def test_large_problems(kernel, n, features, cache_size):
    X, y = blobs(n, features)
    model = SVC(kernel=kernel, gamma=1 / features, coef0=0.5, cache_size=cache_size).fit(X, y)
    assert model.converged_
    Audit(model, X, y).assert_optimal()


@pytest.mark.parametrize("cache_size", [200, 1e-6])
def test_a_large_problem_with_a_callable_kernel(cache_size):
    X, y = toy(n=700)
    named = SVC(gamma=1, C=100).fit(X, y)
    model = SVC(kernel=lambda A, B: plain_kernel(A, B, "rbf"), C=100, cache_size=cache_size)
    assert model.fit(X, y).converged_
    assert_allclose(model.decision_function(X), named.decision_function(X), atol=0.02)


def test_settled_variables_leave_the_active_set():
    _, frames = watched(moons_problem(2000))
    sizes = [len(frame.beta) for frame in frames]
    assert sizes[0] == 2000
    assert min(sizes) < 500


def test_a_linear_kernel_works_on_samples():
    problem = replace(moons_problem(5000), kernel=Linear())
    solution, frames = watched(problem, start=problem.start)
    assert solution.status is Status.OPTIMAL
    assert len(frames[0].beta) < 1000
    assert_allclose(solution.residual, problem.residual(solution.beta), atol=1e-7)


@pytest.mark.parametrize("megabytes", [200, 3])
def test_rows_handed_down_to_a_smaller_set_keep_the_residual_true(megabytes):
    X, y = blobs(2500, 20)
    problem = classification(RBF(0.05), X, 2.0 * y - 1, np.full(2500, 10.0))
    solution, frames = watched(problem, cache_size=megabytes)
    assert min(len(frame.beta) for frame in frames) < 2000
    assert_allclose(solution.residual, problem.residual(solution.beta), atol=1e-8)


def problem_on(X):
    return classification(RBF(1.0), X, np.ones(len(X)), np.ones(len(X)))


def test_a_full_cache_still_hands_out_the_right_rows():
    X, _ = toy(n=100)
    cache, K = (
        row_cache.empty_cache(problem_on(X), row_cache.reserve(100, 1e-6)),
        plain_kernel(X, X, "rbf"),
    )
    assert len(cache.table) == row_cache.FEWEST_ROWS
    for i, j in np.random.default_rng(0).integers(100, size=(500, 2)):
        assert_allclose(
            [row_cache.row(cache, i, i), row_cache.row(cache, j, i)], K[[i, j]], atol=1e-14
        )


def test_the_cache_keeps_to_its_size_and_many_features_come_by_the_batch():
    memory = row_cache.reserve(1000, 1)
    assert memory.nbytes == 2**20
    assert row_cache.empty_cache(problem_on(blobs(1000, 60)[0]), memory).by_batch
    assert not row_cache.empty_cache(problem_on(blobs(1000, 2)[0]), memory).by_batch


@pytest.mark.parametrize(
    ("solver", "kernel", "n", "features"),
    [
        (solve, "rbf", 60, 2),
        (solve, "rbf", 1200, 2),
        (solve, "rbf", 1000, 40),
        (solve, "linear", 2000, 3),
        (solve_slsqp, "rbf", 60, 2),
    ],
)
def test_two_groups_solve_nu_svc(solver, kernel, n, features):
    X, labels = blobs(n, features)
    y, nu, gamma = 2.0 * labels - 1, 0.7, 1 / features
    bounds = np.minimum(y, 0), np.maximum(y, 0)
    K = RBF(gamma) if kernel == "rbf" else Linear()
    solution = solver(Problem(K, X, np.zeros(n), *bounds, start=nu * y, group=labels), 1e-5)
    assert solution.status is Status.OPTIMAL
    assert_allclose(np.bincount(labels, solution.beta), [-nu * n / 2, nu * n / 2])
    f = (solution.b - solution.residual) / (solution.offsets[0] - solution.offsets[1]) * 2
    rival = svm.NuSVC(nu=nu, kernel=kernel, gamma=gamma, tol=1e-6).fit(X, y)
    assert_allclose(f, rival.decision_function(X), atol=1e-3)


@pytest.mark.parametrize("C", [0.01, 1, 100])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "laplacian"])
def test_slsqp_finds_the_same_optimum(kernel, C):
    X, y = toy(n=50)
    smo, slsqp = (SVC(kernel=kernel, C=C, gamma=0.5, solver=s).fit(X, y) for s in ("smo", "slsqp"))
    assert slsqp.converged_
    Audit(slsqp, X, y).assert_optimal()
    assert slsqp.machines_[0].dual_value == pytest.approx(smo.machines_[0].dual_value, rel=1e-6)
    assert_allclose(slsqp.decision_function(X), smo.decision_function(X), atol=5e-3)


def test_slsqp_refuses_many_points():
    with pytest.raises(ValueError, match="at most 300"):
        SVC(solver="slsqp").fit(*toy(n=301))


def test_fits_repeat_exactly_even_in_many_threads_at_once():
    jobs = [("rbf", 1500, 2), ("linear", 3000, 3), ("rbf", 800, 40), ("poly", 300, 2)]

    def fit(job):
        kernel, n, features = job
        X, y = blobs(n, features)
        return SVC(kernel=kernel, C=10).fit(X, y).decision_function(X)

    alone = [fit(job) for job in jobs]
    with ThreadPoolExecutor(8) as pool:
        for found, expected in zip(pool.map(fit, jobs * 3), alone * 3, strict=True):
            assert_array_equal(found, expected)


def test_a_monitor_sees_every_pair_and_changes_nothing():
    X, y = blobs(600, 2, 3)
    seen = []
    model = SVC(C=100).fit(X, y, monitor=seen.append)
    assert_array_equal(model.dual_coef_, SVC(C=100).fit(X, y).dual_coef_)
    assert seen == sorted(seen, key=lambda progress: (progress.pair, progress.steps))
    last = {(progress.pair, progress.pairs): progress.steps for progress in seen}
    assert last == {(pair, 3): steps for pair, steps in enumerate(model.n_iter_)}


@pytest.mark.parametrize("solver", ["smo", "slsqp"])
def test_a_monitor_can_stop_the_fit(solver):
    """The problem is a hard one, as a stopped fit that happens to be optimal says "optimal"."""
    X, y = toy(n=300)
    seen = []
    with pytest.warns(ConvergenceWarning, match="stopped"):
        model = SVC(C=1e4, gamma=5, solver=solver)
        model.fit(X, y, monitor=lambda progress: seen.append(progress) or True)
    assert len(seen) == 1
    assert model.converged_ is False
    assert model.duality_gap_ > 1
    Audit(model, X, y).assert_feasible()


def test_one_request_to_stop_holds_for_the_later_pairs():
    X, y = blobs(600, 2, 3)
    answers = iter([True])
    with pytest.warns(ConvergenceWarning, match="stopped"):
        model = SVC(C=100, gamma=5).fit(X, y, monitor=lambda progress: next(answers, False))
    assert [machine.status for machine in model.machines_] == [Status.UNFINISHED] * 3
    assert np.isfinite(model.decision_function(X)).all()


def test_a_monitor_can_abandon_the_fit_by_raising():
    with pytest.raises(ZeroDivisionError):
        SVC().fit(*toy(), monitor=lambda progress: 1 / 0)


@pytest.mark.parametrize("C", [0.1, 3, 100])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("name", TOYS)
def test_the_textbook_solver_finds_the_same_optimum(name, kernel, C):
    X, labels = toy(name, 40)
    K, y = plain_kernel(X, X, kernel, 0.5, 1.0, 2), 2.0 * labels - 1
    states = list(textbook.smo(K, y, C, tol=1e-6))
    duals = [alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2 for alpha, _ in states]
    assert np.diff(duals).min() > -1e-10 * duals[-1]
    model = SVC(kernel=kernel, C=C, gamma=0.5, coef0=1, degree=2, tol=1e-6).fit(X, y)
    assert model.machines_[0].dual_value == pytest.approx(duals[-1], rel=1e-7)
    alpha, b = states[-1]
    assert_allclose(model.decision_function(X), K @ (alpha * y) + b, atol=1e-3)


@pytest.mark.timeout(60)
def test_a_tol_below_rounding_ends_when_rows_come_in_batches():
    """Compiled code found no pair to move, while the exact violation still asked for one."""
    x = np.array([-1.1, -0.95, -0.55, -0.42, -0.3, -0.15, 0, 0.15, 0.6, 0.75, 0.9, 1.05])
    y, rng = (x < -0.7) | (x > 0.3), np.random.default_rng(0)
    for _ in range(150):
        X = (x + 0.3 + rng.normal(0, 0.03, 12)).round(2)[:, None]
        with warnings.catch_warnings(action="ignore"):
            model = SVC(C=np.inf, kernel=BOWL.kernel, tol=1e-12).fit(X, y)
        assert model.score(X, y) == 1
