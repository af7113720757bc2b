"""From typed text to a tree. Formulas come in links, so nothing is run and sizes are bounded."""

import re
import string
from collections.abc import Callable, Iterator
from typing import NamedTuple

from svm_playground.data.wording import quoted
from svm_playground.formulas.tree import FormulaError, Node, Span

MOST_CHARACTERS, MOST_TOKENS, MOST_DEPTH = 2000, 300, 12
DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,2}(?![0-9]))?"
FUNCTIONS = ("sqrt", "exp", "log", "sin", "cos", "tanh", "min", "max")
SYNONYMS = {"**": "^", ".": "*", "√": "sqrt", "ln": "log", "π": "pi"}

# One character for another, so that every token keeps its place.
_PLAIN = str.maketrans(
    "⟨⟩@−–—⁄·⋅∙•×‖[]{}₀₁₂₃₄₅₆₇₈₉" + string.ascii_uppercase,
    "<>*---/*****|()()0123456789" + string.ascii_lowercase,
)
_KNOWN = "|".join([*FUNCTIONS, "abs", "ln", "pi", "[exyz]"])
# Letters are taken apart only if all of them are known: "xz" is x times z, and "size" is one word.
_TOKEN = re.compile(
    rf"(?P<number>{DECIMAL})"
    r"|(?P<transposed>(?:\^\s*|\.)(?:\(t\)|t(?![a-wy])|\\top|⊤)|[ᵀ⊤'′])"
    r"|(?P<name>[kxyz](?:_?[0-9]+|_\([0-9]+\)))"
    rf"|(?P<word>(?=(?:{_KNOWN})+(?![a-z]))(?:{_KNOWN})|[a-z]+|[α-ω])"
    r"|\*\*|\S"
)


class Token(NamedTuple):
    kind: str  # "number", "name", "end", or else the word itself
    word: str
    span: Span


def parse(text: str) -> Node:
    parser = _Parser(text)
    return parser.ending(parser.sum())


def parse_list(text: str) -> tuple[Node, ...]:
    """Parse formulas that have commas between them."""
    parser = _Parser(text.rstrip(", \t\n"))
    nodes = parser.list()
    parser.ending(nodes[-1])
    return nodes


def _tokens(text: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(text.translate(_PLAIN)):
        word, span = SYNONYMS.get(match[0], match[0]), Span(text, *match.span())
        if word in "²³":
            yield from (Token("^", "^", span), Token("number", str("²³".index(word) + 2), span))
        elif match["transposed"]:
            yield Token("transposed", word, span)
        elif match.lastgroup and word not in (*FUNCTIONS, "abs"):
            kind = "number" if match["number"] else "name"
            yield Token(kind, re.sub("[_()]", "", word), span)
        else:
            yield Token(word, word, span)
    yield Token("end", "", Span(text, len(text), len(text)))


def _joined(kind: str, first: Node, second: Node) -> Node:
    return Node(kind, first.span.through(second.span), (first, second))


class _Parser:
    """The parser reads a sum of products of powers of atoms, and has one method for each."""

    def __init__(self, text: str) -> None:
        self.tokens = list(_tokens(text[: MOST_CHARACTERS + 1]))[::-1]
        self.openers: list[str] = []  # of the brackets, bars, functions and powers that are open
        if len(text) > MOST_CHARACTERS or len(self.tokens) > MOST_TOKENS:
            raise FormulaError("This is too long. Use fewer terms.", Span("", 0, 0))

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def take(self, *kinds: str) -> Token | None:
        return self.tokens.pop() if self.next.kind in kinds else None

    def ending(self, node: Node) -> Node:
        if self.next.kind != "end":
            raise self.out_of_place()
        return node

    def out_of_place(self) -> FormulaError:
        kind, _, span = self.next
        if kind == "end":
            return FormulaError("This ends too soon. Add the missing number.", span)
        advice = "Put a sign before it." if kind == "number" else "Check the signs and brackets."
        return FormulaError(f"{quoted(span.text)} is out of place. {advice}", span)

    def list(self) -> tuple[Node, ...]:
        nodes = [self.sum()]
        while self.take(","):
            nodes.append(self.sum())
        return tuple(nodes)

    def sum(self) -> Node:
        node = self.product()
        while sign := self.take("+", "-"):
            node = _joined(sign.kind, node, self.product())
        return node

    def product(self) -> Node:
        node = self.signed()
        while (sign := self.take("*", "/")) or self.starts_a_factor():
            node = _joined(sign.kind if sign else "*", node, self.signed())
        return node

    def starts_a_factor(self) -> bool:
        """Tell whether a factor follows with no sign. A number does not: "x 2" is likely a slip."""
        if self.next.kind == "|":  # Between bars, a bar that follows a value closes them.
            return self.openers[-1:] != ["|"]
        return self.next.kind in ("name", "(", "<", "abs", *FUNCTIONS)

    def signed(self) -> Node:
        first, is_negative = self.next, False
        while sign := self.take("+", "-"):
            is_negative ^= sign.kind == "-"
        node = self.atom()
        if node.is_point:  # x^T z is the dot product, which is what x z means anyway.
            self.take("transposed")
        if power := self.take("^"):
            node = _joined("^", node, *self.inside(power, lambda: (self.signed(),)))
        return Node("negative", first.span.through(node.span), (node,)) if is_negative else node

    def atom(self) -> Node:
        if token := self.take("number", "name"):
            return Node(token.kind, token.span, word=token.word)
        if token := self.take("(", "|"):
            parts = self.inside(token, lambda: (self.sum(),))
            return Node(token.kind, token.span.through(self.closer(token)), parts)
        if token := self.take("<"):
            return self.inner_product(token)
        if (token := self.take("abs", *FUNCTIONS)) is None:
            raise self.out_of_place()
        if bracket := self.take("("):
            parts, end = self.inside(bracket, self.list), self.closer(bracket)
        else:
            parts = self.inside(token, lambda: (self.signed(),))
            end = parts[0].span
        node = Node("|" if token.kind == "abs" else token.kind, token.span.through(end), parts)
        if (len(parts) > 1) != (takes_many := token.kind in ("min", "max")):
            need = "two or more values, with commas between" if takes_many else "one value"
            raise FormulaError(f"{token.word} takes {need}.", node.span)
        return node

    def inner_product(self, opener: Token) -> Node:
        parts, closer = self.inside(opener, self.list), self.take(">")
        span = opener.span.through(closer.span if closer else parts[-1].span)
        if not closer or [part.is_point for part in parts] != [True, True]:
            raise FormulaError("Write a dot product of two points as <x, z> or x·z.", span)
        factors = (Node("(", part.span, (part,)) if part.parts else part for part in parts)
        return Node("(", span, (Node("*", span, tuple(factors)),))

    def inside(self, opener: Token, read: Callable[[], tuple[Node, ...]]) -> tuple[Node, ...]:
        if len(self.openers) == MOST_DEPTH:
            raise FormulaError("This is nested too deeply. Use fewer brackets.", opener.span)
        self.openers.append(opener.kind)
        parts = read()
        self.openers.pop()
        return parts

    def closer(self, opener: Token) -> Span:
        name, wanted = ("bracket", ")") if opener.kind == "(" else ("bar", "|")
        if token := self.take(wanted):
            return token.span
        if self.next.kind not in ("end", ")", "|"):
            raise self.out_of_place()
        raise FormulaError(f"A {name} is not closed. Add the missing “{wanted}”.", opener.span)
