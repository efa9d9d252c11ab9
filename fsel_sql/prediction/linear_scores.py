"""The rows of sql/prediction/fsel_class_scores.sql for a batch, from a matrix product."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
lazy from scipy import sparse

from fsel_sql.models import vectors
from fsel_sql.models.feature_matrix import read_feature_counts
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.numeric.matrices import IntArray, SparseMatrix, build_csr_matrix, find_indices
from fsel_sql.storage.store import Store

MAX_DENSE_WEIGHTS = 20_000_000


class LinearScorer:
    """The weights of one saved model, or of all models of a fit."""

    def __init__(self, store: Store, models: Sequence[ModelMetadata]) -> None:
        self._store, self._models = store, models
        key = models[0].key | ({"model_id": None} if len(models) > 1 else {})
        self._terms = store.run("models/steps/read_terms", **key)
        self._classes = store.run("models/steps/read_classes", **key)
        self._term_ids, first_rows, self._term_rows = np.unique(
            self._terms["term_id"], return_index=True, return_inverse=True
        )
        self._features = self._terms["term"].take(first_rows[self._term_ids < 0])
        self._model_offsets = np.cumsum([0, *(model.term_count for model in models)])

        class_ids = self._classes["class_id"].to_numpy()[: models[0].class_count]
        batches = store.run("models/steps/read_weights", **key).to_batches()
        values = np.empty(sum(map(len, batches)))
        (rows, columns), end = np.empty((2, len(values)), np.int32), 0
        while batches:  # each is freed once it is copied
            batch = batches.pop(0)
            part = slice(end, end := end + len(batch))
            rows[part] = batch["term_index"].to_numpy()
            columns[part] = find_indices(batch["class_id"], class_ids)
            values[part] = batch["weight"].to_numpy()
        shape = len(self._terms), len(class_ids)
        self._weights = build_csr_matrix(values, (rows, columns), shape)
        if shape[0] * shape[1] <= MAX_DENSE_WEIGHTS:
            self._weights = self._weights.toarray()

    def score_stored(self, docs: IntArray, best_only: bool) -> pa.Table:
        blocks = []  # features have negative ids, and so come first
        if self._features:
            blocks.append(read_feature_counts(self._store, docs, self._features))
        if len(corpus_term_ids := self._term_ids[len(self._features) :]):
            blocks.append(vectors.read_counts(self._store, docs, corpus_term_ids))
        return self._score_matrix(docs, sparse.vstack(blocks, "csr"), best_only)

    def score_counts(self, docs: IntArray, counts: pa.Table, best_only: bool) -> pa.Table:
        """`counts` are (doc, term, tf), and may include documents outside the range `docs`."""
        terms = counts["term"].combine_chunks().dictionary_encode()
        indices = pc.index_in(terms.dictionary, self._terms["term"]).fill_null(-1).to_numpy()
        rows = np.append(self._term_rows, -1).astype(np.int32)[indices][terms.indices.to_numpy()]
        columns = counts["doc"].to_numpy() - docs[0]
        kept = np.flatnonzero((rows >= 0) & (columns >= 0) & (columns < len(docs)))
        shape = len(self._term_ids), len(docs)
        matrix = build_csr_matrix(counts["tf"].to_numpy()[kept], (rows[kept], columns[kept]), shape)
        return self._score_matrix(docs, matrix, best_only)

    def _score_matrix(self, docs: IntArray, counts: SparseMatrix, best_only: bool) -> pa.Table:
        frequencies = {
            weighting: vectors.scale_term_frequencies(self._store, counts, weighting)
            for weighting in {str(model.config.weighting) for model in self._models}
        }
        class_count = self._weights.shape[1]
        intercepts = self._classes["intercept"].to_numpy().reshape(-1, class_count)
        results = []
        for index, model in enumerate(self._models):
            term_range = slice(*self._model_offsets[index : index + 2])
            weighting = str(model.config.weighting)
            selected = frequencies[weighting][self._term_rows[term_range]]
            inputs = vectors.apply_term_weights(selected, self._terms[term_range], weighting)
            # A slice of a sparse matrix is a copy.
            weights = self._weights[term_range] if len(self._models) > 1 else self._weights
            scores = inputs.T.tocsr() @ weights + intercepts[index]
            is_pruned = best_only and not model.is_multi_label
            cells = _find_row_maxima(scores) if is_pruned else np.arange(scores.size)
            rows, columns = np.divmod(cells, class_count)
            matched_terms = np.bincount(selected.indices, minlength=len(docs)).astype(np.int32)
            results.append(
                (index * class_count + columns, docs[rows], scores.take(cells), matched_terms[rows])
            )
        class_rows, *arrays = map(np.concatenate, zip(*results, strict=True))
        table = self._classes.drop_columns("intercept").take(class_rows)
        for name, values in zip(("doc", "score", "matched_terms"), arrays, strict=True):
            table = table.append_column(name, pa.array(values))
        return table


def _find_row_maxima(scores: NDArray[np.float64]) -> NDArray[np.intp]:
    """Return flat indices, ties included: scores compare as FLOAT, and the SQL breaks ties."""
    rounded = scores.astype(np.float32)
    maxima = np.take_along_axis(rounded, rounded.argmax(axis=1, keepdims=True), axis=1)
    return np.flatnonzero(rounded == maxima)
