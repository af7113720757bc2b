"""One HTML file that tells a reader what was done and found. It needs no network."""

from dataclasses import dataclass
from datetime import date
from math import ceil
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from plotly.io import to_html
from plotly.offline import get_plotlyjs

from svm_core.solver.solution import Status
from svm_playground.data.upload import Upload
from svm_playground.data.wording import count, level, listed, size
from svm_playground.features.your_data.matters import figures, words
from svm_playground.features.your_data.matters.importance import Importance
from svm_playground.kernels import OWN
from svm_playground.model.advice.diagnosis import diagnosis
from svm_playground.model.describers import describer_of
from svm_playground.model.describers.reports import Number
from svm_playground.model.fits.fit import Fit
from svm_playground.model.tasks import task_of
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import Figure
from svm_playground.settings import SPECS, Settings

WIDTH = 680  # pixels, which fit on A4 and on Letter
MAP_HEIGHT, LEGEND_ROW = 430, 19  # pixels
LETTER, SYMBOL = 6.5, 42  # about the pixels that each takes in a legend
MOST_NAMES = 60

# Autoescaping keeps users' text as text. Only plotly's own HTML is marked as safe.
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
)


@dataclass(frozen=True)
class Report:
    table: Upload
    settings: Settings
    fit: Fit  # the model that was tested
    picture: Figure
    picture_note: str
    steps: list[str]  # how the model was chosen
    numbers: list[Number]
    cautions: str  # what other columns or another split would have scored
    importance: Importance | None
    is_refitted: bool  # whether the other downloads hold a model of all the rows

    def html(self) -> bytes:
        fit, data = self.fit, self.fit.split.data
        charts = painter_of(data).charts(fit)
        page = TEMPLATES.get_template("report.html").render(
            report=self,
            today=date.today().isoformat(),
            aim=describer_of(data).aim(data.label, fit.classes),
            has_converged=fit.status is Status.OPTIMAL,
            diagnosis=diagnosis(fit),
            scores=describer_of(data).score_report(fit),
            charts=[(c.title, _drawn(c.figure, WIDTH // len(charts), c.height)) for c in charts],
            picture=_drawn_map(self.picture),
            matters=self._matters(),
            reading=self._reading(),
            settings=self._settings(),
            plotly=get_plotlyjs(),
        )
        return page.encode()

    def _matters(self) -> tuple[str, str, str] | None:
        if (found := self.importance) is None:
            return None
        bars = _drawn(
            figures.importance_bars(self.fit, found, None),
            WIDTH,
            figures.height(len(found.columns)),
        )
        return words.finding(self.fit, found), bars, words.method(self.fit, found)

    def _reading(self) -> list[str]:
        table, split = self.table, self.fit.split
        used = split.data.columns
        usable = {column.name for column in table.columns if column.is_used}
        lines = [
            f"{table.format}, {size(len(table), len(table.columns))}.",
            f"The model was trained on {count(len(split.train), 'row')}, "
            f"and tested on {split.is_test.sum():,}.",
            f"The model uses {count(len(used), 'column')}: {listed(used, shown=MOST_NAMES)}.",
        ]
        subject = split.data.grouping.column if split.data.grouping else ""
        if others := sorted(usable - {*used, subject}):
            lines.append(f"Usable, but not in this model: {listed(others, shown=MOST_NAMES)}.")
        if members := split.data.question.members:
            kept = listed([" + ".join(values) for values in members], shown=MOST_NAMES)
            lines.append(f"The classes are made of {kept}. Rows of any other are left out.")
        if table.is_trimmed:
            lines.append("The columns were chosen by their importance in the training rows.")
        return [*lines, *self.steps, *split.notes, *table.warnings, *table.notes]

    def _settings(self) -> dict[str, str]:
        fit, data, task = self.fit, self.settings.data, task_of(self.fit.split.data)
        model, strategy = fit.settings, SPECS["strategy"].options[fit.settings.strategy]
        shown = {
            "Task": SPECS["task"].options[data.task],
            "Model": describer_of(fit.split.data).describe(model),
            "Kernel's formula": model.formula if model.kernel == OWN else "",
            "Features": model.features,
            "Several classes": strategy if len(fit.machines) > 1 else "",
            "Balanced classes": "Yes" if "class_weight" in task.parameters(model) else "",
            "Threshold on f": "" if fit.ranking is None else level(fit.threshold),
            "Standardised": "Yes" if fit.split.standardised else "No",
            "Test share": "" if fit.split.data.test_file else f"{data.test_share:.0%}",
            "Seed": str(data.seed),
            "Support vectors": f"{len(fit.support):,} of {len(fit.split.train):,}",
        }
        return {name: value for name, value in shown.items() if value}


def _drawn_map(figure: Figure) -> str:
    """The reader's font is unknown, so plotly measures the legend and widens a margin for it.

    With `xref: "container"`, it would also give the left margin the legend's whole width.
    """
    layout = figure["layout"]
    flexible = {axis: layout[axis] | {"automargin": True} for axis in ("xaxis", "yaxis")}
    flexible["legend"] = layout["legend"] | {"xref": "paper", "maxheight": 1}
    flexible["margin"] = layout["margin"] | {"autoexpand": True}
    roomy = {"data": figure["data"], "layout": layout | flexible}
    return _drawn(roomy, WIDTH, MAP_HEIGHT + LEGEND_ROW * _legend_rows(figure))


def _legend_rows(figure: Figure) -> int:
    """Estimate the legend's rows.

    Entries stand in columns that are as wide as the widest of them.
    """
    traces = (trace for trace in figure["data"] if trace["type"] == "scatter")
    names = [trace["name"] for trace in traces if trace.get("showlegend", True)]
    width = SYMBOL + LETTER * max(map(len, names))
    return ceil(len(names) / max(0.8 * WIDTH // width, 1))


def _drawn(figure: Figure, width: int, height: int) -> str:
    font = figure["layout"]["font"] | {"family": "Arial, Helvetica, sans-serif"}
    layout = figure["layout"] | {"width": width, "height": height, "font": font}
    return to_html(
        {"data": figure["data"], "layout": layout},
        config={"staticPlot": True, "responsive": False},
        include_plotlyjs=False,
        full_html=False,
        validate=False,
    )
