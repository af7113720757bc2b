"""Pictures a second while a film plays or a 3-D scene is turned, with no graphics card."""

import math
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import quote

from benchmarks.devtools import Tab, new_tab
from benchmarks.drag import BARE_PAGE, ROUNDS, WATCH, rate
from benchmarks.measuring import heading, row
from scripts.browser import served
from svm_playground.features.playground.slide.page import page
from svm_playground.workspace.actions import Change
from svm_playground.workspace.workspace import Workspace

SECONDS = 3
OWN_LIFT = "/?dataset=circles&kernel=linear&features=x1,x2,x1^2%2Bx2^2&lift=1"
COUNT_DRAWINGS = """
const {canvas} = document.querySelector(".svm-canvas").parentElement;
const draw = canvas.draw.bind(canvas);
canvas.draw = () => (draw(), painted());"""
FIND_CANVAS = """
import("slide.js").then(({slide: {canvas}}) => void (canvas.root.parentElement.canvas = canvas))"""
UNFOLD, LIFT = "canvas.unfolder.play(-1)", "canvas.film.seek(1); canvas.film.play(true)"
REWIND = {UNFOLD: "canvas.unfolder.scrub(0.99)", LIFT: "canvas.film.stopAt(1)"}


def main() -> None:
    heading("Moving", "pictures a second", "share of the bare page")
    with served() as url, new_tab() as tab:
        tab.ask("Page.navigate", url=f"data:text/html,{quote(BARE_PAGE)}")
        tab.wait_for("window.pictures?.length")
        bare = rate(tab, lambda seconds: (200 + 100 * math.sin(seconds), 200))
        row("a bare page", f"{bare:.1f}", "")
        for title, path, film in (
            ("Unfold, 200 points", "/?view=unfolded", UNFOLD),
            ("Unfold, 2,000 points", "/?view=unfolded&points=2000", UNFOLD),
            ("Unfold, 30 columns", "/?view=unfolded&dataset=cancer", UNFOLD),
            ("the lesson's lift, playing", "/kernel_trick", LIFT),
            ("the lesson's lift, turned", "/kernel_trick", None),
            ("a lift of 200 points, playing", OWN_LIFT, LIFT),
            ("the surface, turned", "/?surface=1", None),
        ):
            tab.ask("Page.navigate", url=url + path)
            tab.wait_for("Boolean(document.querySelector('.svm-plot .main-svg'))")
            time.sleep(3)
            tab.value(WATCH + COUNT_DRAWINGS)
            ours = playing(tab, film) if film else turning(tab)
            row(title, f"{ours:.1f}", f"{ours / bare:.0%}")
        ours, made = downloaded_page(tab)
        row("Unfold, in a downloaded page", f"{ours:.1f}", f"{ours / bare:.0%}")
    print(f"\n{made}")


def downloaded_page(tab: Tab) -> tuple[float, str]:
    """Return its rate, and a line on how it was made."""
    workspace, begun = Workspace(), time.perf_counter()
    workspace.apply(Change({"unfolded": True}))
    text = page(workspace)
    made = f"That page has {len(text) / 1e6:.1f} MB, and took {time.perf_counter() - begun:.1f} s."
    with TemporaryDirectory() as folder:
        (file := Path(folder, "svm.html")).write_text(text, "utf-8")
        tab.ask("Page.navigate", url=file.as_uri())
        tab.wait_for("Boolean(document.querySelector('.svm-plot .main-svg'))")
        tab.value(FIND_CANVAS)
        tab.value(WATCH + COUNT_DRAWINGS)
        return playing(tab, UNFOLD), made


def playing(tab: Tab, start: str) -> float:
    def one_round() -> float:
        tab.value(REWIND[start])
        time.sleep(0.5)
        first, began = tab.value(f"{start}; pictures.length"), time.perf_counter()
        time.sleep(SECONDS)
        return (tab.value("pictures.length") - first) / (time.perf_counter() - began)

    return median(one_round() for _ in range(ROUNDS))


def turning(tab: Tab) -> float:
    tab.value("canvas.film?.stopAt(6)")
    box = tab.value("canvas.plot.div.getBoundingClientRect().toJSON()")
    x, y = box["x"] + box["width"] / 2, box["y"] + 15
    tab.mouse("Pressed", x, y)
    found = rate(tab, lambda seconds: (x + 200 * abs(seconds % 2 - 1), y))
    tab.mouse("Released", x, y)
    return found
