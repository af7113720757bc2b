"""The map, and what it means in words."""

import streamlit as st

from svm_playground.data import wording
from svm_playground.data.dataset import CLASSIFY, OUTLIERS
from svm_playground.features.tune import figures
from svm_playground.features.tune.choosing import HEIGHT, MAP
from svm_playground.features.tune.grid import Cell
from svm_playground.features.tune.results import Map
from svm_playground.features.tune.scoring import DECOYS, SCORES
from svm_playground.features.tune.search import Search
from svm_playground.settings import is_c_svc
from svm_playground.ui import canvas, state, text
from svm_playground.ui.visitor import Visitor


def menus(visitor: Visitor, task: str) -> tuple[str, str]:
    """The score and the layer. Both go into the link, unless they are the first on offer."""
    offers = {
        "score": {name: score.title for name, score in SCORES[task].items()},
        "show": figures.LAYERS,
    }
    choices = {}
    for name, labels in offers.items():
        keys, wanted = list(labels), visitor.page_query.get(name)
        choices[name] = st.selectbox(
            name.title(),
            keys,
            index=keys.index(wanted) if wanted in keys else 0,
            format_func=labels.__getitem__,
            key=f"tuning_{name}_{task}",
        )
    visitor.page_query = {k: v for k, v in choices.items() if v != next(iter(offers[k]))}
    state.write_address(visitor)
    return choices["score"], choices["show"]


def draw(search: Search, found: Map, layer: str, cell: Cell | None) -> None:
    summary = f"Cross-validated {found.score.title}. {verdict(search, found)}".replace("**", "")
    figure = figures.figure(found, layer, cell)
    canvas.show(MAP, figure, summary, HEIGHT, tools=["cell"], hint="Click a cell to see its model.")


def verdict(search: Search, found: Map) -> str:
    best, simplest, is_done = found.best, found.simplest, search.share_done == 1
    if best is None or simplest is None:
        return f"No cell has a model. {next(iter(found.faults.values()))}" if is_done else ""

    def scored(cell: Cell) -> str:
        mean, spread = (found.score.text(values[cell]) for values in (found.mean, found.spread))
        return f"{figures.name(found, cell)}, at {mean} ± {spread}"

    words = f"**Best{'' if is_done else ' so far'}:** {scored(best)}. "
    if simplest == best:
        words += "Nothing simpler comes within one standard error."
    else:
        words += f"**Simplest** within one standard error: {scored(simplest)}."
    if is_done and found.grid.is_on_edge(best):
        words += " The best lies on the edge, so try beyond it in the Playground."
    return words


def notes(visitor: Visitor, search: Search, found: Map) -> None:
    folds, task, model = search.folds, search.folds.training.data.task, visitor.asked.model
    if words := verdict(search, found):
        st.container(key="verdict").markdown(words)
    for note in folds.notes:
        st.info(text.literal(note))
    lines = [
        f"The {len(folds.fold):,} training rows are dealt into {len(folds)} folds, and each is "
        "held out in turn; ± is the standard deviation among them. The test rows take no part, "
        "so the Playground's test score stays a fair one."
    ]
    if task == OUTLIERS:
        lines.insert(
            0,
            f"Outliers have no labels. The score is how well a model tells held-out rows from "
            f"{DECOYS:,} uniform random points in the data's box. Real outliers may differ.",
        )
    elif found.score == SCORES[CLASSIFY]["f1"]:
        lines.append("F1 is the mean over the classes.")
    if found.faults:
        lines.append(f"{wording.count(len(found.faults), 'cell')} gave no model: point at a cross.")
    if model.hard_margin and is_c_svc(model, task):
        lines.append("A hard margin has no C to tune, so these are soft margins.")
    if model.solver != "smo":
        lines.append("Every cell is solved by SMO.")
    st.caption(" ".join(lines))
