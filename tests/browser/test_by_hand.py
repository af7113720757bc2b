from playwright.sync_api import expect

from scripts.browser import pixel_of
from tests.browser.slow import at_rest
from tests.browser.support import choose, drag, press, settled, spot, wait_for_trace

POINTS = "(1/2, 1/2) -\n(1, 0) -\n(0, 0) -\n(1, 3/2) +\n(2, 2) +"


def answer(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).fill(text)
    page.keyboard.press("Enter")


def test_homework(visit):
    page = visit("/by_hand?exercise=0", permissions=["clipboard-read", "clipboard-write"])
    solution, main = page.locator(".st-key-hand_answer"), page.get_by_test_id("stMain")
    page.get_by_role("textbox", name="Points and labels").fill(POINTS)
    press(page, "Solve")
    expect(solution).to_contain_text(r"b = -\frac{11}{5}")
    expect(solution).to_contain_text(r"\frac{8}{5}")
    expect(solution).to_contain_text(r"\frac{\sqrt{5}}{4}")
    expect(page.get_by_text("✓")).to_have_count(5)

    for w, b, verdict in (
        ("[0.8 1.6]^T", "-11/5", "Right."),
        ("4, 8", "-11", "Rescaled."),
        ("-(4, 8)/5", "2.2", "Sign-flipped."),
    ):
        answer(page, "w", w)
        answer(page, "b", b)
        expect(main).to_contain_text(verdict)

    choose(page, "hand_k", "Poly")
    expect(main).to_contain_text(r"\left(x \cdot z + 1\right)^{2}")
    page.get_by_role("textbox", name="Points and labels").fill("-3/2 +\n0 -\n3/2 +")
    press(page, "Solve")
    wait_for_trace(page, "f(x)")
    answer(page, "The boundary, or f(x)", "8x^2 = 9")
    expect(main).to_contain_text("This is the optimal boundary.")
    page.get_by_label("Classify a new point").fill("2")
    page.keyboard.press("Enter")
    wait_for_trace(page, "New point")
    expect(page.locator(".katex-error")).to_have_count(0)

    press(page, "Share")
    friend = visit(page.get_by_test_id("stPopoverBody").locator("code").last.inner_text())
    expect(friend.locator(".st-key-hand_table")).to_contain_text("32/81")

    page.bring_to_front()
    page.keyboard.press("Escape")
    page.go_back()
    expect(page.locator(".st-key-hand_table")).to_contain_text("(1/2,")

    page.get_by_text("Copy as LaTeX").click()
    code = page.get_by_test_id("stExpander").get_by_test_id("stCode")
    code.focus()  # This shows its button. A pointer would slip off while the expander opens.
    code.get_by_role("button").click()
    assert r"K(x, z) = \left(x \cdot z + 1\right)^{2}" in page.evaluate(
        "navigator.clipboard.readText()"
    )


def test_an_exercise_on_a_slow_connection(visit_slowly):
    page = visit_slowly("/by_hand?exercise=1")
    step = page.locator(".st-key-step")
    for point in ((2, 0), (1, 1), (2, 3), (2, 0)):
        page.mouse.click(*pixel_of(page, *point))
    press(page, "Check")
    wait_for_trace(page, "Handles")
    at_rest(page)
    for handle, to in enumerate(((0, 2.7), (3, 1.3))):
        drag(page, spot(page, "Handles", handle), pixel_of(page, *to))
    press(page, "Check")
    page.get_by_role("textbox", name="Weights").fill("1, 2")
    press(page, "Check")
    expect(step).to_contain_text("Rescaled.")
    at_rest(page)
    expect(step).not_to_contain_text("Hint 2")
    for label, text in {"Weights": "2/5 4/5", "Offset": "-2,2", "Width": "√5"}.items():
        answer(page, label, text)
    page.get_by_role("textbox", name="Alphas").wait_for()
    page.reload()
    expect(step).to_contain_text("Step 6 of 6")
    expect(page.locator(".st-key-hand_answer")).to_have_count(0)

    press(page, "Show the solution")
    wait_for_trace(page, "Boundary")
    at_rest(page)
    drag(page, pixel_of(page, 2, 3), pixel_of(page, 2.9, 3.1))
    expect(page.get_by_role("textbox", name="Points and labels")).to_have_value(
        "1, 1, -\n2, 0, -\n3, 3, +"
    )
    expect(page.locator(".katex-error")).to_have_count(0)


def test_clicks_on_hint_never_reach_the_answer(visit):
    page = visit("/by_hand")
    box, step = page.get_by_role("button", name="Hint").bounding_box(), page.locator(".st-key-step")
    for hint in (1, 2, 3, 3):
        page.mouse.click(box["x"] + 10, box["y"] + 10)
        expect(step).to_contain_text(f"Hint {hint}.")
        page.wait_for_selector("[data-test-script-state=notRunning]")
    page.wait_for_timeout(500)
    expect(step).to_contain_text("Step 1 of 6")


def test_a_curve_is_shaded_on_a_projector_and_travels_in_the_link(visit):
    page = visit("/by_hand?present=1")
    page.get_by_role("radio", name="Shade a curve").click()
    answer(page, "Line or curve", "(1 + X1)² + (2 − X2)² = 4")
    answer(page, "A second one", "y > x")
    wait_for_trace(page, "g = 0")
    settled(page)
    page.mouse.click(*pixel_of(page, 2, 2))
    expect(page.locator(".st-key-hand_table")).to_contain_text("9 > 4")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight") == 720
    expect(page.locator(".katex-error")).to_have_count(0)
    expect(visit(page.url).locator(".st-key-hand_table")).to_contain_text("9 > 4")
