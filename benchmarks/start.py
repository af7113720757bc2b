"""From a click on a kernel to its picture, and from a second visit to its first picture."""

import time
from statistics import median

from benchmarks.devtools import Tab, new_tab
from benchmarks.measuring import heading, row
from scripts.browser import served

ROUNDS = 7
KERNELS = ("Poly", "Linear", "RBF")

# A picture counts when the screen's next frame begins, after the heatmap's image has changed.
# A preview counts if it is on the final grid, since it then looks the same.
WATCH = """
window.pictures = [], window.previews = [];
let lastImage;
new MutationObserver(() => {
  const image = document.querySelector(".heatmaplayer image")?.href.baseVal;
  if (image && image !== lastImage) requestAnimationFrame(() => pictures.push(performance.now()));
  lastImage = image;
}).observe(document, {subtree: true, childList: true, attributeFilter: ["href"]});
new MutationObserver(() => {
  const {canvas} = document.querySelector(".svm-live")?.closest(".svm-canvas").parentElement ?? {};
  const isFinal = canvas?.preview?.frame && canvas.preview.isStill;
  if (isFinal) requestAnimationFrame(() => previews.push(performance.now()));
}).observe(document, {subtree: true, attributeFilter: ["class"]});
addEventListener("pointerup", event => window.lastInput = event.timeStamp, true);"""


def main() -> None:
    with served() as url, new_tab() as tab:
        tab.ask("Page.enable")
        tab.ask("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
        # The first round fills the browser's cache, and warms the server.
        _, *rounds = [(visit(tab, url), *click_kernels(tab)) for _ in range(ROUNDS + 1)]
    heading("To the finished picture", "ms")
    titles = "a later visit", "a click on a kernel", "the same, until plotly has it"
    for title, times in zip(titles, zip(*rounds, strict=True), strict=True):
        row(title, f"{median(times):.0f}")


def visit(tab: Tab, url: str) -> float:
    """As a new visitor to the server, in milliseconds."""
    tab.value("try { sessionStorage.clear() } catch {}; Storage.prototype.setItem = () => {}; 0")
    tab.ask("Page.navigate", url="about:blank")
    time.sleep(1)
    tab.ask("Page.navigate", url=url)
    return float(tab.wait_for("window.pictures?.[0]"))


def click_kernels(tab: Tab) -> list[float]:
    """To the first picture and to plotly's: the medians over the kernels, in milliseconds."""
    delays = []
    for kernel in KERNELS:
        time.sleep(1)
        buttons = "[...document.querySelectorAll('[role=radiogroup] :is(button, label)')]"
        button = f"{buttons}.find(button => button.innerText.trim() === '{kernel}')"
        box = tab.value(f"pictures = [], previews = [], {button}.getBoundingClientRect().toJSON()")
        tab.mouse("Pressed", box["x"] + 9, box["y"] + 9)
        time.sleep(0.08)
        tab.mouse("Released", box["x"] + 9, box["y"] + 9)
        time.sleep(1)
        times = "[previews[0] ?? pictures[0], pictures[0]].map(time => time - lastInput)"
        delays.append(tab.wait_for(f"pictures.length && {times}"))
    return [float(median(column)) for column in zip(*delays, strict=True)]
