"""Chromium, driven through its DevTools protocol.

Playwright has the page copy every socket message to it, which takes longer than drawing the frame.
It also waits for the page after each move of the mouse, and a real mouse does not.
"""

import json
import os
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import sync_playwright
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from scripts.browser import chromium_path

FLAGS = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-sync"
FLAGS += " --disable-component-update --disable-extensions --remote-debugging-port=0"
FILM_RATE = 30  # frames a second, as in a video call


class Tab:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.numbers, self.session = socket, count(1), dict[str, str]()
        self.messages = SimpleQueue[Any]()
        threading.Thread(target=self._listen, daemon=True).start()
        target = self.ask("Target.createTarget", url="about:blank")
        self.session = self.ask("Target.attachToTarget", flatten=True, **target)
        screen = {"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": False}
        self.ask("Emulation.setDeviceMetricsOverride", **screen)

    def tell(self, method: str, **params: Any) -> int:
        message = {"id": (number := next(self.numbers)), "method": method, "params": params}
        self.socket.send(json.dumps(message | self.session))
        return number

    def ask(self, method: str, **params: Any) -> Any:
        number = self.tell(method, **params)
        while (answer := self.messages.get(timeout=120)).get("id") != number:
            pass
        return answer["result"]

    def value(self, script: str) -> Any:
        answer = self.ask(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"]["description"])
        return answer["result"].get("value")

    def wait_for(self, script: str, every: float = 0.25) -> Any:
        end = time.monotonic() + 120
        while not (value := self.value(script)):
            if time.monotonic() > end:
                raise TimeoutError(script)
            time.sleep(every)
        return value

    @contextmanager
    def filmed(self) -> Iterator[None]:
        """Have the browser capture the page and compress the frames, as for a video call."""
        self.ask("Page.startScreencast", format="jpeg", quality=80)
        yield
        self.ask("Page.stopScreencast")
        time.sleep(0.5)  # for the last receipts

    def _listen(self) -> None:
        """A filmed frame needs a receipt before the next comes, and that sets the film's rate."""
        due = 0.0
        with suppress(ConnectionClosed):
            for message in map(json.loads, self.socket):
                if message.get("method") == "Page.screencastFrame":
                    due = max(due + 1 / FILM_RATE, time.monotonic())
                    receipt = partial(
                        self.tell,
                        "Page.screencastFrameAck",
                        sessionId=message["params"]["sessionId"],
                    )
                    threading.Timer(due - time.monotonic(), receipt).start()
                else:
                    self.messages.put(message)

    def mouse(self, what: str, x: float, y: float) -> None:
        """`what` is Pressed, Moved or Released."""
        place = {"x": x, "y": y, "button": "left", "clickCount": int(what != "Moved")}
        self.tell("Input.dispatchMouseEvent", type=f"mouse{what}", **place)


@contextmanager
def new_tab() -> Iterator[Tab]:
    """In a browser of its own, whose cache is empty."""
    with sync_playwright() as playwright:
        command = [chromium_path(playwright.chromium), *FLAGS.split()]
    command += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command.append(f"--user-data-dir={profile}")
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                note = Path(profile, "DevToolsActivePort")
                while browser.poll() is None and not (note.exists() and note.read_text()):
                    time.sleep(0.1)
                address = "ws://127.0.0.1:" + "".join(note.read_text().split())
                with connect(address, proxy=None, max_size=None, max_queue=None) as socket:
                    yield Tab(socket)
            finally:
                browser.terminate()
