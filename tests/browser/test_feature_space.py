"""Unfolding and typed formulas, on a slow connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.slow import at_rest, check_agreement, drag_thumb, query_of
from tests.browser.support import download_picture, pick, spot, trace


def is_straight(page):
    heights = [y for y in trace(page, "Boundary")["y"] if y is not None and y == y]
    return heights == pytest.approx([0] * len(heights), abs=1e-9) and bool(heights)


def test_the_film_plays_scrubs_and_ends_in_a_live_view(visit_slowly):
    page = visit_slowly("/", reduced_motion="no-preference")
    slider, hint = page.get_by_label("How far it is unfolded"), page.locator(".svm-hint")
    page.get_by_text("Unfold", exact=False).first.click()
    expect(hint).to_contain_text("On the way")
    expect(hint).to_contain_text("true distances")
    assert slider.input_value() == "1" and check_agreement(page).display.unfolded
    assert is_straight(page) and query_of(page.url) == {"unfolded": "1"}
    page.mouse.move(*spot(page, "Class A"))
    expect(page.locator(".hoverlayer")).to_contain_text("row")

    slider.fill("0.5")
    expect(hint).to_contain_text("On the way")
    drag_thumb(page, "gamma", 30)
    assert check_agreement(page).model.gamma > 1 and is_straight(page)
    page.reload()
    page.wait_for_selector(".svm-plot .point")
    assert check_agreement(page).display.unfolded and slider.input_value() == "1"

    for time in ("0", "0.3", "0"):  # quicker than the replies
        slider.fill(time)
    assert not check_agreement(page).display.unfolded and not is_straight(page)
    page.go_back()
    at_rest(page)
    assert (slider.input_value() == "1") == is_straight(page) == ("unfolded" in query_of(page.url))


def test_typed_features_and_kernels_reach_the_link_and_a_mistake_does_not(visit_slowly):
    page = visit_slowly("/?dataset=xor&kernel=linear")
    page.get_by_text("Features", exact=True).click()
    for name in ("x₁x₂", "x₁²"):
        page.get_by_text(name, exact=True).click()
    assert check_agreement(page).model.features == "x1, x2, x1^2, x1 x2"
    pick(page, "kernel", "Own")
    box = page.get_by_role("textbox", name="Your K")
    for formula in ("exp(-|x - z|)", "exp(-|x - <b>z|)"):
        at_rest(page)
        box.fill(formula)
        box.press("Enter")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Write a dot product")
    assert check_agreement(page).model.formula == "exp(-|x - z|)"
    expect(page.locator(".st-key-typeset .katex-html")).to_contain_text("exp(−∥x−z∥)")
    assert download_picture(page).stat().st_size
