"""A server and a real Chromium, for the browser tests, the benchmarks and the README's pictures."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, BrowserType, Page, sync_playwright

from svm_playground.server.ports import free_port, is_listening

PROJECT = Path(__file__).resolve().parents[1]


class NoBrowserError(RuntimeError):
    pass


@contextmanager
def served(
    script: Path = PROJECT / "app.py", *options: str, port: int = 0, folder: Path = PROJECT
) -> Iterator[str]:
    """Run a Streamlit script on a free loopback port, and give its URL."""
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", str(script), *options]
    flags = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    flags.append("--logger.level=warning")
    with subprocess.Popen(command + flags, cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            yield wait_for_url(server, port)
        finally:
            server.kill()


def wait_for_url(server: subprocess.Popen[bytes], port: int) -> str:
    while not is_listening(port):
        if server.poll() is not None:
            raise RuntimeError("The server stopped before it answered.")
        time.sleep(0.1)
    return f"http://127.0.0.1:{port}"


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = chromium_path(playwright.chromium)
        with playwright.chromium.launch(executable_path=path) as browser:
            yield browser


def chromium_path(kind: BrowserType) -> str:
    """The Chromium on PATH, or else Playwright's own."""
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    path = next(found, kind.executable_path)
    if not Path(path).exists():
        raise NoBrowserError("No Chromium: put one on PATH, or `playwright install chromium`.")
    return path


def pixel_of(page: Page, x: float, y: float, plot: int = 0) -> tuple[float, float]:
    """Where a spot of a picture lies on the screen."""
    script = """(plot, [x, y]) => {
      const box = plot.getBoundingClientRect(), {xaxis, yaxis} = plot._fullLayout;
      return [box.left + xaxis._offset + xaxis.l2p(x), box.top + yaxis._offset + yaxis.l2p(y)];
    }"""
    across, down = page.locator(".svm-plot").nth(plot).evaluate(script, [x, y])
    return across, down
