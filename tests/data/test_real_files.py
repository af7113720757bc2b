"""Public files, each read with no option given."""

import json

import numpy as np
import pytest

from svm_playground.data.dataset import BLANK
from svm_playground.data.reading.column import Role
from svm_playground.data.summary import summary
from svm_playground.data.upload import open_upload
from svm_playground.model.tasks import suited_task


def test_every_real_file_reads_as_expected(real_data, subtests):
    for expected in json.loads((real_data / "expected.json").read_text(encoding="utf-8")):
        with subtests.test(expected["file"]):
            check(open_upload("data", (real_data / expected["file"]).read_bytes()), expected)


def check(upload, expected):
    def position(column):
        return column if isinstance(column, int) else upload.column_names.index(column)

    data = upload.dataset
    assert len(upload) == expected["rows"]
    assert upload.label == expected["label_index"]
    assert list(zip(data.classes, np.bincount(data.y), strict=True)) == list(
        expected["classes"].items()
    )
    ids = [k for k, column in enumerate(upload.columns) if column.role == Role.ID]
    assert ids == [position(column) for column in expected["id_columns"]]
    assert len(data.features) == len(upload.columns) - len(ids) - 1
    blanks = [f.categories.index(BLANK) if BLANK in f.categories else np.nan for f in data.features]
    assert (np.isnan(data.X) | (blanks == data.X)).any(axis=1).sum() == expected[
        "rows_with_missing"
    ]
    first = position(expected["first_number_column"])
    assert [column.role for column in upload.columns].index(Role.NUMBER) == first
    assert np.nansum(upload.numbers(first)) == pytest.approx(expected["first_number_sum"])
    assert upload.warnings == ()


def test_every_course_file_reads_as_expected(real_data, subtests):
    folder = real_data / "course"
    for expected in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        with subtests.test(expected["file"]):
            upload = open_upload("data", (folder / expected["file"]).read_bytes())
            assert len(upload) == expected["rows"]
            assert len(upload.columns) == expected.get("columns", len(upload.columns))
            if label := expected.get("label"):
                assert upload.label_column.name == label
                assert suited_task(upload, "classify") == expected.get("task", "classify")
            if label and "classes" in expected:
                assert summary(upload)["classes"] == expected["classes"]
