"""Drawing a digit, pointing at one, and typing a sentence."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.support import downloaded, drag, press, spot
from tests.strokes import STYLES, written
from tests.tables import csv, digit_table, messages

pytestmark = pytest.mark.slow
SCENE = "/?dataset=digits&C=10&draw=1"


def on_pad(page, digit):
    box = page.locator(".svm-pad svg").bounding_box()
    strokes = written(STYLES[digit][0], np.random.default_rng(0))
    return [np.array(s) * box["width"] / 100 + (box["x"], box["y"]) for s in strokes]


def says(page):
    return expect(page.locator(".svm-verdict strong"))


def open_table(page, content):
    file = {"name": "table.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)


def test_the_answer_follows_the_hand_and_survives_a_reload(visit):
    page = visit(SCENE, wait=".svm-pad")
    says(page).to_have_text("3")
    for digit in "0427":
        for stroke in on_pad(page, digit):
            page.mouse.up()
            page.mouse.move(*stroke[0])
            page.mouse.down()
            for point in stroke:
                page.mouse.move(*point)
        says(page).to_have_text(digit)  # The hand has not let go.
        page.mouse.up()
        if digit != "7":
            press(page, "Clear")
    expect(page.locator(".svm-pulls img")).to_have_count(8)
    drag(page, *on_pad(page, "0")[0][[0, 20]])
    press(page, "Take back the last stroke")
    page.wait_for_timeout(1000)
    page.reload()
    says(page).to_have_text("7")


def test_a_finger_draws_without_scrolling(visit):
    page = visit(SCENE, wait=".svm-pad", viewport={"width": 390, "height": 760}, has_touch=True)
    page.get_by_role("link", name="Take the tour").wait_for()  # It loads late, above the pad.
    touches, before = page.context.new_cdp_session(page), page.locator(".svm-pad").bounding_box()
    for k, (x, y) in enumerate(on_pad(page, "0")[0].tolist()):
        event = {"type": "touchMove" if k else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        touches.send("Input.dispatchTouchEvent", event)
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    says(page).to_have_text("0")
    says(page).to_be_in_viewport()
    assert page.locator(".svm-pad").bounding_box() == before


def test_the_image_under_the_pointer_is_that_rows_and_the_report_has_images(visit):
    page, table = visit("/your_data"), digit_table((3, 8))
    open_table(page, table.to_csv(index=False).encode())
    page.locator(".svm-plot .imagelayer image").first.wait_for()
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.mouse.move(*spot(page, "8", 4))
    expect(shown := page.locator(".svm-row-image")).to_be_visible()
    row = int(re.search(r"row (\d+)", page.locator(".hovertext").text_content())[1])
    drawn = Image.open(io.BytesIO(page.screenshot(clip=shown.bounding_box()))).convert("L")
    darkness = -np.asarray(drawn.resize((8, 8), Image.Resampling.NEAREST), float).ravel()
    assert np.corrcoef(darkness, table.iloc[row - 2, :64])[0, 1] > 0.99
    page.get_by_role("tab", name="Download").click()
    report = downloaded(page, "Report").read_text()
    page.set_content(report)
    widths = page.locator(".svm-gallery img").evaluate_all("all => all.map(i => i.naturalWidth)")
    assert len(widths) >= 30 and all(widths)


def test_quick_typing_on_a_slow_line_loses_no_letter_and_stays_text(visit_slowly):
    page, (texts, labels) = visit_slowly("/your_data"), messages()
    open_table(page, csv(message=texts, label=labels))
    page.get_by_role("button", name="Type a sentence").click()
    page.locator(".svm-case textarea").click()
    page.keyboard.type("sorry mum", delay=30)
    says(page).to_have_text("ham")
    page.wait_for_timeout(800)  # The page now runs with the first words.
    page.keyboard.type(rest := " <img src=x> free cash prize, claim it urgent winner", delay=15)
    says(page).to_have_text("spam")
    page.wait_for_timeout(2000)
    expect(page.locator(".svm-case textarea")).to_have_value("sorry mum" + rest)
    expect(page.locator(".svm-lit mark").last).to_have_text("winner")
    expect(page.locator(".svm-lit img")).to_have_count(0)
