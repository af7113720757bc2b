"""The HTML file: the app's own scripts and styles, and the stops, all packed into it."""

import base64
import gzip
import posixpath
import re
from functools import cache
from pathlib import Path

import streamlit as st
from jinja2 import Environment, FileSystemLoader

from svm_playground.data.wording import count, listed, number, quoted
from svm_playground.features.playground.slide.stops import sliders, stops
from svm_playground.kernels import OWN
from svm_playground.model.describers import describer_of
from svm_playground.model.tasks import TASKS
from svm_playground.picture.packing import packed_small
from svm_playground.picture.points import drawn
from svm_playground.server import web_files
from svm_playground.settings import SYMBOLS, Settings
from svm_playground.ui import data_source, downloads, readouts, text
from svm_playground.workspace.workspace import Workspace

FILE = "svm.html"
IMPORT = re.compile(r'(?<=from ")\.\.?/\w+\.js(?=")')
TEMPLATES = Environment(
    loader=FileSystemLoader([Path(__file__).parent, web_files.WEB]), autoescape=True
)


def offer(workspace: Workspace) -> None:
    st.markdown("**For slides, with no server**")
    rows = text.literal(_own_rows(workspace))
    st.caption(f"One file with this picture, its sliders and Unfold. {rows and f'**{rows}**'}")
    downloads.button("Download the page", lambda: page(workspace), FILE)


def page(workspace: Workspace) -> str:
    settings, split = workspace.state.asked, data_source.edited(workspace)[0]
    describer, chosen = describer_of(split.data), sliders(workspace)
    content = {
        "sliders": [slider.for_page(settings.data.task) for slider in chosen],
        "stops": stops(workspace, chosen),
        "isUnfolded": settings.display.unfolded,
    }
    return TEMPLATES.get_template("page.html").render(
        title=f"SVM, {settings.model.kernel_record.title} kernel",
        fixed=_fixed_settings(settings, [slider.name for slider in chosen]),
        points=describer.points(split.data),
        notes=[*readouts.notes(split), _own_rows(workspace)],
        modules=_modules(),
        plotly=_in_letters(web_files.content(web_files.PLOTLY, True)),
        content=_in_letters(gzip.compress(packed_small(content), 6, mtime=0)),
    )


def _fixed_settings(settings: Settings, sliding: list[str]) -> str:
    model, task = settings.model, TASKS[settings.data.task]
    names = [n for n in (*task.knobs(model), *model.kernel_record.uses) if n not in sliding]
    values = {SYMBOLS[name]: number(getattr(model, name)) for name in names}
    values |= {"C": "∞"} if task.has_hard_margin(model) else {}
    values |= {"K(x, z)": model.formula} if model.kernel == OWN else {}
    values |= {"features": model.features} if model.features else {}
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def _own_rows(workspace: Workspace) -> str:
    if not (workspace.state.asked.data.is_brought and (table := workspace.state.table)):
        return ""
    rows = count(int(drawn(data_source.edited(workspace)[0]).sum()), "row")
    data = data_source.edited(workspace)[0].data
    parts = ["labels", *["images"] * bool(data.pixels), *["first words"] * bool(data.text_columns)]
    held = listed([*parts, "plotted values"])
    return f"This file holds {rows} of {quoted(table.name)}, with their {held}."


@cache
def _modules() -> dict[str, dict[str, str]]:
    """Return an import map. A script inside an address has no folder, so imports lose theirs."""
    sources, wanted = {}, ["modules/slide.js"]
    for path in wanted:  # The list grows on the way.
        source = web_files.content(path, False).decode()
        imported = (posixpath.normpath(f"{path}/../{name}") for name in IMPORT.findall(source))
        wanted += [other for other in imported if other not in wanted]
        source = IMPORT.sub(lambda name: posixpath.basename(name[0]), source)
        sources[posixpath.basename(path)] = (
            f"data:text/javascript;base64,{_in_letters(source.encode())}"
        )
    return {"imports": sources}


def _in_letters(content: bytes) -> str:
    return base64.b64encode(content).decode()
