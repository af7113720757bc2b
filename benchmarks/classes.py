"""Many classes beside scikit-learn: the fit, predicting the training rows, and the size."""

import pickle
from collections.abc import Iterator
from functools import partial

from sklearn import svm

import svm_core
from benchmarks.measuring import best_times, heading, milliseconds, row
from benchmarks.problems import Case, blobs, digits, many
from svm_core.warm_up import warm_up


def main() -> None:
    warm_up()
    columns = ("fit, ms", "its ms", "ratio", "predict, ms", "its ms", "ratio")
    heading("Problem", *columns, "size over its", "same answers")
    for case in cases():
        name, cells = "NuSVC" if "nu" in case.parameters else "SVC", []
        ours, rival = models = [getattr(home, name)(**case.parameters) for home in (svm_core, svm)]
        for work in (lambda m, c: m.fit(c.X, c.y), lambda m, c: m.predict(c.X)):
            times = best_times(*(partial(work, model, case) for model in models))
            cells += [*map(milliseconds, times), f"{times[1] / times[0]:.1f}"]
        size = len(pickle.dumps(ours)) / len(pickle.dumps(rival))
        agreement = (ours.predict(case.X) == rival.predict(case.X)).mean()
        row(case.title, *cells, f"{size:.2f}", f"{agreement:.1%}")


def cases() -> Iterator[Case]:
    for shape in ((2000, 300, 50), (2000, 10, 50), (10_000, 16, 26), (5000, 50, 10)):
        yield many(*shape)
    yield many(2000, 100, 20, kernel="linear")
    yield many(2000, 300, 50, nu=0.5)
    yield blobs(2000, 2, 50)
    yield blobs(1000, 10, 10)
    yield digits()
