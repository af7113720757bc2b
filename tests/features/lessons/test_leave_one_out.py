"""Leaving each point out, against scikit-learn's own refits."""

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut as Folds
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC as Rival

from svm_playground.features.lessons.dual.leave_one_out import LeaveOneOut
from svm_playground.features.lessons.dual.study import DATA
from tests.features.lessons.test_dual import PROBLEMS, scattered
from tests.support import canvases, open_app, run, send, traces, words


def rivals_f(data, C):
    rival = Rival(kernel="linear", C=C, tol=1e-9)
    return cross_val_predict(rival, data.X, data.y, cv=Folds(), method="decision_function")


@pytest.mark.parametrize(("data", "C"), PROBLEMS)
def test_each_refit_judges_its_point_as_the_rivals_does(data, C):
    test, expected = LeaveOneOut.of(data, C), rivals_f(data, C)
    f = [refit.f(x) for refit, x in zip(test.refits, data.X, strict=True)]
    assert f == pytest.approx(expected, abs=1e-3)
    assert test.wrong.tolist() == ((expected > 0) != data.y).tolist()


def test_only_support_vectors_change_w_or_go_wrong_even_where_b_slides():
    mistakes = slides = 0
    for seed in range(10):
        for C in (0.02, 0.1, 1, 10):
            test = LeaveOneOut.of(scattered(seed), C)
            others = ~test.whole.is_support
            assert not (test.wrong | test.changes_w)[others].any()
            assert all(abs(test.refits[k].b - test.whole.b) < 1 for k in others.nonzero()[0])
            mistakes += test.wrong.sum()
            slides += test.changes_b[others].sum()
    assert mistakes and slides


def test_the_page_counts_crosses_and_names_the_rivals_mistakes():
    app = open_app("dual", step=7)
    for C in (1, 0.1):
        run(app.widget("dual_C").set_value(C))
        wrong = (rivals_f(DATA, C) > 0) != DATA.y
        support = len(Rival(kernel="linear", C=C, tol=1e-9).fit(DATA.X, DATA.y).support_)
        assert f"≤ {support} support vectors" in words(app)
        assert f"| {wrong.sum()} |\n| Any other point | {14 - support} | 0 | 0 |" in words(app)
        captions = canvases(app)[0]["film"]["captions"][1:]
        assert ["a mistake" in caption for caption in captions] == wrong.tolist()
        crosses = np.array(traces(app)["Mistake"]["x"]["keys"][0])
        assert crosses[~np.isnan(crosses)] == pytest.approx(DATA.X[wrong, 0])
    send(app, {"op": "erase", "rows": list(range(2, 8))}, key="dual")
    assert "Each class needs two points" in words(app)
