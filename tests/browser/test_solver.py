from playwright.sync_api import expect

from tests.browser.support import press


def test_step_scrub_and_play_to_the_end(visit):
    page = visit("/solver")
    caption, chart = page.locator(".svm-caption").first, page.locator(".svm-plot").nth(2)
    press(page, "Step forward")
    expect(caption).to_contain_text("Step 2 of")
    page.get_by_role("slider").first.fill("0")
    expect(caption).to_contain_text("Every α is 0")
    expect(chart).to_contain_text("Dual 0.000")

    page.get_by_text("Blobs", exact=True).click()
    expect(caption).to_contain_text("Step 1 of")
    press(page, "Play")
    expect(caption).to_contain_text("Done")
    expect(page.get_by_role("row").filter(has_text="SLSQP")).to_be_visible()
