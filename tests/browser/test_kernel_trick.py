import pytest
from playwright.sync_api import expect

from scripts.browser import pixel_of
from svm_playground.features.lessons.kernel_trick.lifts import EXAMPLES

EYE = "plot => Object.values(plot._fullLayout.scene._scene.getCamera().eye)"


def test_the_film_plays_and_the_camera_stays_where_it_was_turned(visit):
    page = visit("/kernel_trick")
    scene, caption = page.locator(".svm-plot").first, page.locator(".svm-caption").first
    expect(caption).to_contain_text("flat sheet")
    expect(scene).to_contain_text("x₁")
    home = scene.evaluate(EYE)

    page.get_by_role("button", name="Play", exact=True).click()
    expect(caption).to_contain_text("No straight line")
    page.mouse.move(300, 300)
    page.mouse.down()
    page.mouse.move(380, 310, steps=2)
    page.get_by_role("button", name="Step forward").dispatch_event("click")
    page.mouse.up()
    turned = scene.evaluate(EYE)
    assert turned != pytest.approx(home, abs=0.1)

    page.get_by_role("radio", name="Warm-up").click()
    expect(caption).to_contain_text("on a line")
    page.get_by_role("radio", name="XOR").click()
    expect(scene).to_contain_text("x₁x₂")
    page.get_by_label("Position in the animation").first.fill("6")
    expect(caption).to_contain_text("hyperbola")
    assert scene.evaluate(EYE) == pytest.approx(turned, abs=0.02)

    page.locator(".svm-plot").nth(2).scroll_into_view_if_needed()
    x, y = EXAMPLES["saddle"].X[0]
    page.mouse.click(*pixel_of(page, x, y, plot=2))
    expect(page.locator("body")).to_contain_text(f"z = ({x:g},\\ {y:g})")
