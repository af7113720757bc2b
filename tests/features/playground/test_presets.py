"""What each scene says to notice is true."""

from svm_playground.workspace.presets import PRESETS
from tests.support import canvases, metrics, open_app, open_scene, run, send, traces, words


def scene(name):
    app = open_scene(open_app(present=1), name)
    assert PRESETS[name].notice in words(app)
    assert app.workspace.settings.display.present
    return app


def share(app, label="Test accuracy"):
    return float(metrics(app)[label].rstrip("%"))


def test_only_support_vectors_matter():
    app = scene("line")
    fit = app.fit
    others = sorted(set(fit.split.data.rows.tolist()) - set(fit.split.data.rows[fit.support]))
    width = metrics(app)["Margin width"]
    assert metrics(send(app, {"op": "erase", "rows": others}))["Margin width"] == width


def test_one_outlier_squeezes_a_hard_margin():
    app = scene("outlier")
    squeezed = float(metrics(app)["Margin width"])
    assert float(metrics(scene("line"))["Margin width"]) > 4 * squeezed
    assert (
        float(metrics(run(app.widget("hard_margin").set_value(False)))["Margin width"])
        > 4 * squeezed
    )
    assert "The margin has opened" in words(app)
    assert app.fit.machines[0].bounded.size and app.fit.wrong[-1]


def test_a_scene_is_trained_at_once_and_keeps_the_train_button():
    app = run(open_app(live=0).widget("gallery").set_value("line"))
    assert metrics(app)["Support vectors"].endswith("of 40")
    assert app.button(key="train") and not app.widget("live").value


def test_no_line_splits_xor():
    app = scene("xor")
    assert share(app) < 75
    assert share(run(app.widget("kernel").set_value("poly"))) > 95
    assert "A curve splits them" in words(app)
    assert "A curve splits them" not in words(send(app, {"op": "erase", "rows": [1]}))


def test_without_a_model_the_hint_promises_no_lines():
    app = open_app(kernel="linear", hard_margin=1)
    assert canvases(app)[0]["hint"].startswith("There is no boundary")


def test_a_lower_gamma_cures_the_overfitting():
    app = scene("overfit")
    assert share(app) + 3 < share(run(app.widget("gamma").set_value(1.0)))


def test_standardising_helps_the_unscaled_features():
    app = scene("unscaled")
    assert max(traces(app)["class_0"]["x"].max(), traces(app)["class_0, test"]["x"].max()) == 1680
    assert share(app) + 5 < share(run(app.widget("standardise").set_value(True)))


def test_balancing_wins_back_the_rare_class():
    def missed(app):
        fit = app.fit
        return fit.wrong[fit.split.data.y == 1].mean()

    app = scene("imbalance")
    assert missed(app) > 0.3 > missed(run(app.widget("balanced").set_value(True)))


def test_a_wider_tube_has_fewer_support_vectors():
    app = scene("tube")
    before = len(traces(app)["Support vectors"]["x"])
    assert (
        len(traces(run(app.widget("epsilon").set_value(0.6)))["Support vectors"]["x"]) < before / 2
    )
