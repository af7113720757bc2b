"""An awkward table, for the tests of results and exports."""

import io
import runpy
import zipfile

import numpy as np
import pandas as pd
from sklearn.datasets import load_digits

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


TOPICS = {
    "ham": "dinner mum lunch home later sorry sleep meeting",
    "spam": "prize free claim winner urgent offer cash txt",
    "news": "minister vote storm market court report city union",
}
FILLERS = "the to you and is for now we on at this it with will have so but".split()  # noqa: SIM905


def messages(rows=240, classes=2, seed=0, telling=2):
    """Sentences and their labels. Each has so many words of its topic, among others."""
    rng = np.random.default_rng(seed)
    labels, texts = rng.choice(list(TOPICS)[:classes], rows).tolist(), []
    for label in labels:
        own = rng.choice(TOPICS[label].split(), telling).tolist()
        rare = "".join(rng.choice(list("bdgkmaeiou"), 4))
        words = rng.permutation([*own, rare, *rng.choice(FILLERS, rng.integers(4, 9))])
        texts.append(" ".join(words).capitalize() + ".")
    return texts, labels


def digit_table(classes=range(10), rows=400):
    """scikit-learn's digits, as 64 columns and then the label."""
    X, y = load_digits(return_X_y=True)
    kept = np.flatnonzero(np.isin(y, classes))[:rows]
    return pd.DataFrame(X[kept].astype(int)).add_prefix("p").assign(digit=y[kept])
