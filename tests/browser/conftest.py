import os

import pytest
from playwright.sync_api import expect

from scripts.browser import NoBrowserError, chromium, served
from tests.browser.slow import SLOW, at_rest

SCREEN = {"width": 1280, "height": 720}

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


@pytest.fixture(scope="package")
def context(browser):
    """Shared for its cache of scripts. Each of its pages is still a visitor of its own."""
    with browser.new_context(viewport=SCREEN, reduced_motion="reduce") as context:
        yield context


@pytest.fixture
def visit(browser, context, server):
    """Open a path as a new visitor. No page may raise an error or ask another host for anything."""
    pages, faults = [], []

    def visit(path="/", root=server, wait=".svm-plot .main-svg", is_slow=False, **options):
        def check(request):
            if not request.url.startswith((root, "data:", "blob:", "file:")):
                faults.append(f"asked for {request.url}")

        is_apart = options or pages
        page = (
            browser.new_page(**{"viewport": SCREEN} | options) if is_apart else context.new_page()
        )
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", check)
        if is_slow:
            page.add_init_script(SLOW)
        page.goto(root + path.removeprefix(root))
        page.wait_for_selector(wait, timeout=90_000)
        return page

    yield visit
    for page in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.close()
    assert faults == []


@pytest.fixture
def visit_slowly(visit):
    def visit_slowly(*arguments, **options):
        page = visit(*arguments, is_slow=True, **options)
        at_rest(page)
        return page

    return visit_slowly
