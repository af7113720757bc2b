"""The files that are open on the tab Predict."""

from dataclasses import dataclass, replace
from typing import Any

from svm_playground.data.dataset import DataError
from svm_playground.data.upload import Options, Upload, open_upload
from svm_playground.data.wording import quoted
from svm_playground.model import model_file
from svm_playground.model.saved_model import SavedModel
from svm_playground.workspace import actions


@dataclass(frozen=True)
class PredictState:
    table: Upload | None = None
    model: SavedModel | None = None
    model_name: str = ""
    problem: str | None = None  # with the latest file, which has replaced nothing

    def after(self, action: actions.PredictAction) -> "PredictState":
        try:
            return replace(replace(self, problem=None), **self._changes(action))
        except DataError as error:
            return replace(self, problem=_problem(action, error))

    def _changes(self, action: actions.PredictAction) -> dict[str, Any]:
        match action:
            case actions.OpenSecondTable(name, content):
                return {"table": open_upload(name, content)}
            case actions.ChooseSecondSheet(sheet) if self.table and sheet in self.table.sheets:
                return {"table": open_upload(self.table.name, self.table.content, Options(sheet))}
            case actions.OpenSavedModel(name, content):
                return {"model": model_file.load(content), "model_name": name}
            case actions.ClosePredict(part):
                return {part: None}
        return {}


def _problem(action: actions.PredictAction, error: DataError) -> str:
    match action:
        case actions.OpenSavedModel(name) if not name.lower().endswith(".json"):
            return f"{quoted(name)} was not opened. {error} A table goes into the other box."
        case actions.OpenSavedModel(name) | actions.OpenSecondTable(name):
            return f"{quoted(name)} was not opened. {error}"
    return str(error)
