"""The `svm-playground` command. Slow imports wait inside functions, so --help needs none."""

import argparse
import errno
import json
import os
import signal
import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from svm_playground import threads

SCHEDULER_VARIABLE = "SVM_PLAYGROUND_SCHEDULER"
TABLE_MEMORY_VARIABLE = "SVM_PLAYGROUND_TABLE_MEMORY"
FILES_HELP = "a table, with any files of its labels, test rows or column names"


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if list(arguments[:1]) == ["inspect"]:
        inspect(arguments[1:])
    else:
        serve(arguments)


def serve(arguments: Sequence[str]) -> None:
    options = _parser().parse_args(arguments)
    threads.limit_to_one()
    if options.port and _is_busy(options.host, options.port):
        sys.exit(
            f"svm-playground: port {options.port} is in use. If that is this app, it is already "
            "open there. Otherwise give another --port, or none to get the next free one."
        )
    if options.files:
        from svm_playground.data.upload import open_paths
        from svm_playground.server.own_table import OWN_TABLE

        with _refusals(*options.files):
            OWN_TABLE.table = open_paths(options.files)
    if options.share is not None:
        from svm_playground.server.shared_folder import SHARE_VARIABLE, shared_tables

        os.environ[SHARE_VARIABLE] = str(options.share)
        with _refusals(options.share):
            shared_tables()
    if options.scheduler:
        os.environ[SCHEDULER_VARIABLE] = options.scheduler
    if options.table_memory:
        os.environ[TABLE_MEMORY_VARIABLE] = str(options.table_memory)
    from streamlit.web.cli import main as streamlit

    for stop in (signal.SIGINT, signal.SIGTERM):  # The server stops, then raises the signal again.
        signal.signal(stop, lambda *_: sys.exit(0))
    streamlit(streamlit_arguments(arguments), prog_name="svm-playground")


def inspect(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="svm-playground inspect", description="Print how a table is read, as JSON."
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=FILES_HELP)
    parser.add_argument("--label", metavar="NAME", help="the column to predict (default: a guess)")
    parser.add_argument("--model", action="store_true", help="add the first model and its score")
    options = parser.parse_intermixed_args(arguments)
    threads.limit_to_one()  # as in the app
    from svm_playground.data.summary import label_position, summary
    from svm_playground.data.upload import open_paths

    with _refusals(*options.files):
        table = open_paths(options.files)
        if options.model:
            from svm_playground.model.advice.shared_rules import giveaway
            from svm_playground.model.tasks import task_of
            from svm_playground.workspace.first_model import described, opened

            label = options.label and table.column_names[label_position(table, options.label)]
            workspace = opened(table, label)
            assert workspace.state.table and workspace.prepared
            data = workspace.prepared.split.data
            reading = summary(workspace.state.table, with_classes=bool(task_of(data).classes(data)))
            reading["notes"][:0] = filter(None, [giveaway(data)])
            reading["model"] = described(workspace)
        else:
            reading = summary(table, options.label)
    is_unicode = sys.stdout.encoding.lower().startswith("utf")
    print(json.dumps(reading, indent=2, ensure_ascii=not is_unicode, allow_nan=False))


def streamlit_arguments(arguments: Sequence[str]) -> list[str]:
    """Translate our command line into Streamlit's."""
    options = _parser().parse_args(arguments)
    flags = ["--server.showEmailPrompt=false", f"--server.address={options.host}"]
    if options.port:
        flags.append(f"--server.port={options.port}")
    if options.no_browser:
        flags.append("--server.headless=true")
    return ["run", str(app_path()), *flags]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svm-playground",
        description="Explore support vector machines in your browser.",
        epilog="`svm-playground inspect FILE... [--label NAME] [--model]` prints the reading.",
    )
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help=f"{FILES_HELP}, for you alone"
    )
    parser.add_argument(
        "--port", type=_port, metavar="N", help="default: 8501, or the next free port"
    )
    parser.add_argument(
        "--host",
        type=_host,
        default="127.0.0.1",
        metavar="H",
        help="the address to listen on (default: %(default)s, this computer only)",
    )
    parser.add_argument(
        "--share", type=Path, metavar="FOLDER", help="offer its tables to every visitor"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--scheduler", type=_scheduler, metavar="ADDRESS", help="a Dask scheduler for Tune's jobs"
    )
    parser.add_argument(
        "--table-memory",
        type=_megabytes,
        metavar="MB",
        help="the memory for all visitors' tables together (default: a quarter of the computer's)",
    )
    return parser


def _is_busy(host: str, port: int) -> bool:
    """Any other fault with the address is left to Streamlit."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        return error.errno == errno.EADDRINUSE
    return False


@contextmanager
def _refusals(*paths: Path) -> Iterator[None]:
    """Turn a file's faults into one line and status 2."""
    from svm_playground.data.dataset import DataError

    try:
        yield
    except (DataError, OSError) as error:
        why = f"{error.strerror}. Check the path." if isinstance(error, OSError) else error
        path = getattr(error, "filename", None) or ", ".join(map(str, paths))
        print(*f"svm-playground: {path}: {why}".splitlines(), file=sys.stderr)
        raise SystemExit(2) from None


def app_path() -> Path:
    """Return the path of app.py.

    It lies inside the package once installed, and beside it in a checkout.
    """
    package = Path(__file__).resolve().parent
    installed = package / "_app" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a number from 1 to 65535, not {text!r}")
    return int(text)


def _megabytes(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"must be a whole number above 0, not {text!r}")
    return int(text)


def _host(text: str) -> str:
    if not text.strip():  # To Streamlit, no address means every address.
        raise argparse.ArgumentTypeError("must not be empty")
    return text


def _scheduler(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("must not be empty")
    if find_spec("distributed") is None:
        raise argparse.ArgumentTypeError("needs Dask: install this package with its extra [dask]")
    return text


if __name__ == "__main__":
    main()
