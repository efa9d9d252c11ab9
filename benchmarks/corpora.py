"""A benchmark corpus: a Parquet file with id, label, split and text."""

from functools import cached_property
from pathlib import Path

import numpy as np
import peers
import pyarrow.compute as pc
import pyarrow.parquet as pq


class Corpus:
    def __init__(self, path):
        self.path = Path(path)
        self.rows = pq.read_table(path)
        self.texts = self.rows["text"].to_pylist()
        self.is_train = np.array(self.rows["split"].to_pylist()) == "train"
        self.labels = np.array(self.rows["label"].to_pylist())
        self.ids = np.array(self.rows["id"].to_pylist())
        has_han = pc.match_substring_regex(self.rows["text"], r"\p{Han}")
        self.is_chinese = pc.mean(has_han).as_py() > 0.5

    def split_train_test(self, values):
        """Split `values`, which has one element per row, into (training, test) arrays."""
        values = np.array(values, dtype=object) if isinstance(values, list) else values
        return values[self.is_train], values[~self.is_train]

    def get_peer_texts(self, segmenter="rjieba"):
        """Return the texts for a peer's tokenizer, with Chinese words separated by spaces."""
        return peers.segment_texts(self.texts, segmenter) if self.is_chinese else self.texts

    @cached_property
    def counts(self):
        return self.count_terms(peers.WORD_PATTERN)

    def count_terms(self, token_pattern):
        """Return (training count matrix, test count matrix, term of each column)."""
        train, test = self.split_train_test(self.get_peer_texts())
        vectorizer = peers.create_vectorizer(token_pattern)
        return (
            vectorizer.fit_transform(train),
            vectorizer.transform(test),
            vectorizer.get_feature_names_out(),
        )
