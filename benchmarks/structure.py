"""The time that finding a table's structure adds, from its bytes to the first picture's values."""

from functools import partial

from numpy.random import default_rng

from benchmarks.honest_tables import KINDS, Recipe
from benchmarks.measuring import best_time, heading, milliseconds, row
from svm_playground.data.upload import open_upload
from svm_playground.model.giveaways import giveaways
from svm_playground.model.structure.choice import grouped
from svm_playground.model.training import train
from svm_playground.workspace.first_model import opened
from svm_playground.workspace.workspace import Workspace

ROWS, COLUMNS = (20_000, 200_000), 14


def first_model(content: bytes) -> Workspace:
    workspace = opened(open_upload("table.csv", content))
    assert workspace.prepared is not None
    workspace.prepared.view({})
    train(workspace.prepared.split, workspace.settings.model)
    return workspace


def structure(workspace: Workspace) -> None:
    table = workspace.state.table
    data = workspace.preparer.unshaped(workspace.settings.data, table)
    assert table and data
    grouped(table, data, wanted="")
    giveaways(data)


def main() -> None:
    heading("table", "rows", "split", "structure, ms", "all the rest, ms", "added")
    for rows in ROWS:
        for name, kind in KINDS.items():
            table = kind(Recipe(rows, COLUMNS, 1.5, is_numeric=False), default_rng(0)).table
            content = table.to_csv(index=False, float_format="%.4f").encode()
            workspace = first_model(content)
            whole = best_time(partial(first_model, content), budget=3)
            part = best_time(partial(structure, workspace))
            assert workspace.prepared is not None
            found = name, f"{rows:,}", workspace.prepared.split.data.split_kind
            row(*found, *map(milliseconds, (part, whole - part)), f"{part / (whole - part):.0%}")
