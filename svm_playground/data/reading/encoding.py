"""From bytes to lines of text."""

import codecs
import re

import pyarrow as pa
import pyarrow.compute as pc
from charset_normalizer import from_bytes

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.limits import MAX_ROWS, check_shape
from svm_playground.data.wording import quoted

BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What spreadsheets write, the commonest first. Rarer encodings only mislead the guess.
ALPHABETS = ["cp1252", "cp1250", "cp1254", "mac_roman", "cp850"]
SCRIPTS = ["gb18030", "cp932", "cp949", "big5", "cp1251", "cp1253", "cp1255", "cp1256", "cp874"]
WESTERN = re.compile(r"[\x00-\x7fà-ïñ-öø-üÀ-ÏÑ-ÖØ-Üß€£°µ²–—‘’“”\xa0]*")
CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1e]")
NOT_TEXT = "This file is not a table that can be read. Save it as CSV, Excel (.xlsx) or Parquet."


def read_lines(content: bytes, encoding: str | None) -> tuple[pa.Array, str, list[str]]:
    """The lines, the encoding and notes."""
    notes = []
    if not (encoding := encoding or _evident(content)):
        encoding = _likeliest(content)
        notes.append(f"Assumed the encoding {encoding}. If letters look wrong, choose another.")
    try:
        text = content.decode(encoding, errors="replace").encode(errors="replace")
    except (LookupError, ValueError):
        raise DataError(f"{quoted(encoding)} is not a text encoding. Try utf-8.") from None
    text = text.removeprefix(codecs.BOM_UTF8).rstrip(b"\0\x1a")
    start = text[:10_000]
    if len(CONTROLS.findall(start)) > len(start) / 100:
        raise DataError(NOT_TEXT)
    if lost := text.count("\ufffd".encode()):
        notes.append(f"Characters that are not valid {encoding} show as \ufffd ({lost:,} in all).")
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    text = text.rstrip(b"\n")
    check_shape(rows=text.count(b"\n") // 10)  # Blank lines are not rows, but they cost memory.
    lines = pc.split_pattern(pa.array([text], pa.string()), "\n", max_splits=10 * MAX_ROWS)
    return lines.flatten(), encoding, notes


def _evident(content: bytes) -> str | None:
    for mark, encoding in BOMS.items():
        if content.startswith(mark):
            return encoding
    even, odd = content[:2000:2], content[1:2000:2]
    for high, low, encoding in (odd, even, "utf-16-le"), (even, odd, "utf-16-be"):
        if high.count(0) > len(high) / 2 and low.count(0) < len(low) / 20:
            return encoding
    if content.isascii() or content.startswith(codecs.BOM_UTF8):
        return "utf-8"
    # A few damaged bytes among many good letters are still UTF-8.
    text = content.decode(errors="ignore")
    bad = len(content) - len(text.encode())
    good = len(text) - len(text.encode("ascii", errors="ignore"))
    return "utf-8" if good >= 5 * bad else None


def _likeliest(content: bytes) -> str:
    """Ask charset-normalizer about the words alone, since digits tell it nothing."""
    first = re.search(rb"[\x80-\xff]", content)
    start = max(0, first.start() - 100) if first else 0
    cells = re.split(rb"[,;\t\r\n\"]", content[start : start + 200_000])
    words = [cell for cell in dict.fromkeys(cells[:-1] or cells) if not cell.isascii()]
    sample = b" ".join(words[:500])
    foreign = sum(byte > 127 for byte in sample)
    is_latin = foreign <= len(re.findall(rb"[A-Za-z0-9]", sample))
    if is_latin and WESTERN.fullmatch(sample.decode("cp1252", errors="replace")):
        return "cp1252"
    choices = ALPHABETS + SCRIPTS if is_latin else SCRIPTS + ALPHABETS
    found = from_bytes(sample, cp_isolation=choices, threshold=1.0)
    mess = {name: match.chaos for match in found for name in match.could_be_from_charset}
    # Short files mislead it, so a rarer encoding has to be clearly better.
    ranked = [(mess[name] + 0.03 * k, name) for k, name in enumerate(choices) if name in mess]
    return min(ranked)[1] if ranked else "cp1252"
