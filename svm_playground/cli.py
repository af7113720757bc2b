"""The `svm-playground` command."""

import argparse
from collections.abc import Sequence
from pathlib import Path


def main(arguments: Sequence[str] | None = None) -> None:
    command = streamlit_arguments(arguments)
    from streamlit.web.cli import main as streamlit  # Slow to import, and --help needs none of it.

    streamlit(command, prog_name="svm-playground")


def streamlit_arguments(arguments: Sequence[str] | None) -> list[str]:
    """Translate our command line into Streamlit's."""
    parser = argparse.ArgumentParser(
        prog="svm-playground", description="Explore support vector machines in your browser."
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
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(arguments)

    flags = ["--server.showEmailPrompt=false", f"--server.address={options.host}"]
    if options.port:
        flags.append(f"--server.port={options.port}")
    if options.no_browser:
        flags.append("--server.headless=true")
    return ["run", str(app_path()), *flags]


def app_path() -> Path:
    """app.py: inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "_app" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a number from 1 to 65535, not {text!r}")
    return int(text)


def _host(text: str) -> str:
    if not text.strip():  # To Streamlit, no address means every address.
        raise argparse.ArgumentTypeError("must not be empty")
    return text


if __name__ == "__main__":
    main()
