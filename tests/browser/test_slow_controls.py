"""With every reply held back, controls, picture, numbers, address and Share link still agree."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from scripts.browser import pixel_of
from svm_playground.workspace.presets import PRESETS
from tests.browser.slow import (
    at_rest,
    check_agreement,
    check_one_change,
    drag_thumb,
    query_of,
    thumb,
)
from tests.browser.support import (
    choose,
    metric,
    open_fold,
    open_scene,
    pick,
    press,
    spot,
    trace,
    widget,
)


def notices(page):
    return page.locator(".svm-notices p")


def test_a_quick_drag_after_a_scene_stays(visit_slowly):
    page = visit_slowly()
    for scene, name, pixels in (("overfit", "gamma", -90), ("tube", "epsilon", 50)):
        start = getattr(PRESETS[scene].settings.model, name)
        open_scene(page, scene)
        expect(page.get_by_text(PRESETS[scene].notice)).to_be_visible()
        drag_thumb(page, name, pixels)
        dropped = float(thumb(page, name))
        assert getattr(check_agreement(page).model, name) == dropped
        assert (dropped - start) * pixels > 0
        expect(widget(page, "gallery").locator(":checked")).to_have_count(0)


def test_a_quick_drag_after_a_change_of_kernel_stays(visit_slowly):
    page = visit_slowly()
    for kernel, pixels in (("Poly", -30), ("RBF", 60)):
        start = float(thumb(page, "gamma"))
        widget(page, "kernel").get_by_text(kernel).click()
        drag_thumb(page, "gamma", pixels)
        assert (check_agreement(page).model.gamma - start) * pixels > 0


def test_the_numbers_change_once_when_the_equation_comes_and_goes(visit_slowly):
    page = visit_slowly()
    for kernel in ("Linear", "RBF"):
        check_one_change(page, widget(page, "kernel").get_by_text(kernel))


def test_moves_that_overtake_their_replies(visit_slowly):
    page = visit_slowly("/?gamma=7.5")
    slider = widget(page, "gamma").locator("input")
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft", "ArrowRight", "ArrowRight"):
        slider.press(key)
        page.wait_for_timeout(250)
    at_rest(page)
    expect(slider).to_be_focused()
    assert query_of(page.url) == {"gamma": "13"}

    for kernel in ("Linear", "RBF"):  # The second address is the one that the browser still has.
        widget(page, "kernel").get_by_text(kernel).click()
        page.wait_for_timeout(150)
    at_rest(page)
    assert query_of(page.url) == {"gamma": "13"}

    open_scene(page, "overfit")  # The next request still carries the old C and γ.
    page.get_by_text("Present").click()
    assert check_agreement(page).model == PRESETS["overfit"].settings.model


def test_the_point_of_the_margin_lesson_ends_where_it_was_dropped(visit_slowly):
    page = visit_slowly("/margin?step=2")
    page.mouse.move(*pixel_of(page, 4, 2.6))
    page.mouse.down()
    page.mouse.move(*pixel_of(page, -1, 0.3), steps=12)
    page.mouse.up()
    at_rest(page)
    assert (thumb(page, "point_x1"), thumb(page, "point_x2")) == ("−1.0", "0.3")
    expect(page.locator(".st-key-working")).to_contain_text("−2.62")  # -3.7 / √2
    drag_thumb(page, "point_x2", 60)
    at_rest(page)
    handle = trace(page, "Handles")
    assert (handle["x"], handle["y"]) == ([-1], [float(thumb(page, "point_x2"))])
    assert handle["y"] != [0.3]


def test_the_chosen_pair_of_classes_follows_other_machines_and_other_data(visit_slowly):
    page = visit_slowly("/?dataset=multiclass")
    open_fold(page, "More")
    choose(page, "pair", "B against C")
    expect(page).to_have_url(re.compile("pair=2"))
    page.get_by_text("One vs rest").click()
    widget(page, "C").locator("input").press("ArrowRight")
    assert check_agreement(page).display.pair == -1
    choose(page, "pair", "C against the rest")
    pick(page, "dataset", "Wines (real)")
    widget(page, "C").locator("input").press("ArrowRight")
    settings = check_agreement(page)
    assert (settings.data.dataset, settings.model.C, settings.display.pair) == ("wine", 1.6, -1)
    expect(widget(page, "pair").locator("input")).to_have_value("None: show the regions")


def test_ctrl_z_works_after_each_kind_of_sidebar_control(visit_slowly):
    page = visit_slowly("/?points=40&test_share=0")
    press(page, "Add")
    page.mouse.click(*pixel_of(page, 2, 2))
    at_rest(page)
    drawn = page.url
    open_fold(page, "Split and scaling")
    for use in (
        lambda: pick(page, "dataset", "Circles"),
        lambda: page.get_by_text("Hard margin", exact=True).click(),
        lambda: widget(page, "C").locator("input").press("ArrowRight"),
        lambda: widget(page, "seed").locator("input").press_sequentially("7\n"),
    ):
        use()
        expect(page).not_to_have_url(drawn)
        page.keyboard.press("Control+z")
        expect(page).to_have_url(drawn)
        at_rest(page)
    page.keyboard.press("Control+z")
    expect(metric(page, "Support vectors")).to_contain_text("of 40")
    check_agreement(page)


def test_a_click_on_the_old_picture_does_not_land_on_the_new_data(visit_slowly):
    page = visit_slowly("/?points=40&test_share=0")
    press(page, "Erase")
    point = spot(page, "Class A")
    pick(page, "dataset", "Circles")
    page.mouse.click(*point)
    at_rest(page)
    assert "scene" not in query_of(page.url)


def scene_file(folder, count):
    spots = np.random.default_rng(0).uniform(-1, 2, (count, 2)).round(4).tolist()
    points = [[201 + k, x, y, int(x > y)] for k, (x, y) in enumerate(spots)]
    stored = {"format": "svm-playground-scene", "version": 1, "settings": {}, "points": points}
    (folder / "scene.json").write_text(json.dumps(stored))
    return folder / "scene.json"


@pytest.mark.parametrize(("count", "kept"), [(1000, 1000), (2900, 2800)])
def test_a_drawing_too_big_for_a_link_survives_back_and_reload(visit_slowly, tmp_path, count, kept):
    page, is_whole = visit_slowly(), re.compile(f"of {150 + kept:,}$")
    press(page, "Share")
    widget(page, "scene_file").locator("input").set_input_files(scene_file(tmp_path, count))
    expect(notices(page).filter(has_text="too big for the address")).to_be_visible()
    expect(notices(page).filter(has_text="are left out")).to_have_count(int(kept < count))
    if kept < count:
        expect(metric(page, "Support vectors")).to_have_text(is_whole)
        return
    page.keyboard.press("Escape")
    widget(page, "kernel").get_by_text("Linear").click()
    expect(page).to_have_url(re.compile("linear"))
    for travel, kernel in (
        (page.go_back, "RBF"),
        (page.go_forward, "Linear"),
        (page.reload, "Linear"),
    ):
        travel()
        expect(page.get_by_role("radio", name=kernel)).to_be_checked()
        at_rest(page)
        expect(metric(page, "Support vectors")).to_have_text(is_whole)


def test_no_notice_mourns_the_edits_of_a_ready_made_scene(visit_slowly):
    page = visit_slowly()
    open_scene(page, "outlier")
    at_rest(page)
    pick(page, "dataset", "Circles")
    at_rest(page)
    assert notices(page).count() == 0
