"""Which column is the label, and when there is none."""

import numpy as np
import pytest

from svm_playground.data.dataset import DataError
from svm_playground.data.matching import features_like, labels_like
from svm_playground.data.summary import summary
from svm_playground.model.tasks import suited_task
from tests.data.support import columns, read, said

RNG = np.random.default_rng(0)


def some(*values):
    return RNG.choice(values, 120).tolist()


def numbers():
    return RNG.normal(size=120).round(3).tolist()


@pytest.mark.parametrize(
    ("name", "label", "task"),
    [
        ("label_default", "conversion", "classify"),
        ("label_first", "edibility", "classify"),
        ("label_regression", "charges", "regress"),
    ],
)
def test_the_cases(cases, name, label, task):
    upload = read((cases / f"tables/{name}.csv").read_bytes())
    assert (upload.label_column.name, suited_task(upload, "classify")) == (label, task)
    assert [c["name"] for c in summary(upload)["columns"] if c["role"] == "label"] == [label]


@pytest.mark.parametrize(
    ("table", "label"),
    [
        ({"default": some("y", "n"), "student": some("y", "n"), "income": numbers()}, "default"),
        ({"brand": some("p", "q"), "x": numbers(), "shop": some(0, 1, 2, 3)}, "brand"),
        ({"x": numbers(), "river": some(0, 1), "z": numbers(), "worth": numbers()}, "worth"),
        ({"party": some("d", "r")} | {f"vote {k}": some("y", "n") for k in range(6)}, "party"),
        ({"x": numbers(), "smokes": some("y", "n"), "say": some("a", "b", *[""] * 9)}, "smokes"),
        ({"sex": some("f", "m", "i"), "x": numbers(), "rings": some(*range(20))}, "rings"),
        ({"x": numbers(), "ship": ["A"] * 120, "lived": some(0, 1), "sea": ["B"] * 120}, "lived"),
    ],
)
def test_kinds_of_table(table, label):
    assert columns(**table).label_column.name == label


def test_a_tick_box_is_a_feature_whose_blanks_mean_no():
    upload = columns(x=numbers(), likes=some("y", "n"), bus=["Bus", ""] * 60)
    assert upload.label == 1 and upload.dataset.X[:2, 1].tolist() == [1, 0]
    assert features_like(read("x,bus\n1,\n2,Bus\n"), upload.dataset.features)[0][:, 1].tolist() == [
        0,
        1,
    ]


def test_only_a_close_guess_has_runners_up():
    table = {"brand": some("p", "q"), "x": numbers(), "shop": some(0, 1, 2)}
    assert columns(**table).likely_labels == (0, 2)
    assert columns(**table, label=some("a", "b")).likely_labels == (3,)


def test_an_evident_label_of_one_class_is_not_replaced(cases):
    for upload in (
        read((cases / "tables/one_outcome.csv").read_bytes()),
        columns(x=numbers(), z=numbers(), kind=["setosa"] * 120),
    ):
        with pytest.raises(DataError, match=r"“(outcome|kind)” has only one class"):
            _ = upload.dataset


def test_without_need_of_a_label_a_doubtful_one_is_a_feature(cases):
    upload = read((cases / "tables/no_label.csv").read_bytes())
    free = upload.with_guessed_label(is_needed=False)
    assert free.label is None and "label" not in said(free)
    assert free.with_guessed_label().label == upload.label == 3
    assert upload.with_label(3).with_guessed_label(is_needed=False).label == 3
    assert columns(x=numbers(), k=some(1, 2, 3)).with_guessed_label(is_needed=False).label == 1


def test_the_guess_about_na_can_be_overruled():
    common, rare = (
        "x,label\n"
        + "".join(f"{k},{['a', 'b', 'NA'][k % 2 if k >= n else 2]}\n" for k in range(99))
        for n in (30, 8)
    )
    assert read(common).dataset.classes == ("a", "b", "NA")
    assert read(common, na="missing").dataset.classes == ("a", "b")
    ((warning, options),) = read(rare).left_out_warnings
    assert "8 rows" in warning and len(read(rare, **options).dataset) == 99


@pytest.mark.parametrize(
    ("cells", "classes", "note"),
    [
        ("1.1 1.2 1.10", ("1.1", "1.10", "1.2"), "different classes: “1.1” and “1.10”"),
        ("1.1 1.10", ("1.1", "1.10"), "different classes"),
        ("010 10", ("010", "10"), "different classes"),
        ("007 7 07 8", ("007", "07", "7", "8"), "different classes"),
        ("1 +1 1.0 0", ("0", "1"), "one class: “1”, “+1” and “1.0”"),
        ("0.50 0.25", ("0.25", "0.5"), ""),
    ],
)
def test_zeros_can_make_a_number_another_class(cells, classes, note):
    labels = cells.split() * 6
    rows = [f"{k * 7 % 11},{k * 5 % 13},{label}" for k, label in enumerate(labels)]
    table = read("\n".join(["a,b,label", *rows]).encode())
    assert table.dataset.classes == classes
    assert note in said(table) and bool(note) == ("Read labels" in said(table))
    german = read(table.content.replace(b",", b";").replace(b".", b","))
    assert german.dataset.classes == classes
    for each in (table, german):
        assert labels_like(each, "label", classes).tolist() == table.dataset.y.tolist()
