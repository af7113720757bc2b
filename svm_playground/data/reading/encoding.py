"""From bytes to lines of text."""

import chardet
import pyarrow as pa
import pyarrow.compute as pc

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.limits import MAX_ROWS, check_shape
from svm_playground.data.wording import quoted

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Windows writes. Rarer encodings only mislead the guess for a file with few words.
CODE_PAGES = (
    "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "gb18030", "big5hkscs",
    "cp932", "cp949",
)  # fmt: skip
NOT_TEXT = "This file is not a table that can be read. Save it as CSV, Excel (.xlsx) or Parquet."


def guess_encoding(content: bytes, usual: str | None) -> str:
    """Guess the encoding. If a related file's, `usual`, is a code page, no other one is tried."""
    choices = UNICODE + (CODE_PAGES if usual in (None, *UNICODE) else (str(usual),))
    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        compat_names=False,
        include_encodings=choices,
        no_match_encoding=choices[len(UNICODE)],
    )
    if found["encoding"] is None:
        raise DataError(NOT_TEXT)
    return found["encoding"]


def read_lines(content: bytes, encoding: str) -> tuple[pa.Array, list[str]]:
    """Decode the bytes, and return their lines and any notes."""
    try:
        text = content.decode(encoding, errors="replace").encode(errors="replace")
    except (LookupError, ValueError):
        raise DataError(f"{quoted(encoding)} is not a text encoding. Try utf-8.") from None
    notes = []
    if lost := text.count("\ufffd".encode()):
        notes.append(f"Characters that are not valid {encoding} show as \ufffd ({lost:,} in all).")
    text = text.removeprefix("\ufeff".encode()).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    text = text.rstrip(b"\0\n")
    check_shape(rows=text.count(b"\n") // 10)  # Blank lines are not rows, but they cost memory.
    lines = pc.split_pattern(pa.array([text], pa.string()), "\n", max_splits=10 * MAX_ROWS)
    return lines.flatten(), notes
