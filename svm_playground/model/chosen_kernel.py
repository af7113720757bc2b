"""The kernel that a model's settings stand for, with any typed features and formula."""

from weakref import WeakKeyDictionary

from svm_core.kernels import KERNELS, Kernel
from svm_playground.data.dataset import DataError
from svm_playground.formulas.kernels import FeatureMap, OnFeatures, OwnKernel
from svm_playground.formulas.mercer import MercerTest
from svm_playground.kernels import OWN
from svm_playground.model.split import Split
from svm_playground.settings import ModelSettings

NOT_SYMMETRIC = (
    "This formula is not a kernel: K(x, z) and K(z, x) differ, so there is no SVM to train. "
    "Treat x and z alike."
)

# A held slider trains on the same points again and again, so their latest test is kept.
_latest: WeakKeyDictionary[Split, tuple[tuple[str, str], MercerTest]] = WeakKeyDictionary()


def kernel_of(model: ModelSettings, has_passed: bool = True) -> Kernel:
    """`has_passed` is the result of Mercer's test, for a typed kernel."""
    kernel: Kernel = OwnKernel(model.formula, has_passed)
    if model.kernel != OWN:
        kernel = KERNELS[model.kernel](model.gamma, model.coef0, model.degree)
    return OnFeatures(kernel, FeatureMap(model.features)) if model.features else kernel


def tested_kernel(split: Split, model: ModelSettings) -> Kernel:
    """Return the kernel to train with. Raises DataError if a formula cannot serve these points."""
    check_values(split, model)
    if model.kernel != OWN:
        return kernel_of(model)
    if not (test := mercer_test(split, model)).is_symmetric:
        raise DataError(NOT_SYMMETRIC)
    return kernel_of(model, test.has_passed)


def check_values(split: Split, model: ModelSettings) -> None:
    """Raises FormulaError for a point at which a formula has no value."""
    if model.is_typed and split.preparation.is_sparse:
        raise DataError(
            "This table has too many categories for a typed kernel. Choose a named one."
        )
    if model.features:
        FeatureMap(model.features)(split.Z)
    if model.kernel == OWN:
        kernel_of(model).matrix(split.Z[:8], split.Z)  # All pairs would be too many.
        _ = mercer_test(split, model).K


def mercer_test(split: Split, model: ModelSettings) -> MercerTest:
    """Test the typed kernel, on the training points as it gets them."""
    key = model.formula, model.features
    if (kept := _latest.get(split)) is None or kept[0] != key:
        X = split.Z[split.train]
        points = FeatureMap(model.features)(X) if model.features else X
        kept = _latest[split] = key, MercerTest(OwnKernel(model.formula), points)
    return kept[1]
