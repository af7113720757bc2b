"""One record for each kernel: all that the app knows of it. Its mathematics is in `svm_core`."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from sklearn.metrics.pairwise import laplacian_kernel

from svm_core.arrays import Floats


@dataclass(frozen=True)
class KernelRecord:
    title: str
    formula: str  # in LaTeX
    filled_formula: str  # with %(inner)s for γ x·z + coef0, %(decay)s for −γ‖x − z‖, and %(degree)s
    uses: tuple[str, ...] = ()  # its settings
    bend: str | None = None  # the setting that lets f bend more
    is_linear: bool = False  # whether the boundary is straight
    is_local: bool = False  # whether it puts a bump on each support vector
    is_polynomial: bool = False  # whether fractions give fractions
    has_width: bool = False  # whether γ is also shown as the width σ
    draws_fast: bool = True  # whether f on any plane has a shortcut
    smooth_up_to: float = 0  # Up to this γ, a coarse grid draws f well.
    twin: Callable[..., Floats] | None = None  # what scikit-learn's SVMs get, if they lack its name


# The keys are those of `svm_core.kernels.KERNELS`. They stand in links and in saved models.
KERNELS = {
    "linear": KernelRecord(
        "Linear",
        r"x \cdot z",
        "%(inner)s",
        is_linear=True,
        is_polynomial=True,
        smooth_up_to=math.inf,
    ),
    "poly": KernelRecord(
        "Poly",
        r"(\gamma\, x \cdot z + \mathrm{coef0})^{\mathrm{degree}}",
        r"\left(%(inner)s\right)^{%(degree)s}",
        uses=("gamma", "degree", "coef0"),
        bend="degree",
        is_polynomial=True,
    ),
    "rbf": KernelRecord(
        "RBF",
        r"\exp(-\gamma \lVert x - z \rVert^2)",
        r"\exp\left(%(decay)s^2\right)",
        uses=("gamma",),
        bend="gamma",
        is_local=True,
        has_width=True,
        smooth_up_to=5,
    ),
    "laplacian": KernelRecord(
        "Laplace",
        r"\exp(-\gamma \lVert x - z \rVert_1)",
        r"\exp\left(%(decay)s_1\right)",
        uses=("gamma",),
        bend="gamma",
        is_local=True,
        draws_fast=False,
        twin=laplacian_kernel,
    ),
    "sigmoid": KernelRecord(
        "Sigmoid",
        r"\tanh(\gamma\, x \cdot z + \mathrm{coef0})",
        r"\tanh\left(%(inner)s\right)",
        uses=("gamma", "coef0"),
        bend="gamma",
        draws_fast=False,
    ),
}
OWN = "custom"  # the name of the kernel that is typed as a formula
OWN_RECORD = KernelRecord("Own", "", "", draws_fast=False)
