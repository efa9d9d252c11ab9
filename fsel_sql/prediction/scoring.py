"""Compute the class scores of documents, in batches of bounded size."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

import pyarrow as pa

from fsel_sql.db.sql_files import SqlText
from fsel_sql.models.feature_matrix import read_feature_counts
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.numeric.matrices import IntArray
from fsel_sql.prediction import linear_scores
from fsel_sql.prediction.linear_scores import LinearScorer
from fsel_sql.prediction.neighbours import NeighbourIndex
from fsel_sql.storage.store import Store

MAX_BATCH_ROWS = 1_000_000  # class scores, or neighbours
MAX_FEATURE_BATCH_DOCS = 20_000
MAX_DOCS_FOR_SQL_SEARCH = 8  # up to here, SQL finds neighbours sooner than an index is built


class BatchScorer:
    """Scores documents with one saved model, or with all models of a fit.

    Each method yields the rows of fsel_class_scores, to be passed to a step. With `best_only`,
    the classes that cannot win a document may be omitted.
    """

    def __init__(self, store: Store, models: Sequence[ModelMetadata]) -> None:
        self._store, self._models = store, models
        self._key = models[0].key | ({"model_id": None} if len(models) > 1 else {})
        rows_per_doc = sum(max(m.class_count, m.max_neighbors or 0) for m in models)
        self.batch_size = max(1, MAX_BATCH_ROWS // rows_per_doc)
        if any(model.config.has_features for model in models):
            self.batch_size = min(self.batch_size, MAX_FEATURE_BATCH_DOCS)

    def split_batches(self, docs: IntArray) -> list[IntArray]:
        starts = range(0, len(docs), self.batch_size)
        return [docs[start : start + self.batch_size] for start in starts]

    @contextmanager
    def score_stored(self, docs: IntArray, best_only: bool) -> Iterator[SqlText]:
        """Score at most `batch_size` stored documents."""
        if should_multiply(self._models, len(docs)):
            scores = self._linear_scorer.score_stored(docs, best_only)
            context = self._store.create_temp_table("scores", scores)
        else:
            step, postings = "prediction/steps/vectorise_stored", self._read_feature_postings(docs)
            context = self._join_scores(step, docs, feature_postings=postings)
        with context as table:
            yield table

    @contextmanager
    def score_counts(
        self, docs: IntArray, counts: pa.Table, best_only: bool
    ) -> Iterator[SqlText | pa.Table]:
        """Score at most `batch_size` consecutive documents, given as (doc, term, tf)."""
        if should_multiply(self._models, len(docs)):
            yield self._linear_scorer.score_counts(docs, counts, best_only)
            return
        step, name = "prediction/steps/vectorise_counts", self._models[0].name
        with self._join_scores(step, docs, counts=counts, model=name) as table:
            yield table

    def _read_feature_postings(self, docs: IntArray) -> pa.Table:
        """Return (doc, term_id, tf). The models of a fit that have features have the same ones."""
        model = next((m for m in self._models if m.config.has_features and m.term_count), None)
        if not model:
            return pa.table({name: pa.array([], pa.int32()) for name in ("doc", "term_id", "tf")})
        terms = self._store.run("models/steps/read_terms", **model.key)
        counts = read_feature_counts(self._store, docs, terms["term"]).tocoo()
        term_ids = terms["term_id"].take(counts.row)
        return pa.table({"doc": docs[counts.col], "term_id": term_ids, "tf": counts.data})

    @cached_property
    def _linear_scorer(self) -> LinearScorer:
        return LinearScorer(self._store, self._models)

    @cached_property
    def _neighbour_indexes(self) -> list[NeighbourIndex]:
        return [NeighbourIndex(self._store, model) for model in self._models if model.max_neighbors]

    @contextmanager
    def _join_scores(self, step: str, docs: IntArray, **arguments: object) -> Iterator[SqlText]:
        inputs = {"docs": pa.table({"doc": docs}), **self._key}
        with self._store.reserve_temp_tables("query") as tables:
            inputs["vectors"] = vectors = tables.create_table(
                "vectors", step, **inputs, **arguments
            )
            neighbours = None
            if any(model.max_neighbors for model in self._models):
                contents: str | pa.Table = "prediction/steps/find_neighbours"
                if len(docs) > MAX_DOCS_FOR_SQL_SEARCH:
                    indexes = self._neighbour_indexes
                    contents = pa.concat_tables(index.search(vectors, docs) for index in indexes)
                neighbours = tables.create_table("neighbours", contents, **inputs)
            yield tables.create_table(
                "scores", "prediction/steps/join_scores", neighbours=neighbours, **inputs
            )


def should_multiply(models: Sequence[ModelMetadata], doc_count: int) -> bool:
    """Return whether a matrix product scores a batch, rather than the join, which can spill."""
    weight_count = sum(model.term_count * model.class_count for model in models)
    is_linear = not any(model.max_neighbors for model in models)
    is_pruned = all(model.config.prunes_weights(model.class_count) for model in models)
    fits_in_memory = is_pruned or weight_count <= linear_scores.MAX_DENSE_WEIGHTS
    return is_linear and doc_count > 0 and weight_count > 0 and fits_in_memory
