"""Numbers and users' text, made fit for a page."""

import re

from svm_playground.data.dataset import CLASSIFY
from svm_playground.model.training import parameters
from svm_playground.settings import KERNELS, SYMBOLS, ModelSettings


def literal(text: str) -> str:
    """Text that Markdown shows as it is. For display only: it gains invisible word joiners.

    Backslashes alone would still let addresses become links, and "->" an arrow.
    """
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: "\u2060\\" + mark[0], text)


def number(value: float, digits: int = 3) -> str:
    """A few significant digits, with an exponent only for the very large and very small."""
    rounded = float(f"{value:.{digits}g}")
    text = f"{rounded:,.0f}" if 10 ** (digits - 1) <= abs(rounded) < 1e9 else f"{rounded:g}"
    return text.replace("-", "−")


def model(settings: ModelSettings, task: str = CLASSIFY) -> str:
    """Such as "RBF, C 10, γ 2"."""
    values = parameters(settings, task)
    shown = (name for name in SYMBOLS if name in values)
    words = (f"{SYMBOLS[name]} {number(values[name])}".replace("inf", "∞") for name in shown)
    return ", ".join([KERNELS[settings.kernel], *words])


def duration(seconds: float) -> str:
    return f"{number(seconds * 1000, 2)} ms" if seconds < 1 else f"{seconds:.1f} s"
