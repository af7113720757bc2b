"""Limits on the size of a table. Each is checked before the memory is used."""

from svm_playground.data.dataset import DataError

MAX_BYTES = 200 * 2**20
MAX_ROWS = 1_000_000
MAX_CELLS = 100_000_000
COLUMN_CELLS = 1_000  # A column with fewer cells costs about as much as one with this many.
WIDEST = MAX_CELLS // COLUMN_CELLS
MAX_CLASSES = 50
MAX_CATEGORIES = 500
MARGIN = 1_000  # rows allowed for titles and footers, while the data rows are not yet known
UNPACKED = "Unpacked, this file"


def check_bytes(size: int, what: str = "This file") -> None:
    if size > MAX_BYTES:
        raise DataError(f"{what} is larger than the limit of 200 MB. Keep fewer rows or columns.")


def check_shape(rows: int = 0, columns: int = 0, cell_bytes: int = 1) -> None:
    if rows > MAX_ROWS:
        raise DataError(f"This table has more than {MAX_ROWS:,} rows. Use a sample of them.")
    check_bytes(
        rows * columns * cell_bytes, f"Unpacked to {rows:,} × {columns:,} cells, this table"
    )
    if max(rows, COLUMN_CELLS) * columns > MAX_CELLS:
        raise DataError(
            f"This table has more than {MAX_CELLS:,} cells, where a short column counts as "
            f"{COLUMN_CELLS:,}. Keep fewer rows or columns."
        )
