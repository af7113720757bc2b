"""The command `svm-playground`, from its start to Ctrl+C."""

import os
import re
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from scripts.browser import PROJECT, wait_for_url
from svm_playground.server.ports import free_port


@pytest.mark.skipif(os.name != "posix", reason="needs shell scripts and signals")
def test_it_opens_a_browser_on_its_file_and_stops_cleanly(visit_slowly, tmp_path):
    (table := tmp_path / "pets.csv").write_text("x,y,label\n" + "1,2,cat\n4,3,dog\n" * 10)
    opened = tmp_path / "opened"
    for opener in (tmp_path / "xdg-open", tmp_path / "open"):
        opener.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
        opener.chmod(0o755)
    desktop = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "DISPLAY": ":0"}
    port = free_port()
    command = [sys.executable, "-m", "svm_playground.cli", f"--port={port}", table]
    with subprocess.Popen(command, cwd=PROJECT, env=os.environ | desktop) as server:
        try:
            url = wait_for_url(server, port)
            stranger = visit_slowly("/your_data", root=url)
            expect(stranger.locator(".st-key-opened")).to_contain_text("here is a sample")
            (address,) = opened.read_text().split()
            assert re.fullmatch(rf"{url}/\?token=[0-9a-f]{{48}}", address)
            page = visit_slowly(address, root=url)
            for _ in range(2):  # The token leaves the address, and a reload needs none.
                expect(page).to_have_url(re.compile(rf"{url}/your_data\?dataset=upload&"))
                expect(page.locator(".st-key-opened")).to_contain_text("pets")
                assert "token" not in page.url
                page.reload()
            server.send_signal(signal.SIGINT)
            assert server.wait(timeout=30) == 0
        finally:
            server.kill()
