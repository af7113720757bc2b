"""A formula as Python source that needs only numpy, for an exported script.

The names x and z stand for arrays whose last axis holds the coordinates. A number keeps that axis.
"""

from svm_playground.formulas.tree import Node
from svm_playground.formulas.values import CONSTANTS

FORMS = {
    "+": "({} + {})", "-": "({} - {})", "*": "({} * {})", "/": "({} / {})", "^": "({} ** {})",
    "(": "{}", "negative": "(-{})", "|": "np.abs({})",
}  # fmt: skip


def source(node: Node) -> str:
    parts, points = [source(part) for part in node.parts], [part.is_point for part in node.parts]
    match node.kind:
        case "number":
            return repr(float(node.word))
        case "name" if node.word in CONSTANTS:
            return f"np.{node.word}"
        case "name" if node.is_point:
            return node.word
        case "name":
            return f"{node.word[0]}[..., [{int(node.word[1:]) - 1}]]"
        case "|" if all(points):
            return f"np.linalg.norm({parts[0]}, axis=-1, keepdims=True)"
        case "*" if all(points):
            return f"np.sum({parts[0]} * {parts[1]}, axis=-1, keepdims=True)"
        case "min" | "max":
            return f"np.{node.kind}(np.broadcast_arrays({', '.join(parts)}), axis=0)"
    return FORMS.get(node.kind, f"np.{node.kind}({{}})").format(*parts)
