"""Words and numbers that follow a held point or slider. web/modules/cover.js shows them.

A frame's `texts` names containers by their keys. For each, it has one text for every slot: a
metric's value, a cell, a paragraph, or a number in a formula. A paragraph may use **bold** only.
A container whose slots do not match its texts is greyed out until the hand lets go.
"""

import re

_MARKED = re.compile(r"\\textcolor\{inherit\}\{\{(.*?)\}\}")


def marked(number: object) -> str:
    """Write a number in a LaTeX formula, as a slot. The mark does not change how it looks."""
    return rf"\textcolor{{inherit}}{{{{{number}}}}}"


def numbers_in(formula: str) -> list[str]:
    """Return the texts for a formula's slots."""
    found = _MARKED.findall(formula)
    return [number.replace("-", "−").replace("{,}", ",") for number in found]
