"""The page for slides: each of its stops against a fresh fit by scikit-learn."""

import base64
import gzip
import json
import re
from itertools import product

import numpy as np
import pytest
from sklearn import svm

from svm_playground.data.upload import open_path, open_upload
from svm_playground.features.playground.slide.page import page
from svm_playground.picture.packing import packed_small
from svm_playground.workspace.actions import OpenLink
from svm_playground.workspace.workspace import PLAYGROUND, Workspace
from tests.support import metrics, open_app, run, upload, words


def made(table=None, **query):
    workspace = Workspace(table)
    workspace.apply(OpenLink(PLAYGROUND, {name: str(value) for name, value in query.items()}))
    text = page(workspace)
    letters = re.search(r'id="content">(.*?)<', text)[1]
    return workspace.prepared.split, text, unpacked(gzip.decompress(base64.b64decode(letters)))


def unpacked(content):
    start = 4 + int.from_bytes(content[:4], "little")

    def array(part):
        if "dtype" not in part:
            return part
        size, offset = int(np.prod(part["shape"])), start + part["offset"]
        if part["dtype"] != "steps":
            return np.frombuffer(content, part["dtype"], size, offset).reshape(part["shape"])
        low, high = np.frombuffer(content, "u1", 2 * size, offset).reshape(2, -1).astype(int)
        levels = (low + 256 * high - 128).cumsum().cumsum().reshape(part["shape"]) % 2**16
        return np.where(levels, part["low"] + part["step"] * levels, np.nan)

    return json.loads(content[4:start], object_hook=array)


def test_every_stop_is_a_fresh_fit():
    split, _, content = made(C=2.5)
    Cs, gammas = ([float(t.replace(",", "")) for t in s["texts"]] for s in content["sliders"])
    assert len(Cs) == len(gammas) == 7 and Cs[content["sliders"][0]["start"]] == 2.5
    X, y, is_test = split.Z, split.data.y, split.is_test
    for (C, gamma), stop in zip(product(Cs, gammas), content["stops"], strict=True):
        model = svm.SVC(C=C, gamma=gamma, tol=1e-8).fit(X[~is_test], y[~is_test])
        heatmap = stop["flat"]["figure"]["data"][0]
        rows, columns = (axis.ravel() for axis in np.indices(heatmap["z"].shape)[:, ::5, ::5])
        spots = np.c_[heatmap["x0"] + heatmap["dx"] * columns, heatmap["y0"] + heatmap["dy"] * rows]
        f = model.decision_function(spots).clip(-3, 3)
        np.testing.assert_allclose(heatmap["z"][rows, columns], f, atol=0.02)
        is_clear = np.abs(f) > 1e-3
        assert (np.sign(heatmap["z"][rows, columns]) == np.sign(f))[is_clear].all()
        numbers = {label: value for label, value, *_ in stop["numbers"]}
        assert numbers["Test accuracy"] == f"{model.score(X[is_test], y[is_test]):.1%}"
        drawn = [t for t in stop["unfolded"]["figure"]["data"] if "customdata" in t]
        order = np.concatenate([t["customdata"] for t in drawn]).astype(int) - 1
        heights = np.concatenate([t["y"] for t in drawn])
        assert np.corrcoef(heights, model.decision_function(X[order]))[0, 1] > 0.9999


@pytest.mark.parametrize(
    ("query", "labels"),
    [
        ({"kernel": "linear", "C": 1e6}, ["C"]),
        ({"hard_margin": 1, "kernel": "linear"}, []),
        ({"task": "outliers", "kernel": "poly", "points": 600}, ["Nu ν", "Gamma γ"]),
        ({"task": "regress", "kernel": "linear"}, ["C"]),
        ({"dataset": "iris", "view": "pca", "kernel": "linear", "by_nu": 1}, ["Nu ν"]),
    ],
)
def test_it_opens_on_the_pages_own_numbers_with_the_sliders_that_act(query, labels):
    *_, content = made(**query)
    sliders = content["sliders"]
    assert [slider["label"] for slider in sliders] == labels
    place = [slider["start"] for slider in sliders], [len(slider["texts"]) for slider in sliders]
    stop = content["stops"][np.ravel_multi_index(*place) if sliders else 0]
    assert {label: value for label, value, *_ in stop["numbers"]} == metrics(open_app(**query))
    assert stop["warning"].startswith("No hard margin") == (not labels)


def test_the_busiest_picture_of_200_points_stays_within_4_mb():
    _, text, _ = made(noise=1, gamma=30, test_share=0, slack=1, alpha=1)
    assert len(text.encode()) < 4e6 and "holds" not in text.split("<aside>")[1].split("<script")[0]


def test_it_says_that_it_holds_uploaded_rows_whose_text_stays_text():
    content = b"a,b,label\n" + b"".join(
        b"%d,%d,</script>%d\n" % (k, k * 7 % 11, k % 2) for k in range(40)
    )
    _, text, _ = made(open_upload("<i>.csv", content), dataset="upload", kernel="linear")
    assert "This file holds 40 rows of “&lt;i&gt;.csv”" in text and "</script>0" not in text
    app = upload(open_app(dataset="upload"), content)
    app.session_state["share"] = True
    assert "This file holds 40 rows of “table.csv”" in words(run(app))


@pytest.mark.parametrize(
    ("name", "task", "doubt", "least_share"),
    [
        ("noise_14_columns", "classify", "does not clearly beat guessing", 0.95),  # as its range
        ("repeated_rows", "classify", "does not clearly beat guessing", 0.95),
        ("amount_leak", "regress", "“tax” gives the label away", 1),
    ],
)
def test_the_stops_keep_the_apps_doubt_on_a_hollow_score(cases, name, task, doubt, least_share):
    table = open_path(cases / "tables" / f"{name}.csv")
    _, text, content = made(table, dataset="upload", task=task)
    assert np.mean([doubt in stop["warning"] for stop in content["stops"]]) >= least_share
    assert "The best test score among them is partly luck." in text


@pytest.mark.parametrize("far", [1, 1e9])
def test_rounded_arrays_keep_their_gaps_and_their_detail(far):
    values = np.random.default_rng(0).normal(size=500) + far
    values[::50], values[7] = np.nan, far + 100
    found = unpacked(packed_small({"x": values}))["x"]
    np.testing.assert_allclose(found - far, values - far, atol=1e-3)
