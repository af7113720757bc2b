"""Reading a page as its visitor sees it."""

import re

from playwright.sync_api import expect

from scripts.browser import pixel_of
from svm_playground.features.playground.gallery import OFFERS


def metric(page, label):
    cards = page.get_by_test_id("stMetric").filter(has_text=label, visible=True)
    return cards.get_by_test_id("stMetricValue")


def margin_width(page):
    """Open Details, where a curved kernel has it."""
    page.get_by_text("Details", exact=True).click()
    return page.locator(".st-key-details:visible p", has_text="Margin width").locator("strong")


def widget(page, name):
    """Streamlit keeps one that was replaced, unseen, until the run ends."""
    return page.locator(f'[class*="st-key-{name}--"]:not([data-retained])')


def go(page, title, in_menu=False):
    if in_menu:
        page.get_by_test_id("stTopNavSection").click()
    links = page.get_by_test_id("stTopNavDropdownLink" if in_menu else "stTopNavLink")
    links.filter(has_text=title).click()


def to_step(page, step):
    """By its number, and wait until it is drawn."""
    button = page.locator(".svm-number").nth(step - 1)
    button.click()
    shows_step(page, button.get_attribute("title"))


def shows_step(page, title):
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    page.wait_for_selector("[data-test-script-state=notRunning]")
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    settled(page)


def choose(page, key, option):
    """A scroll closes an open menu, and is reported only with the next frame. So wait for that."""
    box = widget(page, key).locator("input")
    box.hover()  # which scrolls it into view
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    box.click()
    page.get_by_role("option", name=option, exact=True).click()


def tile(page, control, title):
    return widget(page, control).get_by_role("radio", name=title, exact=True, include_hidden=True)


def pick(page, control, title):
    """Click a tile, which may lie in the panel of the others."""
    wanted = tile(page, control, title)
    wanted.wait_for(state="attached")
    if not wanted.is_visible():
        widget(page, control).locator("button.svm-tile").click()
    wanted.click()


def type_number(page, slider, text):
    widget(page, slider).locator(".svm-value").click()
    page.keyboard.type(text + "\n")


def open_scene(page, name):
    pick(page, "gallery", OFFERS[name].title)


def downloaded(page, name):
    with page.expect_download() as waiting:
        page.get_by_role("button", name=name).first.click()
    return waiting.value.path()


def open_fold(page, title):
    """Its title may be followed by badges."""
    page.locator("summary", has_text=re.compile(f"^{title}")).first.click()


def download_picture(page, kind="PNG"):
    press(page, "Download this picture")
    return downloaded(page, kind)


def ignore_column(page, position):
    """On the tab Columns, whose grid has a row for each column of the table."""
    grid = page.get_by_test_id("stDataFrame").first
    grid.locator(".dvn-scroller").click(position={"x": 40, "y": 50 + 35 * position})
    page.keyboard.press("ArrowRight", delay=200)
    page.keyboard.press("Enter")
    page.get_by_role("option", name="ignored").click()


def trace(page, name, plot=0):
    """A trace's data, as plotly holds it."""
    script = "(plot, name) => plot.data.find(trace => trace.name === name)"
    return page.locator(".svm-plot").nth(plot).evaluate(script, name)


def wait_for_trace(page, name):
    script = """name => [...document.querySelectorAll(".svm-plot")]
        .some(plot => plot.data?.some(trace => trace.name === name))"""
    page.wait_for_function(script, arg=name)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def spot(page, name, index=0):
    """Where one of a trace's points lies on the screen."""
    points = trace(page, name)
    return pixel_of(page, points["x"][index], points["y"][index])


def settled(page):
    """Wait until every edit has been answered and the whole picture is drawn."""
    script = """() => [...document.querySelectorAll(".svm-canvas")].every(({parentElement}) => {
        const {isBusy, preview, frame} = parentElement.canvas;
        return !isBusy && !preview?.cover && !frame;
    })"""
    page.wait_for_function(script)


def hold_thumb(page, name, pixels):
    """Take a slider's thumb, and carry it to the right."""
    slider = widget(page, name).locator("input")
    slider.scroll_into_view_if_needed()
    box, share = slider.bounding_box(), slider.evaluate("input => input.value / input.max")
    x, y = box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + pixels, y, steps=4)


def follows_a_held_thumb(page, app):
    """`app` is the page itself, or a frame in it."""
    app.locator(".svm-plot .point").first.wait_for(timeout=90_000)
    before = metric(app, "Support vectors").inner_text()
    app.get_by_role("slider", name="Gamma").hover(position={"x": 20, "y": 12})
    page.mouse.down()
    expect(metric(app, "Support vectors")).not_to_have_text(before)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=5)
    page.mouse.up()
    settled(page)


def swipe_up(page, x, y):
    touches = page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 6, "touchEnd"]):
        fingers = [] if kind == "touchEnd" else [{"x": x, "y": y - 15 * step}]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
