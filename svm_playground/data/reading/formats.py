"""Telling formats apart by their content, whatever the file is called."""

import re
from dataclasses import replace

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.archives import unpacked
from svm_playground.data.reading.arff import is_arff, read_arff
from svm_playground.data.reading.delimited import read_delimited
from svm_playground.data.reading.encoding import UNICODE, guess_encoding, read_lines
from svm_playground.data.reading.libsvm import is_libsvm, read_libsvm
from svm_playground.data.reading.limits import check_bytes, check_shape
from svm_playground.data.reading.matlab import is_matlab, read_matlab
from svm_playground.data.reading.parquet import read_parquet
from svm_playground.data.reading.raw_rows import EMPTY
from svm_playground.data.reading.table import Options, Table
from svm_playground.data.reading.workbook import read_workbook

SAVE = "Save its table as CSV or Excel (.xlsx)."
OTHER_FILES = {
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|\x28\xb5\x2f\xfd|(?s:.{257})ustar[\0 ]": (
        "an archive that cannot be opened here. Unpack it first."
    ),
    rb"\x93NUMPY": "a NumPy array. Save it as text, with numpy.savetxt.",
    rb"%PDF-": f"a PDF. {SAVE}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture. Choose a table, such as a CSV file.",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table\b)": f"a web page or XML. {SAVE}",
    rb'(\xef\xbb\xbf)?\s*(\[\s*)?(\{\s*"[^"]*"\s*:|\[\s*\[)': f"JSON. {SAVE}",
    rb"version https://git-lfs": "only a Git LFS pointer. Download the data that it stands for.",
    rb"MATLAB 7\.3|# Created by Octave": "in a .mat format that is not read. Use save -v7.",
}


def read_table(content: bytes, options: Options, usual: Options) -> Table:
    """Read a file of any format. `usual` is how a related file was read, and settles doubts."""
    check_bytes(len(content))
    content, notes = unpacked(content)
    for signature, what in OTHER_FILES.items():
        if re.match(signature, content[:1000]):
            raise DataError(f"This file is {what}")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        table = read_workbook(content, options, usual)
    elif re.match(rb"PAR1[\x00-\x08\x15]", content):
        table = read_parquet(content)
    elif is_matlab(content):
        table = read_matlab(content, options.sheet)
    else:
        table = _read_text(content.removesuffix(b"\x1a"), options, usual)  # DOS's end mark
    if not (len(table.rows) and table.columns):
        raise DataError(EMPTY)
    check_shape(len(table.rows), len(table.columns))
    return replace(table, notes=(*notes, *table.notes))


def _read_text(content: bytes, options: Options, usual: Options) -> Table:
    encoding = options.encoding or guess_encoding(content, usual.encoding)
    lines, notes = read_lines(content, encoding)
    if encoding not in (*UNICODE, options.encoding):
        notes.append(f"Assumed the encoding {encoding}. If letters look wrong, choose another.")
    if is_arff(lines):
        table = read_arff(lines)
    elif options.separator is None and is_libsvm(lines):
        table = read_libsvm(lines)
    else:
        table = read_delimited(lines, options, usual)
    reading = replace(table.reading, encoding=encoding)
    return replace(table, reading=reading, notes=(*notes, *table.notes))
