"""The application around `svm_core`. These names are its public API."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svm_playground.api import feature_map, kernel_function, load_model, read_table

__all__ = ["feature_map", "kernel_function", "load_model", "read_table"]


def __getattr__(name: str) -> Any:
    """Load each public name on first use, so the command starts without pandas and the solver."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from svm_playground import api

    return getattr(api, name)
