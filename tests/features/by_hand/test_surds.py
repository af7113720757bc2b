"""Arithmetic with roots, against decimals of 300 digits."""

import math
import operator
import random
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

from svm_playground.features.by_hand.surds import approximate, exact_root, terms_of

ROOT_2 = exact_root(Fraction(2))
COMPARISONS = operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt
ROUNDINGS = math.floor, math.ceil, math.trunc, round


@pytest.fixture(autouse=True)
def long_decimals():
    with localcontext(prec=300):
        yield


def as_decimal(value):
    terms = terms_of(value).items()
    return sum(Decimal(math.prod(p)).sqrt() * c.numerator / c.denominator for p, c in terms)


def random_pairs():
    pick = random.Random(0)
    roots = [exact_root(Fraction(n)) for n in (1, 2, 12, 5, 10)]

    def surd():
        return sum(
            Fraction(pick.randint(1, 9), pick.choice([-3, -1, 2])) * root
            for root in pick.sample(roots, 3)
        )

    for _ in range(30):
        for other in (surd(), Fraction(pick.randint(1, 9), -7), pick.randint(1, 9)):
            yield from ((surd(), other), (other, surd()))


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
def test_arithmetic_is_exact(operation):
    for a, b in random_pairs():
        error = as_decimal(operation(a, b)) - operation(as_decimal(a), as_decimal(b))
        assert abs(error) < 1e-280


@pytest.mark.parametrize("power", range(-3, 4))
def test_a_whole_power_is_exact(power):
    value = 3 - ROOT_2
    assert abs(as_decimal(value**power) - as_decimal(value) ** power) < 1e-280


def test_order_and_rounding_agree_with_decimals():
    for a, b in random_pairs():
        x, y = as_decimal(a), as_decimal(b)
        assert [holds(a, b) for holds in COMPARISONS] == [holds(x, y) for holds in COMPARISONS]
        assert [whole(a) for whole in ROUNDINGS] == [whole(x) for whole in ROUNDINGS]
        assert float(a) == float(x) and abs(a) == max(a, -a)


def test_a_difference_far_below_any_float_is_seen():
    tiny = (ROOT_2 - 1) ** 250
    assert 0 < tiny < 1e-95 and float(tiny) == pytest.approx((2**0.5 - 1) ** 250, rel=1e-9, abs=0)
    assert [whole(3 - tiny) for whole in ROUNDINGS] == [2, 3, 2, 3]
    assert [whole(tiny - 3) for whole in ROUNDINGS] == [-3, -2, -2, -3]
    assert approximate(ROOT_2) != ROOT_2 and -math.inf < ROOT_2 < math.inf


def test_equal_numbers_are_one_number_however_they_were_made():
    a, b = 1 / (ROOT_2 - 1), ROOT_2 + 1
    assert len({a, b}) == 1 and a <= b <= a and not a < b
    assert type(a - b) is type(ROOT_2**2) is Fraction
    assert str(exact_root(Fraction(8, 9))) == "2√2/3" and exact_root(Fraction(0)) == 0


@pytest.mark.parametrize(
    ("operation", "other"),
    [
        *((each, 0.5) for each in (operator.add, operator.sub, operator.mul, operator.truediv)),
        *((each, Fraction(1, 2)) for each in (operator.floordiv, operator.mod, divmod, pow)),
    ],
)
def test_an_operation_that_is_not_exact_is_refused(operation, other):
    for operands in ((ROOT_2, other), (other, ROOT_2)):
        with pytest.raises(TypeError):
            operation(*operands)


def test_a_root_does_not_pass_for_a_fraction():
    with pytest.raises(TypeError):
        Fraction(ROOT_2)
    assert not hasattr(ROOT_2, "denominator")
