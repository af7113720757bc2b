"""Columns as people fill them in: codes for gaps, limits, short answers, postcodes and dates."""

import numpy as np
import pandas as pd
import pytest

from svm_playground.data.dataset import BLANK
from svm_playground.data.matching import features_like
from svm_playground.data.reading.column import Role
from svm_playground.data.reading.table import Options
from svm_playground.data.upload import open_upload
from svm_playground.model.tasks import suited_task
from tests.tables import csv

N = 120
LABEL = ["a", "b"] * (N // 2)
NORMAL = np.random.default_rng(0).normal(size=N)


def read(options=None, **columns):
    return open_upload("t.csv", csv(**{"label": LABEL} | columns), options or Options())


def with_start(start, rest):
    return [*start, *rest[len(start) :]]


@pytest.mark.parametrize(
    ("code", "others", "is_gap"),
    [
        (-999, 7 + NORMAL, True),
        (-99, 1e5 + 1e4 * NORMAL, True),
        (9999, 70 + 9 * NORMAL, True),
        (-999.9, 100 * NORMAL, True),
        (99, np.arange(N) % 5, True),
        (99, 50 + 12 * NORMAL, False),
        (999, 400 + 150 * NORMAL, False),
        (-99, 30 * NORMAL, False),
        (-998, NORMAL, False),
    ],
)
def test_only_nines_that_lie_far_out_are_gaps(code, others, is_gap):
    upload = read(x=with_start([code] * 3, others.round(1)))
    assert np.isnan(upload.dataset.X).sum() == 3 * is_gap
    assert bool(upload.decisions) == is_gap and not any("Not a number" in n for n in upload.notes)


def test_a_code_in_the_label_leaves_its_rows_out_and_can_be_taken_back():
    upload = read(x=NORMAL, label=with_start([-999] * 4, [0, 1] * 60))
    assert (len(upload.dataset), upload.dataset.classes) == (N - 4, ("0", "1"))
    undone = upload.with_gap_marks(upload.decisions[0].gap_marks).read_again(Options())
    assert undone.dataset.classes == ("-999", "0", "1")


def test_zeros_that_stand_apart_are_offered_and_counts_are_not():
    pressure = with_start([0] * 9, (70 + 9 * NORMAL).round())
    upload = read(pressure=pressure, children=np.random.default_rng(0).integers(0, 30, N))
    (question,) = upload.questions
    assert question.gap_marks == {"pressure": ("0",)} and not np.isnan(upload.dataset.X).any()
    accepted = upload.with_gap_marks(question.gap_marks)
    assert np.isnan(accepted.dataset.X).sum(axis=0).tolist() == [9, 0] and not accepted.questions


def test_a_word_that_is_named_as_a_gap_can_leave_a_column_of_numbers():
    upload = read(rooms=["unknown", 1, 2, 3] * 30)
    assert upload.columns[1].role == Role.CATEGORY
    column = upload.with_gap_marks({"rooms": ("Unknown",)}).columns[1]
    assert (column.role, column.missing, len(column.values.strays)) == (Role.NUMBER, 30, 0)


def test_a_second_file_has_the_first_ones_gaps_or_else_its_own():
    values = with_start([-999], NORMAL.round(2))
    upload, second = read(x=values, y=NORMAL), read(x=values, y=values)
    assert np.isnan(features_like(second, upload.dataset.features)[0][0]).all()
    overruled = upload.with_gap_marks({"x": ()}).dataset.features
    assert features_like(second, overruled)[0][0, 0] == -999


def test_a_blank_and_na_are_one_category_of_their_own():
    data = read(pool=["good", "", "poor", "NA"] * 30).dataset
    assert data.features[0].categories == ("good", "poor", BLANK)
    assert data.X[:4, 0].tolist() == [0, 2, 1, 2]
    second = open_upload("t.csv", b"k,pool\n1,NA\n2,\n3,poor")
    assert features_like(second, data.features)[0][:, 0].tolist() == [2, 2, 1]


@pytest.mark.parametrize("limits", [3, 90])
def test_limits_are_their_numbers(limits):
    start = ["<1.0", ">90", "≤ 2.5"] * (limits // 3)
    upload = read(lead=with_start(start, (20 + NORMAL).round(2)))
    assert upload.dataset.X[:3, 0].tolist() == [1, 90, 2.5]
    assert upload.with_gap_marks(upload.decisions[0].gap_marks).columns[1].missing == limits


def test_classes_and_bands_with_a_sign_stay_apart():
    data = read(kids=[1, 2, 3, ">3"] * 30, label=["<30", ">30", "NO"] * 40).dataset
    assert data.classes == ("<30", ">30", "NO") and len(data.features[0].categories) == 4


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("zip_code", "category"),
        ("PLZ", "category"),
        ("MS SubClass", "category"),
        ("lines of code", "number"),
    ],
)
def test_postcodes_and_the_like_are_categories(name, role):
    assert read(**{name: [10115, 20095, 80331, 50667] * 30}).columns[1].role == role


def test_short_answers_are_merged_unless_the_user_says_no():
    columns = {"sex": ["M", "Male", "F", "female"] * 30, "size": ["S", "M", "N", "Y"] * 30}
    columns["label"] = ["Y", "Yes", "N", "No", "yes", "No"] * 20
    data = read(**columns).dataset
    assert data.classes == ("No", "Yes") and [len(f.categories) for f in data.features] == [2, 4]
    assert len(read(Options(merge_twins=False), **columns).dataset.classes) == 5
    second = open_upload("t.csv", b"sex,size\nF,S\nM,S")
    assert features_like(second, data.features)[0][:, 0].tolist() == [0, 1]


DAYS = pd.Timestamp("2021-01-20") + pd.to_timedelta(
    np.random.default_rng(0).permutation(900)[:N], "D"
)


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%b %d, %Y", "%Y%m%d"]
)
def test_a_date_gives_its_parts_however_it_is_written(form):
    upload = read(order_date=DAYS.strftime(form), x=NORMAL)
    data = upload.dataset
    parts = ["order_date: year", "order_date: month", "order_date: weekday"]
    assert [feature.name for feature in data.features] == ["x", *parts] and not upload.questions
    assert (data.X[:, 2] == DAYS.month - 1).all() and (data.X[:, 3] == DAYS.day_of_week).all()
    np.testing.assert_allclose(data.X[:, 1], DAYS.year + DAYS.day_of_year / 365, atol=0.01)


def test_the_year_9999_is_a_gap():
    X = read(ends=with_start(["9999-12-31"] * 5, DAYS.strftime("%Y-%m-%d"))).dataset.X
    assert np.isnan(X[:, 0]).sum() == 5 and np.nanmax(X[:, 0]) < 2024


def test_a_day_and_month_that_could_be_swapped_are_asked_about():
    upload = read(
        seen=[f"{k % 11 + 1}/{k * 5 % 12 + 1}/202{k % 3}" for k in range(1, N + 1)], x=NORMAL
    )
    (question,) = upload.questions
    assert "“2/6/2021” in “seen” as 6 February. Is it 2 June?" in question.words
    swapped = upload.read_again(upload.options.but(question.options))
    assert (upload.dataset.X[0, 2], swapped.dataset.X[0, 2]) == (1, 5) and not swapped.questions
    second = open_upload("t.csv", b"seen,x\n2/6/2021,0\n3/6/2021,1")
    assert features_like(second, swapped.dataset.features)[0][0, 2] == 5


def test_a_gap_that_gives_the_label_away_is_warned_of():
    left = np.where(np.array(LABEL) == "a", DAYS.strftime("%Y-%m-%d"), "")
    assert "“left”" in read(left=left, x=NORMAL).warnings[0]


@pytest.mark.parametrize(
    ("label", "task"),
    [
        ((12 + 4 * np.random.default_rng(0).normal(size=600)).round(), "regress"),
        (np.random.default_rng(0).geometric(0.2, 600), "regress"),
        (np.arange(600) % 26, "classify"),
        (np.random.default_rng(0).integers(0, 20, 600), "classify"),
        ((6 + np.random.default_rng(0).normal(size=600)).round(), "classify"),
    ],
)
def test_the_task_follows_the_label(label, task):
    upload = open_upload("t.csv", csv(x=np.linspace(0, 1, 600), target=label))
    assert suited_task(upload, "classify") == task
