import gzip
import io
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.archives import packed
from svm_playground.data.reading.table import Options
from svm_playground.data.upload import open_upload
from tests.data.support import workbook
from tests.data.test_formats import zipped

X = np.random.default_rng(0).normal(size=(30, 3)).round(2)
Y = np.array([1, 0, 2] * 10)
WORDS = np.array(["not spam", "very likely spam", "unsure"])[Y]
TRAIN, TEST = slice(20), slice(20, 30)


def csv(values, **options):
    return pd.DataFrame(values).to_csv(**{"index": False, "header": False} | options).encode()


def lines(*cells):
    return "".join(f"{cell}\n" for cell in cells).encode()


def mat(**variables):
    savemat(file := io.BytesIO(), variables)
    return file.getvalue()


def opened(files):
    return open_upload(*packed([*files.items()]))


def labels_of(upload):
    return [upload.dataset.classes[k] for k in upload.dataset.y]


FEATURES = csv(X, header=["a", "b", "c"])
SHUFFLED = np.random.default_rng(1).permutation(30)
IDS = np.array([f"s{k}" for k in range(30)])
LABELS = {
    "bare": (csv(X), csv(Y), Y),
    "from R": (FEATURES, lines('"x"', *Y), Y),
    "from pandas": (csv(X, header=True), csv(Y, header=True), Y),
    "with pandas' index": (csv(X, header=True, index=True), csv(Y, header=True, index=True), Y),
    "words with spaces": (FEATURES, lines(*WORDS), WORDS),
    "words under a title": (csv(X), lines("kind", *WORDS), WORDS),
    "in one line": (csv(X, sep=" "), csv([Y], sep=" "), Y),
    "Windows": (FEATURES, b"\xef\xbb\xbf" + lines("y", *Y).replace(b"\n", b"\r\n") + b"\r\n", Y),
    "compressed": (gzip.compress(FEATURES), gzip.compress(csv(Y)), Y),
    "by pandas' index, in another order": (
        csv(X, header=True, index=True),
        csv(pd.Series(Y, name="kind")[SHUFFLED], header=True, index=True),
        Y,
    ),
    "by R's row names, in another order": (
        csv(pd.DataFrame(X, IDS), header=["a", "b", "c"], index=True, quoting=2),
        csv(pd.Series(Y, IDS, name="kind").iloc[SHUFFLED], header=True, index=True, quoting=2),
        Y,
    ),
    "by ids under another name": (
        csv(pd.DataFrame(X, IDS), header=["a", "b", "c"], index=True, index_label="sample"),
        csv({"sample_id": IDS[SHUFFLED], "kind": Y[SHUFFLED]}, header=True),
        Y,
    ),
    "with an index that was reset": (
        csv(pd.DataFrame(X, 100 + SHUFFLED), header=["a", "b", "c"], index=True),
        csv(pd.Series(Y, name="kind"), header=True, index=True),
        Y,
    ),
    "by an id that comes second, and has a point": (
        csv(X, header=True, index=True, index_label="id"),
        csv({"kind": Y[SHUFFLED], "id": 1.0 * SHUFFLED}, header=True),
        Y,
    ),
    "by id, in another order": (
        csv(X, header=True, index=True, index_label="id"),
        csv({"id": SHUFFLED, "kind": WORDS[SHUFFLED]}, header=True),
        WORDS,
    ),
}


@pytest.mark.parametrize("names", [("X.csv", "y.csv"), ("2.txt", "1.txt")])
@pytest.mark.parametrize("name", LABELS)
def test_each_row_gets_its_own_label(name, names):
    *contents, labels = LABELS[name]
    upload = opened(dict(zip(names, contents, strict=True)))
    np.testing.assert_array_equal(upload.dataset.X, X)
    assert labels_of(upload) == [str(label) for label in labels]
    assert upload.label_column.name == "kind" or b"kind" not in contents[1]


@pytest.mark.parametrize(
    "names",
    [
        ("Khan_xtrain.csv", "Khan_ytrain.csv", "Khan_xtest.csv", "Khan_ytest.csv"),
        ("train-features.txt", "train-labels.txt", "test-features.txt", "test-labels.txt"),
        ("blood_test_a.csv", "blood_test_b.csv", "blood_test_c.csv", "blood_test_d.csv"),
        ("train/X.csv", "train/y.csv", "test/X.csv", "test/y.csv"),
    ],
)
def test_four_files_in_any_order_or_in_a_zip(names):
    files = dict(zip(names, map(csv, (X[TRAIN], Y[TRAIN], X[TEST], Y[TEST])), strict=True))
    assert len({packed(order) for order in permutations(files.items())}) == 1
    for upload in opened(files), open_upload("all.zip", zipped(files | {"README": b"Hello"})):
        for table, rows in (upload, TRAIN), (upload.test_file, TEST):
            np.testing.assert_array_equal(table.dataset.X, X[rows])
            assert labels_of(table) == [*map(str, Y[rows])]


@pytest.mark.parametrize(
    "listed",
    [
        lines("sepal length", "id", "null"),
        lines("1\tsepal length", "2\tid", "3\tnull"),
        lines("name", '"sepal length"', '"id"', '"null"'),
        lines("sepal length,id,null"),
    ],
)
@pytest.mark.parametrize("name", ["vocab.txt", "list.txt"])
def test_a_list_names_the_columns_of_every_table(listed, name):
    pair = {
        "spamTrain.mat": mat(X=X[TRAIN], y=Y[TRAIN]),
        "spamTest.mat": mat(Xtest=X[TEST], ytest=Y[TEST]),
    }
    upload = opened(pair | {name: listed})
    assert (
        upload.column_names == upload.test_file.column_names == ["sepal length", "id", "null", "y"]
    )
    np.testing.assert_array_equal(upload.dataset.X, X[TRAIN])


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"y.csv": csv(Y[:29])}, "“X.csv” has 30 rows, but “y.csv” has 29 labels"),
        ({"b.csv": lines("kind", *WORDS[1:])}, "has 30 rows, but “b.csv” has 29 labels"),
        ({"ytest.csv": csv(Y[:5])}, "30 rows, but “ytest.csv” has 5 labels"),
        ({"y.csv": lines("y", *Y[:9], "", *Y[10:])}, "has 29 labels"),
        (
            {"y.csv": csv(Y), "Xtest.csv": csv(X[:9]), "ytest.csv": csv(Y[:8])},
            "9 rows, but .* 8 labels",
        ),
        ({"y.csv": csv(Y), "names.txt": lines(*"abcdefgh")}, "3 columns, but .* 8 names"),
        ({"y.csv": csv({"a": range(30), "kind": Y}, header=True)}, "ids in “a” are not the same"),
        ({"y.csv": csv(np.eye(3)[Y])}, "has 3 columns, so it cannot be the labels"),
        ({"y.csv": b"%PDF-1.4"}, "“y.csv” cannot be read. This file is a PDF"),
        ({"y.csv": gzip.compress(bytes(2**20)) * 201}, "200 MB"),
    ],
)
def test_files_that_do_not_fit_are_refused_with_the_cause(files, message):
    with pytest.raises(DataError, match=message):
        opened({"X.csv": FEATURES} | files)


def test_a_contests_test_file_is_predicted_and_its_sample_answers_are_no_labels():
    table = pd.DataFrame({"a": X[:, 0], "won": Y % 2, "b": X[:, 1], "kind": WORDS})
    files = {"train.csv": table[TRAIN], "test.csv": table[TEST].drop(columns="won")}
    files["gender_submission.csv"] = table[TEST][["won"]]
    upload = opened({name: csv(each, header=True) for name, each in files.items()})
    assert [use for _, use in upload.parts] == ["unused", "predict", "training"]
    assert upload.label_column.name == "won" and upload.test_file is None


def test_the_uses_can_be_changed_and_survive_another_reading():
    upload = opened({"a.csv": csv(np.c_[X, Y][TRAIN]), "b.csv": csv(np.c_[X, Y][TEST])})
    swapped = upload.read_again(Options(uses="test,training"))
    assert [len(t) for t in (upload, upload.test_file, swapped, swapped.test_file)] == [
        20,
        10,
        10,
        20,
    ]
    alone = swapped.with_other("test", None)
    again = alone.read_again(alone.options.but({"decimal": "."}))
    assert len(again) == 10 and not again.others and dict(again.parts)["a.csv"] == "unused"
    for uses in ("test,test", "training,training", "training,test_labels", "training"):
        with pytest.raises(DataError):
            upload.read_again(Options(uses=uses))


def test_a_workbooks_sheets_are_put_together_only_if_one_holds_the_labels():
    names = [["a", "b", "c"]]
    sheets = {"X_train": names + X[TRAIN].tolist(), "y_train": [["kind"], *Y[TRAIN, None].tolist()]}
    sheets |= {"X_test": names + X[TEST].tolist(), "y_test": [["kind"], *Y[TEST, None].tolist()]}
    upload = open_upload("book.xlsx", workbook(**sheets))
    assert labels_of(upload) + labels_of(upload.test_file) == [*map(str, Y)]
    assert not upload.spare_sheets
    legend = workbook(data=names + X.tolist(), classes=[["kind"], ["cat"], ["dog"]])
    assert not open_upload("book.xlsx", legend).parts


def test_a_list_of_the_classes_is_not_taken_for_labels():
    legend = {"activity_labels.txt": lines("0 SITTING", "1 WALKING", "2 LYING")}
    assert labels_of(opened({"data.csv": csv(np.c_[X, Y])} | legend)) == [*map(str, Y)]
