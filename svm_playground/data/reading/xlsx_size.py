"""Measuring an .xlsx file first. Calamine unpacks a whole sheet, and aborts if it cannot."""

import io
import re
import zipfile

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.archives import ZIP_ERRORS
from svm_playground.data.reading.limits import MARGIN, MAX_BYTES, UNPACKED, check_bytes, check_shape

DAMAGED = "This workbook is damaged or has a password. Open it and save it again as .xlsx or CSV."
_FILLED_CELL = rb"""<(?:\w+:)?c\s[^<>]*?\br=["']%s["'][^<>]*(?<!/)>"""
_SHARED_TEXT = rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})<"""


def check_xlsx(content: bytes) -> None:
    parts = _unpack(content)
    shared = parts.get("xl/sharedstrings.xml", b"")
    declared = re.search(rb"""uniqueCount=["'](\d{1,30})""", shared)
    check_bytes(int(declared[1]) if declared else 0, UNPACKED)
    lengths = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", shared)[1:]]
    for xml in parts.values():
        _check_rectangle(xml)
        # A text that repeats is stored once.
        if max(lengths, default=0) * xml.count(b"v>") > MAX_BYTES:
            uses = map(int, re.findall(_SHARED_TEXT, xml))
            check_bytes(sum(lengths[k] for k in uses if k < len(lengths)), UNPACKED)


def _unpack(content: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = {part.filename.lower().replace("\\", "/"): part for part in archive.infolist()}
            if "xl/workbook.xml" not in parts:
                raise DataError(
                    "This is a document, and not an Excel workbook. Save its table as .xlsx or CSV."
                )
            if len(parts) < len(archive.infolist()):  # Only one of two namesakes would be measured.
                raise DataError(DAMAGED)
            check_bytes(sum(part.file_size for part in parts.values()), UNPACKED)
            return {name: archive.open(part).read(part.file_size) for name, part in parts.items()}
    except DataError:
        raise
    except ZIP_ERRORS:
        raise DataError(DAMAGED) from None


def _check_rectangle(xml: bytes) -> None:
    """Refuse too large a sheet. Calamine keeps every cell up to the last filled row and column."""
    if columns := set(re.findall(_FILLED_CELL % rb"([A-Z]{1,9})\d+", xml)):
        width = 0
        for letter in max(columns, key=lambda letters: (len(letters), letters)):
            width = 26 * width + letter - ord("A") + 1
        far_rows = re.findall(_FILLED_CELL % rb"[A-Z]+(\d{4,12})", xml)
        check_shape(max(map(int, set(far_rows)), default=MARGIN) - MARGIN, width, cell_bytes=8)
