"""Parquet files."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.arrow_helpers import as_text
from svm_playground.data.reading.column import Role
from svm_playground.data.reading.limits import UNPACKED, check_bytes, check_shape
from svm_playground.data.reading.table import Table


def read_parquet(content: bytes) -> Table:
    try:
        metadata = pq.read_metadata(pa.BufferReader(content))
        _check_metadata(metadata)
        # A text that repeats is stored once. Keep it so until its full size is known.
        leaves = [metadata.schema.column(k).path for k in range(metadata.num_columns)]
        table = pq.ParquetFile(pa.BufferReader(content), read_dictionary=leaves).read()
        table.validate(full=True)
        check_bytes(sum(_size(part) for column in table for part in column.chunks), UNPACKED)
        columns = [_cells(column) for column in table.columns]
        names, rows = table.column_names, np.arange(1, len(table) + 1)
        index = (table.schema.pandas_metadata or {}).get("index_columns", [])
        declared = {k: Role.ID for k, name in enumerate(names) if name in index}
        return Table("Parquet", names, columns, rows, declared=declared)
    except DataError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError, AttributeError, TypeError):
        raise DataError("This Parquet file is damaged. Write it again, or use CSV.") from None


def _check_metadata(metadata: pq.FileMetaData) -> None:
    check_shape(metadata.num_rows, metadata.num_columns)
    groups = [metadata.row_group(k) for k in range(metadata.num_row_groups)]
    check_bytes(sum(group.total_byte_size for group in groups), UNPACKED)
    widths = {"BOOLEAN": 1, "INT64": 8, "DOUBLE": 8, "INT96": 8}
    size = 0
    for k in range(metadata.num_columns):
        column = metadata.schema.column(k)
        width = widths.get(column.physical_type, max(4, column.length))
        size += width * sum(group.column(k).num_values for group in groups)
    check_bytes(size, UNPACKED)


def _size(cells: pa.Array) -> int:
    if pa.types.is_dictionary(cells.type) and not pa.types.is_primitive(cells.type.value_type):
        return pc.sum(pc.binary_length(cells.dictionary).take(cells.indices)).as_py() or 0
    return cells.nbytes


def _cells(column: pa.ChunkedArray) -> pa.Array:
    if column.type == pa.float64():
        return column.combine_chunks()
    try:
        return as_text(column).combine_chunks()  # By way of text, a float32 5.1 stays 5.1.
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        return pa.repeat("(not a single value)", len(column))
