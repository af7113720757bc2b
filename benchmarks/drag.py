"""Pictures per second while dragging in Chromium, and the time from an input to its picture."""

import math
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.measuring import heading, row
from scripts.browser import chromium, pixel_of, served

SECONDS, SINGLE_INPUTS = 6, 9

# A picture counts at the animation frame after the heatmap's image has changed.
WATCH = """() => {
  window.pictures = [];
  const image = () => [...document.querySelectorAll(".heatmaplayer image")].at(-1)?.href.baseVal;
  let last = image();
  new MutationObserver(() => {
    if (image() !== last) requestAnimationFrame(() => pictures.push(performance.now()));
    last = image();
  }).observe(document.querySelector(".stMain"), {subtree: true, attributes: true});
  for (const type of ["pointermove", "keydown"]) {
    addEventListener(type, event => window.lastInput = event.timeStamp, true);
  }
}"""


def main() -> None:
    heading("While dragging", "pictures per second", "times the baseline", "input to paint, ms")
    with chromium() as browser:

        def visit(url: str) -> Page:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(url)
            page.wait_for_selector(".heatmaplayer image", timeout=120_000)
            page.wait_for_timeout(2000)
            page.evaluate(WATCH)
            return page

        with served(Path(__file__).with_name("baseline_app.py")) as url, visit(url) as page:
            slider = page.locator("input[type=range]")
            baseline, delay = measure(page, lambda: slider.press("ArrowRight"), waits=True)
            row("baseline, 200 points", f"{baseline:.1f}", 1, f"{delay:.0f}")
        with served() as url:
            for title, points, hold in (
                ("a point among 200", 200, hold_point),
                ("a point among 2,000", 2000, hold_point),
                ("the γ thumb, 200 points", 200, hold_thumb),
            ):
                with visit(f"{url}/?points={points}") as page:
                    rate, delay = measure(page, hold(page).__next__)
                    row(title, f"{rate:.1f}", f"{rate / baseline:.1f}", f"{delay:.0f}")


def measure(page: Page, move: Callable[[], None], waits: bool = False) -> tuple[float, float]:
    """The rate under steady input, and the median delay of single inputs.

    The baseline `waits` for each picture, because under steady input it would draw none.
    """

    def move_and_wait() -> float:
        seen = page.evaluate("pictures.length")
        move()
        page.wait_for_function("seen => pictures.length > seen", arg=seen)
        return float(page.evaluate("seen => pictures[seen] - lastInput", seen))

    move_and_wait()
    start, first = time.perf_counter(), page.evaluate("pictures.length")
    while time.perf_counter() - start < SECONDS:
        move_and_wait() if waits else move()
    rate = (page.evaluate("pictures.length") - first) / (time.perf_counter() - start)
    delays = []
    for _ in range(SINGLE_INPUTS):
        page.wait_for_timeout(500)
        delays.append(move_and_wait())
    return rate, median(delays)


def hold_point(page: Page) -> Iterator[None]:
    """Carry a support vector round the edge of the data, where every move changes the model."""
    script = "plot => plot.data.find(trace => trace.name === 'On the margin')"
    rings = page.locator(".svm-plot").evaluate(script)
    page.mouse.move(*pixel_of(page, rings["x"][0], rings["y"][0]))
    page.mouse.down()
    (x, y), (edge, _) = pixel_of(page, 0, 0), pixel_of(page, 2.8, 0)
    for step in count():
        angle = step / 30
        page.mouse.move(x + (edge - x) * math.cos(angle), y + (edge - x) * math.sin(angle))
        yield


def hold_thumb(page: Page) -> Iterator[None]:
    box = page.locator('[class*="st-key-gamma--"] input').bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    for step in count(1):
        page.mouse.move(x + 5 * abs(step % 24 - 12) - 30, y)
        yield
