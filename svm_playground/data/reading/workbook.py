"""Excel workbooks, .xlsx and .xls."""

import io
from dataclasses import replace
from datetime import datetime

import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.arrow_helpers import RECORDS
from svm_playground.data.reading.find_table import find_table
from svm_playground.data.reading.numerals import spelled
from svm_playground.data.reading.raw_rows import EMPTY
from svm_playground.data.reading.table import Options, Table
from svm_playground.data.reading.xlsx_size import DAMAGED, check_xlsx
from svm_playground.data.wording import listed, quoted


def read_workbook(content: bytes, options: Options, usual: Options) -> Table:
    if content.startswith(b"PK"):
        check_xlsx(content)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in found)
        if options.sheet is None:
            visible = [sheet.name for sheet in found if sheet.visible == SheetVisibleEnum.Visible]
            sheet = _main_sheet(book, visible or list(names))
        elif options.sheet in names:
            sheet = book.get_sheet_by_name(options.sheet)
        else:
            choices = listed([quoted(name) for name in names])
            raise DataError(f"There is no sheet {quoted(options.sheet)}. Choose from {choices}.")
        rows = sheet.to_python(skip_empty_area=False)
    except BaseException as error:
        # A panic in calamine's Rust is not an Exception, and its class cannot be imported.
        is_panic = type(error).__name__ == "PanicException"
        if is_panic or isinstance(error, CalamineError | OSError | OverflowError):
            raise DataError(DAMAGED) from None
        raise
    table = find_table(pa.array((list(map(_text, row)) for row in rows), RECORDS), options, usual)
    notes = table.notes
    if len(names) > 1 and options.sheet is None:
        notes = (f"Read the sheet {quoted(sheet.name)}, one of {len(names)}.", *notes)
    reading = replace(table.reading, sheet=sheet.name)
    return replace(table, format="Excel", reading=reading, sheets=names, notes=notes)


def _main_sheet(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """Return the first sheet that is not much smaller than the rest, as a cover would be."""
    if not names:
        raise DataError(EMPTY)
    if len(names) > 1:
        sizes = [_size(book.get_sheet_by_name(name)) for name in names]
        names = [name for name, size in zip(names, sizes, strict=True) if 4 * size >= max(sizes)]
    return book.get_sheet_by_name(names[0])


def _size(sheet: CalamineSheet) -> int:
    return min(sheet.height, 200) * min(sheet.width - 1, 4) if sheet.width else 0


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return spelled(cell)
    if isinstance(cell, datetime):
        return cell.isoformat(" ")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
