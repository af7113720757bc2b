from playwright.sync_api import expect

from scripts.browser import pixel_of
from tests.browser.support import go, metric, press, settled, trace, wait_for_trace, widget


def test_a_clicked_cell_is_the_sidebars_model(visit):
    page = visit("/tune?points=100")
    expect(page.locator(".st-key-verdict")).to_contain_text("Best:", timeout=60_000)
    settled(page)
    page.mouse.click(*pixel_of(page, 8, 9))
    expect(page.locator(".svm-plot").nth(1)).to_contain_text("RBF, C 100, γ 30")
    expect(widget(page, "C").locator(".svm-value")).to_have_text("100")
    press(page, "Use the best")
    page.get_by_role("link", name="The best is in use").click()
    expect(page.get_by_text("Test accuracy")).to_be_visible()


def test_a_courses_files_go_from_the_upload_to_the_error_curve(visit, real_data):
    page = visit(
        "/your_data?dataset=upload&kernel=linear&C=10&standardise=0&view=pca", wait=".st-key-opened"
    )
    page.locator("input[type=file]").first.set_input_files(sorted(real_data.glob("course/Khan*")))
    expect(metric(page, "Test accuracy")).to_have_text("90.0%")
    go(page, "Tune")
    page.get_by_role("tab", name="Error curve").click()
    page.get_by_text("Reveal the test error").click()
    wait_for_trace(page, "Test rows")
    assert round(trace(page, "Test rows")["y"][6], 6) == 0.1
    expect(page.locator(".st-key-cost")).to_be_in_viewport(ratio=1)
