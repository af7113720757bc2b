"""What the app says of a model, and the change of settings that it advises.

A rule never words an instruction. It only names the values that it wants, and `worded_remedy` words
those that would change something. So no advice names what is already on, or a control that is not
in use.
"""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from svm_playground.data import wording
from svm_playground.settings import SPECS, SYMBOLS, Wanted

GROUPS = {"standardise": "Split and scaling", "balanced": "More", "by_nu": "More", "solver": "More"}
PHRASES = {
    ("hard_margin", False): "use a soft margin",
    ("by_nu", False): "turn off Steer by ν",
    ("solver", "smo"): "use the SMO solver",
    ("features", ""): "use the plain columns",
}


class Finding(NamedTuple):
    """This is what a rule sees in a model. With nothing wanted, it is a plain observation."""

    words: str
    wanted: Mapping[str, Any] = {}
    kind: str = ""  # its row in the benchmark of advice


class Remedy(NamedTuple):
    """This is a change of settings, all of which is to be made."""

    label: str
    changes: dict[str, Any]

    @property
    def sentence(self) -> str:
        """Write the remedy, and name the folded group of the sidebar that a control hides in."""
        hidden = [name for name in self.changes if name in GROUPS]
        if hidden and len(self.changes) == 1:
            return f"{self.label}, under {GROUPS[hidden[0]]}."
        places = (f"{SPECS[name].label} is under {GROUPS[name]}." for name in hidden)
        return " ".join([f"{self.label}.", *places])


def worded_remedy(
    present: Mapping[str, Any], shown: Collection[str], wanted: Wanted
) -> Remedy | None:
    """Return the way from the present values to the wanted ones, or None if they already hold.

    A slider that is not among the `shown` only appears on the way, so it has no up or down.
    """
    values = {name: _on_slider(name, value) for name, value in wanted.items()}
    changes = {name: value for name, value in values.items() if value != present[name]}
    old = {name: present[name] for name in shown}
    words = wording.listed([_phrase(k, old.get(k), new) for k, new in changes.items()], shown=9)
    return Remedy(words[0].upper() + words[1:], changes) if changes else None


def _on_slider(name: str, value: Any) -> Any:
    return min(max(value, SPECS[name].low), SPECS[name].high) if name in SYMBOLS else value


def _phrase(name: str, old: Any, new: Any) -> str:
    if name in SYMBOLS:
        symbol = "the degree" if name == "degree" else SYMBOLS[name]
        verb = "set" if old is None else "lower" if new < old else "raise"
        return f"{verb} {symbol} to {wording.number(new)}"
    if (name, new) in PHRASES:
        return PHRASES[name, new]
    if SPECS[name].options:
        return f"use {SPECS[name].options[new]}"
    return f"turn {'on' if new else 'off'} {SPECS[name].label}"
