"""Where a search runs: on this computer's threads, or on a Dask cluster. joblib hides which."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress

from joblib import Parallel, cpu_count, delayed, parallel_config

from svm_playground.features.tune.grid import Grid
from svm_playground.features.tune.score_map import Piece, Row, run_piece
from svm_playground.model.validation.folds import Folds
from svm_playground.server.jobs import Job, TooSlowError

MOST_THREADS = 8  # for all searches together. A long piece also takes turns with other fits.
CONNECT_SECONDS = 5.0  # also for a worker to come back
NO_WORKERS = (
    "The Dask scheduler has no workers left. Start some, and then start the search again. "
    "The finished cells are kept."
)

_places = threading.Semaphore(MOST_THREADS)


class ClusterError(Exception):
    """The message names the cause and the next step."""


def on_threads(
    folds: Folds,
    grid: Grid,
    pieces: Sequence[Piece],
    is_stopped: Callable[[], bool],
    threads: int = 0,
) -> Iterator[Row]:
    """Threads are enough, since the compiled solver runs outside Python's lock."""

    def end_if_stopped(job: Job) -> None:
        if is_stopped():
            raise TooSlowError

    def in_turn(piece: Piece) -> Row:
        with _places:
            return Job(end_if_stopped).run(lambda: run_piece(folds, grid, piece))

    threads = threads or min(cpu_count(), MOST_THREADS // 2)
    parallel = Parallel(threads, backend="threading", return_as="generator_unordered")
    return parallel(delayed(in_turn)(piece) for piece in pieces if not is_stopped())


def on_cluster(
    folds: Folds, grid: Grid, pieces: Sequence[Piece], is_stopped: Callable[[], bool], address: str
) -> Iterator[Row]:
    """A stop drops the waiting pieces. Begun ones run to their end, and are ignored."""
    from distributed import Client

    has_no_workers = threading.Event()
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        with closing(client), parallel_config("dask", client=client):
            parallel = Parallel(-1, batch_size=1, return_as="generator_unordered")

            def watch() -> None:
                """joblib would wait for ever for a scheduler, or for workers, that have gone."""
                seen = time.monotonic()
                with suppress(Exception):  # The scheduler may go while it is being asked.
                    while client.status == "running" and not is_stopped():
                        if client.nthreads():  # type: ignore[no-untyped-call]
                            seen = time.monotonic()
                        elif time.monotonic() - seen > CONNECT_SECONDS:
                            has_no_workers.set()
                            break
                        time.sleep(0.2)
                parallel.timeout = 0

            threading.Thread(target=watch, daemon=True).start()
            yield from parallel(delayed(run_piece)(folds, grid, piece) for piece in pieces)
    except Exception as error:  # Dask has many ways to say that the other side is gone.
        if has_no_workers.is_set():
            raise ClusterError(NO_WORKERS) from error
        raise ClusterError(
            f"The Dask scheduler did not answer, or its workers could not do the jobs "
            f"({type(error).__name__}). Check that it runs, and that its workers have this "
            "release of SVM Playground. The finished cells are kept."
        ) from error
