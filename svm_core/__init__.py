"""Kernel support vector machines, written from scratch. These names are the public API."""

from svm_core.errors import NotSeparableError
from svm_core.estimators import SVC, NuSVC
from svm_core.one_class import OneClassSVM
from svm_core.regression import SVR, NuSVR

__all__ = ["SVC", "SVR", "NotSeparableError", "NuSVC", "NuSVR", "OneClassSVM"]
