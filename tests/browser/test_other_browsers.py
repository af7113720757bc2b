"""A short visit in Firefox and in WebKit. Each skips where its driver is not on PATH."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import JavascriptException
from selenium.webdriver.support.wait import WebDriverWait

from scripts.browser import served

NUMBERS = """return [...document.querySelectorAll("[data-testid=stMetricValue]")]
  .filter(value => value.offsetParent).map(value => value.innerText).join()"""
A_RING = """const plot = document.querySelector(".svm-plot"), box = plot.getBoundingClientRect();
  const {xaxis, yaxis} = plot._fullLayout;
  const {x, y} = plot.data.find(t => t.name === "Those on margin");
  return [box.x + xaxis._offset + xaxis.l2p(x[0]), box.y + yaxis._offset + yaxis.l2p(y[0])];"""


def found(program):
    return shutil.which(program) or pytest.skip(f"{program} is not on PATH")


def firefox():
    options, service = webdriver.FirefoxOptions(), webdriver.FirefoxService(found("geckodriver"))
    options.binary_location = shutil.which("firefox-esr") or found("firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, service)


def webkit():
    service = webdriver.WebKitGTKService(found("WebKitWebDriver"))
    if not os.environ.get("DISPLAY"):
        pytest.skip("WebKit needs a screen: start the tests with xvfb-run")
    options = webdriver.WebKitGTKOptions()
    for browser in Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"):
        options.binary_location = str(browser)
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, service)


@pytest.mark.slow
@pytest.mark.parametrize("start", [firefox, webkit])
def test_open_drag_slide_and_upload(start, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with start() as browser, served() as url:
        script = browser.execute_script
        wait = WebDriverWait(browser, 90, 0.2, [JavascriptException]).until

        def drag(x, y, across, down):
            before, address = script(NUMBERS), browser.current_url
            hand = webdriver.ActionChains(browser, duration=50)
            hand.w3c_actions.pointer_action.move_to_location(round(x), round(y)).pointer_down()
            hand.move_by_offset(across, down).move_by_offset(across, down).perform()
            wait(lambda _: script(NUMBERS) != before)
            assert browser.current_url == address
            webdriver.ActionChains(browser).release().perform()
            wait(lambda _: browser.current_url != address)
            wait(lambda _: script("return !document.querySelector('.svm-live')"))

        browser.set_window_size(1280, 860)
        browser.get(url)
        wait(lambda _: script(A_RING) and "of 150" in script(NUMBERS))
        drag(*script(A_RING), 30, 40)
        box = browser.find_element("css selector", "input[aria-label^=Gamma]").rect
        drag(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, 25, 0)

        rows = "".join(f"{k},{k % 7},{'cat' if k < 20 else 'dog'}\n" for k in range(40))
        (table := tmp_path / "pets.csv").write_text("x,y,label\n" + rows)
        browser.get(f"{url}/your_data")
        wait(lambda _: script(NUMBERS))
        file_box = browser.find_element("css selector", "input[type=file]")
        script("arguments[0].style.cssText = 'display: block'", file_box)
        file_box.send_keys(str(table))
        wait(lambda _: "10 random rows" in script("return document.body.innerText"))
