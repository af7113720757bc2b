"""Results from the literature, on the public data that they were published for."""

import numpy as np
import pytest
from sklearn.datasets import load_svmlight_file
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from svm_core import SVC


def read(path):
    X, y = load_svmlight_file(str(path))
    return X.toarray(), y


def test_libsvm_on_heart_scale(real_data):
    X, y = read(real_data / "heart_scale")
    model = SVC(C=1, gamma=1 / 13).fit(X, y)
    assert model.machines_[0].dual_value == pytest.approx(100.877288, abs=1e-3)
    assert model.intercept_[0] == pytest.approx(-0.4245, abs=1e-3)
    assert len(model.support_) == 132
    assert len(model.machines_[0].bounded) == (abs(model.dual_coef_) == 1).sum() == 107
    assert (model.predict(X) == y).sum() == 234


@pytest.mark.parametrize(
    ("scaled", "C", "gamma", "right"),
    [(False, 1, 0.25, 2677), (True, 1, 0.25, 3846), (True, 2, 2, 3875)],
)
def test_hsu_chang_and_lin_on_svmguide1(real_data, scaled, C, gamma, right):
    """66.925%, 96.15% and 96.875% of 4,000 test rows."""
    scaler = MinMaxScaler((-1, 1)) if scaled else "passthrough"
    model = make_pipeline(scaler, SVC(C=C, gamma=gamma)).fit(*read(real_data / "svmguide1"))
    X, y = read(real_data / "svmguide1.t")
    assert (model.predict(X) == y).sum() == pytest.approx(right, abs=2)


@pytest.mark.parametrize(
    ("kernel", "C", "error"), [("linear", 10_000, 0.27), ("linear", 0.01, 0.26), ("rbf", 1, 0.16)]
)
def test_hastie_tibshirani_and_friedman_on_the_mixture(real_data, kernel, C, error):
    table = np.loadtxt(real_data / "esl_mixture.txt", delimiter=",", skiprows=1)
    X, y = table[:, :2], table[:, 2]
    model = SVC(kernel=kernel, C=C, gamma=1).fit(X, y)
    assert model.converged_
    assert np.mean(model.predict(X) != y) == error
