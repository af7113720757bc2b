"""The process that `launch` starts. It reads its table from a pipe, and ends when that closes."""

import os
import pickle
import sys
import threading

from svm_playground import cli, threads


def main() -> None:
    threads.limit_to_one()
    from svm_playground.server.own_table import OWN_TABLE

    given = pickle.load(sys.stdin.buffer)
    OWN_TABLE.table, OWN_TABLE.token = given.table, given.token
    threading.Thread(target=_end_with_the_pipe, daemon=True).start()
    cli.serve(["--no-browser", f"--port={sys.argv[1]}"])


def _end_with_the_pipe() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main()
