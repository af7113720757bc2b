"""The application around `svm_core`. These names are its public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svm_playground.api import feature_map, kernel_function, load_model, read_table
    from svm_playground.notebook.app import launch
    from svm_playground.notebook.figure import show

__all__ = ["feature_map", "kernel_function", "launch", "load_model", "read_table", "show"]


def __getattr__(name: str) -> Any:
    """Load each public name on first use, so the command starts without pandas and the solver."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = {"show": "notebook.figure", "launch": "notebook.app"}.get(name, "api")
    return getattr(import_module(f"{__name__}.{module}"), name)
