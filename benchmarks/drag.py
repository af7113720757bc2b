"""Pictures a second while something is held in Chromium, and the time from input to picture."""

import math
import time
from collections.abc import Callable
from statistics import median
from urllib.parse import quote

from benchmarks.devtools import Tab, new_tab
from benchmarks.measuring import heading, row
from scripts.browser import served

SECONDS, ROUNDS, SINGLE_INPUTS = 4, 3, 15
MOUSE_RATE = 125  # reports a second, as from a common mouse

Route = Callable[[float], tuple[float, float]]  # from seconds to the pointer's place

# A picture counts when the screen's next frame begins, so its painting is included.
WATCH = """
window.pictures = [];
window.painted = () => requestAnimationFrame(() => pictures.push(performance.now()));
addEventListener("pointermove", event => window.lastInput = event.timeStamp, true);"""

# The rival: a page that fills a canvas of the plot's size in every frame, and does nothing else.
BARE_PAGE = f"""<canvas width=550 height=490></canvas><script>{WATCH}
const pen = document.querySelector("canvas").getContext("2d");
(function repaint(time) {{
  pen.fillStyle = `hsl(${{time}} 50% 50%)`;
  pen.fillRect(0, 0, 550, 490);
  painted();
  requestAnimationFrame(repaint);
}})(0);</script>"""

# Only a drawing that shows a new frame counts. One that merely moves the held point does not.
COUNT_FRAMES = """
const {canvas} = document.querySelector(".svm-canvas").parentElement;
const draw = canvas.draw.bind(canvas);
let last = null;
canvas.draw = () => {
  draw();
  if (canvas.preview.frame !== last && !canvas.preview.isStill) painted();
  last = canvas.preview.frame;
};
function onScreen(xy) {
  const {x, y} = canvas.plot.div.getBoundingClientRect(), {axes} = canvas.plot;
  return canvas.plot.toPixels(xy).map((pixels, k) => [x, y][k] + axes[k]._offset + pixels);
}"""


def main() -> None:
    heading(
        *("Held", "pictures a second", "share of the bare page"),
        *("input to paint, ms", "in the bare page's frames"),
        *("pictures a second, filmed", "share of the filmed bare page"),
    )
    with served() as url, new_tab() as tab:
        tab.ask("Page.navigate", url=f"data:text/html,{quote(BARE_PAGE)}")
        tab.wait_for("window.pictures?.length")
        bare, bare_filmed = rates(tab, lambda seconds: (200 + 100 * math.sin(seconds), 200))
        row("a bare page", f"{bare:.1f}", "", "", "", f"{bare_filmed:.1f}", "")
        for title, query, slider in (
            ("a point among 200", "", None),
            ("a point among 2,000", "points=2000", None),
            ("γ, 200 points", "", "Gamma"),
            ("γ, 2,000 points", "points=2000", "Gamma"),
            ("noise, 200 points", "", "Noise"),
            ("noise, 2,000 points", "points=2000", "Noise"),
            ("a point, four classes", "dataset=multiclass&classes=4", None),
            ("γ, regression", "task=regress", "Gamma"),
            ("γ, outliers", "task=outliers", "Gamma"),
        ):
            tab.ask("Page.navigate", url=f"{url}/?{query}")
            tab.wait_for("Boolean(document.querySelector('.svm-plot .point'))")
            time.sleep(2)
            tab.value(WATCH + COUNT_FRAMES)
            route = hold_thumb(tab, slider) if slider else hold_point(tab)
            (ours, filmed), wait = rates(tab, route), delay(tab, route)
            shares = f"{ours / bare:.0%}", f"{wait:.0f}", f"{wait * bare / 1000:.1f}"
            row(title, f"{ours:.1f}", *shares, f"{filmed:.1f}", f"{filmed / bare_filmed:.0%}")
            tab.mouse("Released", *route(0))


def rates(tab: Tab, route: Route) -> tuple[float, float]:
    """Return the rate as it is, and then while the page is being filmed."""
    plain = rate(tab, route)
    with tab.filmed():
        return plain, rate(tab, route)


def rate(tab: Tab, route: Route) -> float:
    """The median of some rounds of steady input."""

    def one_round() -> float:
        first, start = tab.value("pictures.length"), time.perf_counter()
        while (now := time.perf_counter()) < start + SECONDS:
            tab.mouse("Moved", *route(now))
            time.sleep(-time.perf_counter() % (1 / MOUSE_RATE))
        return (tab.value("pictures.length") - first) / (time.perf_counter() - start)

    return median(one_round() for _ in range(ROUNDS))


def delay(tab: Tab, route: Route) -> float:
    """The median, in milliseconds, for single inputs."""
    delays = []
    for step in range(SINGLE_INPUTS):
        time.sleep(0.2)
        seen = tab.value("pictures.length")
        tab.mouse("Moved", *route(step / 10))
        time.sleep(0.3)
        delays.append(tab.value(f"pictures[{seen}] - lastInput"))
    return float(median(delays))


def hold_point(tab: Tab) -> Route:
    """Carry a support vector round the edge of the data, where its moves change the model."""
    rings = tab.value("canvas.traces.find(trace => trace.name === 'Support vectors')")
    tab.mouse("Pressed", *tab.value(f"onScreen([{rings['x'][0]}, {rings['y'][0]}])"))
    (x, y), (edge, _) = tab.value("[[0, 0], [2.4, 0]].map(onScreen)")
    return lambda t: (x + (edge - x) * math.cos(2 * t), y + (edge - x) * math.sin(2 * t))


def hold_thumb(tab: Tab, label: str) -> Route:
    """To and fro at an even speed, over the middle third of the track."""
    slider = f"document.querySelector('input[aria-label^={label}]')"
    box = tab.value(f"{slider}.getBoundingClientRect().toJSON()")
    left, width, y = box["x"], box["width"], box["y"] + box["height"] / 2
    tab.mouse("Pressed", left + width / 2, y)
    return lambda t: (left + width * (1 + abs(2 * t % 2 - 1)) / 3, y)
