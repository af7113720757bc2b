"""The one error that callers may want to tell apart from other bad input, and a shared message."""

from collections.abc import Iterable

TOO_FAR = "These points are too large for the kernel. Scale them as in training."


class NotSeparableError(ValueError):
    """A hard margin was asked for, and no usable one exists.

    `rows` lists the rows of X at fault, those that matter most first.
    """

    def __init__(self, message: str, rows: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.rows = [int(row) for row in rows]
