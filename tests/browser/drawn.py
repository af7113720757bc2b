"""What a file shows once it is drawn, judged by its pixels and by where its parts lie."""

import io

import numpy as np
from PIL import Image

# For each of plotly's figures: the size of its plot, and the texts that overlap or are cut off.
FIGURES = """() => [...document.querySelectorAll(".js-plotly-plot")].map(figure => {
  const frame = figure.getBoundingClientRect(), {w, h} = figure._fullLayout._size;
  const all = selector => [...figure.querySelectorAll(selector)];
  const nodes = all(".legendtext, .xtitle, .ytitle, .gtitle, .cbtitle text");
  const texts = [...nodes, ...all(".xtick text, .ytick text")];
  const meet = (a, b) => a.left + 2 < b.right && b.left + 2 < a.right
    && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
  const faults = nodes.filter(node => {
    const box = node.getBoundingClientRect();
    return box.width && (box.left < frame.left - 2 || box.right > frame.right + 2
      || box.bottom > frame.bottom + 2
      || texts.some(other => other !== node && meet(box, other.getBoundingClientRect())));
  });
  return {width: w, height: h, faults: faults.map(node => node.textContent)};
})"""


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def coloured_share(png):
    """Text, lines and paper are grey. Only a field or marks have a colour."""
    return (np.ptp(pixels(png), axis=2) > 12).mean()


def dark_share(png):
    return (pixels(png).max(axis=2) < 110).mean()


def check_report(page):
    """On the screen, and laid out for paper."""
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        picture, *charts = figures = page.evaluate(FIGURES)
        assert picture["width"] > 450 and picture["height"] > 280
        assert charts and all(min(chart["width"], chart["height"]) > 150 for chart in charts)
        assert [fault for figure in figures for fault in figure["faults"]] == []
        first, *others = (each.screenshot() for each in page.locator(".js-plotly-plot").all())
        assert coloured_share(first) > 0.15 and dark_share(first) > 0.003
        assert all(coloured_share(other) > 0.002 for other in others)
