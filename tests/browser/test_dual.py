from playwright.sync_api import expect

from scripts.browser import pixel_of
from tests.browser.support import drag, metric, spot, wait_for_trace


def test_drag_prune_and_drop_the_constraint(visit):
    page = visit("/dual")
    expect(metric(page, "Support vectors")).to_have_text("4 of 14")
    before = metric(page, "Primal").inner_text()
    drag(page, spot(page, "y = −1"), pixel_of(page, 5, 4))
    expect(metric(page, "Primal")).not_to_have_text(before)
    expect(metric(page, "Dual")).to_have_text(metric(page, "Primal").inner_text())

    page.get_by_text("Keep only the support vectors").click()
    expect(page.locator(".st-key-diagnosis")).to_contain_text("faded point")
    page.get_by_text("Drop Σαy = 0").click()
    wait_for_trace(page, "True SVM")
    expect(metric(page, "Σαy")).not_to_have_text("0")
    expect(page.locator(".katex-error")).to_have_count(0)
