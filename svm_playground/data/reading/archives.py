"""Compressed files. No more is unpacked than the limit on size.

Several files that come together are packed into one zip file, so both take the same path.
"""

import bz2
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.limits import MAX_BYTES, UNPACKED, check_bytes
from svm_playground.data.reading.names import unique
from svm_playground.data.wording import count, quoted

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
    r"(?i)(^|/)(\.|__macosx/|read ?me|licen[cs]e|index$)"
    r"|(/|\.(md|names|pdf|docx?|html?|json|png|jpe?g|py|ipynb|m|r|rmd))$"
)
MOST_FILES = 10
DAMAGED = "This compressed file is damaged or has a password. Unpack it, or save it again."


def packed(files: Sequence[tuple[str, bytes]]) -> tuple[str, bytes]:
    """Return one name and one content for these files, whatever their order."""
    if len(files) == 1:
        return files[0]
    names, contents = zip(*sorted(files), strict=True)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in zip(unique(names)[0], contents, strict=True):
            archive.writestr(zipfile.ZipInfo(name), content)
    shared = os.path.commonprefix(names)  # noqa: RUF071, since names are no paths
    start = re.sub(r"[._ -]+[^._ -]*$", "", shared)  # It ends with a whole word.
    amount = count(len(files), "file")
    return f"{start} ({amount})" if len(start) > 2 else f"A set of {amount}", file.getvalue()


def several_files(content: bytes) -> dict[str, bytes]:
    """Return the files of a zip file by their names, if several of them may be tables."""
    check_bytes(len(content))
    with _archive(content) as (archive, names):
        if archive is None or len(names) < 2:
            return {}
        if len(names) > MOST_FILES:
            raise DataError(
                f"These are {len(names):,} files, and at most {MOST_FILES} can be put together. "
                "Open only those that hold the table, its labels and its test rows."
            )
        files, size = {}, 0
        for name in names:
            files[name] = unpacked(_within_limit(archive.open(name)))[0]
            check_bytes(size := size + len(files[name]), "Unpacked, this set of files")
        return files


def unpacked(content: bytes) -> tuple[bytes, list[str]]:
    """Return the table's own bytes, and notes. Any other file comes back as it is."""
    with _archive(content) as (archive, names):
        for signature, opened in STREAMS.items():
            if re.match(signature, content):
                return _within_limit(opened(io.BytesIO(content))), []
        if archive is None:
            return content, []
        if len(names) != 1:
            raise DataError(
                f"This archive holds {count(len(names), 'file')} that may be tables. "
                "Unpack it, and choose a table."
            )
        return _within_limit(archive.open(names[0])), [f"Unpacked {quoted(names[0])}."]


@contextmanager
def _archive(content: bytes) -> Iterator[tuple[zipfile.ZipFile | None, list[str]]]:
    """Give the zip file that this content is, if it is one, and the names of its tables.

    Any fault in unpacking becomes a DataError.
    """
    try:
        archive = zipfile.ZipFile(io.BytesIO(content)) if content[:4] == b"PK\x03\x04" else None
        if archive is None or any(map(DOCUMENT.fullmatch, archive.namelist())):
            yield None, []
        else:
            yield archive, sorted({n for n in archive.namelist() if not NO_TABLE.search(n)})
    except DataError:
        raise
    except ZIP_ERRORS:
        raise DataError(DAMAGED) from None


def _within_limit(stream: Any) -> bytes:
    pieces, size = [], 0
    with stream:
        while piece := stream.read(MAX_BYTES // 100):
            check_bytes(size := size + len(piece), UNPACKED)
            pieces.append(piece)
    return b"".join(pieces)
