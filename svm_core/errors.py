"""The one error that callers may want to tell apart from other bad input."""

from collections.abc import Iterable


class NotSeparableError(ValueError):
    """A hard margin was asked for, and no usable one exists.

    `rows` lists the rows of X at fault, those that matter most first.
    """

    def __init__(self, message: str, rows: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.rows = [int(row) for row in rows]
