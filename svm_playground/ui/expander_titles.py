"""Titles for folds. Each says which of the settings beneath it are not at their defaults."""

from collections.abc import Iterable
from typing import Any

from svm_playground.data.wording import count
from svm_playground.settings import SPECS, Settings

SWITCHED = {
    "standardise": "not standardised",
    "by_nu": "by ν",
    "balanced": "balanced",
    "live": "Train button",
    "features": "own features",
}


def title(words: str, settings: Settings, names: Iterable[str]) -> str:
    changes = settings.changes()
    return marked(words, *(_described(name, changes[name]) for name in names if name in changes))


def marked(words: str, *badges: str) -> str:
    return " ".join([words, *(f":violet-badge[{badge}]" for badge in badges)])


def _described(name: str, value: Any) -> str:
    match name:
        case "test_share":
            return f"{value:.0%} test" if value else "no test set"
        case "test_rows":
            return count(value, "test row")
        case "seed":
            return f"seed {value}"
        case "max_rows":
            return f"{value:,} rows"
    return SWITCHED.get(name) or SPECS[name].options[value]
