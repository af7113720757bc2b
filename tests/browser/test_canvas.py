import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from scripts.browser import pixel_of
from tests.browser.support import (
    download_picture,
    drag,
    hold_thumb,
    margin_width,
    metric,
    open_fold,
    pick,
    press,
    settled,
    spot,
    swipe_up,
    tile,
    trace,
)

STREET = "/?dataset=blobs&points=20&noise=0.1&test_share=0&kernel=linear&C=100"


def expect_points(page, count):
    expect(metric(page, "Support vectors")).to_have_text(re.compile(f" of {count}$"))
    settled(page)


def boundary(page):
    return np.array([trace(page, "Boundary")[axis] for axis in "xy"])


def test_twenty_fast_clicks_then_erase_flip_undo_and_redo(visit):
    page = visit(STREET)
    press(page, "Add")
    press(page, "Class B")
    for place in [pixel_of(page, -2 + k / 5, 2.5) for k in range(20)]:
        page.mouse.click(*place)
    expect_points(page, 40)
    assert trace(page, "Class B")["y"][10:] == pytest.approx([2.5] * 20, abs=0.02)
    press(page, "Erase")
    page.mouse.click(*spot(page, "Class B", -1))
    expect_points(page, 39)
    press(page, "Flip")
    page.mouse.click(*spot(page, "Class B", -1))
    settled(page)
    assert len(trace(page, "Class A")["x"]) == 11
    for button, count in [("Undo", 39), ("Undo", 40), ("Undo", 39), ("Redo", 40)]:
        press(page, button)
        expect_points(page, count)
    press(page, "Clear all points")
    expect(page.get_by_text("Add points of two classes")).to_be_visible()
    press(page, "Brush")
    drag(page, pixel_of(page, -1, -1), pixel_of(page, 1, -1))
    expect(page.get_by_text("One class so far")).to_be_visible()
    press(page, "Reset to the original data")
    expect_points(page, 20)


def test_the_model_follows_a_held_support_vector_and_ignores_other_points(visit):
    page = visit(STREET)
    before, width = boundary(page), metric(page, "Margin width").inner_text()
    plain = int(np.argmin(trace(page, "Class A")["x"]))
    drag(page, spot(page, "Class A", plain), pixel_of(page, -2.5, -2.5))
    assert trace(page, "Class A")["x"][plain] == pytest.approx(-2.5, abs=0.02)
    np.testing.assert_allclose(boundary(page), before, atol=1e-7)

    page.mouse.move(*spot(page, "Support vectors"))
    page.mouse.down()
    page.mouse.move(*pixel_of(page, 0, 0), steps=5)
    expect(metric(page, "Margin width")).not_to_have_text(width)
    expect(page.locator(".svm-overlay")).to_be_visible()
    page.mouse.up()
    settled(page)
    page.keyboard.press("Control+z")
    expect(metric(page, "Margin width")).to_have_text(width)


def test_the_model_follows_a_held_thumb(visit):
    page = visit()
    before = (width := margin_width(page)).inner_text()
    hold_thumb(page, "C", 120)
    expect(width).not_to_have_text(before)
    assert "C=" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile("C="))
    settled(page)
    fresh = visit(page.url)
    expect(width).to_have_text(margin_width(fresh).inner_text())


def test_a_link_restores_the_scene_in_another_browser(visit):
    page = visit("/?C=10&slack=1")
    press(page, "Pin this boundary, to compare")
    drag(page, spot(page, "Support vectors"), pixel_of(page, -2, 2))
    press(page, "Zoom in (Ctrl + wheel)")
    settled(page)
    press(page, "Share")
    other = visit(page.get_by_test_id("stCode").first.inner_text().strip())
    settled(other)
    for name in ("Class A", "Class B", "Support vectors", "Pinned"):
        np.testing.assert_array_equal(trace(other, name)["x"], trace(page, name)["x"])
    assert pixel_of(other, 1, 1) == pytest.approx(pixel_of(page, 1, 1), abs=2)


def test_zoom_and_pan_redraw_the_field_for_what_is_seen(visit):
    page = visit()
    cell = trace(page, "Decision function")["dx"]
    for _ in range(3):
        press(page, "Zoom in (Ctrl + wheel)")
        settled(page)
    assert trace(page, "Decision function")["dx"] < 1.1 * cell / 1.5**3
    press(page, "Show everything")
    settled(page)
    left = trace(page, "Decision function")["x0"]
    drag(page, pixel_of(page, 2.5, 2.5), pixel_of(page, 0.5, 2.5))
    assert trace(page, "Decision function")["x0"] == pytest.approx(left + 2, abs=0.1)


def test_undo_brings_a_drawing_back_after_a_change_of_data(visit):
    page = visit(STREET)
    press(page, "Add")
    page.mouse.click(*pixel_of(page, -2, -2))
    expect_points(page, 21)
    pick(page, "dataset", "Circles")
    expect_points(page, 20)
    press(page, "Undo")
    expect_points(page, 21)
    expect(tile(page, "dataset", "Blobs")).to_be_checked()


def test_a_finger_drags_a_point_on_a_phone(visit):
    page = visit(STREET, viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    touch = page.context.new_cdp_session(page)
    path = np.linspace(spot(page, "Class A"), pixel_of(page, -2, 2), 6).tolist()
    for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * 5, path, strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settled(page)
    assert trace(page, "Class A")["y"][0] == pytest.approx(2, abs=0.05)
    assert page.locator(".stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_tap_adds_a_point_and_a_swipe_adds_none(visit):
    page = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    press(page, "Add")
    page.touchscreen.tap(*pixel_of(page, 0, 0))
    expect(metric(page, "Support vectors")).to_contain_text("of 151")
    swipe_up(page, *pixel_of(page, 0, 0))
    page.wait_for_function("document.querySelector('.stMain').scrollTop > 0")
    settled(page)
    expect(metric(page, "Support vectors")).to_contain_text("of 151")


def test_the_picture_downloads(visit):
    page = visit()
    files = {kind: download_picture(page, kind) for kind in ("PNG", "SVG")}
    assert Image.open(files["PNG"]).width == pytest.approx(2400, abs=1)
    assert "Decision function value" in files["SVG"].read_text(encoding="utf-8")


def test_two_fingers_zoom_and_add_no_point(visit):
    page = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    press(page, "Add")
    screen, (x, y) = page.context.new_cdp_session(page), pixel_of(page, 0, 0)
    for kind, reaches in (("Start", [-20]), ("Start", [-20, 20]), ("Move", [-60, 60]), ("End", [])):
        fingers = [{"x": x + reach, "y": y, "id": k} for k, reach in enumerate(reaches)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    settled(page)
    left, right = page.locator(".svm-plot").evaluate("plot => plot.layout.xaxis.range")
    assert right - left < 3
    expect(metric(page, "Support vectors")).to_contain_text("of 150")


def test_a_third_class_that_is_drawn_brings_its_switch(visit):
    page = visit("/?C=3")
    open_fold(page, "More")
    press(page, "Add")
    page.locator(".svm-group").nth(1).locator("button").nth(2).click()
    expect(page.get_by_text("One vs rest")).to_have_count(0)
    page.mouse.click(*pixel_of(page, 2, 2))
    expect(page.get_by_text("One vs rest")).to_be_visible()
