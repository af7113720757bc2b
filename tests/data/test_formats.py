"""Workbooks, Parquet, ARFF and LIBSVM text, and the limits."""

import io
import zipfile
from datetime import date

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from sklearn.datasets import dump_svmlight_file

from svm_playground.data.dataset import DataError
from tests.data.support import HEADER, ROWS, assert_is_the_table, read, roles, said, workbook

ARFF = """% A remark
@RELATION pets
@attribute 'body length' numeric
@attribute legs {2, 4}
@attribute kind {'grüne Katze', "dog, big"}
@DATA
"""


def parquet(**columns):
    pq.write_table(pa.table(columns), file := io.BytesIO())
    return file.getvalue()


def test_a_workbook_opens_on_its_table_and_offers_the_other_sheets():
    content = workbook(
        cover=[["Pets"]],
        pets=[["Weighed in May"], [], *([None, *row] for row in (HEADER, *ROWS))],
        other=[
            ["day", "x", "ok"],
            [date(2024, 1, 2), "1,5", True],
            [date(2024, 1, 3), "2,5", False],
        ],
    )
    upload = read(content)
    assert_is_the_table(upload)
    assert (upload.format, upload.reading.sheet, upload.rows[0]) == ("Excel", "pets", 4)
    assert upload.sheets == ("cover", "pets", "other")
    other = read(content, sheet="other")
    assert roles(other) == ["date", "number", "label"]
    assert (other.numbers(1).tolist(), other.dataset.classes) == ([1.5, 2.5], ("FALSE", "TRUE"))
    with pytest.raises(DataError, match=r"no sheet “gone”.*“pets”"):
        read(content, sheet="gone")


def test_parquet_keeps_its_types():
    upload = read(
        parquet(
            small=pa.array([5.1, None, 0.3], pa.float32()),
            large=[1 / 3, np.inf, None],
            day=[date(2024, 1, k) for k in (1, 2, 3)],
            nested=[[1], [2], []],
            kind=pa.array(["b", "a", None]).dictionary_encode(),
        )
    )
    assert upload.dataset.rows.tolist() == [1, 2]
    assert upload.numbers(0)[0] == 5.1
    np.testing.assert_array_equal(upload.numbers(1), [1 / 3, np.nan, np.nan])
    assert roles(upload)[2:] == ["date", "constant", "label"]


@pytest.mark.parametrize(
    "rows",
    [
        "0,2,'grüne Katze'\n% gap\n?, 4, \"dog, big\" % remark\n1.5,4,'grüne Katze',{2}\n",
        "{}\n\n{0 ?, 1 4, 2 'dog, big'}\n{0 1.5,1 4}\n",
    ],
)
def test_arff_dense_and_sparse(rows):
    data = read(ARFF + rows).dataset
    np.testing.assert_array_equal(data.X, [[0, 0], [np.nan, 1], [1.5, 1]])
    assert [feature.categories for feature in data.features] == [(), ("2", "4")]
    assert (data.classes, data.y.tolist()) == (("dog, big", "grüne Katze"), [1, 0, 1])
    assert data.rows.tolist() == [7, 9, 10]


@pytest.mark.parametrize("zero_based", [False, True])
def test_libsvm_text_as_scikit_learn_writes_it(zero_based):
    random = np.random.default_rng(0)
    X = random.normal(size=(30, 4)) * (random.random((30, 4)) < 0.5)
    y = random.choice([-1, 1], 30)
    extras = {"comment": "ours", "query_id": np.arange(30), "zero_based": zero_based}
    dump_svmlight_file(X, y, file := io.BytesIO(), **extras)
    upload = read(file.getvalue())
    np.testing.assert_allclose(upload.dataset.X, X)
    assert (upload.label, upload.dataset.y.tolist()) == (0, (y > 0).tolist())
    assert "qid" in said(upload)


def far_corner():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ900000"] = 1
    book.save(file := io.BytesIO())
    return file.getvalue()


def one_long_text_repeated():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        packed.writestr("xl/workbook.xml", "")
        packed.writestr("xl/sharedStrings.xml", f"<si><t>{'a' * 30_000}</t></si>")
        packed.writestr("xl/worksheets/sheet1.xml", '<c t="s"><v>0</v></c>' * 8_000)
    return file.getvalue()


def archive(name, megabytes):
    with (
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
        packed.open(name, "w") as part,
    ):
        part.writelines([bytes(2**20)] * megabytes)
    return file.getvalue()


REFUSED = {
    "bytes": (lambda: bytes(200 * 2**20 + 1), "200 MB"),
    "rows": (lambda: "x,y\n" + "1,a\n" * 1_002_000, "1,000,000 rows"),
    "columns": (lambda: ("1," * 2000 + "a\n") * 3, "2,000 columns"),
    "one endless row": (lambda: "1," * 1_000_000, "2,000 columns"),
    "LIBSVM index": (lambda: "1 1:1 99999999999:1\n", "2,000 columns"),
    "LIBSVM made dense": (lambda: "1 1999:1\n" * 20_000, "200 MB"),
    "LIBSVM fault": (lambda: "1 1:1\n0 1:2\n1 1:x\n", "Row 3"),
    "ARFF fault": (lambda: ARFF + "1,2\n", "Row 7"),
    "unpacked workbook": (lambda: archive("xl/workbook.xml", 201), "200 MB"),
    "workbook's far corner": (far_corner, "200 MB"),
    "workbook's shared text": (one_long_text_repeated, "200 MB"),
    "other archive": (lambda: archive("data.csv", 1), "Unpack"),
    "cut workbook": (lambda: workbook(a=ROWS)[:900], "damaged"),
    "cut Parquet": (lambda: parquet(x=[1, 2])[:-9], "damaged"),
    "unpacked Parquet": (
        lambda: parquet(x=pa.DictionaryArray.from_arrays([0] * 3000, ["a" * 100_000])),
        "200 MB",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_too_much_or_damaged_is_refused(name):
    content, message = REFUSED[name]
    with pytest.raises(DataError, match=message):
        read(content())
