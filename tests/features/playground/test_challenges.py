"""A challenge starts unsolved, can be won, and notices it."""

import pytest

from svm_playground.workspace.challenges import CHALLENGES
from tests.support import frame, open_app, put, run, send, words

WAYS = {
    "spirals": {"gamma": 5},
    "circles": {"features": "x1^2, x2^2"},
    "few": {"gamma": 0.2, "C": 1000},
    "memory": {"gamma": 100},
}


def start(name):
    return run(open_app(dataset="xor").widget("gallery").set_value(f"challenge_{name}"))


@pytest.mark.parametrize("name", CHALLENGES)
def test_each_is_won_by_the_right_settings_even_from_a_link(name):
    app = start(name)
    assert CHALLENGES[name].goal in words(app) and "You won" not in words(app)
    won = open_app(**app.address | WAYS[name])
    assert "You won" in words(won) and won.widget("gallery").value == f"challenge_{name}"


def test_a_win_shows_while_the_slider_is_still_held():
    app = start("spirals")
    held = "gamma", app.widget("gamma").scale.position_of(5)
    assert frame(app, control=held)["texts"]["diagnosis"][0].startswith("**You won")


def test_short_cuts_do_not_win():
    assert "You won" not in words(run(start("circles").widget("kernel").set_value("rbf")))
    app = run(start("spirals").widget("gamma").set_value(5))
    assert "Edited points do not count" in words(send(app, put(401, 0, 0, 0)))
    run(app.widget("noise").set_value(0))
    assert app.widget("gallery").value is None and "You won" not in words(app)
