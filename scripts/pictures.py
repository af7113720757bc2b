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


def unfold(page: Page) -> Iterator[int]:
    yield 1200
    page.locator(".svm-unfold button").click()
    page.wait_for_url("**unfolded*")
    page.wait_for_timeout(1000)
    for time in np.linspace(0, 1, 26)[1:]:
        page.get_by_label("How far it is unfolded").fill(f"{time:.3g}")
        yield 2200 if time == 1 else 120


def main() -> None:
    films = {
        "unfold": (unfold, "/?dataset=circles&noise=0.12&C=10"),
        "drag": (drag, "/?points=80&noise=0.12&C=100"),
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
