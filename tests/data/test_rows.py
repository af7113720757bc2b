"""Which rows are data: header rows and footers go, and whatever looks like the data stays."""

import numpy as np
import pytest

from svm_playground.data.summary import summary
from tests.data.support import HEADER, ROWS, assert_is_the_table, read, roles, said, written

NUMBERS = np.random.default_rng(0).normal(5, size=(400, 2)).round(2).tolist()


@pytest.mark.parametrize(
    ("name", "classes", "numbers"),
    [
        ("class_named_average.csv", {"average": 90, "good": 200, "poor": 200}, ["x", "y"]),
        ("orange_three_rows.tab", {"a": 3, "b": 3}, ["length", "width"]),
        ("three_header_rows.csv", {"off": 5, "on": 5}, ["day", "p", "p (2)"]),
        (
            "survey_three_rows.csv",
            {"No": 6, "Yes": 6},
            ["Progress", "Duration (in seconds)", "Q1", "Q2"],
        ),
    ],
)
def test_the_cases(cases, name, classes, numbers):
    upload = read((cases / "tables" / name).read_bytes())
    assert (summary(upload)["classes"], len(upload)) == (classes, sum(classes.values()))
    assert [column.name for column in upload.columns if column.role == "number"] == numbers
    assert not np.isnan(upload.dataset.X).any()


@pytest.mark.parametrize("last", ["average", "Total", "mean", "Sum of squares"])
@pytest.mark.parametrize("size", [1, 2, 150])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_the_last_class_of_a_sorted_file_stays_whatever_its_name(last, size, gap):
    first, rest = ([[k, *xy] for xy in NUMBERS[:n]] for k, n in (("poor", 400), (last, size)))
    upload = read(written([["kind", "x", "z"], *first]) + gap + written(rest))
    assert len(upload) == 400 + size


@pytest.mark.parametrize("count", [6, 400])
def test_real_sums_and_means_are_footers(count):
    rows = [["ab"[k % 2], *xy] for k, xy in enumerate(NUMBERS[:count])]
    sums, means = np.sum(NUMBERS[:count], axis=0), np.mean(NUMBERS[:count], axis=0)
    upload = read(written([HEADER, *rows, ["Total", *sums.round(2)], ["Mean", *means.round(1)]]))
    assert len(upload) == count and "2 footer rows" in said(upload)


def test_statistics_of_any_name_after_a_blank_row_and_sums_of_no_name_are_footers():
    X = np.c_[NUMBERS[:40], np.arange(40) % 2]
    found = {"Typical": X.mean(axis=0), "St. dev.": X.std(axis=0), "Max": X.max(axis=0)}
    named = written([["name", *HEADER], *([f"P{k}", *row] for k, row in enumerate(X))])
    assert len(read(named + "\n" + written([k, *v.round(2)] for k, v in found.items()))) == 40
    assert len(read(written([HEADER, *X, X.sum(axis=0).round(2)]))) == 40


def test_a_lone_last_class_stays_although_its_zero_is_the_rounded_mean():
    assert len(read("kind,x\na,0\na,1\nb,0\nb,0\nmean,0\n")) == 5


def test_more_than_a_few_lost_rows_are_a_warning_and_can_be_put_back():
    content = written([HEADER, *ROWS * 3, *[["# 1.5", 2.5, "cat"]] * 6])
    upload = read(content)
    ((warning, options),) = upload.left_out_warnings
    assert len(upload) == 18 and "6 rows" in warning and warning in upload.warnings
    assert len(again := read(content, **options)) == 24 and not again.left_out_warnings


def test_a_quoted_cell_is_no_comment():
    rows = ['"a\nb",1,x', '"% fat",2,y', "% a remark, on, it", '"# of eggs",3,x', "salt,4,y"]
    assert read("\n".join(["what,n,label", *rows])).numbers(1).tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "further",
    [
        [["cm", "g", ""], ["left", "left", ""]],
        [["How long?", "weight", "Which pet?"]],
        [["length", "weight", "kind"], ['"{""ImportId"":""Q1""}"'] * 3],
        [["continuous", "continuous", "cat dog"], ["", "", "class"]],
        [["c", "c", "d"], ["", "", ""]],
    ],
)
def test_further_header_rows_are_no_data(further):
    assert_is_the_table(read(written([HEADER, *further, *ROWS])))


def test_what_further_header_rows_declare_is_used(cases):
    rows = [[k % 2, k % 3, f"n{k % 2}", k / 7, k / 3, "ab"[k % 2]] for k in range(9)]
    head = [list("pqrstu"), list("ddsccd"), ["class", "", "meta", "ignore", "", ""]]
    upload = read(written([*head, *rows], "\t"))
    assert roles(upload) == ["label", "category", "ignored", "ignored", "number", "category"]
    survey = read((cases / "tables/survey_three_rows.csv").read_bytes())
    assert survey.label_column.description == "Would you return?"


def test_questions_are_found_above_answers_that_are_all_words():
    rows = [["Q1", "Q2"], ["Do you swim?", "Do you run?"], *[["yes", "no"], ["no", "yes"]] * 3]
    assert len(read(written(rows))) == 6
    assert len(read(written([rows[0], ["Swims", "Runs"], *rows[2:] * 2]))) == 12
    boxes = [[k, ["Very", "Not"][k % 2], ["Tea", ""][k % 3 > 0]] for k in range(9)]
    assert len(read(written([["id", "Happy?", "Drinks"], ["", "Response", "Tea"], *boxes]))) == 9


def test_odd_first_rows_of_data_stay():
    assert len(read(written([HEADER, ["refused", "refused", "cat"], *ROWS]))) == 7
    assert len(read(written([list("pqr"), *["dcs", "cmi", "dcs", "cmi", "xyz"]]))) == 5


def test_the_first_data_row_can_be_set():
    content = written([HEADER, [1, 2, "codes"], [3, 4, "more"], *ROWS])
    assert_is_the_table(upload := read(content, first_row=4))
    assert "rows 2 and 3" in said(upload)
    assert len(read(written([HEADER, ["cm", "g", ""], *ROWS]), first_row=2)) == 7
    assert read(content, first_row=1).reading.header is False


def test_digits_of_other_scripts_are_numbers(cases):
    x = read((cases / "tables/fullwidth.csv").read_bytes()).numbers(0)
    assert (x[0], x.mean()) == (12, 20.5)
    upload = read("－１．５,a\n٣٫٥,b\n10²,a\n7,b\n")
    np.testing.assert_array_equal(upload.numbers(0), [-1.5, 3.5, np.nan, 7])
