"""Roles, classes, notes and warnings, and a second file read like the first."""

import numpy as np
import pytest

from svm_playground.data.dataset import DataError, Feature
from svm_playground.data.matching import features_like, labels_like
from svm_playground.data.reading.column import Role
from tests.data.support import columns, read, roles, said

N = 40
X = np.random.default_rng(0).normal(size=N).round(3).tolist()
AB = ["a", "b"] * (N // 2)


def test_each_kind_of_column_is_recognised():
    upload = columns(
        PassengerId=range(7, 7 * N + 1, 7),
        Survived=[0, 0, 1, 1] * 10,
        name=[f"Ann {k}" for k in range(N)],
        code=[f"k{k}" for k in range(N)],
        age=np.random.default_rng(0).integers(20, 60, N),
        doors=[2, 4, "more", 2] * 10,
        seen=[f"{k % 28 + 1}/03/2024" for k in range(N)],
        ship=["Titanic"] * N,
        cabin=["NA"] * N,
        port=AB,
    )
    expected = "id label ignored id number category date constant empty category"
    assert roles(upload) == expected.split()
    assert upload.dataset.columns == ["age", "doors", "port", "seen"]
    assert all(f"“{name}”" in said(upload) for name in ("name", "code", "seen", "ship", "cabin"))


@pytest.mark.parametrize(
    ("table", "label"),
    [
        ({"sex": AB, "x": X, "bought": [0, 1] * 20}, 2),
        ({"wine": [1, 2] * 20, "x": X, "proline": range(0, 3 * N, 3)}, 0),
        ({"kind": AB, "x": X, "year": [2007, 2008] * 20}, 0),
        ({"x": X, "y": [1, 2] * 20, "colour": AB}, 2),
        ({"x": X, "strength": X[::-1]}, 1),
    ],
)
def test_the_label_is_not_always_last(table, label):
    assert columns(**table).label == label


def test_roles_can_be_changed_and_changed_back():
    upload = columns(x=X, size=[1, 2, 10, 2] * 10, label=AB)
    moved = upload.with_label(1)
    assert roles(moved) == ["number", "label", "category"]
    assert moved.dataset.classes == ("1", "2", "10")
    assert moved.with_label(2).dataset.fingerprint == upload.dataset.fingerprint
    changed = upload.with_role(1, Role.CATEGORY).with_role(0, Role.IGNORED)
    assert changed.dataset.features == (Feature("size", ("1", "2", "10")),)
    assert "as you asked: “x”" in said(changed)


def test_gaps_and_stray_words_are_counted():
    upload = columns(x=["?", "NA", "oops", *X[3:]], label=[*AB[:-1], ""])
    assert (upload.columns[0].missing, len(upload), len(upload.dataset)) == (3, N, N - 1)
    assert upload.columns[0].mean == pytest.approx(np.mean(X[3:]))
    assert "“oops” in row 4" in said(upload)
    assert "1 row with no label: row 41" in said(upload)


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["None", "NA", "Mild", "Mild"] * 10, ("Mild", "NA", "None")),
        (["NA", "EU", *["AS", "EU"] * 19], ("AS", "EU", "NA")),
        (["NA", *AB[1:]], ("a", "b")),
        (["+", "-"] * 20, ("+", "-")),
        (["+1", "1.0", "-1", "NA"] * 10, ("-1", "1")),
        (["c10", "c2"] * 20, ("c2", "c10")),
        (["é", "e\u0301", "a", "a"] * 10, ("a", "é")),
    ],
)
def test_classes(labels, classes):
    assert columns(x=X, label=labels).dataset.classes == classes


@pytest.mark.parametrize(
    ("name", "classes"),
    [
        ("float_labels", ("0.25", "0.75")),
        ("labels_gappy", ("-1", "7", "200")),
        ("labels_text", ("Mild", "None", "Severe")),
        ("latin1", ("grün", "weiß")),
    ],
)
def test_the_awkward_cases_keep_every_row(cases, name, classes):
    content = (cases / f"{name}.csv").read_bytes()
    data = read(content).dataset
    assert (data.classes, len(data)) == (classes, len(content.splitlines()) - 1)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"x": X, "label": ["a"] * N}, "second class"),
        ({"x": [5] * N, "label": AB}, "do not vary"),
        ({"x": X * 2, "target": np.arange(2 * N) / 2}, "80 different values.*50 classes"),
        ({"x": X, "z": [f"a b {x}" for x in X]}, "No column is the label"),
        ({"id": range(N), "label": AB}, "No column is a feature"),
        ({"value": X}, "one column"),
    ],
)
def test_a_table_opens_even_if_it_cannot_be_learned(table, message):
    upload = columns(**table)
    assert upload.column_names == list(table)
    with pytest.raises(DataError, match=message):
        _ = upload.dataset


def test_leaks_and_near_twins_are_warned_of():
    score = [x / 100 + k % 2 for k, x in enumerate(X)]
    (leak,) = columns(x=X, copy=["p", "q"] * 20, score=score, label=AB).warnings
    assert "“copy” and “score”" in leak
    assert columns(x=X, label=AB).warnings == ()
    case, spaces = columns(x=X, label=["Cat", "cat", "no", "no "] * 10).warnings
    assert "“Cat” and “cat”" in case
    assert "“no” and “no ”" in spaces


def test_categories_that_are_spelt_nearly_alike_are_warned_of():
    (twins,) = columns(
        x=X, region=["North", "north ", "East", "East", "East"] * 8, label=AB
    ).warnings
    assert "“North” and “north” in “region”" in twins


def test_the_note_on_gaps_accounts_for_every_cell():
    gappy = {f"x{k}": ["?", "?", *X[2:]] for k in range(8)}
    assert "2 in “x4” and 6 in 3 other columns" in said(columns(**gappy, label=AB))


def test_a_second_file_is_matched_by_name():
    features = Feature("x"), Feature("size", ("1", "2")), Feature("kind", ("NA", "b"))
    second = read("KIND , extra,Size,x,y\nNA,0,2.0,1.5,no\nc,0,2,?,maybe\n,0,2,2,yes\n")
    found, _, notes = features_like(second, features)
    np.testing.assert_array_equal(found, [[1.5, 1, 0], [np.nan, 1, -1], [2, 1, np.nan]])
    assert [note.split(":")[1] for note in notes] == [" 2 in “kind”.", " 1 in “x”."]
    assert labels_like(second, "y", ("no", "yes")).tolist() == [0, -1, 1]
    assert labels_like(second, "label", ("no", "yes")) is None
    assert features_like(read("x,size,kind\n3,1,b"), features)[0].tolist() == [[3, 0, 1]]
    with pytest.raises(DataError, match="“size” and “kind”"):
        features_like(read("x,z\n1,2\n"), features)
    with pytest.raises(DataError, match="Add a header"):
        features_like(read("3,1,b\n4,1,b\n"), features)


def test_files_without_names_are_matched_by_position():
    data = read("a,1.5,2\nb,2.5,3\na,3.5,5\nb,0.5,7\n").dataset
    for second in read("b,7.5,8\n"), read("7.5,8\n"):
        assert features_like(second, data.features)[0].tolist() == [[7.5, 8]]
    assert labels_like(read("7.5,8\n"), data.label, data.classes) is None
    sparse = read("1 1:1 3:2\n-1 2:5\n").dataset
    assert features_like(read("+1 1:4\n"), sparse.features)[0].tolist() == [[4, 0, 0]]


def test_a_last_column_of_postcodes_gives_way_to_a_column_of_words():
    rows = (
        f"{k / 7},{'yes' if k % 2 else 'no'},{k / 3},{10115 + 900 * (k % 3)}" for k in range(30)
    )
    assert read("\n".join(["a,stayed,b,zip", *rows])).label == 1
