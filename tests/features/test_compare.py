"""The page Compare, and the cross-check behind it."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import svm
from sklearn.metrics.pairwise import rbf_kernel

from svm_playground.data.toys import make_toy
from svm_playground.features.compare import examples, rival
from svm_playground.features.compare.cross_check import Duel, Ruling, cross_check
from svm_playground.kernels import KERNELS
from svm_playground.model.splitting import split
from svm_playground.model.training import train
from svm_playground.picture.projection import flat_view
from svm_playground.settings import Settings
from svm_playground.ui import training
from tests.support import button, canvases, metrics, open_app, run, send, tab, traces, upload, words

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def fitted(**values):
    settings = Settings().but(**values)
    data = settings.data
    toy = make_toy(data.dataset, data.points, data.noise, data.seed, data.classes)
    return train(split(toy, data), settings.model)


def table(app):
    return app.table[0].value


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"kernel": "linear", "standardise": False},
        {"kernel": "laplacian", "gamma": 0.3},
        {"hard_margin": True, "noise": 0.05},
        {"dataset": "imbalanced", "noise": 0.4, "balanced": True},
        {"dataset": "imbalanced", "noise": 0.4, "balanced": True, "by_nu": True, "nu": 0.5},
        {"dataset": "multiclass", "classes": 4, "kernel": "linear", "balanced": True},
        {"dataset": "multiclass", "strategy": "ovr", "balanced": True},
        {"dataset": "wave"},
        {"dataset": "hills", "by_nu": True},
        {"dataset": "clouds"},
    ],
    ids=str,
)
def test_both_solvers_reach_the_optimum_that_ours_reports(values):
    fit = fitted(**values)
    check = cross_check(fit)
    assert np.allclose(check.theirs.predicted, fit.answers, atol=0.01)
    for duel, machine in zip(check.duels, fit.machines, strict=True):
        ours, theirs = duel.grades
        assert duel.ruling is Ruling.AGREE
        assert ours.f == pytest.approx(machine.decision(fit.split.Z[duel.contest.positions]))
        assert theirs.dual == pytest.approx(ours.dual, rel=1e-3)
        assert max(ours.relative_gap, theirs.relative_gap) < 0.01
        if not fit.settings.by_nu:
            assert ours.dual == pytest.approx(machine.dual_value)
        # A worse answer must cost something: its primal value may not fall below any dual value.
        assert duel.contest.grade(duel.answers[1]._replace(b=machine.b + 0.3)).primal > ours.primal


def test_primal_dual_and_picture_are_those_of_scikit_learns_own_unfinished_model(monkeypatch):
    monkeypatch.setattr(rival, "MOST_STEPS", 20)
    fit = fitted(C=10.0)
    (duel,) = cross_check(fit).duels
    X, y = fit.split.Z[fit.split.train], 2 * fit.split.data.y[fit.split.train] - 1
    model = svm.SVC(C=10, gamma=1, max_iter=20).fit(X, y)
    beta = model.dual_coef_[0]
    half_norm = beta @ rbf_kernel(model.support_vectors_, gamma=1) @ beta / 2
    slack = np.maximum(0, 1 - y * model.decision_function(X))
    assert duel.grades[1].primal == pytest.approx(half_norm + 10 * slack.sum())
    assert duel.grades[1].dual == pytest.approx(np.abs(beta).sum() - half_norm)
    assert (duel.ruling, duel.better, duel.answers[1].finished) == (Ruling.ONE_RIGHT, 0, False)
    view = flat_view(fit.split)
    plane = view.plane(view.home, 5, 4)
    drawn = duel.contest.on_plane(duel.answers[1], plane)
    assert drawn[2] == pytest.approx(model.decision_function(plane.row(plane.ys[2])))


def test_the_gap_does_not_care_whose_answer_it_is():
    (duel,) = cross_check(fitted()).duels
    ours, theirs = duel.answers
    spoilt = ours._replace(beta=ours.beta / 2)  # which still claims to have finished
    judged = Duel.of(duel.contest, spoilt, theirs)
    assert (judged.ruling, judged.better) == (Ruling.ONE_RIGHT, 1)
    assert Duel.of(duel.contest, spoilt, spoilt._replace(b=ours.b + 0.1)).ruling is Ruling.UNDECIDED


def test_the_page_says_so_when_scikit_learn_is_right(monkeypatch):
    monkeypatch.setattr(training, "TIME_LIMIT", -1.0)
    app = open_app("compare", tab="check", points=2000, noise=0.4, C=10)
    assert "scikit-learn is right" in words(app)
    assert "Ours did not converge" in words(app)


def test_libsvm_gets_a_sample_that_keeps_the_scaling_and_every_class():
    settings = Settings().but(points=20_000)
    whole = split(make_toy("multiclass", 20_000, 0.2, 0, 8), settings.data)
    part, kept = rival.affordable(whole, replace(settings.model, kernel="laplacian"))
    assert len(part.train) == part.is_test.sum() == rival.MOST_ROWS_BY_CALLABLE
    assert np.array_equal(part.Z, whole.Z[kept])
    assert len(set(part.data.y[part.train])) == 8


def test_a_card_shares_its_axes_and_becomes_the_playgrounds_model():
    app = open_app("tune", tab="sheet", live=0)
    cards = canvases(app)
    assert len(cards) == 9
    assert len({str(card["figure"]["layout"]) for card in cards}) == 1
    run(app.button(key="use_sheet_6").click())
    assert app.button(key="use_sheet_6").label == "✓ Current"
    assert [card["summary"] for card in canvases(app)] == [card["summary"] for card in cards]
    app.go("playground")
    accuracy = metrics(app)["Test accuracy"]
    assert cards[6]["summary"].startswith(f"C\u00a0100, γ\u00a00.1: Test accuracy {accuracy}")


def test_cards_say_when_a_fit_failed_or_did_not_converge(monkeypatch):
    app = open_app("compare", hard_margin=1, noise=0.1)
    assert canvases(app)[0]["summary"] == "Linear: No model"
    assert "No hard margin exists" in words(app)
    assert "Training 100.0%" in canvases(app)[2]["summary"]
    monkeypatch.setattr(training, "TIME_LIMIT", -1.0)
    assert "Not converged" in canvases(open_app("compare", points=2000, C=100))[2]["summary"]


@pytest.mark.parametrize("dataset", ["wave", "hills", "clouds", "iris&pca"])
def test_every_tab_draws_every_task(dataset):
    name, _, view = dataset.partition("&")
    for shown, count in {"kernels": len(KERNELS), "sheet": 9, "check": 2}.items():
        app = open_app("compare", tab=shown, dataset=name, view=view or "pair", points=60)
        assert len(canvases(app)) == count
        assert ("PCA plane**" in words(app)) == bool(view)


def test_one_column_and_names_that_look_like_markup():
    rows = "".join(f"{k + 0.5},{'*a*' if k < 15 else '[b](c)'}\n" for k in range(30))
    app = upload(open_app("compare", dataset="upload"), f"size,kind\n{rows}".encode())
    assert traces(app)["Boundary"]["x"][0] == pytest.approx(15, abs=2)
    assert not any("*a*" in caption.value for caption in app.caption)
    tab(app, "Against scikit-learn", "compare_tab")
    assert traces(run(app))["scikit-learn"]["x"][1] == pytest.approx(15, abs=2)


def test_the_playgrounds_edits_come_along_even_if_nothing_is_left():
    app = send(open_app(), {"op": "clear"})
    app.go("compare")
    assert {card["summary"].split(": ")[1] for card in canvases(app)} == {"No model"}
    tab(app, "Against scikit-learn", "compare_tab")
    assert "Nothing to learn from yet" in words(run(app))


def test_big_data_waits_to_be_asked_and_then_for_the_train_button():
    app = open_app("compare", tab="check", points=8000, noise=0.1)
    assert not canvases(app)
    run(button(app, "Compare").click())
    assert "sample of the 6,000" in words(app)
    before = table(app)
    run(app.widget("C").set_value(10.0))
    assert table(app).equals(before)
    run(button(app, "Train").click())
    assert not canvases(app)


def test_the_examples():
    app = run(button(open_app("compare", tab="check"), "A cubic pipeline").click())
    assert "They agree" in words(app)
    exec(app.code[0].value, names := {})
    shown = table(app)["scikit-learn"]
    assert float(shown["b"]) == pytest.approx(names["svm"].intercept_[0], rel=1e-4)
    assert int(shown["Support vectors"]) == len(names["svm"].support_)

    run(button(app, "Where they disagree").click())
    assert app.workspace.settings == examples.DISCORD
    assert "Ours is right" in words(app)
    assert "We stopped scikit-learn at 1,000,000 steps" in words(app)
    assert not app.code
