import math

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
