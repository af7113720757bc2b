"""Understanding a table's model, and handing it over."""

import re

import numpy as np
from playwright.sync_api import expect

from scripts.browser import pixel_of
from tests.browser.slow import at_rest
from tests.browser.support import downloaded, metric, press, settled, spot, wait_for_trace, widget
from tests.tables import csv


def open_table(page, content):
    file = {"name": "t.csv", "mimeType": "text/csv", "buffer": content}
    widget(page, "file").locator("input").set_input_files(file)


def noisy(rows, columns, names):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns)).round(2)
    label = np.where(X[:, :4].sum(axis=1) + 2 * rng.normal(size=rows) > 0, *names)
    return csv(**{f"m{k}": X[:, k] for k in range(columns)}, label=label)


def test_a_dragged_threshold_reaches_the_picture_and_an_offline_report(visit_slowly, tmp_path):
    page = visit_slowly("/your_data")
    open_table(page, noisy(500, 4, ("<img src=x onerror=alert(1)>", "</script>")))
    at_rest(page)
    page.get_by_role("tab", name="Scores").click()
    wait_for_trace(page, "Training, held out")
    at_rest(page)
    before = (score := metric(page, "Test accuracy")).inner_text()
    page.mouse.move(*pixel_of(page, 0.3, 0.7, plot=1))
    page.mouse.down()
    page.mouse.move(*pixel_of(page, 0.9, 0.99, plot=1), steps=4)
    expect(score).not_to_have_text(before)
    assert "threshold" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile("threshold=-"))
    at_rest(page)
    settled(page)
    after = score.inner_text()

    page.get_by_role("tab", name="Download").click()
    at_rest(page)
    report = downloaded(page, "Report (HTML)").rename(tmp_path / "report.html")
    with page.context.browser.new_context(offline=True) as offline:
        reader, dialogs = offline.new_page(), []
        reader.on("dialog", lambda dialog: (dialogs.append(dialog), dialog.dismiss()))
        reader.goto(report.as_uri())
        expect(reader.locator(".js-plotly-plot")).to_have_count(4)
        expect(reader.locator("tr", has_text="Test accuracy")).to_contain_text(after)
        expect(reader.locator(".legendtext", has_text="Threshold −")).to_be_visible()
        expect(reader.locator(".legendtext", has_text="<img src=x")).to_be_visible()
        assert reader.locator("img").count() == 0 and dialogs == []


def test_long_class_names_do_not_overprint_the_legend(visit, cases):
    page = visit("/your_data")
    open_table(page, (cases / "tables/long_names.csv").read_bytes())
    wait_for_trace(page, "Invasive lobular carcinoma (grade 1)")
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 844})
        page.wait_for_function(
            """() => {
              const plot = document.querySelector(".svm-plot");
              const frame = plot.getBoundingClientRect();
              const boxes = [...plot.querySelectorAll(".legendtext, .legendpoints, .xtitle")]
                .map(node => node.getBoundingClientRect()).filter(box => box.width);
              const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right
                && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
              return plot.layout.width === plot.clientWidth
                && boxes.every(a => a.right <= frame.right && !boxes.some(b => meet(a, b)));
            }"""
        )


def test_a_large_tables_picture_comes_before_its_search_which_can_be_stopped(visit):
    page = visit("/your_data")
    X = np.random.default_rng(0).normal(size=(2000, 6)).round(2)
    label = [f"c{k}" for k in (X[:, 0] + X[:, 1]).argsort().argsort() // 50]
    open_table(page, csv(**{f"m{k}": X[:, k] for k in range(6)}, label=label))
    expect(page.get_by_text("Searching for a better model")).to_be_visible(timeout=60_000)
    expect(page.locator(".st-key-lead_score")).to_contain_text("Guessing gets")
    press(page, "Stop")
    expect(page.locator(".st-key-steps_taken")).to_contain_text("with no search")


def test_a_click_shows_a_row_and_a_phone_has_the_score_on_its_first_screen(visit):
    page = visit("/your_data")
    page.mouse.click(*spot(page, "Barolo"))
    expect(page.locator(".st-key-picked_row")).to_contain_text("The model says")
    wait_for_trace(page, "Picked")
    page.set_viewport_size({"width": 390, "height": 660})
    expect(page.locator(".st-key-lead_score")).to_be_in_viewport(ratio=1)
