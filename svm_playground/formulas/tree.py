"""A formula as a tree, whose nodes know their place in the typed text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from svm_playground.data.dataset import DataError


class Span(NamedTuple):
    """A part of a typed text."""

    whole: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end]

    def through(self, last: "Span") -> "Span":
        return Span(self.whole, self.start, last.end)


class FormulaError(DataError):
    """A mistake, with the part of the text that is at fault."""

    def __init__(self, message: str, span: Span) -> None:
        super().__init__(message)
        self.span = span


@dataclass(frozen=True)
class Node:
    """`kind` is "number", "name", "negative", one of ( | + - * / ^, or a function's name."""

    kind: str
    span: Span = field(compare=False)
    parts: tuple["Node", ...] = ()
    word: str = ""  # the number or the name

    @property
    def bare(self) -> "Node":
        """Return the node without the brackets around it."""
        return self.parts[0].bare if self.kind == "(" else self

    @property
    def is_point(self) -> bool:
        """Tell whether the node is a vector, like x - z. The product of two is a number."""
        if self.kind == "*":
            return self.parts[0].is_point != self.parts[1].is_point
        if self.kind in ("(", "negative", "+", "-", "/"):
            return self.parts[0].is_point
        return self.word in ("x", "z")

    def walk(self) -> Iterator["Node"]:
        """Yield every node, each after its own parts."""
        for part in self.parts:
            yield from part.walk()
        yield self
