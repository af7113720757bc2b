"""Free text in a table of numbers. A cell holds a key, which is the same wherever the text is."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from svm_core.arrays import Floats

Texts = Mapping[float, str]  # by their keys
NO_TEXTS: Texts = {0.0: ""}

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese put no spaces between words.
EMOJI = "\u2600-\u27bf\U0001f300-\U0001faff"
# As in scikit-learn, a word is two or more letters or digits. Each of those signs is a word too.
WORD = re.compile(rf"[{UNSPACED}{EMOJI}]|[^\W{UNSPACED}]{{2,}}")


def keyed(cells: Sequence[str]) -> tuple[Floats, Texts]:
    """Return each cell's key, and the texts. A key has 53 bits, which a float holds exactly."""
    texts = np.array(cells, object)
    keys = np.where(texts == "", 0, pd.util.hash_array(texts, categorize=False) >> 11).astype(float)
    return keys, {**NO_TEXTS, **dict(zip(keys.tolist(), cells, strict=True))}


def spelled(keys: Floats, texts: Texts) -> list[str]:
    return [texts[key] for key in keys.tolist()]


def words_in(text: str) -> list[str]:
    return WORD.findall(text.lower())
