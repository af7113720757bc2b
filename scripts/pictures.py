"""Make the README's two animations: `python -m scripts.pictures`."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from scripts.browser import PROJECT, chromium, pixel_of, served

IMAGES = PROJECT / "docs" / "images"
SCREEN, SIZE = (1280, 720), (880, 495)
IS_DRAWN = """() => [...document.querySelectorAll(".svm-canvas")].every(({parentElement}) => {
    const {frame, gesture, preview} = parentElement.canvas;
    return !frame && (!gesture || preview.isStill);
})"""


def drag(page: Page) -> Iterator[int]:
    """Carry a support vector out and back. Yield how long to show each frame, in ms."""
    script = "plot => plot.data.find(trace => trace.name === 'On the margin')"
    rings = page.locator(".svm-plot").evaluate(script)
    start = np.array(min(zip(rings["x"], rings["y"], strict=True), key=lambda xy: np.hypot(*xy)))
    page.mouse.move(*pixel_of(page, *start))
    page.mouse.down()
    for angle in np.linspace(0, 2 * np.pi, 22)[1:]:  # A preview needs a real move.
        page.mouse.move(
            *pixel_of(page, *(start + 0.45 * np.array([np.sin(angle), 1 - np.cos(angle)])))
        )
        yield 110


def lift(page: Page) -> Iterator[int]:
    scrubber = page.get_by_label("Position in the animation").first
    for time in np.arange(1, float(scrubber.get_attribute("max") or 0) + 0.1, 0.2):
        scrubber.fill(f"{time:.3g}")
        yield 900 if round(time, 1) % 1 == 0 else 110


def main() -> None:
    films = {
        "drag": (drag, "/?points=60&noise=0.12&test_share=0&C=100"),
        "lift": (lift, "/kernel_trick"),
    }
    with served() as url, chromium() as browser:
        page = browser.new_page(reduced_motion="reduce")
        page.set_viewport_size({"width": SCREEN[0], "height": SCREEN[1]})
        for name, (act, path) in films.items():
            page.goto(url + path)
            page.wait_for_selector(".svm-plot .main-svg", timeout=120_000)
            page.wait_for_timeout(2000)
            frames, durations = [], []
            for duration in act(page):
                page.wait_for_function(IS_DRAWN)
                shot = Image.open(io.BytesIO(page.screenshot()))
                frames.append(shot.resize(SIZE, Image.Resampling.LANCZOS))
                durations.append(duration)
            page.mouse.up()
            first, *rest = frames
            first.save(IMAGES / f"{name}.webp", append_images=rest, duration=durations, quality=60)


if __name__ == "__main__":
    main()
