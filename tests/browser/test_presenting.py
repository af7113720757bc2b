"""A projector, a phone, a course page, a keyboard and a screen reader."""

import re
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scripts.browser import pixel_of
from svm_playground.features.playground.gallery import OFFERS
from tests.browser.support import choose, metric, open_scene, press, settled, trace, widget

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def bottom(part):
    box = part.bounding_box()
    return box["y"] + box["height"]


def test_the_first_screen_holds_it_all_also_when_presenting(visit):
    page = visit()
    sizes = []
    for _ in range(2):
        settled(page)
        expect(page.locator(".svm-plot")).to_be_in_viewport(ratio=1)  # once the layout is at rest
        assert page.locator(".svm-plot").bounding_box()["height"] >= 450
        for part in (
            ".svm-plot",
            '[class*="st-key-kernel--"]',
            '[class*="st-key-C--"]',
            '[class*="st-key-gamma--"]',
        ):
            assert bottom(page.locator(part)) <= 720
        sizes.append(trace(page, "Class A")["marker"]["size"])
        if len(sizes) == 1:
            page.get_by_text("Present").click()
            expect(page.locator(".svm-hint")).to_be_hidden()
            page.wait_for_function("document.querySelector('.svm-plot').layout.font.size > 13")
    assert sizes[1] > 1.2 * sizes[0]
    assert "present=1" in page.url


def test_the_snippet_embeds_the_scene_without_the_menus(visit):
    page = visit("/?dataset=circles&C=10")
    press(page, "Share")
    snippet = page.locator("code", has_text="<iframe").inner_text()
    count = metric(page, "Support vectors").inner_text()
    page.goto(page.url.split("?")[0] + "_stcore/health")  # any other page of the same host
    page.evaluate("html => document.body.innerHTML = html", snippet)
    frame = page.frame_locator("iframe")
    expect(metric(frame, "Support vectors")).to_have_text(count)
    expect(frame.get_by_test_id("stSidebar")).to_have_count(0)
    frame.get_by_text("Linear").click()
    expect(metric(frame, "Support vectors")).not_to_have_text(count)


def test_the_tools_work_by_keyboard(visit):
    page = visit("/?dataset=blobs&points=20&test_share=0")

    def use(tool, *keys):
        page.get_by_role("button", name=tool, exact=True).press("Enter")
        page.get_by_role("application").focus()
        for key in keys:
            page.keyboard.press(key)
            settled(page)

    use("Add", "ArrowUp", "Enter")
    expect(metric(page, "Support vectors")).to_contain_text("of 21")
    before = pixel_of(page, trace(page, "Class A")["x"][-1], 0)[0]
    use("Move", "Shift+ArrowRight+ArrowRight")
    assert pixel_of(page, trace(page, "Class A")["x"][-1], 0)[0] == pytest.approx(
        before + 20, abs=1
    )
    use("Erase", "Enter")
    expect(metric(page, "Support vectors")).to_contain_text("of 20")
    use("Probe", "Enter")
    expect(page.locator(".st-key-probe")).to_contain_text("wins over")


def test_on_a_phone_the_controls_leave_the_picture_in_sight(visit):
    page = visit(**PHONE, reduced_motion="reduce")
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_role("radio", name="Circles", exact=True).tap()
    page.wait_for_url("**dataset=circles*")
    widget(page, "kernel").get_by_text("Linear").tap()
    expect(page.locator(".st-key-diagnosis:visible")).to_contain_text("A straight line cannot")
    settled(page)
    lowest = pixel_of(page, 0, min(trace(page, "Class A")["y"]))[1]
    assert lowest < page.get_by_test_id("stSidebar").bounding_box()["y"] < 600


def test_a_phone_s_first_screen_has_the_picture_a_slider_and_the_score(visit):
    page = visit("/?present=1", **PHONE, reduced_motion="reduce")
    page.get_by_text("Present").tap()
    page.wait_for_url(lambda url: "present" not in url)
    slider, score = widget(page, "copy_of_gamma").locator("input"), metric(page, "Test accuracy")
    for part in (page.get_by_text("Take the tour"), page.locator(".svm-plot"), slider, score):
        expect(part).to_be_in_viewport(ratio=0.99)
    slider.press("End")
    expect(score).not_to_have_text("94.0%")
    open_scene(page, "xor")
    expect(page.locator(".svm-plot")).to_be_in_viewport(ratio=0.99)
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_test_id("stSidebarNavLink").filter(has_text="Compare").tap()
    page.wait_for_url("**/compare*")
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_on_a_phone_the_list_of_pages_leaves_the_steps_free(visit):
    page = visit("/tour", **PHONE, reduced_motion="reduce")
    page.get_by_test_id("stExpandSidebarButton").tap()
    expect(page.get_by_test_id("stSidebarNav")).to_be_in_viewport()
    page.locator(".svm-next").tap()
    page.wait_for_url("**step=2*")


def test_a_wide_formula_shrinks_to_fit_a_phone(visit):
    page = visit("/by_hand?exercise=0", **PHONE)
    choose(page, "hand_example", "Five points on a line")
    formula = page.locator(".katex-display", has_text="0.522233")
    expect(formula).to_have_attribute("style", re.compile("svm-fit"))
    assert formula.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_every_page_fits_a_phone_and_passes_axe(visit):
    page, faults = visit(**PHONE, reduced_motion="reduce"), []
    assert page.locator(".svm-plot").bounding_box()["width"] > 370
    root = page.url.split("?")[0]
    for name in [
        "",
        "your_data",
        "by_hand",
        "tune",
        "compare",
        "tour",
        "margin",
        "soft_margin",
        "dual",
        "kernel_trick",
        "solver",
    ]:
        page.goto(root + name)
        page.wait_for_selector(".svm-plot .main-svg")
        page.wait_for_selector("[data-test-script-state=notRunning]")
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390, name
        assert all(plot.get_attribute("aria-label") for plot in page.locator(".svm-plot").all())
        found = (
            Axe()
            .run(page, context=".stMain", options={"resultTypes": ["violations"]})
            .response["violations"]
        )
        faults += [(name, v["id"]) for v in found if v["impact"] in ("serious", "critical")]
    assert faults == []


def test_two_embeds_on_one_page_each_keep_their_own_work(visit, server):
    page = visit()
    frames = "".join(
        f'<iframe src="{server}/?embed=true&dataset={toy}" width="620" height="640"></iframe>'
        for toy in ("moons", "circles")
    )
    page.route("**/course", lambda route: route.fulfill(content_type="text/html", body=frames))
    page.goto(f"{server}/course")
    first, second = (page.frame_locator("iframe").nth(k) for k in range(2))
    for frame in (first, second):
        frame.locator(".svm-plot .point").first.wait_for()
    before = metric(first, "Support vectors").inner_text()
    first.get_by_text("Linear").click()
    expect(metric(first, "Support vectors")).not_to_have_text(before)
    changed = metric(first, "Support vectors").inner_text()
    page.reload()
    expect(metric(first, "Support vectors")).to_have_text(before)
    expect(second.get_by_role("button", name="Undo")).to_be_disabled()
    first.get_by_role("button", name="Undo").click()
    expect(metric(first, "Support vectors")).to_have_text(changed)


LOWEST = """parts => Math.max(...parts.filter(part => part.checkVisibility())
  .map(part => part.getBoundingClientRect().bottom))"""


@pytest.mark.parametrize(
    "path",
    [
        *(
            f"/?{urlencode(OFFERS[name].scene.to_query()[0])}"
            for name in ("unscaled", "strays", "digit")
        ),
        "/tune?tab=sheet",
        "/compare?tab=check",
    ],
)
def test_nothing_lies_below_the_fold(visit, path):
    page = visit(f"{path}&present=1", wait=".svm-plot .main-svg, .svm-pad")
    page.wait_for_selector("[data-test-script-state=notRunning]")
    parts = page.locator("[data-testid=stApp] :is(p, button, summary, .svm-stage, .svm-case)")
    assert 500 < parts.evaluate_all(LOWEST) <= 720
