"""Parameters and labels as code written for scikit-learn passes them."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import config_context, datasets, svm
from sklearn.calibration import CalibratedClassifierCV
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.preprocessing import scale

import svm_core
from svm_core import SVC, SVR, NuSVC

from .support import blobs, toy


@pytest.mark.parametrize("name", ["SVC", "NuSVC", "SVR", "NuSVR", "OneClassSVM"])
def test_every_parameter_of_scikit_learn_is_taken(name, capsys):
    X, y = toy()
    theirs, family = getattr(svm, name)().get_params(), getattr(svm_core, name)
    model = family(**theirs | {"kernel": "poly", "degree": 3.0, "shrinking": False, "verbose": 1})
    assert_array_equal(model.fit(X, y).predict(X), family(kernel="poly").fit(X, y).predict(X))
    assert model.fit_status_ == 0
    assert not hasattr(model, "predict_proba")
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("labels", "weights", "expected"),
    [
        ([1.0, 1.5], {1.0: 1, 1.5: 5}, [1, 5]),
        ([1.0, 1.5], {1: 3}, [3, 1]),
        (["0", "1"], {"0": 1, "1": 5}, [1, 5]),
        (["0", "1"], {1: 5}, [1, 5]),
        (["01", "1"], {"01": 2, "1": 5}, [2, 5]),
        ([False, True], {True: 5}, [1, 5]),
        ([0, 1], {0: 2, 1: 3, 2: 4}, [2, 3]),
    ],
)
def test_each_class_gets_its_own_weight(labels, weights, expected):
    X, y = toy()
    model = SVC(class_weight=weights).fit(X, np.array(labels)[y])
    assert list(model.class_weight_) == expected
    assert_allclose(model.dual_coef_, SVC().fit(X, y, np.array(expected)[y]).dual_coef_)


def test_a_misspelt_class_is_named():
    X, y = toy()
    with pytest.raises(ValueError, match=r"names \['Yes'\], but the classes are \['no', 'yes'\]"):
        SVC(class_weight={"Yes": 5}).fit(X, np.array(["no", "yes"])[y])


@pytest.mark.parametrize(
    "names", [np.array([3, 7], object), np.array([False, True], object), np.array([0.25, 0.75])]
)
def test_any_labels_that_fit_can_be_scored(names):
    (X, y), weights = toy(), np.arange(100)
    assert SVC().fit(X, names[y]).score(X, names[y], weights) == SVC().fit(X, y).score(
        X, y, weights
    )


def test_text_is_not_scored_against_numbers():
    X, y = toy()
    with pytest.raises(ValueError, match="is text"):
        SVC().fit(X, y).score(X, y.astype(str))


@pytest.mark.parametrize("family", [SVC, SVR])
def test_coef_is_read_only(family):
    model = family(kernel="linear").fit(*toy())
    with pytest.raises(ValueError, match="read-only"):
        model.coef_[0, 0] = 0
    with pytest.raises(AttributeError):
        model.coef_ = np.zeros((1, 2))


def test_ties_are_broken_as_in_scikit_learn():
    X, y = blobs(90, 2, 5)
    new = np.random.default_rng(0).normal(size=(3000, 2))
    options = {"kernel": "linear", "tol": 1e-9, "break_ties": True}
    ours, theirs = (kind(**options).fit(X, y) for kind in (SVC, svm.SVC))
    assert_array_equal(ours.predict(new), theirs.predict(new))
    assert_allclose(ours.decision_function(new), theirs.decision_function(new), atol=1e-3)
    assert (ours.set_params(break_ties=False).predict(new) != theirs.predict(new)).any()
    with pytest.raises(ValueError, match="break_ties must be False"):
        ours.set_params(break_ties=True, decision_function_shape="ovo").predict(new)


@pytest.mark.parametrize(("family", "options"), [(SVC, {}), (NuSVC, {"nu": 0.777})])
def test_probabilities_are_those_of_scikit_learns_calibration(family, options):
    (X, y), options = blobs(150, 2), options | {"tol": 1e-7}
    labels, folds = np.array([*"cab"])[y], StratifiedKFold(5, shuffle=True, random_state=3)
    model = family(probability=True, random_state=3, **options).fit(X, labels)
    rival = getattr(svm, family.__name__)(**options)
    expected = CalibratedClassifierCV(rival, cv=folds, ensemble=False).fit(X, labels)
    found = pickle.loads(pickle.dumps(model)).predict_proba(X)
    assert_allclose(found, expected.predict_proba(X), atol=2e-3)
    assert_allclose(np.exp(model.predict_log_proba(X)), found)
    assert_array_equal(model.dual_coef_, family(**options).fit(X, labels).dual_coef_)


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("load", [datasets.load_iris, datasets.load_wine])
def test_probabilities_of_several_classes_are_as_good_as_libsvms(load):
    X, y = load(return_X_y=True)
    models = (kind(probability=True, random_state=0) for kind in (SVC, svm.SVC))
    ours, theirs = (cross_val_score(m, scale(X), y, scoring="neg_log_loss").mean() for m in models)
    assert -ours < -theirs * 1.1


@pytest.mark.parametrize("rare", [1, 2, 4])
def test_probabilities_with_a_rare_class_and_rows_of_no_weight(rare):
    X, y = blobs(60, 2, 3)
    y[:rare], weights = 7, y != 2
    weights[:rare] = True
    found = SVC(probability=True).fit(X, y, weights).predict_proba(X)
    assert_allclose(found, SVC(probability=True).fit(X[weights], y[weights]).predict_proba(X))
    assert_allclose(found.sum(axis=1), 1)


def test_probabilities_need_a_fit_that_asked_for_them():
    X, y = toy()
    model = SVC(probability=True).fit(X, y).set_params(probability=False).fit(X, y)
    with pytest.raises(NotFittedError, match="Fit again"):
        model.set_params(probability=True).predict_proba(X)


def test_a_stop_reaches_the_fits_for_calibration():
    X, y = toy(n=300)
    with pytest.warns(ConvergenceWarning, match="stopped") as caught:
        SVC(C=1e4, gamma=5, probability=True).fit(X, y, monitor=lambda progress: True)
    assert len(caught) == 6


def test_probabilities_do_not_depend_on_metadata_routing():
    X, y = blobs(90, 2, 3)
    plain = SVC(probability=True).fit(X, y).predict_proba(X)
    with config_context(enable_metadata_routing=True):
        assert_allclose(SVC(probability=True).fit(X, y).predict_proba(X), plain)


@pytest.mark.parametrize("weight", [1 / 200, 1e-6, 1e4])
def test_probabilities_do_not_depend_on_the_scale_of_the_weights(weight):
    X, y = toy(n=200)
    plain = SVC(probability=True).fit(X, y).predict_proba(X)
    scaled = SVC(C=1 / weight, probability=True).fit(X, y, np.full(200, weight))
    assert_allclose(scaled.predict_proba(X), plain, atol=0.01)


def test_a_class_of_one_row_does_not_make_the_others_sure_of_noise():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(700, 10)), np.r_[2, rng.integers(0, 2, 199)]
    model = SVC(C=10, probability=True).fit(X[:200], y)
    assert model.predict_proba(X[200:]).max(axis=1).mean() < 0.62
