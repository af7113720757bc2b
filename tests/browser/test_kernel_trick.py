import numpy as np
import pytest
from playwright.sync_api import expect

from scripts.browser import pixel_of
from svm_playground.features.lessons.kernel_trick.lifts import EXAMPLES
from tests.browser.support import drag, press, settled, swipe_up, to_step, trace

CANVAS = "plot => plot.closest('.svm-canvas').parentElement.canvas"
ANGLES = f"plot => Object.values(({CANVAS})(plot).space.angles)"
PIXEL_OF_ROW = f"""(plot, row) => {{
  const canvas = ({CANVAS})(plot), {{x, y}} = plot.getBoundingClientRect();
  const {{pixels}} = canvas.near([0, 0], Infinity).find(point => point.row === row);
  return pixels.map((at, k) => at + [x, y][k] + canvas.plot.axes[k]._offset);
}}"""
PAINTED_SHARE = """sheet => {
  const {data} = sheet.getContext("2d").getImageData(0, 0, sheet.width, sheet.height);
  return data.filter((value, k) => k % 4 === 3 && value).length / (data.length / 4);
}"""
NO_WEBGL = """const usual = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  if (kind.includes("webgl")) throw new Error("WebGL was asked for.");
  return usual.call(this, kind, ...rest);
};"""


def test_the_film_plays_without_webgl_and_can_be_turned_and_reset(visit):
    page = visit("/kernel_trick")
    page.add_init_script(NO_WEBGL)
    page.reload()
    scene, caption = page.locator(".svm-plot").first, page.locator(".svm-caption").first
    expect(caption).to_contain_text("flat sheet")
    settled(page)
    home = scene.evaluate(ANGLES)
    assert page.locator(".svm-overlay").first.evaluate(PAINTED_SHARE) > 0.25

    press(page, "Play")
    expect(caption).to_contain_text("No straight line")
    drag(page, (300, 300), (340, 100))
    turn, tilt = scene.evaluate(ANGLES)
    assert 5 < home[0] - turn < 20 and 0 < tilt < home[1]
    press(page, "Reset the view")
    assert scene.evaluate(ANGLES) == home

    page.get_by_role("radio", name="Warm-up").click()
    expect(caption).to_contain_text("on a line")
    page.get_by_role("radio", name="XOR").click()
    expect(caption).to_contain_text("opposite corners")
    page.get_by_label("Position in the animation").first.fill("6")
    expect(caption).to_contain_text("hyperbola")

    to_step(page, 3)
    x, y = EXAMPLES["saddle"].X[0]
    page.mouse.click(*pixel_of(page, x, y))
    expect(page.locator("body")).to_contain_text(f"z = ({x:g},\\ {y:g})")


@pytest.mark.parametrize("held", [0, 1], ids=["lifted", "flat"])
def test_a_point_that_is_dragged_in_one_picture_moves_in_both(visit, held):
    page, row = visit("/kernel_trick"), 52
    page.get_by_label("Position in the animation").first.fill("6")
    settled(page)

    def pixels():
        return np.array(
            [page.locator(".svm-plot").nth(k).evaluate(PIXEL_OF_ROW, row) for k in (0, 1)]
        )

    before = pixels()
    goal = before[held] + [[0, 30], [12, -20]][held]
    page.mouse.move(*before[held])
    page.mouse.down()
    page.mouse.move(*goal, steps=6)
    moved = f"([plot, row, old]) => Math.abs(({PIXEL_OF_ROW})(plot, row)[1] - old[1]) > 2"
    other = page.locator(".svm-plot").nth(1 - held).element_handle()
    page.wait_for_function(moved, arg=[other, row, before[1 - held].tolist()])
    page.mouse.up()
    settled(page)
    assert pixels()[held] == pytest.approx(goal, abs=6)
    assert np.linalg.norm(pixels() - before, axis=1).min() > 8

    page.get_by_role("button", name="Put the points back").click()
    expect(page.get_by_role("button", name="Put the points back")).to_have_count(0)
    settled(page)
    assert trace(page, "Class B", plot=1)["x"] == pytest.approx(EXAMPLES["bowl"].X[30:, 0])


@pytest.mark.parametrize("path", ["/kernel_trick", "/?surface=1", "/?view=unfolded"])
def test_the_wheel_and_a_swipe_over_any_figure_scroll_the_page(visit, path):
    page = visit(path, viewport={"width": 390, "height": 600}, has_touch=True)
    main = page.get_by_test_id("stMain")

    def wheel(page, x, y):
        page.mouse.move(x, y)
        page.mouse.wheel(0, 40)

    for plot in page.locator(".svm-plot").all():
        for scroll in (wheel, swipe_up):
            plot.evaluate("plot => plot.scrollIntoView({block: 'end', behavior: 'instant'})")
            page.wait_for_timeout(150)
            box, top = plot.bounding_box(), main.evaluate("main => main.scrollTop")
            scroll(page, box["x"] + 0.75 * box["width"], box["y"] + 40)
            page.wait_for_function(
                "([main, top]) => main.scrollTop > top", arg=[main.element_handle(), top]
            )


def test_a_built_kernel_follows_a_drag_and_fits_a_projector(visit):
    page = visit("/kernel_trick?step=8&present=1")
    main, numbers = page.get_by_test_id("stMain"), page.locator(".st-key-built_numbers:visible")
    page.get_by_role("textbox", name="Or type a combination").fill("(1 + K1)^2")
    page.keyboard.press("Enter")
    expect(numbers).to_contain_text("16")
    settled(page)
    page.mouse.move(*pixel_of(page, 1, 2))
    page.mouse.down()
    page.mouse.move(*pixel_of(page, 2, 1), steps=4)
    expect(numbers).to_contain_text("30.25")  # (1 + 2 · 2 + 1 · 0.5)², before the hand lets go
    held = numbers.locator(".katex-html").all_text_contents()
    page.mouse.up()
    settled(page)
    expect(numbers.locator(".katex-html")).to_have_text(held)
    assert main.evaluate("main => main.scrollHeight") == 720
    page.get_by_text("K1 − K2", exact=True).click()
    expect(main).to_contain_text("Here is a counter-example")
    expect(page.locator(".katex-error")).to_have_count(0)
