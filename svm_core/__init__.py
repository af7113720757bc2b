"""A kernel support vector machine, written from scratch. These two names are the public API."""

from svm_core.errors import NotSeparableError
from svm_core.estimators import SVC

__all__ = ["SVC", "NotSeparableError"]
