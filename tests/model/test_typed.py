"""Models with typed features and kernels, against the same models stated in other ways."""

import json

import numpy as np
import pytest
from sklearn.svm import SVC

from svm_playground.data.dataset import DataError
from svm_playground.model import model_file
from svm_playground.model.equation import equation
from svm_playground.model.fits.fit import Failure
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.training import train
from svm_playground.picture.figure import picture
from svm_playground.picture.look import Look
from svm_playground.settings import Settings, from_query
from svm_playground.workspace.preparer import Preparer
from svm_playground.workspace.scene import Scene, open_file
from tests.tables import awkward, opened, run_script, trained

TYPED = [
    {"kernel": "linear", "features": "x1, x1 x2, |x1 - x2|"},
    {"kernel": "rbf", "features": "sin x1, min(x1, x2)", "strategy": "ovr"},
    {"kernel": "custom", "formula": "(1 + x·z)^2 + 1.0"},
    {"kernel": "custom", "formula": "exp(-|x - z|) + x3 z3", "features": "x1, x2, x1^2"},
]


def fitted(**query):
    settings = from_query({name: str(value) for name, value in query.items()})[0]
    prepared = Preparer().prepared(settings.data, None)
    return train(prepared.split, settings.model), prepared.view({})


@pytest.mark.parametrize("dataset", ["moons", "multiclass", "hills", "clouds"])
@pytest.mark.parametrize(
    ("formula", "named"),
    [("exp(-|x - z|^2)", {}), ("(1 + x·z)^2", {"kernel": "poly", "degree": 2})],
)
def test_a_typed_kernel_gives_the_model_of_its_name(dataset, formula, named):
    ours, view = fitted(dataset=dataset, kernel="custom", formula=formula)
    theirs, plane = fitted(dataset=dataset, **named)[0], view.plane(view.home, 9, 7)
    for one, other in zip(ours.machines, theirs.machines, strict=True):
        f = other.decision_on_plane(plane)
        np.testing.assert_allclose(one.decision_on_plane(plane), f, atol=0.01 * np.abs(f).max())


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_kernel_applies_on_top_of_features_of_the_standardised_columns(kernel):
    fit = fitted(dataset="xor", kernel=kernel, features="x1, x1 x2, sin x2")[0]
    X, train_rows = fit.split.data.X, fit.split.train
    x1, x2 = ((X - X[train_rows].mean(axis=0)) / X[train_rows].std(axis=0)).T
    phi = np.c_[x1, x1 * x2, np.sin(x2)]
    rival = SVC(kernel=kernel, gamma=1, tol=1e-6).fit(phi[train_rows], fit.split.data.y[train_rows])
    f = fit.machines[0].decision(fit.split.Z)
    np.testing.assert_allclose(f, rival.decision_function(phi), atol=0.02)
    assert (equation(fit, 0) is None) == (kernel != "linear")


@pytest.mark.parametrize("features", ["", "x1^2, x1"])
@pytest.mark.parametrize(
    "query",
    [{}, {"dataset": "wine", "standardise": 0}, {"dataset": "wave"}, {"dataset": "ring"}],
)
def test_the_equation_is_f(query, features):
    fit = fitted(kernel="linear", features=features, **query)[0]
    if isinstance(fit, Failure):  # A line cannot part a ring from the origin.
        assert (query, features) == ({"dataset": "ring"}, "")
        return
    phi, w, b = equation(fit, 0)
    np.testing.assert_allclose(
        phi(fit.split.Z) @ w + b, fit.machines[0].decision(fit.split.Z), atol=1e-3
    )


def test_a_formula_that_fails_mercers_test_is_never_taken_for_a_kernel():
    assert "not a kernel" in fitted(kernel="custom", formula="x1 z2")[0].message
    assert fitted(kernel="custom", formula="tanh(x.z)")[0].machines[0].margin_width is None
    hard = fitted(kernel="custom", formula="tanh(x.z)", hard_margin=1)[0]
    assert "not positive semi-definite" in hard.message


def test_the_picture_is_blank_where_a_feature_has_no_value():
    fit, view = fitted(kernel="linear", features="x2, log(x1 + 2.5)")
    heatmap, *others = picture(fit, view, Look())["data"]
    xs = heatmap["x0"] + heatmap["dx"] * np.arange(heatmap["z"].shape[1])
    assert (np.isnan(heatmap["z"]) == (xs <= -2.5)).all()
    assert np.isfinite(others[-2]["x"]).any() and others[-2]["name"] == "Boundary"
    assert "“log(x1)” is not a finite number" in fitted(features="log(x1)")[0].message


@pytest.mark.parametrize("changes", TYPED)
def test_links_and_scenes_carry_the_formulas(changes):
    settings = Settings().but(**changes)
    assert from_query(settings.to_query()) == (settings, [])
    assert open_file(Scene(settings).to_file().encode())[0].settings == settings


@pytest.mark.parametrize("changes", TYPED)
def test_saved_models_and_scripts_carry_the_formulas(changes, tmp_path):
    table = opened(awkward(classes=3))
    fit = trained(table, [3, 0], **changes)
    f, saved = fit.model.decision_function(fit.split.Z), model_file.save(SavedModel.of(fit))
    model = model_file.load(saved.encode())
    assert json.loads(saved)["version"] == 4 and model_file.save(model) == saved
    np.testing.assert_allclose(model.decide(fit.split.data.X), f, atol=1e-12)

    names = run_script(fit, tmp_path)
    assert names["predicted"].tolist() == fit.predicted.tolist()
    np.testing.assert_allclose(names["model"].decision_function(names["X"]), f, atol=0.03)


@pytest.mark.parametrize(
    "change", [{"features": "open(x1)"}, {"features": 3}, {"kernel": {"name": "custom"}}]
)
def test_a_model_with_a_bad_formula_is_refused(change):
    saved = model_file.save(SavedModel.of(fitted(features="x1 x2")[0]))
    with pytest.raises(DataError, match="Your data saves one"):
        model_file.load(json.dumps(json.loads(saved) | change).encode())
