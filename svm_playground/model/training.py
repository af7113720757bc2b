"""Train one model on one split, for any task."""

import math
import re
import time
import warnings
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from svm_core import NotSeparableError
from svm_core.pauses import FitReport, pause
from svm_core.points import dense
from svm_core.progress import Progress
from svm_playground.data.dataset import DataError
from svm_playground.kernels import OWN
from svm_playground.model.advice.safe_settings import strict_enough
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.settings import ModelSettings

# The pages report a fit's status themselves. A filter for one call would not be thread-safe.
warnings.filterwarnings(
    "ignore", category=ConvergenceWarning, module="svm_playground|sklearn.multiclass"
)


class FitTimer:
    """This is an estimator's `monitor`.

    It makes the fit pause as a paced loop does, and end at a limit.
    """

    def __init__(self, limit: float, most_steps: float = math.inf) -> None:
        self.limit, self.most_steps, self.start = limit, most_steps, time.thread_time()

    def __call__(self, progress: Progress) -> bool:
        # The violation starts at 2 and has to fall to 0.001. A fourth root spreads that evenly.
        share = float(progress.pair + 1 - min(progress.violation / 4, 1) ** 0.25) / progress.pairs
        seconds = time.thread_time() - self.start
        is_over = seconds > self.limit or progress.steps > self.most_steps
        return pause(FitReport(share, progress.steps, seconds)) or is_over

    def each(self, items: Sequence[float]) -> Iterator[float]:
        """Give the fit for each item the full time."""
        for item in items:
            self.start = time.thread_time()
            yield item


def train(
    split: Split, settings: ModelSettings, limit: float = math.inf, most_steps: float = math.inf
) -> Fit | Failure:
    """A fit that passes `limit` seconds, or the limit of the job that it is in, ends unfinished."""
    describer = describer_of(split.data)
    if lack := describer.lacks(split):
        return Failure(split, settings, lack, hint=True)
    try:
        fit = task_of(split.data).train(split, settings, FitTimer(limit, most_steps))
        return describer.as_failure(fit) or fit
    except NotSeparableError as error:
        at_fault = tuple(split.train[error.rows].tolist())
        return Failure(
            split,
            settings,
            _why_no_margin(split, at_fault),
            at_fault,
            wanted=strict_enough(settings),
        )
    except DataError as error:  # A typed formula cannot serve.
        plain = {"features": "", "kernel": "rbf" if settings.kernel == OWN else settings.kernel}
        return Failure(split, settings, str(error), wanted=plain)
    except ValueError as error:
        return Failure(split, settings, cause_of(error))


def cause_of(error: ValueError) -> str:
    """The estimator's own words, with the sidebar's symbol.

    Their last sentence is left out. It is advice that cannot know what the sidebar has on.
    """
    cause, stop, _ = str(error).rpartition(". ")
    return re.sub(r"\bnu\b", "ν", f"{cause}." if stop else str(error))


def _why_no_margin(split: Split, at_fault: tuple[int, ...]) -> str:
    first, second = at_fault[:2]
    if np.array_equal(*dense(split.Z[[first, second]])):
        one, other = sorted(split.data.rows[[first, second]])
        return (
            f"No hard margin exists: rows {one} and {other} are twins, the same point with "
            "different labels."
        )
    return (
        "No hard margin exists: with this kernel, the marked points cannot all be kept on their "
        "own sides."
    )
