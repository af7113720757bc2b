import re

from playwright.sync_api import expect

from tests.browser.support import go, press, wait_for_trace


def test_choose_a_kernel_and_a_cell_then_cross_check(visit):
    page = visit("/compare")
    page.locator(".st-key-use_kernels_3 button").click()
    expect(page.locator(".st-key-use_kernels_3")).to_contain_text("Current")

    go(page, "Tune")
    page.get_by_role("tab", name="C by γ").click()
    expect(page.locator(".st-key-card_sheet_8 .svm-plot")).to_be_in_viewport(ratio=1)
    page.locator(".st-key-use_sheet_8 button").click()
    expect(page.locator(".st-key-use_sheet_8")).to_contain_text("Current")

    go(page, "Compare")
    page.get_by_role("tab", name="Against scikit-learn").click()
    wait_for_trace(page, "Difference")
    page.reload()
    expect(page.get_by_text("settings: Laplace, C 100, γ 10")).to_be_visible()
    press(page, "A cubic pipeline")
    expect(page.get_by_test_id("stCode")).to_contain_text("StandardScaler()")
    expect(page.locator(".st-key-diagnosis")).to_contain_text("They agree")


def test_a_click_that_overtakes_an_example_does_not_undo_it(visit):
    page = visit("/compare?tab=check&kernel=laplacian&C=100")
    wait_for_trace(page, "Difference")
    page.get_by_role("button", name="A cubic pipeline").evaluate(
        """async button => {
          button.click();
          await new Promise(done => setTimeout(done));
          for (const end = Date.now() + 1500; Date.now() < end; );  // too busy to read the answer
          document.querySelector('[class*="st-key-present--"] input').click();
        }"""
    )
    expect(page).to_have_url(re.compile("present=1"))
    expect(page).to_have_url(re.compile("kernel=poly"))
    expect(page.get_by_role("radio", name="Poly")).to_be_checked()
    expect(page.get_by_test_id("stCode")).to_contain_text("StandardScaler()")
