"""`launch`: the whole app on a table, in a process of its own."""

import hashlib
import html
import os
import pickle
import subprocess
import sys
import time
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any, Self

import pandas as pd

from svm_playground.data.dataset import DataError
from svm_playground.data.reading import names
from svm_playground.data.reading.limits import check_shape
from svm_playground.data.summary import label_position
from svm_playground.data.upload import Upload, open_path, open_upload
from svm_playground.server.own_table import OwnTable
from svm_playground.server.ports import free_port, is_listening

PATIENCE = 120  # seconds, for the server to answer
_HOME = str(Path(__file__).resolve().parents[2])  # The app must find this copy of the package.
_running: dict[object, "RunningApp"] = {}  # by table and label


class RunningApp:
    """This is the app that `launch` has started. Its `url` opens the table."""

    def __init__(self, url: str, process: subprocess.Popen[bytes]) -> None:
        self.url, self._process = url, process

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        """End the app, which forgets the table. A second call does nothing."""
        if self.is_running:
            self._process.kill()
            self._process.communicate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return (
            f"SVM Playground is at {self.url}" if self.is_running else "SVM Playground has stopped."
        )


def launch(
    table: pd.DataFrame | str | os.PathLike[str], label: str | None = None, *, height: int = 760
) -> RunningApp:
    """Start the app on a DataFrame or a file, and show it in the notebook's cell.

    `label` names the column to predict, which is guessed otherwise. The app runs until its `stop`
    is called, or until this Python ends. Outside a notebook, its address is printed.
    """
    upload = _upload(table)
    if label is not None:
        upload = upload.with_label(label_position(upload, str(label)))
    key = hashlib.sha256(upload.content).digest(), upload.name, label
    if key not in _running or not _running[key].is_running:  # A cell is often run again.
        own, port = OwnTable(upload), free_port()
        # A browser counts "localhost" as the notebook's own site, and uploads need that.
        _running[key] = RunningApp(f"http://localhost:{port}{own.query}", _started(own, port))
    _present(_running[key], height)
    return _running[key]


def _upload(table: Any) -> Upload:
    if isinstance(table, str | os.PathLike):
        return open_path(Path(table))
    if not isinstance(table, pd.DataFrame):
        raise DataError(f"Give a pandas DataFrame or a file's path, not a {type(table).__name__}.")
    check_shape(*table.shape)
    table = table.reset_index(drop=not any(table.index.names), allow_duplicates=True)
    table.columns, _ = names.unique([str(name) for name in table.columns])
    as_text = {name: "str" for name, kind in table.dtypes.items() if kind.kind not in "biufM"}
    upload = open_upload("Your table", table.astype(as_text).to_parquet(index=False))
    return replace(upload, format="DataFrame")


def _started(own: OwnTable, port: int) -> subprocess.Popen[bytes]:
    """The table and the token go through a pipe, where no disk or list of processes has them."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "svm_playground.notebook.app_process", str(port)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env=os.environ
        | {"PYTHONPATH": os.pathsep.join(filter(None, [_HOME, os.getenv("PYTHONPATH")]))},
        start_new_session=True,  # Interrupting a cell must not end the app.
    )
    try:
        assert process.stdin
        pickle.dump(own, process.stdin)
        process.stdin.flush()
        end = time.monotonic() + PATIENCE
        while not is_listening(port):
            if process.poll() is not None or time.monotonic() > end:
                raise RuntimeError("The app did not start. Run `svm-playground` to see why.")
            time.sleep(0.1)
    except BaseException:
        process.kill()
        raise
    return process


def _present(app: RunningApp, height: int) -> None:
    if "ipykernel" not in sys.modules:
        print(app)
        return
    url = html.escape(app.url)
    page = (
        f'<iframe src="{url}" title="SVM Playground" width="100%" height="{int(height)}" '
        'style="border: 1px solid #8884" allow="clipboard-write"></iframe>'
        f'<a href="{url}" target="_blank" rel="noreferrer">Open it in a tab of its own</a>'
    )
    import_module("IPython.display").display({"text/html": page, "text/plain": repr(app)}, raw=True)
