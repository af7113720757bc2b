import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from svm_playground.workspace.scale import Scale

LOG = Scale((0.001, 0.0013, 0.002, 1, 1.3, 800, 1000))


@given(st.floats(-5, 20), st.floats(-5, 20))
@example(2, 2.002)  # Rounding to two decimals would give 0.
def test_values_rise_with_the_position_and_stay_between_the_ends(a, b):
    assert 0.001 <= LOG.value_at(min(a, b)) <= LOG.value_at(max(a, b)) <= 1000


def test_a_stop_is_exact_and_a_value_between_stops_has_one_more_digit():
    assert [LOG.value_at(LOG.position_of(stop)) for stop in LOG.stops] == list(LOG.stops)
    assert [LOG.value_at(at) for at in (0.41, 3.41, 5.41)] == [0.00112, 1.12, 880]


def test_whole_numbers_and_infinity_have_nothing_between():
    assert Scale(range(1, 6), is_continuous=False).value_at(1.6) == 3
    endless = Scale((1, 100, math.inf))
    assert [endless.value_at(at) for at in (1.4, 1.6)] == [100, math.inf]
    assert endless.position_of(math.inf) == 2


SHARES = Scale((0.0, 0.25, 0.5), "{:.0%}".format, False, (0, 0.5))
COUNTS = Scale((10, 100, 10_000), "{:,}".format, False, (10, 20_000))


@pytest.mark.parametrize(
    ("scale", "typed", "value"),
    [
        (LOG, " 2.5e-2", 0.025),
        (LOG, "0,125", 0.125),
        (SHARES, "33", 0.33),
        (SHARES, "12.5 %", 0.125),
        (COUNTS, "12,345", 12_345),
        (Scale((-1.0, 1.0), "× {:g}".format), "× −0.5", -0.5),
        (Scale((1, 10, 100), is_continuous=False), "12", 10),
        (Scale((1.0, math.inf)), "inf", math.inf),
    ],
)
def test_a_typed_value_is_read(scale, typed, value):
    assert scale.read(typed) == value


@pytest.mark.parametrize("typed", ["", "nan", "inf", "1e999", "1.2.3", "9", "10.5", "20001", "ten"])
def test_any_other_text_is_told_the_range(typed):
    with pytest.raises(ValueError, match="whole number from 10 to 20,000"):
        COUNTS.read(typed)
