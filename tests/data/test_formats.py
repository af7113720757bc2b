"""Workbooks, Parquet, ARFF and LIBSVM text, and the limits."""

import bz2
import gzip
import io
import lzma
import subprocess
import sys
import zipfile
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scipy import sparse
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file

from svm_playground.data.dataset import DataError
from svm_playground.data.reading import matlab_loader
from tests.data.support import (
    HEADER,
    ROWS,
    assert_is_the_table,
    read,
    roles,
    said,
    workbook,
    written,
)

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


def test_libsvm_text_may_have_gaps(cases):
    data = read((cases / "tables/libsvm_dot_values.svm").read_bytes()).dataset
    np.testing.assert_array_equal(data.X, [[0.5, np.nan], [-0.5, 2], [0.7, np.nan], [-1, 3]])
    assert data.classes == ("-1", "1")


@pytest.mark.parametrize("name", [None, "patient"])
def test_the_index_of_a_pandas_table_is_no_feature(name):
    table = pd.DataFrame(ROWS, pd.Index([7, 3, 9, 7, 1, 4], name=name), HEADER)
    upload = read(table.to_parquet())
    assert roles(upload) == ["number", "number", "label", "id"]
    assert "as the file declares" in said(upload)


def test_arff_dates_escapes_and_a_comment_after_a_weight():
    head = "@relation r\n@attribute seen date yyyy\n@attribute x real\n@attribute k string\n@data\n"
    upload = read(head + "1990,1,'a\\nb', {2} % twice\n2004,2,'c\\t%,{3}'\n1999,4,'a\\nb'\n")
    assert roles(upload) == ["date", "number", "label"]
    assert upload.dataset.classes == ("a\nb", "c\t%,{3}")


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("rename", [lambda n: n.replace("/", "\\"), str.upper, str.title])
def test_the_spelling_of_a_workbooks_part_names_does_not_matter(rename):
    book = zipfile.ZipFile(io.BytesIO(workbook(pets=[HEADER, *ROWS])))
    assert_is_the_table(read(zipped({rename(n): book.read(n) for n in book.namelist()})))


def with_extras(table):
    return zipped({"d/": "", "d/pets": table, "d/README": "a", "__MACOSX/d/._pets": "b"})


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, with_extras])
def test_a_table_is_taken_out_of_a_compressed_file(pack):
    for content in written().encode(), workbook(pets=[HEADER, *ROWS]):
        assert_is_the_table(read(pack(content)))


def matlab(**variables):
    savemat(file := io.BytesIO(), variables)
    return file.getvalue()


def test_each_matrix_of_a_mat_file_is_offered_with_its_own_labels():
    X, y = np.arange(8.0).reshape(4, 2) ** 2, np.array([0, 1, 1, 0])
    content = matlab(yval=1 - y, Xval=-X, y=y[:, None], X=sparse.csc_array(X), C=3.0)
    first, second = read(content), read(content, sheet="Xval and yval")
    assert first.sheets == ("X and y", "Xval and yval")
    assert first.column_names == second.column_names == ["x1", "x2", "y"]
    assert (first.dataset.X.tolist(), first.dataset.y.tolist()) == (X.tolist(), y.tolist())
    assert (second.dataset.X[1, 1], second.dataset.y.tolist()) == (-9, [1, 0, 0, 1])


def test_a_matrix_never_gets_the_labels_of_another():
    X, y = np.arange(8.0).reshape(4, 2), [0, 1, 1, 0]
    assert read(matlab(X=X, Xval=X, yval=y)).sheets == ("Xval and yval", "X")


def test_a_mat_file_may_have_other_names_and_words_as_labels():
    X, y = np.array([row[:2] for row in ROWS]), np.array([row[2] for row in ROWS], object)
    for content in matlab(meas=X, species=y), matlab(train_x=X.T, train_y=y):
        assert_is_the_table(read(content), ["x1", "x2", "y"])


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
    "cells": (lambda: ("1," * 100_001 + "a\n") * 3, "100,000,000 cells"),
    "one endless row": (lambda: "1," * 1_000_000, "100,000,000 cells"),
    "LIBSVM index": (lambda: "1 1:1 99999999999:1\n", "200 MB"),
    "LIBSVM made dense": (lambda: "1 1999:1\n" * 20_000, "200 MB"),
    "LIBSVM fault": (lambda: "1 1:1\n0 1:2\n1 1:x\n", "Row 3"),
    "ARFF fault": (lambda: ARFF + "1,2\n", "Row 7"),
    "unpacked workbook": (lambda: archive("xl/workbook.xml", 201), "200 MB"),
    "workbook's far corner": (far_corner, "200 MB"),
    "workbook's shared text": (one_long_text_repeated, "200 MB"),
    "LIBSVM index twice": (lambda: "1 1:2 1:7\n-1 1:-1\n", "Row 1 .* index 1 twice"),
    "LIBSVM words": (lambda: "1 1:a 2:b\n-1 1:c 2:d\n", "Row 1"),
    "other document": (lambda: archive("mimetype", 1), "not an Excel workbook"),
    "unpacked zip": (lambda: archive("data.csv", 201), "200 MB"),
    "unpacked gzip": (lambda: gzip.compress(bytes(2**20)) * 201, "200 MB"),
    "zip of many tables": (lambda: zipped({f"{k}.csv": "1" for k in range(11)}), "at most 10"),
    "gzip twice": (lambda: gzip.compress(gzip.compress(b"1,a")), "Unpack it first"),
    "MATLAB 7.3": (lambda: b"MATLAB 7.3 MAT-file", "save -v7"),
    "MATLAB without a matrix": (lambda: matlab(C=1.0, about="pets"), "no matrix"),
    "MATLAB made dense": (lambda: matlab(X=sparse.csc_array((10**5, 10**3))), "200 MB"),
    "MATLAB that crashes SciPy": (
        lambda: matlab(X=np.ones((4, 2))).replace(b"\x09\0\0\0\x40", b"\xf0\0\0\0\x40"),
        "damaged",
    ),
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


def test_a_matlab_string_is_left_out_with_a_note(cases):
    table = read((cases / "tables/mat_with_string.mat").read_bytes())
    assert table.dataset.X.shape == (30, 2) and "only MATLAB can read" in table.notes[0]


def test_one_long_label_in_a_mat_file_does_not_lengthen_the_others(cases):
    content = (cases / "tables/mat_long_label.mat").read_bytes()
    command = [sys.executable, matlab_loader.__file__, str(2**30)]
    assert len(subprocess.run(command, input=content, capture_output=True).stdout) < 1e6
    assert sorted(map(len, read(content).dataset.classes)) == [1, 1, 20_000]


def test_what_lies_inside_the_cells_of_a_mat_file_counts_towards_the_limit():
    cells, file = np.empty((1, 1), object), io.BytesIO()
    cells[0, 0] = np.zeros((1000, 1000))
    savemat(file, {"X": np.eye(3), "notes": cells}, do_compression=True)
    head = subprocess.check_output(
        [sys.executable, matlab_loader.__file__, "1000"], input=file.getvalue()
    )
    assert 1000 < int(head.split()[0]) < 2000 and len(head) < 20
