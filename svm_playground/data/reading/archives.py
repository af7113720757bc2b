"""Taking one table out of a compressed file. No more is unpacked than the limit on size."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable
from typing import Any

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.limits import MAX_BYTES, UNPACKED, check_bytes
from svm_playground.data.wording import count, listed, quoted

STREAMS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
ZIP_ERRORS = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError,
)  # fmt: skip
# A workbook or another office document is a zip file too.
DOCUMENT = re.compile(r"(?i)\[content_types\]\.xml|mimetype|xl[/\\]workbook\.xml")
NO_TABLE = re.compile(
    r"(?i)(^|/)(\.|__macosx/|read ?me|licen[cs]e|index$)|(/|\.(md|names|pdf|html?|png|jpe?g))$"
)
DAMAGED = "This compressed file is damaged or has a password. Unpack it, or save it again."


def unpacked(content: bytes) -> tuple[bytes, list[str]]:
    """Return the table's own bytes, and notes. Any other file comes back as it is."""
    try:
        for signature, opened in STREAMS.items():
            if re.match(signature, content):
                return _within_limit(opened(io.BytesIO(content))), []
        return _from_zip(content) if content.startswith(b"PK\x03\x04") else (content, [])
    except DataError:
        raise
    except ZIP_ERRORS:
        raise DataError(DAMAGED) from None


def _from_zip(content: bytes) -> tuple[bytes, list[str]]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if any(map(DOCUMENT.fullmatch, archive.namelist())):
            return content, []
        names = [name for name in archive.namelist() if not NO_TABLE.search(name)]
        if len(names) != 1:
            found = f": {listed([quoted(name) for name in names])}" if names else ""
            raise DataError(
                f"This archive holds {count(len(names), 'file')} that may be tables{found}. "
                "Unpack it, and choose one table."
            )
        return _within_limit(archive.open(names[0])), [f"Unpacked {quoted(names[0])}."]


def _within_limit(stream: Any) -> bytes:
    pieces, size = [], 0
    with stream:
        while piece := stream.read(MAX_BYTES // 100):
            check_bytes(size := size + len(piece), UNPACKED)
            pieces.append(piece)
    return b"".join(pieces)
