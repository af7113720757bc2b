"""A table's first model, beside scikit-learn's default SVM on the same rows and columns."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets, svm
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from benchmarks.measuring import heading, row
from svm_playground.data.dataset import BLANK
from svm_playground.data.upload import Upload, open_upload
from svm_playground.model.fits.fit import Fit
from svm_playground.model.scorers import scorer_of
from svm_playground.model.search.first_model import search
from svm_playground.model.split import Split
from svm_playground.workspace.first_model import opened
from svm_playground.workspace.lead_score import lead

REAL = Path(__file__).parents[2] / "shared" / "data" / "real"
SEEDS = (42, 1, 2)
FILES = {
    "Heart.csv": "AHD",
    "Raisin_Dataset.xlsx": "Class",
    "banknote_authentication.csv": None,
    "breast_cancer_kaggle.csv": "diagnosis",
    "penguins.csv": "species",
    "seeds_dataset.txt": None,
    "svmguide1": None,
    "winequality-red.csv": "quality",
    "course/Auto.csv": "mpg",
    "course/OJ.csv": "Purchase",
    "course/insurance.csv": "charges",
    "course/telco.csv": "Churn",
    "course/titanic_train.csv": "Survived",
    "analysts/AmesHousing.csv": "SalePrice",
    "analysts/california_housing.csv": "median_house_value",
    "analysts/diabetes.csv": "Outcome",
    "analysts/heart_1025.csv": "target",
    "analysts/mobile_train.csv": "price_range",
    "analysts/parkinsons.data": "status",
    "analysts/stroke.csv": "stroke",
}


def tables() -> Iterator[tuple[Upload, str | None]]:
    for name in ("wine", "digits", "diabetes"):
        frame = getattr(datasets, f"load_{name}")(as_frame=True).frame
        yield open_upload(f"{name} (scikit-learn)", frame.to_csv(index=False).encode()), "target"
    for name, label in FILES.items():
        if (path := REAL / name).exists():
            yield open_upload(path.name, path.read_bytes()), label


def rivals_score(whole: Split, fit: Fit) -> float:
    """Score the usual pipeline. A regression gets a standardised label."""
    data, train = whole.data.without(lambda feature: feature.date), ~whole.is_test
    X, categories = data.X.copy(), [k for k, f in enumerate(data.features) if f.categories]
    for k in categories:
        X[np.array(data.features[k].categories)[X[:, k].astype(int)] == BLANK, k] = np.nan
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), data.numeric),
        (make_pipeline(SimpleImputer(strategy="most_frequent"), one_hot), categories),
    )
    scaled = TransformedTargetRegressor(svm.SVR(), transformer=StandardScaler())
    model = make_pipeline(prepare, svm.SVC() if data.target is None else scaled)
    predicted = model.fit(X[train], data.actual[train]).predict(X[~train])
    scorer = scorer_of(data).aimed_at(fit.settings)
    return scorer.estimate(data.actual[~train], predicted[None], whole.draws).value


def measured(table: Upload, label: str | None) -> tuple[str, str, float, float]:
    ours, theirs, kernels = [], [], []
    for seed in SEEDS:
        workspace = opened(table, label, {"seed": str(seed)})
        fit, score = lead(workspace)
        assert workspace.prepared is not None
        ours.append(100 * score.value)
        theirs.append(100 * rivals_score(workspace.prepared.whole, fit))
        kernels.append(fit.settings.kernel)
    metric = scorer_of(fit.split.data).aimed_at(fit.settings).metric
    return metric, ", ".join(dict.fromkeys(kernels)), float(np.mean(ours)), float(np.mean(theirs))


def search_time(classes: int) -> tuple[float, float]:
    """Time the search on 5,000 rows of 30 columns, beside one fit of the rival on those rows."""
    X, y = datasets.make_classification(
        5000, 30, n_informative=8, n_classes=max(classes, 2), flip_y=0.1, random_state=0
    )
    X[:, :3] = np.exp(X[:, :3])
    label = y if classes else np.exp(0.2 * X[:, 3:9].sum(axis=1) + y)
    content = pd.DataFrame(X.round(4)).add_prefix("x").assign(target=label).to_csv(index=False)
    workspace = opened(open_upload("made.csv", content.encode()))
    assert workspace.prepared is not None
    whole, start = workspace.prepared.whole.with_logarithms(False, False), time.process_time()
    search(whole, workspace.settings, own=())
    ours, fit, start = time.process_time() - start, lead(workspace).fit, time.process_time()
    rivals_score(whole, fit)
    return ours, time.process_time() - start


def main() -> None:
    heading("Table", "score", "kernels", "ours", "scikit-learn", "gain")
    gains: dict[bool, list[float]] = {True: [], False: []}
    for table, label in tables():
        metric, kernels, ours, theirs = measured(table, label)
        row(table.name, metric, kernels, f"{ours:.1f}", f"{theirs:.1f}", f"{ours - theirs:+.1f}")
        gains[metric == "balanced_accuracy"].append(ours - theirs)
    every = gains[True] + gains[False]
    print(f"\nThe mean gain is {np.mean(every):.1f} points, and the worst {min(every):.1f}.")
    print(f"Without the tables of a rare class, the mean gain is {np.mean(gains[False]):.1f}.")
    heading("5,000 × 30", "the search, s", "one fit of the rival, s", "ratio")
    for classes in (2, 4, 0):
        ours, theirs = search_time(classes)
        title = f"{classes} classes" if classes else "a skewed number"
        row(title, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.1f}")
