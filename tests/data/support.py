import io

import numpy as np
import openpyxl

from svm_playground.data.reading.table import Options
from svm_playground.data.upload import open_upload

HEADER = ["length", "weight", "kind"]
ROWS = [
    [1.5, 1200.25, "cat"],
    [-2.25, 980.5, "dog"],
    [3.0, 15300.75, "cat"],
    [0.5, 20.5, "dog"],
    [4.75, 1001.5, "cat"],
    [2.5, 7.25, "dog"],
]


def read(content, **options):
    content = content.encode() if isinstance(content, str) else content
    return open_upload("any name", content, Options(**options))


def written(rows=(HEADER, *ROWS), separator=",", cell=str):
    return "".join(separator.join(map(cell, row)) + "\n" for row in rows)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def columns(**values):
    """An upload with these columns."""
    return read(written([list(values), *zip(*values.values(), strict=True)]))


def roles(upload):
    return [column.role for column in upload.columns]


def said(upload):
    return " ".join(upload.notes)


def assert_is_the_table(upload, names=HEADER):
    """ROWS, however they were written."""
    data = upload.dataset
    assert upload.column_names == list(names)
    assert len(upload) == len(ROWS)
    np.testing.assert_array_equal(data.X, [row[:2] for row in ROWS])
    assert [data.classes[k] for k in data.y] == [row[2] for row in ROWS]
