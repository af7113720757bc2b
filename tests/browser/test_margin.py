from playwright.sync_api import expect

from scripts.browser import pixel_of
from tests.browser.support import drag, metric, settled, spot


def test_a_class_proposes_a_line_and_then_sees_the_best(visit):
    page = visit("/margin")
    score, angle = metric(page, "Your score"), page.get_by_role("slider", name="Angle")
    drag(page, spot(page, "Handles", 1), pixel_of(page, 3, 0))
    expect(score).to_have_text("0%")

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
