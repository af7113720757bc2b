"""What a search has found, in words, with the buttons that act on it."""

from typing import Literal, NamedTuple

import numpy as np
import streamlit as st

from svm_playground.data.wording import count
from svm_playground.features.tune import held_rows
from svm_playground.features.tune.grid import Cell, Grid
from svm_playground.features.tune.score_map import Map
from svm_playground.features.tune.search import Search
from svm_playground.model.describers import describer_of
from svm_playground.model.scorers import scorer_of
from svm_playground.settings import SAMPLE
from svm_playground.ui import pages, session, text
from svm_playground.workspace.actions import Change
from svm_playground.workspace.workspace import PLAYGROUND, YOUR_DATA, Workspace


class SearchVerdict(NamedTuple):
    words: str
    offers: dict[Cell, str]  # the cells to use, with their names


def use(grid: Grid, cell: Cell) -> Change:
    return Change(vars(grid.model(cell)), train=True)


def finds_nothing(search: Search, found: Map) -> bool:
    """Tell whether no score's best cell clearly beats guessing. Noise has a best cell too."""
    data = search.folds.training.data
    if not (found.is_complete and found.best and scorer_of(data).deciding_score):
        return False
    cells = {search.map(score).best for score in describer_of(data).scores_for(data)}
    return not any(search.held_out(cell).beats_guessing(found.mean.size) for cell in cells if cell)


def of(search: Search, found: Map) -> SearchVerdict:
    best, simplest, grid = found.best, found.simplest, found.grid
    if best is None or simplest is None:
        why = next(iter(found.faults.values()), "")
        words = f"**No cell has a model.** {text.literal(why)}" if found.is_complete else ""
        return SearchVerdict(words, {})
    score = f"{found.text(best)} on the {held_rows.name(search.folds)} rows"
    if finds_nothing(search, found):
        words = (
            f"**No setting clearly beats guessing.** The best cell scores {score}, which luck "
            "could explain. Try another kernel, other columns or more rows."
        )
        return SearchVerdict(words, {})
    lines = [
        f"**Best{'' if found.is_complete else ' so far'}: {grid.name(best)}.** It scores {score}."
    ]
    if ties := np.isclose(found.mean, found.mean[best], rtol=1e-9).sum() - 1:
        lines.append(f"That is matched by {count(ties, 'other cell')}.")
    if simplest != best:
        other = f"{grid.name(simplest)}, with {found.text(simplest)}"
        lines.append(f"The simplest that does about as well is {other}.")
    if found.is_complete and grid.is_on_edge(best):
        lines.append("The best lies on the edge of the map.")
    offers = {simplest: "simplest", best: "best"} if found.is_complete else {}
    return SearchVerdict(" ".join(lines), offers)


def buttons(workspace: Workspace, grid: Grid, offers: dict[Cell, str]) -> None:
    for cell, name in offers.items():
        if workspace.settings.model == grid.model(cell):
            page = _page_to_return_to(workspace)
            label = f"The {name} is in use: go to {pages.TITLES[page]}"
            pages.link(page, label, icon=":material/check:")
        else:
            click = session.on_click(use(grid, cell))
            kind: Literal["primary", "secondary"] = "primary" if name == "best" else "secondary"
            st.button(f"Use the {name}", key=f"use_{name}", type=kind, **click)


def _page_to_return_to(workspace: Workspace) -> str:
    """Return where the visitor came from, if that page can show this data."""
    data = workspace.state.asked.data
    if workspace.previous_page == pages.COMPARE:
        return pages.COMPARE
    if data.dataset == SAMPLE:
        return YOUR_DATA
    return workspace.home if data.is_table else PLAYGROUND
