"""The door for links and scene files. It turns every other spelling into the one the app writes."""

from collections.abc import Mapping
from typing import NamedTuple

from svm_playground.data.toys import TOYS
from svm_playground.settings import SHARED, DataSettings
from svm_playground.workspace.table_links import TABLE


class Link(NamedTuple):
    page: str
    query: Mapping[str, str]
    wants_usual_gamma: bool = False  # whether γ is to follow the number of columns


def migrated(page: str, query: Mapping[str, str]) -> Link:
    if page == "compare" and query.get("tab") == "sheet":  # That tab is part of Tune now.
        page = "tune"
    if TABLE in query and "dataset" not in query:  # A typed link may name the table alone.
        query = {**query, "dataset": SHARED}
    if query.get("view") != "unfolded":
        return Link(page, query)
    # It stands for the model of every column, unfolded. A toy has only two.
    view = "pair" if query.get("dataset", DataSettings.dataset) in TOYS else "pca"
    return Link(page, {**query, "view": view, "unfolded": "1"}, "gamma" not in query)
