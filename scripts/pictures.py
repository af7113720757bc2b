"""Make the pictures of the gallery and of the manual: `python -m scripts.pictures [KIND...]`."""

import io
import sys
from collections.abc import Iterator
from urllib.parse import urlencode

import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import Page

from scripts.browser import PROJECT, chromium, pixel_of, served
from svm_playground.features.playground.gallery import OFFERS
from svm_playground.server.web_files import WEB

IMAGES = PROJECT / "docs" / "images"
SCREEN, SIZE = (1280, 720), (880, 495)
SMALL_SCREEN, THUMBNAIL = (640, 480), (216, 128)  # On a small screen, the marks are large.
SCREENSHOTS = {
    "playground": "/",
    "your-data": "/your_data",
    "tune": "/tune",
    "by-hand": "/by_hand?exercise=0",
}
PICTURE = ".svm-plot .nsewdrag, .svm-pad > :first-child"
IS_DRAWN = """() => [...document.querySelectorAll(".svm-canvas")].every(({parentElement}) => {
    const {frame, gesture, preview} = parentElement.canvas;
    return !frame && (!gesture || preview.isStill);
})"""


def drag(page: Page) -> Iterator[int]:
    """Carry a support vector out and back. Yield how long to show each frame, in ms."""
    script = "plot => plot.data.find(trace => trace.name === 'Those on margin')"
    rings = page.locator(".svm-plot").evaluate(script)
    start = np.array(min(zip(rings["x"], rings["y"], strict=True), key=lambda xy: np.hypot(*xy)))
    page.mouse.move(*pixel_of(page, *start))
    page.mouse.down()
    for angle in np.linspace(0, 2 * np.pi, 22)[1:]:  # A preview needs a real move.
        page.mouse.move(
            *pixel_of(page, *(start + 0.45 * np.array([np.sin(angle), 1 - np.cos(angle)])))
        )
        yield 110


def unfold(page: Page) -> Iterator[int]:
    yield 1200
    page.locator(".svm-unfold button").click()
    page.wait_for_url("**unfolded*")
    page.wait_for_timeout(1000)
    for time in np.linspace(0, 1, 26)[1:]:
        page.get_by_label("How far it is unfolded").fill(f"{time:.3g}")
        yield 2200 if time == 1 else 120


def animations(page: Page, url: str) -> None:
    films = {
        "unfold": (unfold, "/?dataset=circles&noise=0.12&C=10"),
        "drag": (drag, "/?points=80&noise=0.12&C=100"),
    }
    for name, (act, path) in films.items():
        _open(page, url + path, SCREEN)
        frames, durations = [], []
        for duration in act(page):
            page.wait_for_function(IS_DRAWN)
            frames.append(_image(page.screenshot()).resize(SIZE, Image.Resampling.LANCZOS))
            durations.append(duration)
        page.mouse.up()
        first, *rest = frames
        first.save(IMAGES / f"{name}.webp", append_images=rest, duration=durations, quality=60)


def screenshots(page: Page, url: str) -> None:
    for name, path in SCREENSHOTS.items():
        _open(page, url + path, SCREEN)
        page.get_by_role("button", name="Stop").wait_for(state="detached")
        _image(page.screenshot()).save(IMAGES / f"{name}.webp", quality=80)


def gallery(page: Page, url: str) -> None:
    for name, offer in OFFERS.items():
        _open(page, f"{url}/?{urlencode(offer.scene.to_query()[0])}", SMALL_SCREEN)
        style = ".svm-zoom, .annotation, .svm-pad > :not(svg) { visibility: hidden }"
        image = _image(page.locator(PICTURE).first.screenshot(style=style))
        if offer.scene.settings.display.draw:
            image = ImageOps.pad(ImageOps.crop(image, 12), THUMBNAIL, color="#1d1b2e")
        small = image.resize(THUMBNAIL, Image.Resampling.LANCZOS)
        small.save(WEB / "gallery" / f"{name}.webp", quality=75)


def _open(page: Page, address: str, screen: tuple[int, int]) -> None:
    page.set_viewport_size({"width": screen[0], "height": screen[1]})
    page.goto(address)
    page.wait_for_selector(PICTURE, timeout=120_000)
    page.wait_for_timeout(2000)


def _image(content: bytes) -> Image.Image:
    return Image.open(io.BytesIO(content)).convert("RGB")


def main(names: list[str]) -> None:
    kinds = {make.__name__: make for make in (gallery, screenshots, animations)}
    for name in names or kinds:  # A server reads the gallery's pictures when it starts.
        with served() as url, chromium() as browser:
            kinds[name](browser.new_page(reduced_motion="reduce"), url)


if __name__ == "__main__":
    main(sys.argv[1:])
