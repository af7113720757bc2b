"""Every file that we hand out shows its picture, and holds what the page shows."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_playground.features.by_hand.practice.sheet import sheet
from tests.browser.drawn import check_report, coloured_share, dark_share, pixels
from tests.browser.slow import at_rest
from tests.browser.support import download_picture, downloaded, widget
from tests.browser.test_your_data import open_table
from tests.tables import csv


def tables():
    rng = np.random.default_rng(0)
    (a, b, c), k = rng.normal(size=(3, 200)).round(2), rng.integers(0, 14, 200)
    names = [f"A rather long name for the class {n}" for n in k]
    return {
        "unfolded": ("", csv(a=a, b=b, c=c, label=np.where(a + b + c > 0, "yes", "no"))),
        "one column": ("", csv(a=a, label=np.where(a + b / 3 > 0, "yes", "no"))),
        "many classes": ("", csv(a=9 * np.cos(k) + a, b=1e6 * (9 * np.sin(k) + b), label=names)),
        "regression": ("&task=regress", csv(a=a, b=b, c=c, price=(1e4 * (a + b * c)).round(1))),
        "outliers": ("&task=outliers", csv(a=a, b=b)),
    }


def opened(page, file, name):
    """In a tab of its own, with no network."""
    reader = page.context.browser.new_page(offline=True)
    reader.goto(file.rename(file.with_name(f"{file.name}.{name}")).as_uri())
    return reader


@pytest.mark.parametrize("kind", tables())
def test_the_report_and_the_pictures_are_drawn(visit, kind):
    query, content = tables()[kind]
    page = visit(f"/your_data?dataset=upload{query}", wait=".st-key-first_intake")
    open_table(page, content)
    page.locator(".svm-plot .point").first.wait_for()
    png = download_picture(page).read_bytes()
    assert pixels(png).shape[1] == 2400 and coloured_share(png) > 0.15
    assert pixels(png)[:, [0, -1]].min() > 200  # No word is cut off at either side.
    with opened(page, download_picture(page, "SVG"), "svg") as reader:
        assert coloured_share(reader.locator("svg").first.screenshot()) > 0.15
    page.get_by_role("tab", name="Download").click()
    with opened(page, downloaded(page, "Report (HTML)"), "html") as reader:
        check_report(reader)


def test_a_sheet_and_its_key_hold_the_number_that_was_typed_without_enter(visit_slowly):
    page = visit_slowly("/by_hand")
    page.get_by_role("button", name="New problem").click()
    widget(page, "problem_number").locator("input").fill("31")
    files = []
    page.on("download", lambda download: files.append(download))
    for name in ("Sheet", "Key"):  # The second click does not wait for the first file.
        page.get_by_role("button", name=name).click()
    at_rest(page)
    at_rest(page)
    found = {file.suggested_filename: file.path() for file in files}
    assert len(files) == 2
    ink = []
    for name, is_key in (("svm_sheet.html", False), ("svm_key.html", True)):
        assert found[name].read_text("utf-8") == sheet("hard", range(31, 34), is_key)
        with opened(page, found[name], "html") as reader:
            reader.emulate_media(media="print")
            ink.append([dark_share(each.screenshot()) for each in reader.locator("svg").all()])
    assert len(ink[0]) == 3 and all(
        0.002 < plain < solved for plain, solved in zip(*ink, strict=True)
    )


def test_a_download_waits_for_a_change_that_is_still_on_its_way(visit_slowly):
    page = visit_slowly("/your_data?kernel=linear")
    page.get_by_role("tab", name="Download").click()
    at_rest(page)
    widget(page, "C").locator("input").press("Home")
    assert json.loads(downloaded(page, "Model (JSON)").read_text("utf-8"))["C"] == 0.001
    expect(page).to_have_url(re.compile("C=0.001"))
