"""What goes into slides: the page that needs no server, and the GIFs."""

import io

import numpy as np
from PIL import Image, ImageSequence
from playwright.sync_api import expect

from tests.browser import drawn
from tests.browser.support import download_picture, downloaded, metric, press, trace


def test_the_page_works_from_the_disk_and_in_a_frame_with_no_network(visit, browser, tmp_path):
    app = visit("/?C=10&gamma=30")
    expected = metric(app, "Support vectors").inner_text()
    margins = np.array(trace(app, "Support vectors")["x"])
    app.goto(app.url.replace("&gamma=30", "&gamma=3"))
    press(app, "Share")
    (file := tmp_path / "svm.html").write_bytes(downloaded(app, "Download the page").read_bytes())
    (course := tmp_path / "course.html").write_text(
        '<iframe src="svm.html" sandbox="allow-scripts" width="900" height="560"></iframe>'
    )
    faults = []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda ask: ask.url.startswith("http") and faults.append(ask.url))
        page.goto(file.as_uri())
        page.get_by_label("Gamma").fill("5")
        expect(page.locator("#numbers")).to_contain_text(expected)
        page.wait_for_function(
            f"document.querySelector('.svm-plot').data?.some(t => t.x?.length === {len(margins)})"
        )
        np.testing.assert_allclose(trace(page, "Support vectors")["x"], margins, atol=0.002)
        assert drawn.coloured_share(page.locator(".svm-plot").screenshot()) > 0.4

        page.goto(course.as_uri())
        frame = page.frame_locator("iframe")
        frame.get_by_role("button", name="Unfold").click()
        scrubber = frame.get_by_label("How far it is unfolded")
        expect(scrubber).to_have_value("1")
        expect(frame.get_by_text("Distance from the boundary")).to_be_visible()
        end = drawn.pixels(frame.locator(".svm-stage").screenshot())
        scrubber.fill("0.5")
        expect(frame.get_by_text("On the way")).to_be_visible()
        assert (drawn.pixels(frame.locator(".svm-stage").screenshot()) != end).mean() > 0.3
    assert faults == []


def pictures_of(page):
    with Image.open(download_picture(page, "GIF")) as film:
        assert film.format == "GIF" and film.info["loop"] == 0
        return [
            np.asarray(each.convert("RGB")).astype(int) for each in ImageSequence.Iterator(film)
        ]


def test_the_gif_of_unfold_ends_with_the_classes_apart(visit):
    first, *between, last = pictures_of(visit("/?dataset=circles&noise=0.1"))
    assert len(between) > 50 and first.shape == (760, 960, 3) and (last[0, 0] == 255).all()

    def orange(picture, rows, columns=slice(400, 500)):
        red, _, blue = picture[rows, columns].T
        return (red > blue).mean()

    assert orange(first, slice(300, 380)) > 0.7 and orange(first, slice(20, 60)) < 0.1
    assert orange(last, slice(20, 60)) > 0.9 and orange(last, slice(580, 620)) < 0.1


def test_the_gif_of_a_lessons_lift_moves_and_has_its_captions(visit):
    page = visit("/kernel_trick")
    page.locator(".svm-canvas", has=page.locator(".svm-player:visible")).locator(
        ".svm-stage"
    ).hover()
    first, *between, last = pictures_of(page)
    assert len(between) > 50 and (first != last).mean() > 0.03
    for picture in (first, last):
        Image.fromarray(picture[-80:].astype(np.uint8)).save(file := io.BytesIO(), "png")
        assert drawn.dark_share(file.getvalue()) > 0.005
