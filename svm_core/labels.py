"""The classes of a training set, and their weights."""

from typing import Any

import numpy as np

from svm_core.arrays import Floats, Ints


def checked_classes(y: Any) -> tuple[Any, Ints]:
    """Return the sorted classes, and each row's position among them."""
    try:
        ordered = np.sort(y)  # On a short y, np.unique takes several times as long.
    except TypeError:
        raise ValueError("The labels mix types, such as text and numbers. Use one type.") from None
    classes = ordered[np.concatenate([[True], ordered[1:] != ordered[:-1]])]
    if classes.dtype == object and all(isinstance(c, int | np.integer | np.bool_) for c in classes):
        classes = np.array(classes.tolist())  # scikit-learn's metrics refuse them as objects.
    if y.dtype.kind == "f" and len(classes) > max(len(y) / 2, 2) and (classes % 1).any():
        raise ValueError("Unknown label type: continuous. Group y into classes, or use regression.")
    if len(classes) < 2:
        raise ValueError("The data has only one class. Add points of a second class.")
    return classes, classes.searchsorted(y)


def class_weights(wanted: Any, classes: Any, sizes: Ints, every_label: Any) -> Floats:
    """Return a weight for each class. `every_label` includes those of rows that have no weight."""
    if wanted is None:
        return np.ones(len(classes))
    if wanted == "balanced":
        return sizes.sum() / (len(classes) * sizes)
    keys = [_key(label, wanted) for label in classes.tolist()]
    unknown = set(wanted) - set(keys) - set(every_label.tolist())
    if unknown and not wanted.keys() >= set(keys):
        raise ValueError(
            f"class_weight names {sorted(unknown, key=repr)}, but the classes are "
            f"{classes.tolist()}. Use those labels as its keys."
        )
    weights = np.array([wanted.get(key, 1) for key in keys], dtype=float)
    if not weights.all():
        raise ValueError("A class has weight zero. Give it some weight, or leave its rows out.")
    return weights


def _key(label: Any, wanted: dict[Any, float]) -> Any:
    """Return a label's key in `wanted`. As in scikit-learn, the key 1 also serves for "1"."""
    is_number = isinstance(label, str) and label.strip().lstrip("+-").isdecimal()
    return int(label) if is_number and label not in wanted else label
