"""The tour, by hand and with a clicker."""

import pytest
from playwright.sync_api import expect

from scripts.browser import pixel_of
from svm_playground.features.lessons.tour.fruit import RINGS
from tests.browser.slow import at_rest
from tests.browser.support import drag, hold_thumb, metric, settled, spot, trace, wait_for_trace


def task(page):
    return page.locator(".st-key-tour_task:visible")


def go_on(page, words):
    page.locator(".svm-next").click()
    expect(task(page)).to_contain_text(words)
    settled(page)


def test_each_step_notices_its_action(visit):
    page = visit()
    page.get_by_text("Take the tour").click()
    expect(task(page)).to_contain_text("draw a line")
    wait_for_trace(page, "Plums")
    page.locator(".svm-plot").evaluate("plot => plot.isFirst = true")
    drag(page, pixel_of(page, 1, -2.4), pixel_of(page, -0.9, 2))
    expect(task(page)).to_contain_text("sorts them all")
    go_on(page, "Drag the two knobs")
    drag(page, spot(page, "Handles", 0), pixel_of(page, 1.98, -2.35))
    drag(page, spot(page, "Handles", 1), pixel_of(page, -2.02, 2.05))
    expect(task(page)).to_contain_text("Finding the widest street")
    go_on(page, "without a ring")
    for k in range(2, 7):
        page.mouse.click(*spot(page, "Plums", k))
        settled(page)
    expect(task(page)).to_contain_text("5 fruits are gone")
    go_on(page, "dotted ring")
    page.mouse.click(*pixel_of(page, -0.9, -0.1))
    expect(task(page)).to_contain_text("squeezes")
    hold_thumb(page, "tour_C", -260)
    expect(task(page)).to_contain_text("wide again")  # before the hand lets go
    page.mouse.up()
    go_on(page, "Slide Lift")
    assert trace(page, "Plums")["x"] == pytest.approx(RINGS[:12, 0])  # also with motion turned off
    page.get_by_role("slider", name="Lift").press("End")
    expect(task(page)).to_contain_text("flat sheet splits")
    go_on(page, "new fruit")
    page.mouse.click(*pixel_of(page, 3, 0))
    expect(task(page)).to_contain_text("an apricot")
    assert page.locator(".svm-plot").evaluate("plot => plot.isFirst")
    page.get_by_text("Go on to the Playground").click()
    expect(metric(page, "Test accuracy")).to_have_text("94.0%")


def test_a_clicker_shows_each_action_before_it_goes_on(visit_slowly):
    page = visit_slowly("/tour?step=4")
    for words in ("squeezes", "wide again", "Slide Lift", "flat sheet splits"):
        page.keyboard.press("PageDown")
        at_rest(page)
        expect(task(page)).to_contain_text(words)
    page.reload()
    expect(task(page)).to_contain_text("flat sheet splits")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")
