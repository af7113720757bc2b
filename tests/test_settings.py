import numpy as np
import pytest

from svm_playground.data.toys import TOYS, make_toy
from svm_playground.settings import SPECS, Settings, from_query


def test_a_link_restores_values_exactly():
    settings = Settings().but(C=1 / 3, gamma=1e-3, standardise=False, kernel="poly", coef0=-2.0)
    assert from_query(settings.to_query()) == (settings, [])


@pytest.mark.parametrize("name", [name for name in SPECS if not SPECS[name].read])
@pytest.mark.parametrize("text", ["", "nan", "inf", "-1e9", "1e999", "<b>", "9" * 5000])
def test_nonsense_in_a_link_is_named_and_left_out(name, text):
    assert from_query({name: text}) == (Settings(), [name])


@pytest.mark.parametrize("name", ["features", "formula"])
@pytest.mark.parametrize("text", ["nan", "x1 +", "<b>", "9" * 5000])
def test_a_bad_formula_in_a_link_is_named_and_left_out(name, text):
    assert from_query({name: text}) == (Settings(), [name])


# Links leave out defaults and rebuild toys from the seed, so neither may ever change.
FIRST_POINTS = {
    "moons": (-0.15857, 0.984806),
    "circles": (-1.020158, -0.131972),
    "blobs": (-0.701972, -0.782959),
    "xor": (-0.266158, -1.562939),
    "spirals": (0.129668, 0.316023),
    "checkerboard": (-1.124785, 0.761266),
    "multiclass": (0.298028, 1.302682),
    "imbalanced": (1.298028, 0.617041),
    "wave": [-0.752759],
    "slope": [-0.752759],
    "hills": [-0.752759, 2.704286],
    "clouds": [-1.261577, -1.266367],
    "ring": [-1.262428, 1.452568],
}


@pytest.mark.parametrize("name", TOYS)
def test_a_seed_always_gives_the_same_toy(name):
    np.testing.assert_allclose(make_toy(name, 50, 0.2, 42).X[0], FIRST_POINTS[name], atol=1e-6)


def test_the_defaults_that_links_leave_out():
    promised = {
        "dataset": "moons",
        "points": 200,
        "noise": 0.2,
        "classes": 3,
        "seed": 42,
        "test_share": 0.25,
        "standardise": True,
        "x": -1,
        "y": -1,
        "view": "pair",
        "max_rows": 20000,
        "kernel": "rbf",
        "C": 1.0,
        "hard_margin": False,
        "gamma": 1.0,
        "degree": 3,
        "coef0": 1.0,
        "balanced": False,
        "solver": "smo",
        "live": True,
        "pair": -1,
    }
    assert promised.items() <= Settings().values().items()
