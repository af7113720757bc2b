"""A column of free text becomes one feature for each word that training saw, by TF-IDF.

A word's value is how often the text has it, times a weight that is higher for a rarer word.
The values of one text are then scaled to a length of 1.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import Dataset, Feature
from svm_playground.data.texts import NO_TEXTS, WORD, Texts, spelled, words_in
from svm_playground.model.column_kinds.kind import ColumnKind, StoredColumn, Twin, pipeline


@dataclass(frozen=True, eq=False)
class Words(ColumnKind):
    vectorisers: tuple[TfidfVectorizer, ...]  # one for each of its columns
    texts: Texts  # of the rows that it is to encode. They are not learned, and not saved.

    @classmethod
    def learn(cls, X: Floats, data: Dataset, standardise: bool) -> Self:
        vectorisers = []
        for k in data.text_columns:
            texts = spelled(X[:, k], data.texts)
            texts = (
                texts if any(map(words_in, texts)) else ["nothing"]
            )  # scikit-learn needs a word.
            vectorisers.append(TfidfVectorizer(token_pattern=WORD.pattern).fit(texts))
        return cls(np.array(data.text_columns, np.intp), tuple(vectorisers), data.texts)

    @classmethod
    def load(cls, stored: Sequence[StoredColumn]) -> Self:
        own, vectorisers = {k: c for k, c in enumerate(stored) if c.words}, []
        for column in own.values():
            vectorisers.append(TfidfVectorizer(token_pattern=WORD.pattern, vocabulary=column.words))
            vectorisers[-1].idf_ = np.array(column.idf)
        return cls(np.array(list(own), np.intp), tuple(vectorisers), NO_TEXTS)

    def saved(self, features: Sequence[Feature]) -> Iterator[dict[str, Any]]:
        for vectoriser, words in zip(self.vectorisers, self.vocabularies, strict=True):
            yield {"words": tuple(words), "idf": tuple(vectoriser.idf_.tolist())}

    def encode(self, X: Floats) -> sparse.csr_array:
        own = zip(self.columns, self.vectorisers, strict=True) if len(X) else ()
        parts = [vectoriser.transform(spelled(X[:, k], self.texts)) for k, vectoriser in own]
        return sparse.csr_array(sparse.hstack(parts) if parts else (len(X), len(self.sources)))

    def names(self, features: Sequence[Feature]) -> list[str]:
        own = zip(self.columns, self.vocabularies, strict=True)
        return [f"{features[k].name}: {word}" for k, words in own for word in words]

    def twins(self, standardise: bool, is_sparse: bool) -> list[Twin]:
        cells = 'FunctionTransformer(lambda x: x.iloc[:, 0].fillna(""))'
        twins = []
        for at, words in enumerate(self.vocabularies):
            name = f"text_{at + 1}" if at else "text"
            given = f"vocabulary=VOCABULARY[{name!r}],\n        token_pattern={WORD.pattern!a},"
            code = pipeline(cells, f"TfidfVectorizer(\n        {given}\n    )")
            twins.append(Twin(name, self.columns[[at]], code, vocabulary=words))
        return twins

    @cached_property
    def sources(self) -> Ints:
        return self.columns.repeat([len(vectoriser.idf_) for vectoriser in self.vectorisers])

    @cached_property
    def vocabularies(self) -> list[list[str]]:
        """Return each column's words, in the order of their features."""
        return [vectoriser.get_feature_names_out().tolist() for vectoriser in self.vectorisers]
