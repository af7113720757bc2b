import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_moons
from sklearn.preprocessing import scale
from sklearn.svm import SVC as Rival

from svm_playground.kernels import KERNELS
from svm_playground.settings import DATASETS, UPLOAD
from svm_playground.ui import training
from svm_playground.workspace.presets import PRESETS
from tests.support import button, metrics, open_app, open_scene, run, send, traces, upload, words


def test_the_picture_and_the_numbers_are_those_of_scikit_learns_model():
    app = open_app(points=100, noise=0.1, test_share=0, C=10, gamma=2)
    X, y = make_moons(100, noise=0.1, random_state=42)
    rival = Rival(C=10, gamma=2, tol=1e-8).fit(scale(X), y)
    drawn = traces(app)
    heatmap = drawn["Decision function"]
    rows, columns = np.indices(heatmap["z"].shape)
    cells = np.stack(
        [heatmap["x0"] + heatmap["dx"] * columns, heatmap["y0"] + heatmap["dy"] * rows]
    )
    f = rival.decision_function(cells.reshape(2, -1).T)
    assert_allclose(heatmap["z"].ravel(), f, atol=0.02)
    assert_allclose(np.sort(drawn["Support vectors"]["x"]), np.sort(rival.support_vectors_[:, 0]))
    for name, level in (("Boundary", 0), ("Margins", 1)):
        line = np.column_stack([drawn[name]["x"], drawn[name]["y"]])
        assert_allclose(abs(rival.decision_function(line[~np.isnan(line[:, 0])])), level, atol=0.01)
    assert metrics(app)["Support vectors"] == f"{len(rival.support_)} of 100"
    assert metrics(app)["Training accuracy"] == f"{rival.score(scale(X), y):.1%}"


@pytest.mark.parametrize("dataset", [name for name in DATASETS if name != UPLOAD])
def test_every_data_set_trains(dataset):
    assert "Optimal" in words(open_app(dataset=dataset))


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_kernel_shows_only_its_own_controls(kernel):
    app = open_app(kernel=kernel)
    assert app.controls.keys() & {"gamma", "degree", "coef0"} == set(KERNELS[kernel].uses)
    assert ("not positive semi-definite" in words(app)) == (kernel == "sigmoid")


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_sets_every_control_and_says_what_to_notice(name):
    app = open_scene(open_app(dataset="spirals", C=1000), name)
    assert app.workspace.settings == PRESETS[name].settings
    assert PRESETS[name].notice in words(app)


@pytest.mark.parametrize(("name", "count", "b"), [("moons", 9, 0.990), ("circles", 27, -0.472)])
def test_the_textbook_presets(name, count, b):
    app = open_app(**PRESETS[name].settings.to_query())
    model = app.fit.model
    assert len(model.support_) == count
    assert model.intercept_[0] == pytest.approx(b, abs=1e-3)


@pytest.mark.parametrize(
    ("query", "reading"),
    [
        ({"dataset": "circles", "kernel": "linear"}, "A straight line cannot"),
        ({"kernel": "linear"}, "A straight line cannot"),  # Its test points are unlucky.
        ({"noise": 0.35, "gamma": 100, "C": 100}, "Overfitting"),
        ({"noise": 0.5, "gamma": 10, "seed": 0}, "Overfitting"),
        ({"C": 0.001}, "Underfitting: C is so low"),
        ({"dataset": "spirals", "gamma": 0.001, "C": 1e6}, "follow the classes. Raise γ to 2"),
        ({"noise": 0.35, "gamma": 100, "by_nu": 1, "nu": 0.1}, "Lower γ to 2 and raise ν to"),
        ({"gamma": 0.001}, "Underfitting: the boundary is too stiff"),
        ({"dataset": "spirals"}, "Nearly there, but in places"),
        (
            {"dataset": "blobs", "noise": 1, "kernel": "linear", "points": 600},
            "The classes overlap",
        ),
        ({"dataset": "imbalanced", "balanced": 1}, "Balancing gives up"),
        ({"dataset": "imbalanced", "noise": 0.5, "kernel": "linear"}, "accuracy flatters"),
        ({"dataset": "blobs", "noise": 0, "C": 100}, "clean separation"),
    ],
)
def test_the_sentence_reads_the_situation(query, reading):
    assert reading in words(open_app(**query))


def test_a_gap_that_chance_explains_is_not_called_overfitting():
    app = open_app(points=50, noise=0.3, C=10, seed=0)
    train, test = (float(metrics(app)[f"{side} accuracy"][:-1]) for side in ("Training", "Test"))
    assert train > 90 and train - test > 17 and "overfitting, or chance" in words(app)


def test_sigma_sets_gamma_and_the_link():
    app = open_app()
    run(app.widget("sigma").set_value(0.5))
    assert app.widget("gamma").value == 2
    assert app.address == {"gamma": "2"}


def test_a_hidden_control_keeps_its_value():
    app = open_app(gamma=7.5)
    run(app.widget("kernel").set_value("linear"))
    run(app.widget("kernel").set_value("rbf"))
    assert app.widget("gamma").value == 7.5


def test_a_bad_link_gets_a_notice_and_keeps_its_good_parts():
    app = open_app(C="nan", kernel="<b>", gamma=3, points="1e999")
    assert "points, kernel, C could not be used" in words(app)
    assert app.address == {"gamma": "3"}


def test_with_refitting_off_the_model_waits_for_train():
    app = open_app(live=0)
    before = metrics(app)
    run(app.widget("C").set_value(1000.0))
    assert metrics(app) == before
    assert "still shows the earlier settings" in words(app)
    assert metrics(run(app.button(key="train").click())) != before


def test_big_data_starts_with_a_train_button_and_small_data_ends_that():
    app = open_app(points=6000)
    assert not app.widget("live").value
    assert "3,000 of the 6,000 points" in words(app)
    run(app.widget("points").set_value(100))
    assert app.widget("live").value
    assert metrics(app)["Support vectors"].endswith("of 76")


def test_one_pair_of_several_classes_shows_its_margins():
    app = open_app(dataset="multiclass", classes=4)
    assert set(np.unique(traces(app)["Class regions"]["z"])) == {0, 1, 2, 3}
    assert "Margins" in traces(run(app.widget("pair").select(5)))
    assert "Class regions" in traces(run(app.widget("classes").set_value(3)))


def test_no_hard_margin_marks_the_points_and_offers_a_soft_one():
    app = open_app(kernel="linear", hard_margin=1)
    assert "No hard margin exists" in words(app)
    assert len(traces(app)["At fault"]["x"]) >= 3
    assert "Optimal" in words(run(button(app, "Use a soft margin").click()))


def test_a_fit_beyond_float64_is_not_called_optimal_and_the_remedy_works(cases):
    app = open_app(dataset=UPLOAD, kernel="poly", degree=8, gamma=0.5, standardise=0)
    upload(app, (cases / "poly_unscaled.csv").read_bytes())
    assert "Optimal" not in words(app)
    assert "too large for the solver's precision" in words(app)
    assert "Optimal" in words(
        run(button(app, "Turn on Standardise and lower the degree to 3").click())
    )


def test_a_fit_ends_at_the_time_limit(monkeypatch):
    monkeypatch.setattr(training, "TIME_LIMIT", 0)
    assert "reached its time limit" in words(open_app(points=3000, C=1e6))


def test_slsqp_gives_the_same_numbers_and_refuses_many_points():
    assert metrics(open_app(solver="slsqp", points=60)) == metrics(open_app(points=60))
    app = open_app(solver="slsqp", points=1000)
    assert "at most 300" in words(app)
    assert "Optimal" in words(run(button(app, "Use the SMO solver").click()))


@pytest.mark.parametrize("content", [b"", b"\x00\xff\xfe\x01" * 50, b"a,b\n", b"a,b,c\n1,2,x\n"])
def test_an_unusable_file_gets_a_message(content):
    assert upload(open_app(dataset=UPLOAD), content).error


def test_an_address_that_lags_behind_does_not_undo_a_change():
    app = open_app(dataset="circles")
    run(app.widget("C").set_value(10.0))
    assert app.query_params.pop("C")
    assert run(app).widget("C").value == 10


def late_request(app, change):
    """After `change`, send the widgets' values as a browser would that has not seen its reply."""
    unaware = app._tree.get_widget_states()
    run(change(app))
    return app._run(unaware)


def test_a_late_request_does_not_undo_a_scene():
    app = open_app(kernel="laplacian", C="100")
    late_request(app, lambda app: app.widget("gallery").set_value("cubic"))
    assert not app.exception and app.workspace.settings.model == PRESETS["cubic"].settings.model
    assert app.widget("C").value == PRESETS["cubic"].settings.model.C


def test_after_a_scene_each_control_can_be_moved_back():
    app = open_app(kernel="laplacian", C="100")
    run(app.widget("gallery").set_value("cubic"))
    run(app.widget("C").set_value(100.0))
    model = run(app.widget("kernel").set_value("laplacian")).workspace.settings.model
    assert (model.kernel, model.C) == ("laplacian", 100)


def test_a_slider_shows_a_typed_value_and_keeps_its_key_through_any_change():
    app = open_app(gamma=7.5, live=0)
    key, shown = app.key_of("gamma"), app.widget("gamma")
    assert (shown.value, shown.data["text"]) == (7.5, "7.5")
    assert run(shown.set_value(2.0)).workspace.settings.model.gamma == 2
    assert send(app, {"op": "undo"}).widget("gamma").value == 7.5
    assert run(app.widget("gamma").set_value(2.0)).workspace.settings.model.gamma == 2
    assert app.key_of("gamma") == key


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ({}, {"solver"}),
        ({"dataset": "iris"}, {"solver", "strategy"}),
        ({"points": 500}, set()),
        ({"points": 500, "solver": "slsqp"}, {"solver"}),
    ],
)
def test_a_switch_shows_only_where_it_acts(query, shown):
    drawn = open_app(**query).session_state["session"].widgets.current
    assert drawn.keys() & {"solver", "strategy"} == shown


def test_a_late_request_does_not_undo_a_typed_value():
    app = open_app(live="0")
    late_request(app, lambda app: app.widget("C").type("1e3"))
    assert run(button(app, "Train").click()).fit.settings.C == app.widget("C").value == 1000
