"""Every page and tab draws itself for images and for texts, in each task."""

import numpy as np
import pytest

from svm_playground.features.playground.slide import stops
from svm_playground.features.your_data.tabs import TITLES
from svm_playground.workspace.actions import Change, SetPageQuery
from svm_playground.workspace.workspace import PICKED_ROW
from tests.support import canvases, open_app, run, send, tab, upload, words
from tests.tables import csv, digit_table, messages

pytestmark = pytest.mark.slow


def content_of(kind, task):
    rng, (texts, labels) = np.random.default_rng(0), messages(150, 3)
    stars = np.unique(labels, return_inverse=True)[1] + rng.normal(0, 0.3, 150)
    label = {"price": stars} if task == "regress" else {"label": labels}
    if kind == "text":
        rare = (" ".join(map("".join, rng.choice(list("bdfgklmaeiou"), (8, 5)))) for _ in texts)
        return csv(
            message=[*map(" ".join, zip(texts, rare, strict=True))], **label
        )  # It stays sparse.
    if kind == "text and numbers":
        return csv(message=texts, a=rng.normal(size=150), b=rng.normal(size=150), **label)
    table = digit_table((1, 3, 8), 150)
    if kind == "image and others":
        table.insert(64, "note", texts)
        table.insert(0, "pen", labels)
    return (
        table.assign(price=table.pop("digit") + stars / 9).to_csv(index=False).encode()
        if task == "regress"
        else table.to_csv(index=False).encode()
    )


def slide_stops(workspace):
    return stops.stops(workspace, stops.sliders(workspace))


def test_a_slide_of_many_classes_may_unfold_another_pair_at_each_stop():
    found = slide_stops(open_app(dataset="digits", C=10).workspace)
    assert len({stop["unfolded"].hint for stop in found}) > 1


@pytest.mark.parametrize("task", ["classify", "regress", "outliers"])
@pytest.mark.parametrize("kind", ["text", "text and numbers", "image", "image and others"])
def test_every_page(kind, task):
    app = upload(open_app("your_data"), content_of(kind, task))
    app.workspace.apply(Change({"task": task}, train=True), PICKED_ROW.to(5))
    data = run(app).fit.split.data
    assert data.task == task and (data.pixels if "image" in kind else data.text_columns)
    for kernel in ("linear", "laplacian"):
        app.workspace.apply(Change({"kernel": kernel}, train=True))
        for title in TITLES.values():
            assert not tab(app, title).error
    app.workspace.apply(Change({"kernel": "rbf", "unfolded": False}, train=True))
    send(app.go("playground"), {"op": "probe", "at": [0.0, 0.1]})
    assert canvases(app) and "Remove the probe" in [each.label for each in app.button]
    if data.numeric:
        app.workspace.apply(Change({"view": "slice"}, train=True))
        assert "one cut through the model" in words(run(app))
    assert len(slide_stops(app.workspace)) > 1
    app.workspace.apply(Change({"kernel": "linear"}, train=True))
    for page, tabs in (("tune", ["search", "sheet"]), ("compare", ["kernels", "models", "check"])):
        for name in tabs:
            app.go(page).workspace.apply(SetPageQuery(page, {"tab": name}))
            assert not run(app).error
