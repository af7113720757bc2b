"""With every reply held back, a table keeps its own settings, and is never lost in silence."""

import re
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from scripts.browser import PROJECT, pixel_of, served
from tests.browser.slow import at_rest, check_one_change, query_of, shown_numbers, thumb
from tests.browser.support import choose, go, ignore_column, metric, press, tile, widget


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("tables"), np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(120, 4)).round(2), columns=list("abcd"))
    kinds = np.array(["ash", "elm", "oak"])[np.digitize(table.a + table.b, [-0.7, 0.7])]
    table.assign(label=kinds).to_csv(folder / "trees.csv", index=False)
    rings = table[["c", "d"]].assign(label=1 * (np.hypot(table.c, table.d) < 1.1))
    rings.to_csv(folder / "rings.csv", index=False)
    (folder / "bad.csv").write_bytes(b"\x00\xff\xfe\x01" * 50)
    return folder


def give(page, file, box="file"):
    """A box is replaced once its file has been read."""
    old = widget(page, box).get_attribute("class")
    widget(page, box).locator("input").set_input_files(file)
    expect(widget(page, box)).not_to_have_attribute("class", old)
    at_rest(page)


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    at_rest(page)


def expect_table(page, name):
    expect(page.locator(".st-key-opened")).to_contain_text(re.compile(f"{name[:-4]}.*predicting"))
    at_rest(page)


def test_the_numbers_beside_a_table_change_once(visit_slowly, files):
    page = visit_slowly("/your_data", wait="[data-testid=stFileUploader]")
    give(page, files / "rings.csv")
    check_one_change(page, widget(page, "kernel").get_by_text("Linear"), "Test accuracy")


def test_a_file_that_comes_before_the_first_picture(visit, files):
    page = visit("/your_data", wait="[data-testid=stFileUploader]", is_slow=True)
    give(page, files / "trees.csv")
    choose(page, "label", "d")
    expect(metric(page, "Test R²")).to_be_visible()
    choose(page, "label", "label")
    expect(metric(page, "Test accuracy")).to_be_visible()


def test_a_new_file_starts_afresh(visit_slowly, files):
    page = visit_slowly("/your_data")
    give(page, files / "rings.csv")
    fresh = shown_numbers(page), page.url
    give(page, files / "trees.csv")
    choose(page, "pair", "elm against oak")
    choose(page, "x", "c")
    widget(page, "kernel").get_by_text("RBF").click()
    at_rest(page)
    widget(page, "gamma").locator("input").press("End")
    tab(page, "Columns")
    ignore_column(page, 0)
    expect(page.locator(".st-key-reading_report")).to_contain_text("“a”")
    expect(widget(page, "x").locator("input")).to_have_value("c")
    choose(page, "label", "d")
    tab(page, "Predict")
    give(page, files / "trees.csv", "second_file")
    expect(page.get_by_text("Predicted:")).to_be_visible()

    give(page, files / "bad.csv")
    press(page, "Dismiss")
    expect(page.get_by_text("was not opened")).to_be_hidden()
    give(page, files / "rings.csv")
    assert (shown_numbers(page), page.url) == fresh
    tab(page, "Predict")
    expect(page.get_by_text("Predicted:")).to_be_hidden()
    page.keyboard.press("Control+z")
    expect_table(page, "trees.csv")
    assert thumb(page, "gamma") == "1,000"
    expect(page.get_by_text("Predicted:")).to_be_visible()
    page.locator(".st-key-opened").get_by_role("button", name="Close it").click()
    press(page, "Close and forget")
    expect(page.locator(".st-key-opened")).to_contain_text("here is a sample")


def test_tuning_survives_back_and_an_example_on_compare(visit_slowly, files):
    page = visit_slowly("/your_data")
    go(page, "Tune")
    expect(page.get_by_text("The 133 training rows")).to_be_visible()  # those of the sample
    expect(page.locator(".st-key-verdict")).to_contain_text("Best:", timeout=60_000)
    at_rest(page)
    page.go_back()
    expect(page.locator(".st-key-opened")).to_contain_text("here is a sample")
    give(page, files / "rings.csv")
    go(page, "Tune")
    expect(page.locator(".st-key-verdict")).to_contain_text("Best:", timeout=60_000)
    at_rest(page)
    page.mouse.click(*pixel_of(page, 7, 6))
    page.wait_for_url("**C=30*")
    at_rest(page)
    tuned = query_of(page.url)
    assert tuned["C"] == "30"
    page.go_back()
    expect_table(page, "rings.csv")
    assert (query_of(page.url), thumb(page, "C")) == (tuned, "30")

    go(page, "Compare")
    page.get_by_role("tab", name="Against scikit-learn").click()
    press(page, "A cubic pipeline")
    expect(page.locator(".svm-notices")).to_contain_text("is set aside")
    page.locator(".st-key-undo button").first.click()
    expect(tile(page, "dataset", "Upload")).to_be_checked()
    press(page, "A cubic pipeline")
    expect(tile(page, "dataset", "Moons")).to_be_checked()
    go(page, "Your data")
    expect_table(page, "rings.csv")
    assert query_of(page.url) == tuned


def test_a_table_outlives_a_reload_and_a_lost_connection_but_not_a_restart(visit_slowly, files):
    with served(PROJECT / "app.py", "--server.disconnectedSessionTTL=3") as url:
        page = visit_slowly("/your_data", root=url)
        give(page, files / "trees.csv")
        choose(page, "label", "d")
        widget(page, "C").locator("input").press("ArrowRight")
        at_rest(page)
        numbers, address = shown_numbers(page), page.url
        page.reload()
        expect_table(page, "trees.csv")
        assert (shown_numbers(page), page.url) == (numbers, address)

        key = page.evaluate("JSON.parse(sessionStorage.getItem('svm-playground-tab')).key")
        assert key not in page.url + page.content() + str(page.context.cookies())
        with page.context.new_page() as other_tab:
            other_tab.goto(address)
            expect(other_tab.get_by_text("A link never holds a table")).to_be_visible()

        slider = widget(page, "C").get_attribute("class")
        page.evaluate("cut()")
        page.wait_for_timeout(3500)  # so that Streamlit's own session ends
        page.evaluate("mend()")
        expect(widget(page, "C")).not_to_have_attribute("class", slider, timeout=60_000)
        expect_table(page, "trees.csv")
        assert (shown_numbers(page), page.url) == (numbers, address)
    with served(port=urlsplit(url).port):
        lost = page.get_by_text("is no longer on the server")
        expect(lost).to_be_visible(timeout=60_000)
        expect(page.get_by_test_id("stMetric")).to_have_count(0)
        give(page, files / "rings.csv")
        expect_table(page, "rings.csv")
        expect(lost).to_be_hidden()
        expect(page.locator(".st-key-steps_taken")).to_contain_text("the best of 12")


def test_an_open_page_takes_edits_again_after_a_restart(visit_slowly):
    with served() as url:
        page = visit_slowly("/?points=40&test_share=0", root=url)
        press(page, "Add")
        page.mouse.click(*pixel_of(page, -2, -2))
        expect(page).to_have_url(re.compile("scene="))
        # The last run is one of the whole page.
        widget(page, "kernel").get_by_text("Linear").click()
        at_rest(page)
    page.mouse.click(*pixel_of(page, -2, -1))
    with served(port=urlsplit(url).port):
        count = metric(page, "Support vectors")
        expect(count).to_contain_text("of 42", timeout=60_000)
        page.mouse.click(*pixel_of(page, -2, 0))
        expect(count).to_contain_text("of 43")
        at_rest(page)
        assert urlsplit(page.url).path == "/"
        page.reload()
        expect(count).to_contain_text("of 43")
