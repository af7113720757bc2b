"""A fresh install draws and answers while its solver is still being compiled."""

import subprocess
import sys

import psutil
from playwright.sync_api import expect

from benchmarks.fresh import fresh_copy
from scripts.browser import wait_for_url
from svm_playground.server.ports import free_port
from tests.browser.support import go, metric
from tests.support import metrics, open_app


def test_the_first_picture_does_not_wait_for_the_compiler(visit, tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "svm_playground.cli", "--no-browser", f"--port={port}"]
    with subprocess.Popen(command, cwd=fresh_copy(tmp_path)) as server:
        try:
            page = visit(root=wait_for_url(server, port))
            (compiler,) = psutil.Process(server.pid).children()
            compiler.suspend()
            try:
                page.get_by_text("Poly", exact=True).click()
                for label, value in metrics(open_app(kernel="poly")).items():
                    expect(metric(page, label)).to_have_text(value)
                go(page, "Your data")
                expect(page.get_by_text("Compiling the solver")).to_be_visible()
            finally:
                compiler.resume()
            expect(page.get_by_text("What we did")).to_be_visible(timeout=200_000)
        finally:
            server.kill()
