"""One thread for linear algebra. Visitors share the cores, and one fit gains little from more."""

import os

LIBRARIES = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "BLIS_NUM", "VECLIB_MAXIMUM")


def limit_to_one() -> None:
    """Call it before numpy is imported.

    A limit that is set later does not reach Apple's Accelerate, and in MKL holds for one thread.
    """
    os.environ.update({f"{library}_THREADS": "1" for library in LIBRARIES})
