"""Rows of a table under their numbers in the file, with what the model makes of them."""

from dataclasses import dataclass

import pandas as pd

from svm_playground.data.upload import Upload


@dataclass(frozen=True, eq=False)
class Listing:
    """A long table's cells are only fetched for as many rows as are asked for."""

    findings: pd.DataFrame  # our own columns, starting with "row"
    source: Upload

    def __len__(self) -> int:
        return len(self.findings)

    def table(self, most: int | None = None) -> pd.DataFrame:
        """The findings, then the source's own columns, which keep their names."""
        ours = self.findings[:most]
        at = pd.Index(self.source.rows).get_indexer(ours["row"])
        cells = self.source.cells(at)
        ours = ours.rename(columns=lambda name: _unused(name, list(cells)))
        return pd.concat([part.reset_index(drop=True) for part in (ours, cells)], axis=1)


def _unused(name: str, taken: list[str]) -> str:
    while name in taken:
        name += " (SVM)"
    return name
