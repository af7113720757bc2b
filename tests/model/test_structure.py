"""Rows that belong together are found, and no split or fold parts them."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.honest_tables import KINDS, made
from benchmarks.honesty import outcome
from svm_playground.data.dataset import DataError
from svm_playground.data.upload import open_upload
from svm_playground.model.validation.folds import dealings
from svm_playground.model.validation.held_out import splits
from svm_playground.workspace.actions import Change
from svm_playground.workspace.first_model import opened
from tests.tables import csv

SPLITS = dict(zip(KINDS, ["random", "copies", "groups", "runs", "time"], strict=True))


def workspace_of(table, label=None):
    return opened(open_upload("t.csv", table.to_csv(index=False).encode()), label)


def data_of(table):
    return workspace_of(table).prepared.whole.data


def patients(seed=0):
    return made("groups", False, seed).table.sort_values("patient", ignore_index=True)


@pytest.mark.parametrize("seed", [0, 2])  # a class, and a number
@pytest.mark.parametrize("kind", ["copies", "groups", "time"])
def test_no_split_and_no_fold_parts_what_belongs_together(kind, seed):
    table = made(kind, True, seed).table.reset_index(drop=True)
    key = table.groupby({"groups": "patient", "time": "date"}.get(kind, list(table))).ngroup()
    split = workspace_of(table).prepared.split
    assert split.data.split_kind == kind
    for part in (split, *(fold for each in dealings(split, 0) for fold in splits(each))):
        keys = key.to_numpy()[part.data.rows - 2]  # The header is row 1.
        train, test = keys[part.train], keys[part.is_test]
        assert len(test) and not set(train) & set(test)
        assert kind != "time" or train.max() < test.min()


def test_a_sample_of_a_long_table_keeps_the_subjects_apart():
    table = pd.concat(
        [patients(3 * k).iloc[:, [0, 1, 2, 3, -1]].assign(batch=k) for k in range(8)]
    ).reset_index(drop=True)
    table["patient"] += "x" + table.pop("batch").astype(str)
    workspace = workspace_of(table)
    workspace.apply(Change({"max_rows": 1000}, train=True))
    split = workspace.prepared.split
    who = table["patient"].to_numpy()[split.data.rows - 2]
    assert split.is_sample and not set(who[split.train]) & set(who[split.is_test])


@pytest.mark.parametrize(
    "spell",
    [
        lambda who, visit: who,
        lambda who, visit: int(who[1:]) * 37 + 1000,
        lambda who, visit: f"phon_R01_{who}_{visit}",
        lambda who, visit: f"{who}-{visit}.wav",
    ],
)
@pytest.mark.parametrize("name", ["subject", "Kennung"])
def test_a_subject_is_found_under_any_name_and_as_part_of_one(name, spell):
    table = patients()
    who, visits = table.pop("patient"), table.index
    table.insert(0, name, list(map(spell, who, visits)))
    data = data_of(table.sample(frac=1, random_state=0))
    assert data.split_kind == "groups" and len(set(data.units)) == who.nunique()
    assert name not in [feature.name for feature in data.features]


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d %b %Y"])
@pytest.mark.parametrize("step", [1, -1])
def test_the_latest_rows_are_tested_whichever_way_the_file_runs(form, step):
    table = made("time", False, 2).table
    days = pd.date_range("2021-01-01", periods=len(table))[::step]
    split = workspace_of(table.assign(date=days.strftime(form))).prepared.split
    tested = days[split.data.rows[split.is_test] - 2]
    assert set(tested) == set(days.sort_values()[-len(table) // 4 :])
    assert split.tested_on.startswith(f"on the last quarter, from {tested.min().day} ")


@pytest.mark.parametrize(
    "form", ["%Y-%m-%dT%H:%M:%SZ", "%d/%b/%Y:%H:%M:%S", "%a %b %d %H:%M:%S %Y", "%Y%m%d_%H%M", "%s"]
)
def test_a_shuffled_log_is_put_back_in_order(form):
    times = pd.date_range("2024-03-01", periods=600, freq="37min")
    stamps = times.as_unit("s").astype(int) if form == "%s" else times.strftime(form)
    walks = pd.DataFrame(np.random.default_rng(0).normal(size=(600, 4)).cumsum(axis=0))
    table = walks.set_axis(["a", "b", "c", "target"], axis=1).assign(when=stamps)
    split = workspace_of(table.sample(frac=1, random_state=0), "target").prepared.split
    assert split.tested_on == "on the last quarter, from 12 March 2024, 13:30"


def test_a_subjects_number_is_found_in_any_place():
    table = patients()
    table.insert(2, "roll", table.pop("patient").str[1:].astype(int) + 1)
    assert data_of(table.sample(frac=1, random_state=0)).grouping.column == "roll"


def test_a_class_of_one_patient_is_not_tested_on_that_patient():
    table = patients()
    table["target"] = np.where(table["patient"] == "P0003", "ill", "well")
    split = workspace_of(table).prepared.split
    assert split.data.split_kind == "groups" and "No test row has the class “ill”." in split.notes
    with pytest.raises(DataError, match="Too few groups"):
        dealings(split, 0)


def sound_tables():
    rng = np.random.default_rng(0)
    table = made("independent", True, 0).table
    days = pd.date_range("1970-01-01", periods=len(table), freq="40D")
    yield "sorted by class", table.sort_values("target")
    yield "sorted by a feature", table.sort_values("m1")
    yield "a date that says nothing", table.assign(seen=days)
    yield "a date of birth", table.sort_values("m1").assign(born=days)
    yield "a category", table.assign(colour=rng.choice(list("abcdefghijkl"), len(table)))
    district = rng.integers(20, size=500)
    size, price = rng.normal(size=500), rng.normal(size=20)[district]
    houses = pd.DataFrame({"district": [f"D{k}" for k in district], "size": size, "rooms": size**2})
    houses.insert(0, "listing", houses["district"] + "-" + houses.index.astype(str))
    yield "an id that starts with a category", houses.assign(price=price + size)
    answers = pd.DataFrame(rng.choice(["no", "yes", "maybe"], (900, 4)), columns=list("abcd"))
    yield "equal answers", answers.assign(label=(answers["a"] == "yes") ^ (rng.random(900) < 0.2))
    turn = np.tile(np.linspace(1, 12, 150), 2)
    side = np.repeat([1, -1], 150)
    spirals = {"x": side * turn * np.cos(turn), "y": side * turn * np.sin(turn), "label": side}
    yield "two spirals in order", pd.DataFrame(spirals)


@pytest.mark.parametrize(("what", "table"), list(sound_tables()))
def test_a_sound_table_is_split_at_random(what, table):
    assert data_of(table).split_kind == "random", what


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "kind"),
    [
        ("analysts/heart_1025.csv", "copies"),
        ("analysts/parkinsons.data", "groups"),
        ("analysts/bike_day.csv", "time"),
        ("analysts/titanic_counts.tab", "random"),
        ("analysts/california_housing.csv", "random"),
        ("course/titanic_train.csv", "random"),
    ],
)
def test_public_tables(file, kind, real_data):
    table = open_upload(file, (real_data / file).read_bytes())
    assert opened(table).prepared.whole.data.split_kind == kind


def test_a_quick_part_of_the_benchmark():
    """With 40 tables, an honest range misses more than five once in 70 tries."""
    found = {
        (kind, has_signal, seed): outcome(kind, has_signal, seed)
        for kind in KINDS
        for has_signal in (True, False)
        for seed in range(4)
    }
    assert all(each.split == SPLITS[kind] for (kind, _, _), each in found.items())
    assert sum(not each.holds_truth for each in found.values()) <= 5
    noise = [each for (_, has_signal, _), each in found.items() if not has_signal]
    signal = [each for (_, has_signal, _), each in found.items() if has_signal]
    assert sum(each.is_praised or each.names_column for each in noise) <= 2
    assert sum(each.is_praised or each.names_column for each in signal) >= 12


def test_blanks_are_not_counted_as_subjects():
    rng = np.random.default_rng(0)
    station, x = rng.choice(["A", "B", "C", ""], 300), rng.normal(size=(3, 300)).round(2)
    content = csv(station=station, a=x[0], b=x[1], label=x[0] + x[2] > 0)
    assert opened(open_upload("t.csv", content)).prepared.whole.data.split_kind == "random"
