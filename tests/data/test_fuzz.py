"""Whatever the bytes, the answer is a table or a DataError. Clean tables come back exactly."""

import csv
import gzip
import io
import json
import os
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from svm_playground.data.dataset import DataError
from svm_playground.data.matching import features_like, labels_like
from svm_playground.data.reading.column import Role
from svm_playground.data.summary import summary
from tests.data.support import HEADER, ROWS, read, workbook, written
from tests.data.test_formats import ARFF, parquet, zipped

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
seeded = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 100)),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

CELLS = ["", " ", "0", "1", "2", "1.5", "1,5", "1,234", "-", "NA", "?", "a", "b", "label", "id"]
CELLS += ["1e308", "-1e308", "inf", "#", "# a", '"', '"a"', "é", "²", "5%", "Total", "1:2", "\0"]
CELLS += ["c", "d", "class", "None", "１", "mean", "Why?"]
cells = st.sampled_from(CELLS) | st.text(max_size=3)
tables = st.builds(
    written, st.lists(st.lists(cells, max_size=5), max_size=12), st.sampled_from(",;\t |")
)
options = st.fixed_dictionaries(
    {},
    optional={
        "header": st.booleans(),
        "separator": st.sampled_from(",; \t.§\\"),
        "decimal": st.sampled_from(".,"),
        "encoding": st.sampled_from(["utf-8", "utf-16", "cp1252", "hex"]),
        "first_row": st.integers(0, 5),
        "keep_rows": st.booleans(),
        "na": st.sampled_from(["missing", "value"]),
    },
)
FILES = [
    written().encode(),
    written(cell='"{}"'.format).encode("utf-16"),
    (ARFF + "1,2,'grüne Katze'\n{0 3, 2 'dog, big'}\n").encode(),
    b"+1 1:0.5 2:1\n-1 qid:3 2:4 # remark\n1 1:2e1\n",
    workbook(pets=[HEADER, *ROWS]),
    gzip.compress(written().encode(), mtime=0),
    zipped({"pets.csv": written()}),
    parquet(x=[1.5, 2.5, None], n=[1, 2, 3], y=["a", "b", "a"]),
]


def use_fully(content, **chosen):
    with suppress(DataError):
        upload = read(content, **chosen)
        assert upload.cells(slice(None)).shape == (len(upload), len(set(upload.column_names)))
        for changed in upload, *(upload.with_role(0, role) for role in list(Role)[:3]):
            assert all(changed.notes + changed.warnings)
            with suppress(DataError):
                json.dumps(summary(changed), allow_nan=False)
                data = changed.dataset
                assert not np.isinf(data.X).any()
                assert features_like(changed, data.features)[0].shape[1] == data.X.shape[1]
                labels_like(changed, data.label, data.classes)


@seeded
@given(tables | st.binary(max_size=60), options)
def test_any_text(content, chosen):
    use_fully(content, **chosen)


@seeded
@given(st.sampled_from(FILES), st.floats(0, 1), st.integers(0, 4), st.binary(max_size=4))
def test_any_damage(content, where, cut, patch):
    at = int(where * len(content))
    use_fully(content[:at] + patch + content[at + cut :])


@seeded
@given(
    st.lists(st.tuples(*[st.floats(-1e9, 1e9)] * 2), min_size=4, max_size=12, unique_by=(min, max)),
    st.sampled_from(",;\t| "),
    st.sampled_from(".,"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_written_table_comes_back(points, separator, decimal, line_end, encoding):
    writer = csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=line_end)
    writer.writerow(["x", "z", "label"])
    for k, point in enumerate(points):
        writer.writerow([*(f"{x:.17e}".replace(".", decimal) for x in point), ["né", "b"][k % 2]])
    upload = read(text.getvalue().encode(encoding))
    upload = upload.with_gap_marks({"x": (), "z": ()})  # A lone 999 would be a gap.
    np.testing.assert_array_equal(np.column_stack([upload.numbers(0), upload.numbers(1)]), points)
    assert upload.columns[2].distinct == 2
