"""The canvas on a bare page, with a model of scikit-learn's and no server."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from svm_playground.model.fits.of_estimator import fit_of
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.figure import picture, unfolded_picture
from svm_playground.picture.look import Look
from svm_playground.picture.packing import packed
from svm_playground.picture.projection import pair_view
from svm_playground.picture.unfolded import SteadyAxes
from svm_playground.server import web_files

from .support import spot, wait_for_trace

PAGE = """<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="canvas.css">
<body style="font-family: sans-serif"><script type="module">
  import "./plotly.js";
  import {Canvas} from "./modules/canvas.js";
  import {unpack} from "./modules/unpack.js";

  const fetched = async name => unpack(new Uint8Array(await (await fetch(name)).arrayBuffer()));
  const frames = {isQuick: true, begin: () => ({show() {}, remove() {}}), ask() {}};
  async function send(mail) {
    const {op, serial} = globalThis.lastOp = mail.ops.at(-1);
    const message = await fetched(op === "unfold" ? "unfolded" : "flat");
    canvas.show({...message, receipt: {...mail, serial}});
  }
  const first = await fetched("flat"), canvas = new Canvas(document.body, first, {send, frames});
  canvas.show(first);
</script>"""


@pytest.mark.journey
def test_a_point_is_dragged_and_the_picture_unfolds(context):
    X, y = make_moons(80, noise=0.2, random_state=0)
    fit, errors = fit_of(SVC().fit(X, y), X, y), []
    figures = {
        "flat": picture(fit, view := pair_view(fit.split, 2), Look()),
        "unfolded": unfolded_picture(fit, view, Look(), SteadyAxes())[0],
    }

    def serve(route):
        name = route.request.url.removeprefix("http://localhost/")
        if name in figures:
            state = {"is_unfolded": name == "unfolded", "has_model": True, "preview": "own"}
            message = CanvasMessage("own", figures[name], "Moons", "500px", ["move"], **state)
            route.fulfill(body=packed(message))
        elif name.endswith(".js"):
            route.fulfill(body=web_files.content(name, False), content_type="text/javascript")
        elif name:
            route.fulfill(path=web_files.WEB / name)
        else:
            route.fulfill(body=PAGE, content_type="text/html")

    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    page.route("**/*", serve)
    page.goto("http://localhost/")
    wait_for_trace(page, "Those on margin")
    start = spot(page, "Those on margin")
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + 40, start[1], steps=3)
    page.mouse.up()
    op = page.evaluate("lastOp")
    assert op["op"] == "move" and op["row"] in fit.support
    assert op["at"][0] > X[op["row"], 0] and np.isclose(op["at"][1], X[op["row"], 1], atol=0.01)

    button = page.get_by_role("button", name="Unfold")
    assert button.evaluate("node => getComputedStyle(node).backgroundColor") == "rgb(106, 63, 192)"
    assert button.locator("path").bounding_box()["height"] > 5
    button.click()
    expect(page.get_by_text("Distance from the boundary")).to_be_attached()
    expect(page.get_by_role("slider")).to_have_value("1", timeout=15_000)
    assert errors == []
