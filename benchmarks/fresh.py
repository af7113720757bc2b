"""From the command to a first picture, where nothing of ours has been compiled yet.

The rival is the same start with the solver's cache filled.
"""

import subprocess
import sys
import time
from pathlib import Path
from shutil import copy, copytree, ignore_patterns
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.devtools import new_tab
from benchmarks.measuring import heading, row
from scripts.browser import PROJECT, wait_for_url
from svm_playground.server.ports import free_port

ROUNDS = 3
COUNT = "[...document.querySelectorAll('[data-testid=stMetricValue]')].at(-1)?.textContent"
SHOW = """
from sklearn.datasets import make_moons
from {library} import SVC
from svm_playground import show

X, y = make_moons(200, noise=0.2, random_state=0)
show(SVC().fit(X, y), X, y).to_json()
"""
TITLES = (
    "the app's first picture",
    "and its answer to a click on a kernel",
    "`show`, with scikit-learn's `SVC`",
    "`show`, after a first fit of ours",
)


def main() -> None:
    fresh, later = [], []
    for _ in range(ROUNDS):
        with TemporaryDirectory() as folder:
            times = start(fresh_copy(Path(folder, "app")))
            times += [show(fresh_copy(Path(folder, "theirs")), "sklearn.svm")]
            fresh.append([*times, show(ours := fresh_copy(Path(folder, "ours")), "svm_core")])
            subprocess.run([sys.executable, "-m", "svm_core.warm_up"], cwd=ours, check=True)
            later.append([*start(ours), show(ours, "sklearn.svm"), show(ours, "svm_core")])
    heading("From the command to", "a fresh install, s", "a later start, s", "ratio")
    for k, title in enumerate(TITLES):
        first, usual = (median(times[k] for times in rounds) for rounds in (fresh, later))
        row(title, f"{first:.1f}", f"{usual:.1f}", f"{first / usual:.1f}")


def fresh_copy(folder: Path) -> Path:
    for name in ("svm_core", "svm_playground", "pages", ".streamlit"):
        copytree(PROJECT / name, folder / name, ignore=ignore_patterns("__pycache__"))
    copy(PROJECT / "app.py", folder)
    return folder


def start(folder: Path) -> list[float]:
    """The browser is open already, and its cache is empty."""
    command = [
        sys.executable,
        "-m",
        "svm_playground.cli",
        "--no-browser",
        f"--port={(port := free_port())}",
    ]
    with new_tab() as tab:
        time.sleep(2)
        begun = time.monotonic()
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
            try:
                tab.ask("Page.navigate", url=wait_for_url(server, port))
                tab.wait_for("Boolean(document.querySelector('.svm-plot .point'))", every=0.05)
                drawn, before = time.monotonic(), tab.wait_for(COUNT)
                tab.value("document.querySelector('.st-key-control_kernel input').click()")
                tab.wait_for(f"{COUNT} !== {before!r}", every=0.05)
                return [drawn - begun, time.monotonic() - begun]
            finally:
                for process in [*psutil.Process(server.pid).children(), server]:
                    process.kill()


def show(folder: Path, library: str) -> float:
    begun = time.monotonic()
    subprocess.run([sys.executable, "-c", SHOW.format(library=library)], cwd=folder, check=True)
    return time.monotonic() - begun
