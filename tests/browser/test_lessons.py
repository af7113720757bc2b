"""Each lesson from its first step to its last, and the keys that lead through the course."""

import re

from playwright.sync_api import expect

from scripts.browser import pixel_of
from tests.browser.slow import at_rest, thumb
from tests.browser.support import (
    drag,
    hold_thumb,
    metric,
    press,
    settled,
    shows_step,
    spot,
    to_step,
    trace,
    wait_for_trace,
)

BELOW_THE_SCREEN = "main => main.scrollHeight - main.clientHeight"
CUT_OFF = """main => [main, ...main.querySelectorAll(".katex-display, p, :has(> table)")]
    .filter(part => part.clientWidth && part.scrollWidth > part.clientWidth + 1)
    .map(part => part.textContent.slice(0, 60))"""
OPEN_FOLDS = "main => main.querySelectorAll('details').forEach(fold => fold.open = true)"
LIT_LINES = """lines => lines
    .filter(line => !getComputedStyle(line).backgroundColor.endsWith(", 0)"))
    .map(line => line.textContent.trim())"""


def walk(page):
    """By the clicker's key. Each step must fit the screen, and lose nothing on a phone."""
    main, screen = page.get_by_test_id("stMain"), page.viewport_size
    numbers = page.locator(".svm-number")
    titles = numbers.evaluate_all("numbers => numbers.map(number => number.title)")
    assert len(titles) >= 4
    for title in titles:
        shows_step(page, title)
        if (question := page.locator(".st-key-predict")).count():
            question.get_by_role("radiogroup").locator("label").first.click()
            expect(question).to_contain_text("Not quite")
        page.evaluate("document.fonts.ready")
        assert main.evaluate(BELOW_THE_SCREEN) == 0, title
        expect(page.locator(".katex-error")).to_have_count(0)
        page.set_viewport_size({"width": 390, "height": 844})
        main.evaluate(OPEN_FOLDS)
        assert main.evaluate(CUT_OFF) == [], title
        page.set_viewport_size(screen)
        if title != titles[-1]:
            page.keyboard.press("PageDown")
    to_step(page, 1)


def test_margin(visit):
    walk(page := visit("/margin"))
    score, angle = metric(page, "Your score"), page.get_by_role("slider", name="Angle")
    drag(page, spot(page, "Handles", 1), pixel_of(page, 3.9, 1))
    drag(page, spot(page, "Handles", 0), pixel_of(page, 3.9, -1))
    expect(score).to_have_text("0%")
    page.get_by_role("slider", name="Offset").press("ArrowRight")
    settled(page)
    assert thumb(page, "line_offset") in ("−3.85", "−3.90")

    drag(page, spot(page, "Handles", 1), pixel_of(page, -1, 1.5))
    drag(page, spot(page, "Handles", 0), pixel_of(page, 1, -1.2))
    expect(page.get_by_text("Very close.")).to_be_visible()
    for _ in range(10):
        angle.press("ArrowLeft")
    settled(page)
    expect(page.get_by_text("another has more room")).to_be_visible()

    expect(metric(page, "Best margin")).to_have_text("?")
    page.get_by_text("Reveal the best line").click()
    expect(metric(page, "Best margin")).not_to_have_text("?")


def test_soft_margin(visit):
    walk(page := visit("/soft_margin"))
    drag(page, spot(page, "y = +1", -1), pixel_of(page, -2.2, 0.1))
    expect(page.get_by_text("No hard margin exists:")).to_be_visible()

    hold_thumb(page, "price", -190)
    expect(metric(page, "Mistakes").first).to_have_text("1")
    page.mouse.up()
    settled(page)
    assert len(trace(page, "Slack")["x"]) >= 3


def test_dual(visit):
    walk(page := visit("/dual"))
    expect(metric(page, "Support vectors")).to_have_text("4 of 14")
    page.get_by_text("Keep only the support vectors").click()
    expect(page.get_by_text("Nothing moved.")).to_be_visible()

    to_step(page, 4)
    before = metric(page, "Primal").inner_text()
    drag(page, spot(page, "y = −1"), pixel_of(page, 5, 4))
    expect(metric(page, "Primal")).not_to_have_text(before)
    expect(metric(page, "Dual")).to_have_text(metric(page, "Primal").inner_text())
    page.get_by_text("Drop Σαy = 0").click()
    wait_for_trace(page, "True SVM")
    expect(metric(page, "Σαy")).not_to_have_text("0")


def test_kernel_trick(visit):
    walk(page := visit("/kernel_trick"))
    expect(page.locator(".svm-caption").first).to_contain_text("flat sheet")


def test_solver(visit):
    walk(page := visit("/solver"))
    caption, lines = page.locator(".svm-caption").first, page.locator(".svm-listing li")
    to_step(page, 2)
    assert lines.evaluate_all(LIT_LINES) == ["alpha = np.zeros(len(y))"]
    page.get_by_label("Position in the animation").first.fill("12")
    press(page, "Step forward")
    expect(caption).to_contain_text("The α of j goes from 0")
    assert lines.evaluate_all(LIT_LINES) == ["alpha[j] -= y[j] * move"]

    to_step(page, 3)
    page.get_by_label("Position in the animation").first.fill("0")
    expect(page.locator(".svm-plot").nth(1)).to_contain_text("Dual 0.000")
    page.get_by_text("Blobs", exact=True).click()
    expect(caption).to_contain_text("Step 1 of")
    press(page, "Play")
    expect(caption).to_contain_text("Done")


def test_quick_presses_on_a_slow_connection_all_count_once(visit_slowly):
    page = visit_slowly("/margin")
    page.get_by_role("slider", name="Angle").press("ArrowRight")
    page.locator(".svm-stage").press("ArrowRight")
    at_rest(page)
    assert thumb(page, "line_angle") == "101°" and "step" not in page.url

    page.get_by_role("slider", name="Angle").focus()
    for _ in range(7):  # past the last of five steps
        page.keyboard.press("PageDown", delay=60)
    expect(page).to_have_url(re.compile(r"/soft_margin\?step=3$"))
    at_rest(page)
    expect(page.locator("[aria-current=step]")).to_have_text("3")

    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    shows_step(page, "The margin is the gap between two hulls")
    page.go_back()
    shows_step(page, "What if one point spoils the gap?")
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    shows_step(page, "The widest margin is the shortest w")
    assert thumb(page, "line_angle") == "101°"


def test_the_hulls_and_the_perceptron_follow_a_held_point_on_a_projector(visit):
    for path, words in (
        ("/margin?step=5", "touch or overlap"),
        ("/solver?step=5", "never stops"),
    ):
        page = visit(f"{path}&present=1", wait=".svm-plot .legend", reduced_motion="reduce")
        settled(page)
        page.mouse.move(*spot(page, "y = −1"))
        page.mouse.down()
        page.mouse.move(*pixel_of(page, 2, 2), steps=4)
        expect(page.get_by_text(words).filter(visible=True)).to_have_count(1)
        page.mouse.up()
        settled(page)
        assert page.get_by_test_id("stMain").evaluate(BELOW_THE_SCREEN) == 0, path
