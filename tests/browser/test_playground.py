import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from svm_playground.features.playground.gallery import OFFERS
from tests.browser.support import (
    metric,
    open_scene,
    pick,
    press,
    settled,
    trace,
    type_number,
    wait_for_trace,
    widget,
)


def test_the_first_visit_shows_moons_and_the_controls_agree(visit):
    page = visit()
    expect(page.get_by_text("Optimal", exact=True)).to_be_hidden()
    expect(page.get_by_role("radio", name="Sigmoid")).to_be_hidden()
    settled(page)
    expect(page.locator(".svm-plot .legendtext")).to_have_count(8)
    assert page.locator(".svm-plot .legend").bounding_box()["height"] < 55  # at most two lines
    menu = page.get_by_test_id("stTopNav").locator("a, button").all()
    titles = [item.inner_text() for item in sorted(menu, key=lambda item: item.bounding_box()["x"])]
    assert titles[1].startswith("Learn")
    menu[0].press("Tab")
    expect(page.get_by_test_id("stTopNavSection")).to_be_focused()
    assert trace(page, "Decision function")["type"] == "heatmap"
    rings = len(trace(page, "Support vectors")["x"])
    expect(metric(page, "Support vectors")).to_have_text(f"{rings} of 150")
    for key, value in {"C": "1", "gamma": "1", "points": "200"}.items():
        expect(widget(page, key).locator("input")).to_have_attribute("aria-valuetext", value)
    for part in (
        ".svm-plot",
        '[class*="st-key-kernel--"]',
        '[class*="st-key-C--"]',
        '[class*="st-key-gamma--"]',
        ".st-key-control_gallery",
    ):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.locator(".svm-plot").bounding_box()["height"] >= 450
    page.get_by_text("Details", exact=True).click()
    expect(page.get_by_text("Optimal", exact=True)).to_be_visible()


def test_controls_write_the_link_and_a_reload_reads_it(visit):
    page = visit("/?dataset=circles&C=10")
    widget(page, "C").locator("input").press("ArrowRight")
    expect(page).to_have_url(re.compile(r"\?dataset=circles&C=13$"))
    open_scene(page, "moons")
    expect(metric(page, "Support vectors")).to_have_text("9 of 100")
    page.reload()
    expect(metric(page, "Support vectors")).to_have_text("9 of 100")
    page.get_by_role("radio", name="XOR").click()
    expect(page).to_have_url(re.compile("xor"))
    page.go_back()
    expect(metric(page, "Support vectors")).to_have_text("9 of 100")


def test_a_sliders_number_can_be_typed(visit):
    page = visit()
    type_number(page, "C", "12,34")
    expect(page).to_have_url(re.compile(r"\?C=12.34$"))
    type_number(page, "C", "<b>much</b>")
    expect(page.locator(".svm-notices")).to_contain_text("C cannot be “<b>much</b>”. Type a number")
    expect(widget(page, "C").locator(".svm-value")).to_have_text("12.34")
    page.keyboard.type("\n7")  # The slider has the focus, and Enter opens the box again.
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"\?C=13$"))


def test_the_gallery_has_a_picture_for_everything_and_closes_on_a_choice(visit):
    page = visit()
    press(page, "14 more")
    panel = widget(page, "gallery").locator(".svm-panel")
    expect(panel).to_be_in_viewport(ratio=1)
    script = "images => Promise.all(images.map(image => image.decode().then(() => image.width)))"
    widths = widget(page, "gallery").locator("label img").evaluate_all(script)
    assert len(widths) == len(OFFERS) and min(widths) > 80
    page.get_by_role("radio", name="Overfit on purpose").click()
    expect(page.get_by_text("Challenge: get every training point right")).to_be_visible()
    expect(panel).to_be_hidden()

    widget(page, "kernel").get_by_role("button", name="Others").press("Enter")
    expect(page.get_by_role("radio", name="Laplace")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("kernel=laplacian"))
    expect(page.get_by_role("radio", name="Laplace")).to_be_hidden()


def test_a_click_that_travels_with_the_canvas_s_mail_still_refits(visit):
    page = visit("/?dataset=circles&C=10")
    count = metric(page, "Support vectors").inner_text()
    settled(page)
    page.get_by_text("Linear").evaluate(
        """button => {
          button.click();
          document.querySelector(".svm-canvas").parentElement.canvas.zoom.set(null);
        }"""
    )
    expect(metric(page, "Support vectors")).not_to_have_text(count)


def test_an_uploaded_table_shows_its_three_regions(visit, real_data):
    page = visit()
    pick(page, "dataset", "Upload")
    page.locator("input[type=file]").first.set_input_files(real_data / "Iris_kaggle.csv")
    wait_for_trace(page, "Class regions")
    assert {cell for row in trace(page, "Class regions")["z"] for cell in row} == {0, 1, 2}
    expect(page.locator(".svm-plot .xtitle")).to_have_text("PetalLengthCm")


def test_a_long_fit_shows_progress_and_stops_when_the_visitor_moves_on(visit):
    page = visit("/?points=20000&gamma=30")
    before = metric(page, "Support vectors").inner_text()
    type_number(page, "C", "1e6")
    expect(page.get_by_text("still shows the earlier settings")).to_be_visible()
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.get_by_text("Change any control to stop")).to_be_visible()
    widget(page, "C").locator("input").press("ArrowLeft")
    expect(page.get_by_text("Change any control to stop")).to_be_hidden()
    expect(page.get_by_text("still shows the earlier settings")).to_be_visible()
    expect(metric(page, "Support vectors")).to_have_text(before)


def test_long_drawing_shows_progress_and_stops_when_the_visitor_moves_on(visit):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(8000, 200)).round(2)).add_prefix("x")
    table["label"] = [f"class {k % 50}" for k in range(len(table))]
    content = table.to_csv(index=False).encode()
    page = visit("/your_data?view=pca&kernel=laplacian")
    file = {"name": "many.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)
    working = page.get_by_text("Working out predictions")
    expect(working).to_be_in_viewport()
    page.get_by_role("tab", name="Columns").click()
    expect(page.get_by_test_id("stDataFrame").first).to_be_visible(timeout=5000)
    expect(working).to_be_hidden()
