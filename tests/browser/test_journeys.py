"""A lecture and an analyst's file, from start to end. The homework is in test_by_hand.py."""

import json
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from scripts.browser import pixel_of
from svm_playground.features.lessons.kernel_trick.lifts import EXAMPLES
from svm_playground.workspace.presets import PRESETS
from tests.browser.drawn import check_report
from tests.browser.support import (
    download_picture,
    downloaded,
    drag,
    go,
    ignore_column,
    metric,
    open_scene,
    pick,
    press,
    settled,
    spot,
    to_step,
    trace,
    wait_for_trace,
    widget,
)

pytestmark = pytest.mark.journey


def test_a_lecture(visit):
    page = visit("/margin?present=1")
    drag(page, spot(page, "Handles", 1), pixel_of(page, -1, 1.5))
    page.get_by_text("Reveal the best line").first.click()
    expect(metric(page, "Best margin")).not_to_have_text("?")

    go(page, "Playground")
    open_scene(page, "line")
    expect(page.get_by_text(PRESETS["line"].notice)).to_be_visible()
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
    settled(page)
    width = metric(page, "Margin width")
    before = width.inner_text()
    drag(
        page,
        spot(page, "Class A", int(np.argmin(trace(page, "Class A")["x"]))),
        pixel_of(page, -2, -2),
    )
    expect(width).to_have_text(before)
    press(page, "Erase")
    page.mouse.click(*pixel_of(page, -2, -2))
    expect(metric(page, "Support vectors")).to_contain_text("of 39")
    expect(width).to_have_text(before)
    settled(page)
    press(page, "Move")
    drag(page, spot(page, "Support vectors"), pixel_of(page, 0, 0))
    expect(width).not_to_have_text(before)
    press(page, "Add")
    page.mouse.click(*pixel_of(page, 2.5, 2))
    warning = page.get_by_test_id("stAlertContentWarning")  # A preview says it too, for a moment.
    expect(warning.filter(has_text="No hard margin exists")).to_be_visible()
    press(page, "Use a soft margin")
    expect(width).to_have_text(re.compile(r"\d"))
    soft = width.inner_text()
    widget(page, "C").locator("input").press("End")
    expect(width).not_to_have_text(soft)
    pick(page, "dataset", "Circles")
    expect(page.get_by_role("radio", name="RBF")).to_be_checked()  # The scene's kernel has gone.
    press(page, "Reset the model")
    page.get_by_text("Linear", exact=True).click()
    expect(page.get_by_text("A straight line cannot separate")).to_be_visible()

    go(page, "Kernel trick", in_menu=True)
    expect(page.locator(".svm-caption").first).to_contain_text("flat")
    page.get_by_label("Position in the animation").first.fill("6")
    expect(page.locator(".svm-caption").first).to_contain_text("circle")
    to_step(page, 3)
    x, y = EXAMPLES["bowl"].X[0]
    page.mouse.click(*pixel_of(page, x, y))
    expect(page.locator("body")).to_contain_text(f"z = ({x:g},\\ {y:g})")
    go(page, "Solver", in_menu=True)
    expect(page.locator(".svm-caption").first).to_contain_text("Step 1 of")
    press(page, "Step forward")
    expect(page.locator(".svm-caption").first).to_contain_text("Step 2 of")

    go(page, "Playground")
    open_scene(page, "overfit")
    expect(metric(page, "Test accuracy")).to_have_text("72.0%")
    page.get_by_text("Present").click()
    assert download_picture(page).read_bytes().startswith(b"\x89PNG")
    press(page, "Share")
    link = page.get_by_test_id("stCode").first.inner_text().strip()
    expect(metric(visit(link), "Test accuracy")).to_have_text("72.0%")


def test_an_analysts_file(visit, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(240, 18)).round(2)).add_prefix("m")
    table.insert(
        3, "status", np.where(table.m4 + table.m9 + rng.normal(0, 0.4, 240) > 0, "stays", "leaves")
    )
    table.insert(0, "customer_id", 5000 + np.arange(240))
    table.loc[::17, "m2"] = np.nan
    table[:200].to_csv(tmp_path / "old.csv", index=False, sep=";", decimal=",")
    table[200:].iloc[:, ::-1].to_csv(tmp_path / "new.csv", index=False)

    def tab(name):
        page.get_by_role("tab", name=name).click()

    page = visit("/your_data")
    page.locator("input[type=file]").set_input_files(tmp_path / "old.csv")
    wait_for_trace(page, "stays")
    expect(page.locator(".st-key-steps_taken")).to_contain_text("Used only “m4” and “m9”")
    expect(page.locator(".st-key-steps_taken")).to_contain_text("as an id")

    tab("Columns")
    ignore_column(page, 1)
    expect(page.locator(".st-key-reading_report")).to_contain_text("“m0”")
    tab("Picture")
    press(page, "Use all 17")
    expect(page.locator(".svm-plot .ytitle")).to_contain_text("Distance from the boundary")
    page.get_by_text("PCA plane", exact=True).click()
    expect(page.locator(".svm-plot .gtitle")).to_contain_text("full model of 17 columns")
    expect(page.locator(".st-key-trust")).to_contain_text("real prediction")

    go(page, "Tune")
    expect(page.locator(".st-key-verdict")).to_contain_text("Best:", timeout=60_000)
    press(page, "Use the best")
    page.get_by_role("link", name="The best is in use").wait_for()
    go(page, "Your data")
    tab("Rows")
    mistakes = pd.read_csv(downloaded(page, "Download as CSV"), sep=";", decimal=",")
    assert (mistakes["customer_id"] - mistakes["row"] == 4998).all()
    assert (mistakes["predicted"] != mistakes["status"]).all()

    tab("Predict")
    expect(metric(page, "Predicted status")).to_be_visible()
    page.locator("input[type=file]").nth(1).set_input_files(tmp_path / "new.csv")
    expect(page.get_by_text("Predicted:")).to_be_visible()
    new = pd.read_csv(downloaded(page, "Download as CSV"))
    assert (new["predicted"] == new["status"]).mean() > 0.75

    tab("Download")
    assert len(json.loads(downloaded(page, "Model (JSON)").read_text())["columns"]) == 17
    package = zipfile.ZipFile(downloaded(page, "Script and table (ZIP)"))
    assert package.namelist() == ["train_svm.py", "table.csv"]
    assert len(pd.read_csv(downloaded(page, "Predictions (CSV)"), sep=";")) == 200
    page.goto(downloaded(page, "Report (HTML)").rename(tmp_path / "report.html").as_uri())
    check_report(page)
