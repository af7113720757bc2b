"""The compiler's settings, and the tricks that let our loops use vector instructions."""

import hashlib
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])


def _digest_of_sources() -> str:
    files = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


# numba checks cached code against the function's own file only, though that code includes what it
# calls from other files. A cache file is named after its function, so each name gets this ending.
DIGEST = _digest_of_sources()


def _compiler(**options: Any) -> Callable[[Function], Function]:
    options |= {"nogil": True, "error_model": "numpy"}

    def decorate(function: Function) -> Function:
        function.__qualname__ += f"_{DIGEST}"
        try:
            return cast(Function, numba.njit(cache=True, **options)(function))
        except RuntimeError:  # No folder is writable, so every process compiles for itself.
            return cast(Function, numba.njit(**options)(function))

    return decorate


# Neither flag assumes finite numbers: a hard margin's bounds are infinite.
compiled = _compiler(fastmath={"contract"})
compiled_sums = _compiler(fastmath={"contract", "reassoc"})  # may add in any order
inlined = _compiler(inline="always")  # saves counting references to each array that is passed

# LLVM vectorises the maximum of integers, but not the argmax of floats. So a value
# and its index are packed into one integer that sorts as the value does.

INDEX_MASK = 0xFFFFFF  # The index replaces the 24 least significant bits of the value.
NOBODY = -(2**63)  # Ranks below every value.


@compiled
def ranked(value: float, index: int) -> int:
    """Pack `value` and `index`, so that the largest result has the largest value."""
    bits = np.float64(value).view(np.int64)
    ordered = bits ^ ((bits >> 63) & 0x7FFFFFFFFFFFFFFF)  # Negative floats sort backwards.
    return (ordered & ~INDEX_MASK) | index  # type: ignore[return-value]


@compiled
def ranked_ratio(top: float, bottom: float, index: int) -> int:
    """Return about `ranked(top / bottom, index)` for positive numbers, to within 13%.

    A float's bits grow almost like its logarithm, so subtracting them stands in for the division,
    which would be the slowest instruction of the pair loop.
    """
    log_ratio = np.float64(top).view(np.int64) - np.float64(bottom).view(np.int64)
    return (log_ratio & ~INDEX_MASK) | index  # type: ignore[return-value]


@compiled
def index_of(rank: int) -> int:
    """Return the index that `ranked` packed into a rank."""
    return rank & INDEX_MASK


# A call to the C library's exp or pow stops a loop from vectorising. These two are arithmetic.

_LOG2_E = 1 / math.log(2)
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10  # Their sum is ln 2.
_ROUNDER = 1.5 * 2**52  # Adding this leaves the nearest integer in a float's low bits.
_TAYLOR = tuple(1 / math.factorial(n) for n in range(12, -1, -1))
_EVEN, _ODD = _TAYLOR[2::2], _TAYLOR[3::2]  # Two short chains run side by side.
_FAINTEST = -300.0  # Products of smaller values would be subnormal, which is very slow.


@compiled
def decay(x: float) -> float:
    """Return exp(x) for x <= 0, to a relative 5e-16. Below exp(-300), return zero.

    With x = n ln 2 + r and |r| <= ln 2 / 2, it is 2^n times a short series in r.
    """
    shifted = x * _LOG2_E + _ROUNDER
    n = shifted - _ROUNDER
    r = x - n * _LN2_HIGH - n * _LN2_LOW
    even, odd = _TAYLOR[0], _TAYLOR[1]
    for term in _EVEN:
        even = even * (r * r) + term
    for term in _ODD:
        odd = odd * (r * r) + term
    series = even + r * odd
    two_to_n = np.int64((np.float64(shifted).view(np.int64) + 1023) << 52).view(np.float64)
    return series * two_to_n if x > _FAINTEST else 0.0


@compiled
def power(x: float, exponent: int) -> float:
    """Return x^exponent for 0 <= exponent < 64. This fixed loop unrolls, and `**` would not."""
    result = 1.0
    for bit in range(6):
        result *= x if exponent >> bit & 1 else 1.0
        x *= x
    return result
