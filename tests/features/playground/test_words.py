"""What the Playground says is true."""

import re

import numpy as np
import pytest

from svm_playground.data.toys import TOYS
from svm_playground.model.chosen_kernel import mercer_test
from svm_playground.model.describers import describer_of
from svm_playground.model.probe import probe
from svm_playground.settings import SPECS, ModelSettings
from tests.support import button, metrics, notices, open_app, open_scene, put, run, send, words
from tests.workspace.test_workspace import opened


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
def test_a_probe_names_the_class_that_the_model_predicts(strategy):
    fit = open_app(dataset="multiclass", classes=5, noise=0.6, strategy=strategy, C=0.1).fit
    for z in np.random.default_rng(0).uniform(-4, 4, (60, 2)):
        for machine in (None, 0):
            said = describer_of(fit.split.data).meaning_of(fit, probe(fit, z, machine))
            winner = re.findall(r"(\w+) wins|goes to (\w+)", said)[-1]
            assert fit.names[fit.model.predict([z])[0]] in winner, said


@pytest.mark.parametrize("query", [{}, {"dataset": "wave"}])
def test_fewer_points_are_excused_at_the_strict_end_of_nu(query):
    """A strict classifier has a narrow margin, and a strict regression a narrow tube."""
    apps = [open_app(by_nu=1, nu=nu, **query) for nu in (0.3, 0.8)]
    fits, ends = [app.fit for app in apps], apps[0].widget("nu").data["ends"]
    widths = [fit.epsilon if query else fit.machines[0].margin_width for fit in fits]
    assert ends[int(np.argmin(widths))] == "strict"


def test_a_drawing_is_not_asked_for_test_points():
    app = send(open_app(), {"op": "clear"})
    send(app, put(901, -1, 0, 0), put(902, -0.9, 0.1, 0), put(903, 1, 0, 1), put(904, 1, 0.1, 1))
    run(app.widget("C").set_value(0.5))
    assert "They all train" in words(app) and "Split and scaling" not in words(app)
    assert "Split and scaling" not in app.metric[0].help


@pytest.mark.parametrize("toy", [name for name in TOYS if TOYS[name].task == "classify"])
def test_every_suggested_kernel_is_one(toy):
    spec, split = SPECS["formula"], opened(dataset=toy).prepared.split
    suggested = re.findall("`(.*?)`", spec.help.partition("Try")[2])
    assert len(suggested) == 2
    for formula in (spec.default, *suggested):
        assert mercer_test(split, ModelSettings("custom", formula=formula)).has_passed


def test_a_tube_of_no_width_is_written_as_zero():
    assert metrics(open_app(dataset="wave", by_nu=1, nu=1, C=100))["Tube"] == "± 0"


def test_a_fold_shows_what_it_hides_until_the_model_is_reset():
    def titles():
        return " ".join(each.label for each in app.sidebar.expander)

    app = open_app(standardise=0, test_share=0, balanced=1)
    assert re.findall(r"badge\[(.*?)]", titles()) == ["no test set", "not standardised", "balanced"]
    run(button(app, "Reset the model").click())
    assert "badge" not in titles() and app.address == {}
    assert "Reset the model" not in [each.label for each in app.button]


def test_after_a_scene_other_data_gets_a_boundary_and_undo_ends_a_notice():
    app = send(open_scene(open_app(), "line"), put(901, 2, 2, 1))
    run(app.widget("dataset").set_value("moons"))
    assert metrics(app)["Test accuracy"] == "94.0%" and "Undo brings" in notices(app)[0]
    assert notices(send(app, {"op": "undo"})) == []
