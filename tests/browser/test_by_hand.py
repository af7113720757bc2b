from playwright.sync_api import expect

from tests.browser.support import choose, press, wait_for_trace


def test_homework(visit):
    page = visit("/by_hand")
    choose(page, "hand_example", "XOR with a quadratic kernel")
    expect(page.get_by_label("Degree")).to_have_value("2")

    page.get_by_role("textbox", name="Points and labels").fill("-3/2 +\n0 -\n3/2 +")
    press(page, "Solve")
    wait_for_trace(page, "f(x)")
    page.get_by_label("The boundary, or f(x)").fill("8x^2 = 9")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Rescaled.")).to_be_visible()
    page.get_by_label("Classify a new point").fill("2")
    page.keyboard.press("Enter")
    wait_for_trace(page, "New point")
    expect(page.locator(".katex-error")).to_have_count(0)

    press(page, "Share")
    friend = visit(page.get_by_test_id("stPopoverBody").locator("code").inner_text())
    expect(friend.locator(".st-key-hand_table")).to_contain_text("32/81")

    page.go_back()
    expect(page.get_by_role("combobox", name="Example")).to_have_value(
        "XOR with a quadratic kernel"
    )
