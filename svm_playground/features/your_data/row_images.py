"""Rows as their images, where the columns are pixels."""

import pandas as pd

from svm_core.arrays import Ints
from svm_playground.data.wording import number
from svm_playground.model.fits.fit import Fit
from svm_playground.picture import images
from svm_playground.ui import cards

MOST_IN_GALLERY = 36


def gallery(fit: Fit, findings: pd.DataFrame, most: int = MOST_IN_GALLERY) -> str:
    """Show a report's first rows. Support vectors come from the heaviest on."""
    if "alpha" in findings:
        mixed = findings.sample(frac=1, random_state=0)  # Many are at C, and a file may be sorted.
        findings = mixed.sort_values("alpha", ascending=False, kind="stable")
    rows = findings[:most].to_dict("records")
    titles = [_title(row) for row in rows]
    points = fit.split.data.rows.searchsorted([row["row"] for row in rows])
    return of_points(fit, points, titles)


def of_points(fit: Fit, points: Ints, titles: list[str]) -> str:
    addresses = images.tiles(fit.split, points, bool(fit.classes))
    notes = (f"row {row}" for row in fit.split.data.rows[points])
    return cards.gallery([*map(cards.Shown, addresses, titles, notes)])


def _title(row: dict[str, object]) -> str:
    values = (row[name] for name in ("actual", "predicted") if name in row)
    return " → ".join(number(value) if isinstance(value, float) else str(value) for value in values)


def caption(findings: pd.DataFrame, most: int = MOST_IN_GALLERY) -> str:
    order = "with the largest α" if "alpha" in findings else "that come first"
    which = f"These are the {most} {order}." if len(findings) > most else ""
    titles = (
        "An arrow leads from the right answer to the model's."
        if "predicted" in findings and "actual" in findings
        else ""
    )
    return f"{which} {titles}".strip()
