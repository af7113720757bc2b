"""One record for each kernel: all that the app knows of it. Its mathematics is in `svm_core`."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import pairwise_distances


@dataclass(frozen=True)
class KernelRecord:
    title: str
    formula: str  # in LaTeX
    # This is the same with By hand's numbers filled in. It may use %(gamma)s and %(degree)s,
    # %(inner)s for γ x·z + coef0, and %(decay)s for −γ‖x − z‖.
    filled_formula: str
    uses: tuple[str, ...] = ()  # its settings, out of gamma, degree and coef0
    bend: str | None = None  # the setting that lets f bend more
    is_linear: bool = False  # whether the boundary is straight
    is_local: bool = False  # whether it puts a bump on each support vector
    is_polynomial: bool = False  # whether it is exactly (γ x·z + coef0)^degree
    has_width: bool = False  # whether γ is also shown as the width σ
    draws_fast: bool = False  # whether its class has its own `sum_on_plane`, for any plane
    smooth_up_to: float = 0  # Up to this γ, a coarse grid draws f well.
    # If scikit-learn's SVMs lack the kernel, they get this function of A, B and what it `uses`.
    # The exported script holds its source, so it may call only np and pairwise_distances.
    twin: Callable[..., np.ndarray] | None = None


def laplacian(A: np.ndarray, B: np.ndarray, gamma: float) -> np.ndarray:
    return np.exp(-gamma * pairwise_distances(A, B, metric="manhattan"))


# The keys are those of `svm_core.kernels.KERNELS`. They stand in links and in saved models.
KERNELS = {
    "linear": KernelRecord(
        "Linear",
        r"x \cdot z",
        "%(inner)s",
        is_linear=True,
        is_polynomial=True,
        draws_fast=True,
        smooth_up_to=math.inf,
    ),
    "poly": KernelRecord(
        "Poly",
        r"(\gamma\, x \cdot z + \mathrm{coef0})^{\mathrm{degree}}",
        r"\left(%(inner)s\right)^{%(degree)s}",
        uses=("gamma", "degree", "coef0"),
        bend="degree",
        is_polynomial=True,
        draws_fast=True,
    ),
    "rbf": KernelRecord(
        "RBF",
        r"\exp(-\gamma \lVert x - z \rVert^2)",
        r"\exp\left(%(decay)s^2\right)",
        uses=("gamma",),
        bend="gamma",
        is_local=True,
        has_width=True,
        draws_fast=True,
        smooth_up_to=5,
    ),
    "laplacian": KernelRecord(
        "Laplace",
        r"\exp(-\gamma \lVert x - z \rVert_1)",
        r"\exp\left(%(decay)s_1\right)",
        uses=("gamma",),
        bend="gamma",
        is_local=True,
        twin=laplacian,
    ),
    "sigmoid": KernelRecord(
        "Sigmoid",
        r"\tanh(\gamma\, x \cdot z + \mathrm{coef0})",
        r"\tanh\left(%(inner)s\right)",
        uses=("gamma", "coef0"),
        bend="gamma",
    ),
}
OWN = "custom"  # the name of the kernel that is typed as a formula
OWN_RECORD = KernelRecord("Own", "", "")
