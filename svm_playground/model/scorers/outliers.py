"""The scores of a search for outliers. With no label, none says which model is right."""

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.points import Points
from svm_playground.data.texts import keyed
from svm_playground.model import ranges
from svm_playground.model.fits.fit import Answers
from svm_playground.model.fits.outliers import Outliers
from svm_playground.model.scorers.scorer import Scorer
from svm_playground.model.split import Split

DECOYS, DECOY_WORDS = 1000, 10


class OutlierScorer(Scorer[Outliers]):
    metric, tuning_scores, deciding_score = "outliers", ("balanced",), None

    def decoys(self, split: Split, seed: int) -> Points:
        """They stand in for outliers, and are spread evenly over the training rows' box."""
        X, rng = split.preparation.filled(split.data.X[split.train]), np.random.default_rng(seed)
        points = rng.uniform(X.min(axis=0), X.max(axis=0), (DECOYS, X.shape[1]))
        categories = split.preparation.categories
        for column, seen in zip(categories.columns, categories.seen, strict=True):
            points[:, column] = rng.choice(seen, DECOYS)
        words, texts = split.preparation.words, dict[float, str]()
        for column, vocabulary in zip(words.columns, words.vocabularies, strict=True):
            chosen = rng.choice(np.array(vocabulary, object), (DECOYS, DECOY_WORDS))
            points[:, column], own = keyed([*map(" ".join, chosen)])
            texts |= own
        return split.preparation.for_texts(texts).apply(points)

    def estimate(self, actual: Answers, predicted: Answers, draws: ranges.Draws) -> ranges.Estimate:
        return ranges.share_of(predicted.mean(axis=0), draws)

    def fold_scores(self, split: Split, rows: Ints, answers: Answers, f: Floats) -> Floats:
        kept, caught = 1 - answers[:, rows].mean(axis=1), answers[:, -DECOYS:].mean(axis=1)
        return (kept + caught)[:, None] / 2

    def losses(self, fit: Outliers, rows: Ints, f: Floats) -> Floats:
        """With no labels, the best that can be asked is how far f moves."""
        return np.abs(f[0] - fit.f[rows])
