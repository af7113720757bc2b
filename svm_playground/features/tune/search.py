"""A search that runs beside the page, and can stop and go on."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product

from svm_playground.features.tune import workers
from svm_playground.features.tune.grid import Cell, Grid
from svm_playground.features.tune.score_map import Map, Piece, Row
from svm_playground.model.validation.folds import Folds
from svm_playground.model.validation.held_out import HeldOut

SMALL_ROWS, SMALL_VALUES, SMALL_CLASSES = 1500, 100_000, 10


@dataclass(eq=False)
class Search:
    folds: Folds
    grid: Grid
    rows: dict[Piece, Row] = field(default_factory=dict)
    problem: str = ""  # why the last run broke off
    is_held: bool = False  # whether it waits to be started by hand
    thread: threading.Thread | None = None
    _stop: threading.Event = field(default_factory=threading.Event)

    @property
    def pieces(self) -> list[Piece]:
        return list(product(range(self.grid.shape[0]), range(len(self.folds))))

    @property
    def share_done(self) -> float:
        return len(self.rows) / len(self.pieces)

    @property
    def is_running(self) -> bool:
        return self.thread is not None and not self._stop.is_set()

    @property
    def is_small(self) -> bool:
        """Tell whether it is light enough to start unasked."""
        Z, classes = self.folds.training.Z, len(self.folds.training.data.classes)
        values = 2 * Z.shape[0] if self.folds.columns else Z.size
        return Z.shape[0] <= SMALL_ROWS and values <= SMALL_VALUES and classes <= SMALL_CLASSES

    def map(self, score: str) -> Map:
        return Map.of(self.folds, self.grid, self.rows.copy(), score)

    def held_out(self, cell: Cell) -> HeldOut:
        """Return a finished cell's answer for each row."""
        answers = [self.rows[cell[0], k].predicted[cell[1]] for k in range(len(self.folds))]
        return HeldOut.of(self.folds, answers)

    def start(self, is_wanted: Callable[[], bool] = lambda: True, scheduler: str = "") -> None:
        """Do the pieces that are left, for as long as somebody wants them."""
        self._stop.set()
        self._stop, self.problem, self.is_held = threading.Event(), "", False
        arguments = self._stop, is_wanted, scheduler
        self.thread = threading.Thread(target=self._run, args=arguments, daemon=True)
        self.thread.start()

    def stop(self) -> None:
        self.is_held = True
        self._stop.set()

    def _run(self, stop: threading.Event, is_wanted: Callable[[], bool], scheduler: str) -> None:
        def is_stopped() -> bool:
            if not is_wanted():
                stop.set()
            return stop.is_set()

        work = (
            self.folds,
            self.grid,
            [piece for piece in self.pieces if piece not in self.rows],
            is_stopped,
        )
        try:
            for row in (
                workers.on_cluster(*work, scheduler) if scheduler else workers.on_threads(*work)
            ):
                if not is_stopped():  # A piece that was cut short says nothing about its cells.
                    self.rows[row.piece] = row
        except Exception as error:  # Nobody else would hear of it, on this thread.
            if not stop.is_set():
                logging.getLogger(__name__).exception("A search broke off")
                other = f"The search broke off ({type(error).__name__}). Try again with fewer rows."
                self.problem = str(error) if isinstance(error, workers.ClusterError) else other
                self.is_held = True
        finally:
            stop.set()
