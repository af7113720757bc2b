"""Two replicas behind a real nginx, with the configuration in docs/hosting.md."""

import re
import shutil
import subprocess
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from scripts.browser import PROJECT, served, wait_for_url
from svm_playground.server.ports import free_port
from tests.browser.support import follows_a_held_thumb

pytestmark = pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not on PATH")

AROUND = """daemon off; master_process off; pid pid; error_log stderr; events {{}}
http {{
    log_format replica "$upstream_addr $status $uri";
    access_log log replica;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    {}
}}"""


@pytest.fixture(scope="module")
def proxy(browser, tmp_path_factory):
    """Its address, and its log. The institution has a header of its own."""
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    config = re.search(r"```nginx(.*?)```", (PROJECT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    config = config.replace("listen 80;", f"listen 127.0.0.1:{port}; add_header X-Campus yes;")
    with ExitStack() as stack:
        for documented in ("127.0.0.1:8501", "127.0.0.1:8502"):
            url = stack.enter_context(served(PROJECT / "app.py", "--server.baseUrlPath=svm"))
            config = config.replace(documented, urlsplit(url).netloc)
        (folder / "conf").write_text(AROUND.format(config))
        nginx = stack.enter_context(subprocess.Popen(["nginx", "-p", folder, "-c", "conf"]))
        stack.callback(nginx.kill)
        yield wait_for_url(nginx, port), folder / "log"


def test_previews_follow_on_both_replicas_and_other_headers_stay(browser, proxy):
    url, log = proxy
    for _ in range(30):
        with browser.new_page() as page:
            assert page.goto(f"{url}/svm/").headers["x-campus"] == "yes"
            follows_a_held_thumb(page, page)
        sockets = set(re.findall(r"(\S+) (\d+) /svm/live", log.read_text()))
        if len(sockets) > 1:
            break
    assert [status for _, status in sockets] == ["101", "101"]


def test_previews_find_their_replica_in_a_frame_that_gets_no_cookie(browser, proxy):
    url, _ = proxy
    with browser.new_page(viewport={"width": 1280, "height": 900}) as page:
        page.goto(url.replace("127.0.0.1", "localhost"))  # another site
        frame = f'<iframe src="{url}/svm/?embed=true" width="100%" height="680"></iframe>'
        page.evaluate("html => document.body.innerHTML = html", frame)
        follows_a_held_thumb(page, page.frame_locator("iframe"))
        assert page.context.cookies(f"{url}/svm/") == []
