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
from svm_playground.data.wording import count, level, listed, quoted, size
from svm_playground.features.your_data import row_images
from svm_playground.features.your_data.matters import figures, own_kinds, words
from svm_playground.features.your_data.matters.importance import Importance
from svm_playground.kernels import OWN
from svm_playground.model.advice.diagnosis import diagnosis, guessing
from svm_playground.model.describers import describer_of
from svm_playground.model.describers.reports import Number
from svm_playground.model.fits.fit import Fit
from svm_playground.model.tasks import task_of
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import Figure
from svm_playground.server.web_files import WEB
from svm_playground.settings import SPECS, Settings

WIDTH = 680  # pixels, which fit on A4 and on Letter
MAP_HEIGHT, LEGEND_ROW = 430, 19  # pixels
LETTER, SYMBOL = 6.5, 42  # about the pixels that each takes in a legend
MOST_NAMES, MOST_IMAGES = 60, 27

# Autoescaping keeps users' text as text. Only plotly's HTML and our cards are marked as safe.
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
            cards=self._cards(),
            galleries=self._galleries(),
            card_style=(WEB / "cards.css").read_text(),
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

    def _cards(self) -> list[tuple[str, str]]:
        """Return what matters in the image or in the texts, as HTML with a note."""
        fit, data, doubt = self.fit, self.fit.split.data, guessing(self.fit)
        doubt = doubt and f" {doubt} So this may be chance."
        if fit.status is not Status.OPTIMAL:
            return []
        if data.pixels:
            machine = fit.one_machine(self.settings.display.pair)
            return [
                (own_kinds.pixel_images(fit, machine), own_kinds.on_pixels(fit, machine) + doubt)
            ]
        return [
            (
                own_kinds.word_lists(fit, k),
                f"Words in {quoted(data.features[k].name)}. {own_kinds.on_words(fit)}{doubt}",
            )
            for k in data.text_columns
        ]

    def _galleries(self) -> list[tuple[str, str, str]]:
        """Return the mistakes and the support vectors as images, each with a title and a note."""
        fit, describer = self.fit, describer_of(self.fit.split.data)
        reports = (
            (describer.mistakes(fit), describer.support_vectors(fit))
            if fit.split.data.pixels
            else ()
        )
        return [
            (
                str(one.summary),
                row_images.gallery(fit, one.findings, MOST_IMAGES),
                row_images.caption(one.findings, MOST_IMAGES),
            )
            for one in reports
        ]

    def _reading(self) -> list[str]:
        table, split = self.table, self.fit.split
        used = split.data.columns
        names = 3 if split.data.pixels else MOST_NAMES
        usable = {column.name for column in table.columns if column.is_used}
        lines = [
            f"{table.format}, {size(len(table), len(table.columns))}.",
            f"The model was trained on {count(len(split.train), 'row')}, "
            f"and tested on {split.is_test.sum():,}.",
            f"The model uses {count(len(used), 'column')}: {listed(used, shown=names)}.",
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
            "Test share": "" if fit.split.data.test_file else f"{fit.split.is_test.mean():.0%}",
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
    # Nobody can hover here, and the labels may quote rows.
    traces = [
        {k: value for k, value in trace.items() if k != "hovertext"} for trace in figure["data"]
    ]
    roomy = {"data": traces, "layout": layout | flexible}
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
