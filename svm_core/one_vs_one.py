"""Any number of classes, from machines that each separate two."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight

from svm_core import checks, multiclass
from svm_core.arrays import Floats, Ints
from svm_core.base import KernelEstimator, Monitor, Relay
from svm_core.kernels import Kernel
from svm_core.machine import Machine
from svm_core.parameters import check_parameters
from svm_core.problems import Problem
from svm_core.solver.driver import Watcher
from svm_core.subproblem import Subproblem


class Labelled(NamedTuple):
    """Training data that has passed the checks."""

    points: Floats
    rows: Ints  # those with a weight
    classes: Any
    labels: Ints  # for each of `rows`, a position in `classes`
    class_weight: Floats
    costs: Floats  # for each of `rows`


class OneVsOne(ClassifierMixin, KernelEstimator):  # type: ignore[misc]
    """A machine for each pair of classes. A subclass states and solves its problem."""

    class_weight: dict[Any, float] | str | None
    decision_function_shape: str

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
        data = self._checked(X, y, sample_weight)
        relay = Relay(monitor, len(multiclass.pairs(len(data.classes)))) if monitor else None
        machines = [
            self._train(pair, partial(relay.report, number) if relay else None)
            for number, pair in enumerate(self._pairs(data))
        ]
        self.classes_, self.class_weight_ = data.classes, data.class_weight
        label_of_row = np.zeros(len(data.points), dtype=np.intp)
        label_of_row[data.rows] = data.labels
        self._describe(data.points, label_of_row, machines)
        self._keep(machines)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """f for two classes, positive for `classes_[1]`. For more, a score for each class."""
        return self._combine(self._decisions(X))

    def predict(self, X: ArrayLike) -> Any:
        winners = multiclass.winners(self._decisions(X), len(self.classes_))
        return self.classes_[winners]

    @property
    def _sign(self) -> float:
        """With several classes, scikit-learn counts the first of each pair as positive."""
        return 1.0 if len(self.classes_) == 2 else -1.0

    def _subproblems(self, X: Any, y: Any, sample_weight: Any = None) -> Iterable[Subproblem]:
        return self._pairs(self._checked(X, y, sample_weight))

    def _checked(self, X: Any, y: Any, sample_weight: Any) -> Labelled:
        self._forget()
        check_parameters(self)
        points, targets = checks.checked_data(self, X, y)
        weights = checks.checked_weights(sample_weight, len(points))
        rows = weights.nonzero()[0]
        classes, labels = checks.checked_classes(targets[rows])
        class_weight = self._class_weights(classes, labels, absent=targets[weights == 0])
        costs = self._costs(weights[rows], class_weight[labels], labels)
        return Labelled(points, rows, classes, labels, class_weight, costs)

    def _pairs(self, data: Labelled) -> Iterator[Subproblem]:
        kept, labels = data.points[data.rows], data.labels
        checks.check_features(kept)
        kernel = self._kernel_for(kept)
        for first, second in multiclass.pairs(len(data.classes)):
            among = ((labels == first) | (labels == second)).nonzero()[0]
            signs = np.where(labels[among] == second, 1.0, -1.0)
            rows, costs = data.rows[among], data.costs[among]
            yield Subproblem(self._problem, kernel, data.points, rows, signs, costs)

    def _class_weights(self, classes: Any, labels: Ints, absent: Any) -> Floats:
        """A weight for each class. `absent` holds the labels of the rows that have no weight."""
        wanted = self.class_weight
        if wanted is None:
            return np.ones(len(classes))
        if isinstance(wanted, dict):
            gone = set(absent) - set(classes)
            wanted = {label: weight for label, weight in wanted.items() if label not in gone}
        weights = compute_class_weight(wanted, classes=classes, y=classes[labels])
        if not weights.all():
            raise ValueError("A class has weight zero. Give it some weight, or leave its rows out.")
        return np.asarray(weights, dtype=float)

    def _costs(self, weights: Floats, class_weights: Floats, labels: Ints) -> Floats:
        """The upper bound of each row's alpha."""
        raise NotImplementedError

    def _problem(self, kernel: Kernel, X: Floats, y: Floats, C: Floats) -> Problem:
        raise NotImplementedError

    def _train(self, pair: Subproblem, watch: Watcher | None) -> Machine:
        raise NotImplementedError

    def _describe(self, X: Floats, labels: Ints, machines: list[Machine]) -> None:
        """Lay the machines out in scikit-learn's attributes."""
        classes = len(self.classes_)
        column = np.zeros(len(X), dtype=np.intp)
        for machine in machines:
            column[machine.rows] = 1
        support = column.nonzero()[0]
        support = support[labels[support].argsort(kind="stable")]
        column[support] = np.arange(len(support))

        # A support vector's column holds its coefficient against each of the other classes.
        self.dual_coef_ = np.zeros((classes - 1, len(support)))
        for (first, second), machine in zip(multiclass.pairs(classes), machines, strict=True):
            opponent = np.where(labels[machine.rows] == first, second - 1, first)
            self.dual_coef_[opponent, column[machine.rows]] = self._sign * machine.beta
        self.support_ = support.astype(np.int32)
        self.support_vectors_ = X[support]
        self.n_support_ = np.bincount(labels[support], minlength=classes).astype(np.int32)
        self.n_iter_ = np.array([machine.steps for machine in machines], dtype=np.int32)

    def _combine(self, decisions: Iterable[Floats]) -> Floats:
        if len(self.classes_) == 2:
            return next(iter(decisions))
        if self.decision_function_shape == "ovo":
            return -np.stack(list(decisions), axis=-1)
        return multiclass.class_scores(decisions, len(self.classes_))
