"""A formula written back as it was understood. Only known names and numbers reach the LaTeX."""

import re

from svm_playground.formulas.tree import Node

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def latex(node: Node) -> str:
    """Return the LaTeX of a formula that `reading` has accepted."""
    parts = node.parts
    match node.kind:
        case "number":
            return re.sub(r"e\+?(.*)", r"{\\times}10^{\1}", node.word)
        case "name":
            return r"{\pi}" if node.word == "pi" else re.sub(r"(\d+)", r"_{\1}", node.word)
        case "(":
            return _bracketed(parts[0])
        case "|" if parts[0].bare.kind == "|":  # as in ||x - z||
            return latex(parts[0].bare)
        case "|":
            side = "Vert" if parts[0].is_point else "vert"
            return rf"{{\l{side} {latex(parts[0].bare)}\r{side}}}"
        case "negative":
            return "-" + latex(parts[0])
        case "+" | "-":
            return f"{latex(parts[0])} {node.kind} {_later(parts[1])}"
        case "*":
            is_dot = parts[0].is_point and parts[1].is_point
            sign = r" \cdot " if is_dot or _later(parts[1])[0] in ".0123456789" else r"\,"
            return latex(parts[0]) + sign + _later(parts[1])
        case "/":
            return rf"\frac{{{latex(parts[0].bare)}}}{{{latex(parts[1].bare)}}}"
        case "^":
            is_clear = parts[0].kind in ("name", "(", "|") or parts[0].word.isdigit()
            base = latex(parts[0]) if is_clear else _bracketed(parts[0])
            return f"{base}^{{{latex(parts[1].bare)}}}"
        case "sqrt":
            return rf"\sqrt{{{latex(parts[0].bare)}}}"
    return "\\" + node.kind + _bracketed(*parts)


def label(node: Node) -> str:
    """Return the formula as it was typed, with small digits, for places without LaTeX."""
    text = re.sub(
        r"(?<=[xz])_?\d+", lambda m: m[0].strip("_").translate(_SUBSCRIPTS), node.span.text
    )
    text = re.sub(r"\^([23])(?![\d.])", lambda m: "²³"[int(m[1]) - 2], text)
    return re.sub(r"(?<=[₁₂²³])[ *]+(?=x)", "", text).replace("-", "−")


def _bracketed(*nodes: Node) -> str:
    inner = ", ".join(latex(node.bare) for node in nodes)
    return rf"\left({inner}\right)" if r"\frac" in inner else f"({inner})"


def _later(node: Node) -> str:
    """Return the LaTeX of a term or factor that follows a sign, in brackets if it is negative."""
    text = latex(node)
    return f"({text})" if text[0] == "-" else text
