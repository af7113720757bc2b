"""The tables of `--share FOLDER`. They are read once, and no visitor's text ever names a file."""

import os
from functools import cache
from pathlib import Path

from svm_playground.data.dataset import DataError
from svm_playground.data.upload import Upload, open_path
from svm_playground.data.wording import count

SHARE_VARIABLE = "SVM_PLAYGROUND_SHARE"
# A course's folder also holds notes and scripts, which the reader might take for tables.
ENDINGS = ".csv .tsv .tab .txt .data .dat .xlsx .xls .ods .parquet .mat .arff .libsvm .svm .gz .zip"


@cache
def shared_tables() -> dict[str, Upload]:
    """Return the tables by their files' names, and print what is shared and what is not."""
    if not (folder := os.environ.get(SHARE_VARIABLE)):
        return {}
    tables = {}
    for path in sorted(Path(folder).iterdir(), key=lambda path: path.name.casefold()):
        if not path.name.startswith((".", "~$")):  # The second marks a workbook that is open.
            try:
                tables[path.name] = table = _table(path)
                print(f"Shared: {path.name}, {count(len(table), 'row')}", flush=True)
            except (DataError, OSError) as error:
                print(f"Not shared: {path.name}. {error}", flush=True)
    if not tables:
        raise DataError("This folder holds no table. Put the tables directly into it.")
    return tables


def _table(path: Path) -> Upload:
    if path.is_symlink() or not path.is_file():
        raise DataError("Folders and links are left out.")
    if path.suffix.lower() not in ENDINGS.split():
        raise DataError("If it is a table, give it an ending such as .csv or .txt.")
    if len((table := open_path(path)).columns) < 2:
        raise DataError("It has only one column.")
    return table
