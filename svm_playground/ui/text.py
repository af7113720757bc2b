"""Markdown for a page: users' text made safe, the range of a score, tables and formulas."""

import re
from collections.abc import Iterable

from svm_playground.model.describers.reports import Sentence
from svm_playground.model.ranges import Estimate


def literal(text: str) -> str:
    """Return text that Markdown shows as it is. For display only: it gains invisible word joiners.

    Backslashes alone would still let addresses become links, and "->" an arrow.
    """
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: "\u2060\\" + mark[0], text)


def markdown(sentence: Sentence) -> str:
    return (f"**{sentence.lead}** " if sentence.lead else "") + literal(sentence.rest)


def span(score: Estimate) -> str:
    """Write a score's range in grey brackets, to put after it."""
    return f" :gray[({score.span})]" if score.span else ""


def table(rows: Iterable[Iterable[str]]) -> str:
    """The first row has the heads, and the second the alignments. Each cell is Markdown."""
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def aligned(*lines: str) -> str:
    """Write a formula of several lines, in LaTeX. They line up at their `&`."""
    return r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}"
