"""Tables as CSV files that are safe to open in a spreadsheet."""

import pandas as pd

# Text that starts like a formula, unless it is just a signed number.
FORMULA = r"^(?![-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\Z)(?=\s*[-=+@]|[\t\r])"


def to_csv(table: pd.DataFrame) -> bytes:
    """An apostrophe keeps a would-be formula as text, and the byte order mark keeps accents."""
    safe = table.set_axis(range(table.shape[1]), axis=1)
    for k in safe:
        if not pd.api.types.is_numeric_dtype(safe[k]):
            safe[k] = _as_text(safe[k])
    header = _as_text(pd.Series(table.columns)).tolist()
    return safe.to_csv(index=False, header=header, lineterminator="\r\n").encode("utf-8-sig")


def _as_text(cells: pd.Series) -> pd.Series:
    codes, values = pd.factorize(cells.astype("str").fillna(""))
    return pd.Series(values.str.replace(FORMULA, "'", regex=True).take(codes), cells.index)
