"""An awkward table, for the tests of results and exports."""

import io
import runpy
import zipfile

import numpy as np
import pandas as pd

from svm_playground.data.reading.table import Options
from svm_playground.data.upload import open_upload
from svm_playground.features.your_data.file_prediction import all_rows
from svm_playground.features.your_data.handover import script
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.splitting import split
from svm_playground.model.training import train
from svm_playground.settings import Settings

CLASSES = ["<b>x</b>", "$a$", "=1+1", "NA"]
HOSTILE = 'it\'s """\\ {0} %s é'  # the label's name


def awkward(rows=160, classes=4, seed=0, **options):
    """Gaps, categories, rows without a label, and names that would break careless code."""
    rng = np.random.RandomState(seed)
    y = rng.choice(classes, rows, p=np.arange(1, classes + 1) / sum(range(classes + 1)))
    table = pd.DataFrame(
        {
            "[l](u)": (y + rng.normal(size=rows)).round(3),
            "row": (100 * (y % 2) + 70 * rng.normal(size=rows)).round(1),
            "@kind": np.array(["n10", "n2", "Zed", "é"])[(y + rng.poisson(0.7, rows)) % 4],
            HOSTILE: np.array(CLASSES)[y],
            "noise": rng.normal(size=rows).round(2),
        }
    )
    table.loc[rows // 2, "@kind"] = "once"
    table = table.mask(rng.random(table.shape) < 0.04)
    return table.to_csv(index=False, **options).encode()


def opened(content, name="it's a table.csv", **options):
    table = open_upload(name, content, Options(**options))
    return table.with_label(table.column_names.index(HOSTILE))


def trained(table, columns=None, **changes):
    settings = Settings().but(**changes)
    whole = split(table.dataset, settings.data)
    return train(whole.select(columns) if columns else whole, settings.model)


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False).encode()


def run_script(fit, folder):
    """The variables of an exported script, after it has run beside its table."""
    zipfile.ZipFile(io.BytesIO(script.package(fit))).extractall(folder)
    return runpy.run_path(str(folder / script.SCRIPT))


def listing(fit, table):
    return all_rows(SavedModel.of(fit), fit.split, table)
