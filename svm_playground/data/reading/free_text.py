"""Telling free text from names, addresses, codes and long categories."""

import re

import numpy as np

from svm_playground.data.reading import names
from svm_playground.data.reading.limits import MAX_CATEGORIES
from svm_playground.data.reading.values import Values
from svm_playground.data.texts import UNSPACED

# A plain word stands between spaces, and has no digit and no dot inside. Two signs count as one.
PLAIN_WORD = re.compile(rf"[{UNSPACED}]{{2}}|(?<!\S)\W*([^\W\d_]+(?:['’-][^\W\d_]+)*)\W*(?!\S)")
FEWEST_TEXTS, LEAST_DIFFERENT = 6, 0.3  # different cells, and their share of the filled ones
# The plain words in an average cell: under a name such as "review", in small letters, and in any.
FEW_WORDS, SOME_WORDS, MANY_WORDS = 1.5, 3.5, 7
LEAST_SMALL = 0.45  # the share of the words that start with a small letter
LONGEST_READ = 300  # letters of each cell
TEXT_NAMES = {
    "text", "message", "msg", "sms", "review", "comment", "comments", "tweet", "sentence", "body",
    "headline", "feedback", "description", "question", "abstract", "subject", "summary",
}  # fmt: skip
NO_TEXT_NAMES = {"name", "names", "address", "street", "author", "authors", "location", "path"}


def is_free_text(name: str, values: Values) -> bool:
    cells = [cell[:LONGEST_READ] for cell in values.sample.to_pylist()]
    filled = np.count_nonzero(values.levels.codes >= 0)
    if values.distinct < min(max(FEWEST_TEXTS, LEAST_DIFFERENT * filled), MAX_CATEGORIES):
        return False
    words = [match[1] or "" for cell in cells for match in PLAIN_WORD.finditer(cell)]
    length, title = len(words) / max(len(cells), 1), set(names.words(name))
    if title & NO_TEXT_NAMES:
        return length >= 2 * MANY_WORDS
    if title & TEXT_NAMES and length >= FEW_WORDS and values.distinct > filled / 2:
        return True
    capitals = sum(word[:1].isupper() for word in words)
    is_small = capitals <= (1 - LEAST_SMALL) * len(words)
    return length >= (SOME_WORDS if is_small else MANY_WORDS)
