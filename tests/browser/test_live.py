"""What a page shows while something is held."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy.ndimage import gaussian_filter

from scripts.browser import PROJECT, chromium_path, pixel_of, served
from tests.browser.slow import shown_numbers, thumb
from tests.browser.support import (
    choose,
    drag,
    follows_a_held_thumb,
    hold_thumb,
    margin_width,
    metric,
    press,
    settled,
    spot,
    trace,
    widget,
)

HAS_FINAL_FRAME = """() => {
  const {preview, frame} = document.querySelector(".svm-canvas").parentElement.canvas;
  return preview.frame && preview.isStill && !frame;
}"""
# A busy server gives up on a frame, and the coarse one stays. So ask until it comes.
ASK_FOR_FINAL_GRID = """() => new Promise(done => {
  const {preview} = document.querySelector(".svm-canvas").parentElement.canvas;
  preview.show = (frame, isStill) => {
    Object.getPrototypeOf(preview).show.call(preview, frame, isStill);
    if (isStill && Object.keys(frame.figures).length) done(delete preview.show);
    else if (isStill) preview.ask(true);
  };
  preview.ask(true);
})"""


def seen(page):
    """The first picture, blurred by a pixel so that smoothed edges do not count."""
    shot = Image.open(io.BytesIO(page.locator(".svm-stage").first.screenshot())).convert("RGB")
    return gaussian_filter(np.asarray(shot, dtype=float), (1.5, 1.5, 0))


def carry(page, name, across, down):
    x, y = spot(page, name)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y + down, steps=4)


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/?points=600&slack=1&alpha=1", "Support vectors"),
        ("/?dataset=multiclass&classes=8", "Support vectors"),
        ("/?task=regress", "Support vectors"),
        ("/?dataset=hills", "Support vectors"),
        ("/?task=outliers", "Support vectors"),
        ("/margin", "Handles"),
    ],
)
def test_letting_go_changes_neither_the_picture_nor_the_numbers(visit, path, name):
    page = visit(path)
    page.evaluate("document.fonts.ready")
    settled(page)
    before = seen(page)
    carry(page, name, 45, -35)
    page.wait_for_timeout(200)
    page.evaluate(ASK_FOR_FINAL_GRID)
    page.wait_for_function(HAS_FINAL_FRAME)
    held, numbers = seen(page), shown_numbers(page)
    expect(page.locator(".svm-overlay").first).to_be_visible()
    page.mouse.up()
    settled(page)
    expect(page.locator(".svm-overlay").first).to_be_hidden()
    page.mouse.move(0, 0)
    page.wait_for_timeout(200)
    assert shown_numbers(page) == numbers
    assert np.abs(seen(page) - held).max() < 35 < np.abs(before - held).max() / 2


def test_a_thumb_moves_between_stops_and_settles_on_one_as_one_step(visit):
    page = visit("/")
    expect(metric(page, "Support vectors")).to_be_visible()
    before, value = shown_numbers(page), widget(page, "C").locator(".svm-value")
    hold_thumb(page, "C", 38)
    expect(value).to_have_text(re.compile(r"^2[1-4]\.\d$|^2[6-9]\.\d$"))
    assert shown_numbers(page) != before and "C=" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"C=(20|25|30)$"))
    assert page.url.endswith(thumb(page, "C"))
    page.keyboard.press("Control+z")
    expect(value).to_have_text("1")
    settled(page)
    assert shown_numbers(page) == before


def test_a_click_on_a_thumb_and_a_swipe_across_a_track_change_nothing(visit):
    page = visit("/?C=3.14159", has_touch=True, viewport={"width": 1280, "height": 480})
    before, touches = shown_numbers(page), page.context.new_cdp_session(page)
    hold_thumb(page, "C", 1)
    page.mouse.up()
    box = widget(page, "C").locator("input").bounding_box()
    for kind, rise in (("Start", 0), ("Move", 20), ("Move", 60), ("Move", 90), ("End", 90)):
        points = [{"x": box["x"] + 230, "y": box["y"] + 12 - rise}] * (kind != "End")
        touches.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.wait_for_timeout(500)
    settled(page)
    assert widget(page, "C").locator("input").bounding_box()["y"] < box["y"]
    assert (thumb(page, "C"), shown_numbers(page)) == ("3.142", before)


def test_a_lessons_knob_moves_its_sliders_and_each_gesture_is_one_undo(visit):
    page = visit("/margin")
    settled(page)
    angles = [thumb(page, "line_angle")]
    carry(page, "Handles", 60, 0)
    expect(widget(page, "line_angle").locator(".svm-value")).not_to_have_text(angles[0])
    page.mouse.up()
    settled(page)
    angles.append(thumb(page, "line_angle"))
    hold_thumb(page, "line_angle", -60)
    page.mouse.up()
    for angle in reversed(angles):
        settled(page)
        page.keyboard.press("Control+z")
        expect(widget(page, "line_angle").locator(".svm-value")).to_have_text(angle)
    page.keyboard.press("Control+Shift+z")
    expect(widget(page, "line_angle").locator(".svm-value")).to_have_text(angles[1])


def test_a_tooltip_goes_with_the_model_that_it_describes(visit):
    page = visit(has_touch=True)
    page.touchscreen.tap(*spot(page, "Those on margin"))
    expect(page.locator(".hovertext")).to_be_visible()
    widget(page, "C").locator("input").press("ArrowRight")
    expect(page.locator(".hovertext")).to_have_count(0)


def test_without_the_socket_the_picture_follows_on_release(visit):
    page = visit()
    page.route_web_socket("**/live", lambda socket: socket.close())
    page.reload()
    page.wait_for_selector(".svm-plot .point")
    settled(page)
    width = margin_width(page)
    for take_hold in (
        lambda: carry(page, "Those on margin", 80, 80),
        lambda: hold_thumb(page, "C", 60),
    ):
        before = width.inner_text()
        take_hold()
        page.wait_for_timeout(400)
        expect(width).to_have_text(before)
        page.mouse.up()
        expect(width).not_to_have_text(before)
        settled(page)


def test_a_fit_too_slow_to_follow_says_so_and_leaves_the_thumb_free(visit):
    page = visit("/?points=3000&noise=0.5&gamma=30&test_share=0")
    before = metric(page, "Support vectors").inner_text()
    hold_thumb(page, "C", 300)
    expect(page.locator(".svm-too-slow")).to_be_visible()
    expect(page.locator(".st-key-readouts")).to_have_css("opacity", "0.35")
    expect(widget(page, "C").locator(".svm-value")).to_have_text("1,000,000")
    page.mouse.move(0, 0)
    expect(page.locator(".svm-too-slow")).to_be_hidden()
    expect(metric(page, "Support vectors")).not_to_have_text(before)


def test_a_pan_and_a_turn_of_the_wheel_each_write_the_address_once(visit):
    page = visit()
    settled(page)
    page.evaluate("""() => {
      window.writes = 0;
      for (const name of ["pushState", "replaceState"]) {
        const write = History.prototype[name];
        History.prototype[name] = function (...given) { writes++; write.apply(this, given) };
      }
    }""")
    page.mouse.move(*pixel_of(page, 2.5, 2.5))
    page.mouse.down()
    page.mouse.move(*pixel_of(page, 0.5, 2.5), steps=40)
    assert page.evaluate("writes") == 0
    page.mouse.up()
    settled(page)
    assert page.evaluate("writes") == 1
    cell = trace(page, "Decision function")["dx"]
    page.locator(".svm-plot").evaluate("""plot => {
      const turn = {ctrlKey: true, deltaY: -9, clientX: 600, clientY: 300, bubbles: true};
      for (let k = 0; k < 20; k++) plot.dispatchEvent(new WheelEvent("wheel", turn));
    }""")
    settled(page)
    assert page.evaluate("writes") == 2 and trace(page, "Decision function")["dx"] < cell / 3


def test_a_brush_stroke_is_one_undo_and_a_new_page_has_its_own_preview(visit):
    page = visit("/?points=40&test_share=0")
    press(page, "Brush")
    drag(page, pixel_of(page, -2, -2), pixel_of(page, 2, -2))
    expect(metric(page, "Support vectors")).not_to_contain_text("of 40")
    press(page, "Undo")
    expect(metric(page, "Support vectors")).to_contain_text("of 40")
    choose(page, "task", "Regress")
    expect(widget(page, "epsilon")).to_be_visible()
    settled(page)
    before = metric(page, "Support vectors").inner_text()
    hold_thumb(page, "epsilon", 80)
    expect(metric(page, "Support vectors")).not_to_have_text(before)


def test_a_class_on_plain_http_drags_and_copies_in_a_frame_under_a_sub_path(browser, server):
    """Chromium is told that both names are this computer."""
    kind, flag = browser.browser_type, "--host-resolver-rules=MAP *.test 127.0.0.1"
    with (
        served(PROJECT / "app.py", "--server.baseUrlPath=svm") as url,
        kind.launch(executable_path=chromium_path(kind), args=[flag]) as other,
    ):
        page = other.new_page(viewport={"width": 1280, "height": 900})
        page.goto(url.replace("127.0.0.1", "lab.test") + "/svm/?C=10")
        press(page, "Share")
        assert not page.evaluate("isSecureContext")
        snippet = page.get_by_test_id("stCode").filter(has_text="<iframe")
        snippet.hover()
        snippet.get_by_role("button").click()
        written = snippet.locator("code").inner_text()

        page.goto(server.replace("127.0.0.1", "course.test") + "/_stcore/health")
        page.evaluate("document.body.innerHTML = '<textarea></textarea>'")
        page.locator("textarea").press("ControlOrMeta+v")
        expect(page.locator("textarea")).to_have_value(written)
        page.evaluate("html => document.body.innerHTML = html", written)
        follows_a_held_thumb(page, page.frame_locator("iframe[allow=clipboard-write]"))
