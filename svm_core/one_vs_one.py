"""Any number of classes, from machines that each separate two."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin, clone
from sklearn.exceptions import NotFittedError
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from svm_core import calibration, checks, multiclass
from svm_core.arrays import Floats, Ints
from svm_core.base import KernelEstimator, Training
from svm_core.cores import on_all_cores
from svm_core.kernels import Kernel
from svm_core.labels import checked_classes, class_weights
from svm_core.machine import Machine
from svm_core.machines import Machines
from svm_core.points import Points
from svm_core.problems import Problem
from svm_core.progress import Monitor, Progress, Relay
from svm_core.solver import primal
from svm_core.solver.driver import Watcher
from svm_core.solver.small_pairs import solve_small_pairs
from svm_core.solver.solution import Status
from svm_core.subproblem import Subproblem, centre_of


class Labelled(NamedTuple):
    training: Training
    classes: Any
    sizes: Ints  # of the classes
    class_weight: Floats
    labels: Ints  # for each row that has a weight, a position in `classes`
    costs: Floats  # for each such row


def _has_probabilities(model: "OneVsOne") -> bool:
    return bool(model.probability) and model.probability != "deprecated"  # scikit-learn's default


class OneVsOne(ClassifierMixin, KernelEstimator):  # type: ignore[misc]
    """A machine for each pair of classes. A subclass states and solves its problem."""

    class_weight: dict[Any, float] | str | None
    decision_function_shape: str
    break_ties: bool
    probability: bool | str
    random_state: Any

    @on_all_cores
    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        monitor: Monitor | None = None,
    ) -> Self:
        """Train a machine for each pair of classes. Rows of zero weight count as absent.

        `monitor` is called with the `Progress` every few milliseconds, and returns True to stop.
        """
        data, relay = self._checked(X, y, sample_weight), Relay(monitor)
        machines = self._train_all(data, relay)
        if _has_probabilities(self):
            self.calibrator_ = self._calibrator(X, data, relay)
        self.classes_, self.class_weight_ = data.classes, data.class_weight
        self.n_support_ = (machines.edges[1:] - machines.edges[:-1]).astype(np.int32)
        self.n_iter_ = machines.figures["steps"].astype(np.int32)
        self._keep(machines)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return f for two classes, positive for `classes_[1]`. For more, score each class."""
        return self._from_decisions(X, self._combine)

    def predict(self, X: ArrayLike) -> Any:
        if self.break_ties and self.decision_function_shape == "ovo":
            raise ValueError("break_ties must be False when decision_function_shape is 'ovo'.")
        winners = self._from_decisions(X, self._winners)
        return self.classes_[winners]

    @available_if(_has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each class's probability.

        Near a boundary, the likeliest may differ from `predict`.
        """
        check_is_fitted(self)
        if not hasattr(self, "calibrator_"):
            raise NotFittedError(
                "predict_proba is not available when fitted with probability=False. Fit again."
            )
        return self.calibrator_.predict_proba(self._from_decisions(X, self._scores))

    @available_if(_has_probabilities)  # type: ignore[untyped-decorator]
    def predict_log_proba(self, X: ArrayLike) -> Floats:
        return np.log(self.predict_proba(X))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: Any = None) -> float:
        """Return the accuracy. scikit-learn's own would refuse some labels that `fit` takes."""
        predicted, actual = self.predict(X), column_or_1d(y)
        check_consistent_length(predicted, actual, sample_weight)
        if isinstance(predicted[0], str) != isinstance(actual[0], str):
            raise ValueError("One of y and the model's classes is text, and the other is not.")
        return float(np.average(predicted == actual, weights=sample_weight))

    # Training

    def _subproblems(self, X: Any, y: Any, sample_weight: Any = None) -> Iterable[Subproblem]:
        data = self._checked(X, y, sample_weight)
        return (self._pair(data, *pair) for pair in multiclass.pairs(len(data.classes)))

    def _checked(self, X: Any, y: Any, sample_weight: Any) -> Labelled:
        _, points, y, weights, rows = training = self._begin(X, y, sample_weight)
        classes, labels = checked_classes(y[rows])
        sizes = np.bincount(labels)
        class_weight = class_weights(self.class_weight, classes, sizes, y)
        costs = self._costs(weights[rows], class_weight[labels], labels)
        checks.check_features_vary(points if len(rows) == len(y) else points[rows])
        return Labelled(training, classes, sizes, class_weight, labels, costs)

    def _pair(self, data: Labelled, first: int, second: int) -> Subproblem:
        kernel, points, _, _, rows = data.training
        among = ((data.labels == first) | (data.labels == second)).nonzero()[0]
        signs = np.where(data.labels[among] == second, 1.0, -1.0)
        return Subproblem(self._problem, kernel, points, rows[among], signs, data.costs[among])

    def _train_all(self, data: Labelled, relay: Relay) -> Machines:
        """Train every pair: the small ones in bulk, and then alone any that is not optimal."""
        kernel, points, _, _, rows = data.training
        order = data.labels.argsort(kind="stable")
        by_class = points[rows[order]]
        centre = centre_of(by_class, kernel)
        machines = Machines.untrained(kernel, centre, by_class, rows[order], data.sizes)
        pairs, figures = len(machines), machines.figures
        first, second = multiclass.sides(len(data.classes))
        relay(Progress(0, pairs, 0, 2.0))  # At alpha = 0 the residuals are -1 and 1.
        for tried in self._in_bulk(machines, data.costs[order], relay):
            found = figures[["status", "steps"]][tried.start : tried.stop].tolist()
            for number, (status, steps) in zip(tried, found, strict=True):
                if status != Status.OPTIMAL.value:
                    pair = self._pair(data, first[number], second[number])
                    is_cold = not steps or primal.pays(kernel, points, len(pair.rows))
                    start = None if is_cold else machines.beta_of(number)
                    watch = relay.watcher(number, pairs, steps)
                    machines.put(number, self._train(pair, watch, start))
                elif relay.monitor:
                    relay(Progress(number, pairs, steps, 0.0))
        return machines.with_support_vectors_only()

    def _calibrator(self, X: Any, data: Labelled, relay: Relay) -> Any:
        _, _, y, weights, rows = data.training

        def scores_without(held: Ints) -> Floats:
            model, kept = clone(self).set_params(probability=False), weights.copy()
            kept[rows[held]] = 0
            return model.fit(X, y, kept, monitor=relay)._from_decisions(X, model._scores)[rows]

        return calibration.calibrator(scores_without, data.labels, weights[rows], self.random_state)

    def _in_bulk(self, machines: Machines, costs: Floats, relay: Relay) -> Iterable[range]:
        """Solve what can be solved cheaply, in place. Give the numbers of all pairs as it goes."""
        is_plain = self._max_steps is None and machines.kernel.is_positive_semidefinite
        if not (is_plain and self._suits_bulk()):
            return [range(len(machines))]
        nu = float(getattr(self, "nu", 0))
        limits = float(self.tol), float(self.cache_size)
        return solve_small_pairs(machines, costs, nu, *limits, lambda: relay.stopped)

    def _suits_bulk(self) -> bool:
        return True

    def _costs(self, weights: Floats, class_weights: Floats, labels: Ints) -> Floats:
        """Return the upper bound of each row's alpha."""
        raise NotImplementedError

    def _problem(self, kernel: Kernel, X: Points, y: Floats, C: Floats) -> Problem:
        raise NotImplementedError

    def _train(self, pair: Subproblem, watch: Watcher | None, start: Floats | None) -> Machine:
        raise NotImplementedError

    # From the machines' f to answers

    @property
    def _sign(self) -> float:
        """Return -1 for over two classes, where scikit-learn counts a pair's first as positive."""
        return 1.0 if len(self.classes_) == 2 else -1.0

    def _combine(self, decisions: Iterable[Floats]) -> Floats:
        if len(self.classes_) == 2:
            return next(iter(decisions))
        if self.decision_function_shape == "ovo":
            return -np.stack(list(decisions), axis=-1)
        return multiclass.class_scores(decisions, len(self.classes_), self.break_ties)

    def _scores(self, decisions: Floats) -> Floats:
        """Return the scores that probabilities are calibrated on. Votes would make them jump."""
        classes = len(self.classes_)
        return decisions[0] if classes == 2 else multiclass.leads(decisions, classes)

    def _winners(self, decisions: Floats) -> Ints:
        if len(self.classes_) == 2:
            return (decisions[0] > 0).astype(np.intp)
        if self.break_ties:
            return self._combine(decisions).argmax(axis=-1)
        return multiclass.winners(decisions, len(self.classes_))
