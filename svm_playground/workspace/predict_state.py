"""The files that are open on the tab Predict."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.table import Options
from svm_playground.data.upload import Upload, open_upload
from svm_playground.data.wording import quoted
from svm_playground.model import model_file
from svm_playground.model.saved_model import SavedModel
from svm_playground.workspace import actions
from svm_playground.workspace.memory_claim import Claim, Room


@dataclass(frozen=True)
class PredictState:
    table: Upload | None = None
    model: SavedModel | None = None
    model_name: str = ""
    problem: str | None = None  # with the latest file, which has replaced nothing

    def after(
        self, action: actions.PredictAction, first: Upload | None, room: Room
    ) -> "PredictState":
        """`first` is the table of the present model."""
        if isinstance(action, actions.ClosePredict):
            closed: dict[str, Any] = {"problem": None, action.part: None}
            return replace(self, **closed)
        try:
            with room() as claim:
                return replace(self._with_file(action, first, claim), problem=None)
        except DataError as error:
            return replace(self, problem=_problem(action, error))

    def read_like(self, first: Upload | None) -> "PredictState":
        """The second table follows the conventions of whichever model is in use."""
        if self.table is None or not (first or self.model):
            return self
        if self.table.usual != (usual := self._usual(first)):
            with suppress(DataError):
                return replace(self, table=self.table.read_again(self.table.options, usual))
        return self

    def _usual(self, first: Upload | None) -> Options:
        return self.model.usual_reading if self.model else first.reading if first else Options()

    def _with_file(
        self, action: actions.PredictAction, first: Upload | None, claim: Claim
    ) -> "PredictState":
        match action:
            case actions.OpenSavedModel(name, content):
                claim(len(content) / 1e6)
                return replace(self, model=model_file.load(content), model_name=name)
            case actions.OpenSecondTable(name, content):
                claim(len(content) / 1e6)
                options = Options(sheet=_other_sheet(first, content))
                table = open_upload(name, content, options, self._usual(first))
            case actions.ReadSecondAgain(changes) if self.table is not None:
                table = self.table.read_again(self.table.options.but(changes))
            case _:
                return self
        claim(table.megabytes)
        return replace(self, table=table)


def _other_sheet(first: Upload | None, content: bytes) -> str | None:
    """Whoever opens the same workbook again wants its next table."""
    if first is None or first.content != content:
        return None
    return next((name for name in first.sheets if name != first.reading.sheet), None)


def _problem(action: actions.PredictAction, error: DataError) -> str:
    match action:
        case actions.OpenSavedModel(name) if not name.lower().endswith(".json"):
            return f"{quoted(name)} was not opened. {error} A table goes into the other box."
        case actions.OpenSavedModel(name) | actions.OpenSecondTable(name):
            return f"{quoted(name)} was not opened. {error}"
    return str(error)
