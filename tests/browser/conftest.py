import os

import pytest
from playwright.sync_api import expect

from scripts.browser import NoBrowserError, chromium, served

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    try:
        with chromium() as browser:
            yield browser
    except NoBrowserError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="package")
def server(browser):
    with served() as url:
        yield url


@pytest.fixture
def visit(browser, server):
    """Open a path as a new visitor. No page may raise an error or ask another host for anything."""
    contexts, faults = [], []

    def visit(path="/", root=server, wait=".svm-plot .main-svg", **options):
        def check(request):
            if not request.url.startswith((root, "data:", "blob:")):
                faults.append(f"asked for {request.url}")

        options = {"viewport": {"width": 1280, "height": 720}} | options
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", check)
        page.goto(root + path.removeprefix(root))
        page.wait_for_selector(wait, timeout=90_000)
        return page

    yield visit
    for context in contexts:
        faults += context.pages[0].get_by_test_id("stException").all_inner_texts()
        context.close()
    assert faults == []
