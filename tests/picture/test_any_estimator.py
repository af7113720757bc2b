"""The picture of an estimator that the app has not trained."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn import svm
from sklearn.datasets import load_iris, make_moons
from sklearn.metrics.pairwise import laplacian_kernel

import svm_core
from svm_playground.data.dataset import DataError
from svm_playground.model.fits.of_estimator import fit_of
from svm_playground.picture.figure import picture, unfolded_picture
from svm_playground.picture.look import Look
from svm_playground.picture.projection import whole_view
from svm_playground.picture.unfolded import SteadyAxes

X, CLASSES = make_moons(120, noise=0.25, random_state=0)
NAMES, NUMBERS = np.array(["no", "yes"])[CLASSES], np.sin(2 * X[:, 0]) + X[:, 1]
LABELS = {"SVC": NAMES, "NuSVC": NAMES, "SVR": NUMBERS, "NuSVR": NUMBERS, "OneClassSVM": None}


def drawn(fit):
    return {t["name"]: t for t in picture(fit, whole_view(fit.split), Look())["data"]}


@pytest.mark.parametrize("library", [svm, svm_core])
@pytest.mark.parametrize("name", LABELS)
@pytest.mark.parametrize("kernel", ["rbf", "poly", laplacian_kernel])
def test_the_heatmap_and_the_rings_are_the_estimators_own(library, name, kernel):
    estimator = getattr(library, name)(kernel=kernel, coef0=1).fit(X, LABELS[name])
    traces = drawn(fit_of(estimator, X, LABELS[name]))
    heatmap = next(trace for trace in traces.values() if trace["type"] == "heatmap")
    rows, columns = (axis.ravel() for axis in np.indices(heatmap["z"].shape)[:, ::7, ::7])
    spots = np.c_[heatmap["x0"] + heatmap["dx"] * columns, heatmap["y0"] + heatmap["dy"] * rows]
    f = getattr(estimator, "decision_function", estimator.predict)(spots)
    np.testing.assert_allclose(heatmap["z"][rows, columns], f, rtol=1e-5, atol=1e-5)
    assert sorted(traces["Support vectors"]["x"]) == sorted(X[estimator.support_, 0])


@pytest.mark.parametrize("name", LABELS)
def test_the_margins_of_scikit_learn_are_those_of_our_own_fit(name):
    ours, theirs = (
        fit_of(getattr(library, name)(tol=1e-8).fit(X, LABELS[name]), X, LABELS[name])
        for library in (svm_core, svm)
    )
    assert len(ours.machines[0].bounded)
    assert list(theirs.machines[0].bounded) == list(ours.machines[0].bounded)
    assert theirs.machines[0].margin_width == pytest.approx(ours.machines[0].margin_width, 1e-3)
    assert theirs.model.epsilon_ == pytest.approx(ours.model.epsilon_, abs=1e-5)


@pytest.mark.parametrize("library", [svm, svm_core])
@pytest.mark.parametrize("form", [pd.DataFrame, csr_array])
def test_three_classes_in_four_columns_unfold(library, form):
    iris = load_iris()
    table, species = form(iris.data), iris.target_names[iris.target]
    estimator = library.SVC(C=0.1).fit(table, species)
    fit = fit_of(estimator, table, species)
    assert list(np.array(fit.classes)[fit.predicted]) == list(estimator.predict(table))
    note = unfolded_picture(fit, whole_view(fit.split), Look(), SteadyAxes())[1]
    assert note.startswith("Only “versicolor” and “virginica”")


def test_a_fit_that_was_cut_short_is_not_called_optimal():
    with pytest.warns(match="terminated early"):
        estimator = svm.SVC(max_iter=3).fit(X, NAMES)
    assert fit_of(estimator, X, NAMES).status.name == "OUT_OF_STEPS"


@pytest.mark.parametrize(
    ("estimator", "rows", "labels", "message"),
    [
        (svm.SVC(), X, NAMES, "needs a fitted"),
        (svm.LinearSVC().fit(X, NAMES), X, NAMES, "needs a fitted"),
        (svm.SVC().fit(X, NAMES), X[::-1], NAMES, "not the rows"),
        (svm.SVC().fit(X, NAMES), X[:9], NAMES[:9], "not the rows"),
        (svm.SVC().fit(X, NAMES), X, None, "Give y"),
        (svm.SVC().fit(X, NAMES), X, CLASSES, "does not know"),
    ],
)
def test_anything_else_is_refused_by_name(estimator, rows, labels, message):
    with pytest.raises(DataError, match=message):
        fit_of(estimator, rows, labels)


def test_the_picture_loads_no_workspace_no_reader_and_no_host(project):
    code = """
import importlib, pkgutil, sys
from svm_playground import picture
from svm_playground.model.fits import of_estimator
for module in pkgutil.walk_packages(picture.__path__, "svm_playground.picture."):
    importlib.import_module(module.name)
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=project, text=True).split()
    own = "workspace", "server", "ui", "data.reading", "data.upload", "model.tasks"
    banned = ("streamlit", *(f"svm_playground.{name}" for name in own))
    assert "svm_playground.picture.figure" in loaded
    assert [name for name in loaded if name.startswith(banned)] == []
