"""`show`: the picture of a model that the app has not trained, against that model's own f."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from scipy.sparse import csr_array
from sklearn import svm
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer, load_iris, make_moons
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.metrics.pairwise import laplacian_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    PolynomialFeatures,
    StandardScaler,
)

import svm_core
from svm_playground import show
from svm_playground.model.fits.of_estimator import fit_of

X, CLASSES = make_moons(120, noise=0.25, random_state=0)
NAMES, NUMBERS = np.array(["no", "yes"])[CLASSES], np.sin(2 * X[:, 0]) + X[:, 1]
LABELS = {"SVC": NAMES, "NuSVC": NAMES, "SVR": NUMBERS, "NuSVR": NUMBERS, "OneClassSVM": None}
TABLE = pd.DataFrame(X * [900, 0.01] + [1900, 0.015], columns=["mass, g", "width <b>m</b>"])
CANCER, IRIS = load_breast_cancer(as_frame=True), load_iris(as_frame=True)
libraries = pytest.mark.parametrize("library", [svm, svm_core])


def scaled(estimator):
    return make_pipeline(StandardScaler(), estimator)


def trace(figure, name):
    return next(figure.select_traces({"name": name}))


def cells(figure):
    """Some of the heatmap's spots, and its values there."""
    heatmap = figure.data[0]
    rows, columns = (axis.ravel() for axis in np.indices(heatmap.z.shape)[:, ::7, ::7])
    spots = np.c_[heatmap.x0 + heatmap.dx * columns, heatmap.y0 + heatmap.dy * rows]
    return spots, heatmap.z[rows, columns]


def points(figure):
    """The drawn rows, by their numbers."""
    traces = [t for t in figure.data if t.type == "scatter" and t.customdata is not None]
    parts = [pd.DataFrame({"x": t.x, "y": t.y}, t.customdata) for t in traces if len(t.customdata)]
    return pd.concat(parts).sort_index()


def f_of(model):
    return getattr(model, "decision_function", model.predict)


@libraries
@pytest.mark.parametrize("name", LABELS)
@pytest.mark.parametrize("kernel", ["rbf", "poly", laplacian_kernel])
def test_the_heatmap_and_the_rings_are_the_estimators_own(library, name, kernel):
    estimator = getattr(library, name)(kernel=kernel, coef0=1).fit(X, LABELS[name])
    spots, f = cells(figure := show(estimator, X, LABELS[name]))
    assert isinstance(figure, go.Figure)
    np.testing.assert_allclose(f, f_of(estimator)(spots), rtol=1e-5, atol=1e-5)
    assert sorted(trace(figure, "Support vectors").x) == sorted(X[estimator.support_, 0])


@libraries
@pytest.mark.parametrize(
    "steps",
    [
        [StandardScaler()],
        [StandardScaler().set_output(transform="pandas"), "passthrough"],
        [scaled(PolynomialFeatures(2)), PCA(3)],
        [FunctionTransformer(np.log), StandardScaler()],
    ],
)
def test_a_search_over_a_pipeline_is_drawn_in_the_users_units(library, steps, monkeypatch):
    search = GridSearchCV(make_pipeline(*steps, library.SVC()), {"svc__C": [1, 10]}, cv=2)
    search.fit(TABLE, NAMES)
    monkeypatch.setattr(library.SVC, "fit", None)
    spots, f = cells(figure := show(search, TABLE.iloc[:, ::-1].assign(other=1), NAMES))
    expected = search.decision_function(pd.DataFrame(spots, columns=TABLE.columns))
    np.testing.assert_allclose(f, expected, atol=1e-5)
    np.testing.assert_allclose(points(figure), TABLE)
    assert figure.layout.yaxis.title.text == "width &lt;b&gt;m&lt;/b&gt;"
    for name, level in (("Boundary", 0), ("Margins", 1)):
        line = pd.DataFrame(np.c_[trace(figure, name).x, trace(figure, name).y]).dropna()
        found = search.decision_function(line.set_axis(TABLE.columns, axis=1))
        np.testing.assert_allclose(np.abs(found), level, atol=0.01)


@libraries
def test_many_columns_unfold_with_true_heights_and_every_ring(library):
    model = scaled(library.SVC()).fit(CANCER.data, CANCER.target)
    drawn = points(figure := show(model, CANCER.data, CANCER.target))
    ratios = model.decision_function(CANCER.data) / drawn.y
    np.testing.assert_allclose(ratios, ratios[0], rtol=1e-6)
    assert np.nanmax(trace(figure, "Margins").y) == pytest.approx(1 / ratios[0], rel=1e-4)
    np.testing.assert_allclose(drawn.x, CANCER.data[figure.layout.xaxis.title.text])
    assert len(trace(figure, "Support vectors").x) == len(model[-1].support_) > 100


def test_a_slice_and_a_pca_plane_are_cuts_through_the_same_model():
    model, axes = scaled(svm.SVC()).fit(CANCER.data, CANCER.target), ["worst area", "mean texture"]
    spots, f = cells(figure := show(model, CANCER.data, CANCER.target, columns=axes))
    rows = pd.DataFrame([CANCER.data.median()] * len(spots))
    rows[axes] = spots
    np.testing.assert_allclose(f, model.decision_function(rows), atol=1e-5)
    title, framed = figure.layout.title.text, len(trace(figure, "Colour misleads").x)
    assert framed > 50 and f"For {framed} of 569 rows" in title and "mean radius = 13.4" in title
    spots, f = cells(show(model, CANCER.data, CANCER.target, view="pca"))
    plane = PCA(2, random_state=0).fit(model[0].transform(CANCER.data))
    np.testing.assert_allclose(
        f, model[1].decision_function(plane.inverse_transform(spots)), atol=1e-5
    )


@libraries
def test_three_classes_are_regions_or_one_chosen_pair(library):
    rows = IRIS.data.to_numpy()[:, 2:]
    model = scaled(library.SVC(decision_function_shape="ovo")).fit(rows, IRIS.target)
    spots, winners = cells(show(model, rows, IRIS.target))
    assert list(winners) == list(model.predict(spots))
    spots, f = cells(show(model, rows, IRIS.target, classes=[2, 1]))
    np.testing.assert_allclose(f, -model.decision_function(spots)[:, 2], atol=1e-5)


@libraries
@pytest.mark.parametrize("form", [pd.DataFrame, csr_array, np.float32])
def test_three_classes_in_four_columns_unfold_their_hardest_pair(library, form):
    table, species = form(IRIS.data.to_numpy()), IRIS.target_names[IRIS.target]
    estimator = library.SVC(C=0.1).fit(table, species)
    fit = fit_of(estimator, table, species)
    assert list(np.array(fit.classes)[fit.predicted]) == list(estimator.predict(table))
    assert list(fit.support) == sorted(estimator.support_)
    assert "“versicolor” and “virginica”" in show(estimator, table, species).layout.title.text


@libraries
def test_categories_gaps_and_texts_go_through_the_users_own_steps(library):
    table = TABLE.assign(site=np.where(X[:, 0] > 1, "north", None), note=NAMES).set_axis(
        range(5, 125)
    )
    table.loc[::9, "mass, g"], texts = (
        np.nan,
        [f"{name} word{k % 7}" for k, name in enumerate(NAMES)],
    )
    steps = (make_pipeline(SimpleImputer(), StandardScaler()), [0, 1]), (OneHotEncoder(), ["site"])
    for first, rows in ((make_column_transformer(*steps), table), (TfidfVectorizer(), texts)):
        model = make_pipeline(first, library.SVC()).fit(rows, CLASSES)
        drawn = points(figure := show(model, rows, CLASSES))
        assert np.corrcoef(drawn.y, model.decision_function(rows))[0, 1] == pytest.approx(1)
        assert drawn.index[0] == (5 if rows is table else 0) and "lack" not in str(
            figure.layout.title
        )


@libraries
@pytest.mark.parametrize("name", ["SVC", "SVR", "OneClassSVM"])
@pytest.mark.parametrize("kernel", ["rbf", laplacian_kernel])
def test_other_rows_than_the_training_rows_get_the_same_f(library, name, kernel):
    y = CLASSES if LABELS[name] is None else LABELS[name]
    model = scaled(getattr(library, name)(kernel=kernel)).fit(X[:80], y[:80])
    support = model[-1].support_
    for rows in (np.arange(120)[::-1], np.arange(40, 120), np.arange(80, 120)):
        spots, f = cells(figure := show(model, X[rows], y[rows]))
        np.testing.assert_allclose(f, f_of(model)(spots), atol=1e-5)
        present, rings = np.intersect1d(support, rows), trace(figure, "Support vectors").x
        assert sorted(rings[~np.isnan(rings)]) == sorted(X[present, 0])
        assert (f"lack {len(support) - len(present)} of" in figure.layout.title.text) == (
            rows[0] != 119
        )


def test_one_column_is_a_curve():
    model = scaled(svm.SVR(epsilon=0.3)).fit(X[:, :1], NUMBERS)
    curve = trace(figure := show(model, X[:, :1], pd.DataFrame({"mpg": NUMBERS})), "Prediction f")
    assert figure.layout.yaxis.title.text == "mpg"
    np.testing.assert_allclose(curve.y, model.predict(curve.x[:, None]), atol=1e-9)
    model = scaled(svm.SVC()).fit(X[:, :1], NAMES)
    curve = trace(show(model, X[:, :1], NAMES), "f")
    np.testing.assert_allclose(curve.y, model.decision_function(curve.x[:, None]), atol=1e-9)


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


def test_a_fit_that_was_cut_short_says_so():
    with pytest.warns(match="terminated early"):
        estimator = svm.SVC(max_iter=3).fit(X, NAMES)
    assert "Not converged" in show(estimator, X, NAMES).layout.title.text


FITTED = svm.SVC().fit(X, NAMES)


@pytest.mark.parametrize(
    ("model", "rows", "labels", "options", "message"),
    [
        (scaled(svm_core.SVC()), X, NAMES, {}, "This SVC is not fitted. Give a fitted SVC, NuSVC"),
        (GridSearchCV(FITTED, {}), X, NAMES, {}, "GridSearchCV is not fitted"),
        (GridSearchCV(FITTED, {}, refit=False).fit(X, NAMES), X, NAMES, {}, "refit=True"),
        (svm.LinearSVC().fit(X, NAMES), X, NAMES, {}, "LinearSVC cannot be drawn. Give a fitted"),
        (X, FITTED, NAMES, {}, "ndarray cannot be drawn"),
        (svm.SVC(kernel="precomputed").fit(X @ X.T, NAMES), X @ X.T, NAMES, {}, "precomputed"),
        (svm.NuSVR().fit(X, NUMBERS), X[:9], NUMBERS[:9], {}, "training rows"),
        (svm.SVC().fit(TABLE, NAMES), TABLE.iloc[:, :1], NAMES, {}, "X lacks “width"),
        (FITTED, X[:, :1], NAMES, {}, "has 1 column, and the model was trained on 2"),
        (FITTED, X[:, 0], NAMES, {}, "other columns"),
        (FITTED, X[:0], NAMES[:0], {}, "at least one row"),
        (FITTED, X * [1, np.nan], NAMES, {}, "NaN"),
        (FITTED, X, None, {}, "Give y"),
        (FITTED, X, NAMES[:9], {}, r"shape \(9,\). Give y with one value for each of the 120"),
        (FITTED, X, NAMES, {"classes": 1}, "must name two"),
        (FITTED, X, CLASSES, {}, "does not know"),
        (FITTED, X, NAMES, {"view": "3d"}, "slice, unfolded and pca"),
        (FITTED, X, NAMES, {"columns": "age"}, "no column 'age'"),
        (FITTED, X, NAMES, {"columns": [0, 0]}, "two different"),
        (FITTED, X, NAMES, {"classes": ["no", "maybe"]}, "“no” and “yes”"),
    ],
)
def test_anything_else_is_refused_by_name(model, rows, labels, options, message):
    with pytest.raises(ValueError, match=message):
        show(model, rows, labels, **options)
