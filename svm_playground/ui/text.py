"""Markdown for a page: users' text made safe, and the range of a score."""

import re

from svm_playground.model.ranges import Estimate


def literal(text: str) -> str:
    """Text that Markdown shows as it is. For display only: it gains invisible word joiners.

    Backslashes alone would still let addresses become links, and "->" an arrow.
    """
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: "\u2060\\" + mark[0], text)


def span(score: Estimate) -> str:
    """A score's range in grey brackets, to put after it."""
    return f" :gray[({score.span})]" if score.span else ""
