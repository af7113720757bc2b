"""Seeded visits to the Playground, each with fresh points that the app never sees."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from svm_core.pauses import FitReport, at_each_pause
from svm_core.solver.solution import Status
from svm_playground.data.dataset import Dataset
from svm_playground.data.toys import TOYS, make_toy
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.model_width import usual_gamma
from svm_playground.model.scorers import scorer_of
from svm_playground.model.splitting import split
from svm_playground.model.tasks import TASKS, task_of
from svm_playground.model.training import train
from svm_playground.settings import Settings

FRESH = 2000  # points of a toy. A table gives half of its rows.
MOST_STEPS = 100_000  # In place of the app's time limit, so that every run gives the same table.

# A control stays at its default half of the time, and otherwise takes any one of these.
VALUES: dict[str, Sequence[Any]] = {
    "points": (20, 50, 100, 300, 500),
    "noise": (0.0, 0.05, 0.1, 0.3, 0.4, 0.6, 1.0),
    "classes": (4, 5, 8),
    "test_share": (0.0, 0.1, 0.25, 0.4, 0.5),
    "standardise": (True, False),
    "kernel": ("linear", "linear", "poly", "poly", "rbf", "laplacian", "sigmoid", "custom"),
    "formula": ("(1 + x·z)^2", "(1 + x·z)^2", "exp(-|x - z|^2)", "x1 z2"),
    "C": (0.001, 0.01, 0.03, 0.1, 0.3, 3.0, 10.0, 30.0, 100.0, 1e3, 1e4, 1e6),
    "gamma": (0.001, 0.01, 0.03, 0.1, 0.3, 3.0, 10.0, 30.0, 100.0, 300.0, 1e3),
    "degree": (1, 2, 4, 5, 8),
    "coef0": (-1.0, 0.0, 1.0, 3.0),
    "nu": (0.01, 0.05, 0.1, 0.3, 0.5, 0.7, 0.9),
    "epsilon": (0.0, 0.05, 0.1, 0.5, 1.0, 1.5, 2.0),
    "hard_margin": (False, False, False, True),
    "by_nu": (False, False, False, True),
    "balanced": (False, False, False, True),
    "strategy": ("ovo", "ovr"),
    "features": ("",) * 17 + ("x1", "x1, x1^2", "log(x1)"),
}
SOURCES = [(name, task.name) for task in TASKS.values() for name in task.datasets()]


@dataclass(frozen=True, eq=False)
class Case:
    settings: Settings
    data: Dataset
    fresh: Dataset

    @classmethod
    def of(cls, seed: int) -> "Case":
        rng = np.random.default_rng(seed)
        name, task = SOURCES[seed % len(SOURCES)]
        values = {k: v[int(rng.integers(len(v)))] for k, v in VALUES.items() if rng.random() < 0.5}
        settings = Settings().but(dataset=name, task=task, seed=seed, **values)
        if name in TOYS:
            return cls.of_toy(settings)
        table = TASKS[task].real_table(name)
        if rng.random() < 0.5:
            table = table.select(rng.choice(len(table.features), 2, replace=False).tolist())
        else:
            gamma = values.get("gamma", usual_gamma(len(table.features)))
            settings = settings.but(gamma=gamma, features="")
        seen, fresh = np.array_split(rng.permutation(len(table)), 2)
        return cls(settings, table.take(np.sort(seen)), table.take(fresh))

    @classmethod
    def of_toy(cls, settings: Settings) -> "Case":
        asked = settings.data
        data = make_toy(asked.dataset, asked.points, asked.noise, asked.seed, asked.classes)
        fresh = make_toy(asked.dataset, FRESH, asked.noise, asked.seed + 10**6, asked.classes)
        return cls(settings, data, fresh)

    def but(self, **changes: Any) -> "Case":
        return replace(self, settings=self.settings.but(**changes))

    @cached_property
    def outcome(self) -> Fit | Failure:
        parts = split(self.data, self.settings.data)
        ending = at_each_pause(lambda news: isinstance(news, FitReport) and news.steps > MOST_STEPS)
        with np.errstate(all="ignore"), ending:
            return train(parts, self.settings.model)

    @property
    def has_model(self) -> bool:
        return isinstance(self.outcome, Fit) and self.outcome.status is Status.OPTIMAL

    def score(self, measure: str) -> float:
        """On the fresh points. More is better, and no model is worst."""
        fit = self.outcome
        if not (isinstance(fit, Fit) and self.has_model):
            return -np.inf
        if measure == "a model":
            return 1.0
        task, scorer = task_of(fit.split.data), scorer_of(fit.split.data)
        fresh = replace(fit.split, data=self.fresh, is_test=np.zeros(len(self.fresh), dtype=bool))
        answers = task.answers_of(fit.model, np.r_[fresh.Z, scorer.decoys(fresh, seed=0)])
        if measure == "share flagged":
            return -abs(float(answers[fresh.train].mean()) - fit.settings.nu)
        scores = scorer.fold_scores(fresh, fresh.train, answers[None], np.empty((1, 0)))
        return float(scores[0, scorer.tuning_scores.index(measure)])
