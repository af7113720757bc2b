from playwright.sync_api import expect

from scripts.browser import pixel_of
from tests.browser.support import drag, hold_thumb, metric, settled, spot, trace


def test_an_outlier_ends_the_hard_margin_and_c_acts_while_it_is_held(visit):
    page = visit("/soft_margin")
    drag(page, spot(page, "y = +1", -1), pixel_of(page, -2.2, 0.1))
    expect(page.get_by_text("No hard margin exists:")).to_be_visible()

    hold_thumb(page, "price", -190)
    expect(metric(page, "Mistakes").first).to_have_text("1")
    page.mouse.up()
    settled(page)
    assert len(trace(page, "Slack")["x"]) >= 3
