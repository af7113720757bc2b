from playwright.sync_api import expect

from scripts.browser import pixel_of
from tests.browser.support import press, settled


def test_click_a_cell_and_make_it_the_current_model(visit):
    page = visit("/tune?points=100")
    expect(page.locator(".st-key-diagnosis")).to_contain_text("Best:", timeout=60_000)
    settled(page)
    page.mouse.click(*pixel_of(page, 8, 9))
    expect(page.locator(".svm-plot").nth(1)).to_contain_text("RBF, C 100, γ 30")

    page.get_by_role("combobox", name="C", exact=True).fill("300")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".svm-plot").nth(1)).to_contain_text("RBF, C 300, γ 30")
    press(page, "Make it current")
    page.get_by_role("link", name="Current model").click()
    expect(page.get_by_role("img", name="RBF, C 300, γ 30")).to_have_count(1)
    expect(page.get_by_text("Test accuracy")).to_be_visible()
