"""The rows of sql/prediction/fsel_find_neighbours.sql for a batch, by matrix products."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fsel_sql.db.sql_files import SqlText
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.models.vectors import read_vector_matrix
from fsel_sql.numeric.matrices import IntArray, SparseMatrix
from fsel_sql.numeric.threads import map_in_threads
from fsel_sql.storage.store import Store

SCHEMA = pa.schema(
    {
        "model_id": pa.int32(),
        "doc": pa.int32(),
        "neighbour": pa.int32(),
        "cosine": pa.float64(),
        "rank": pa.int32(),
    }
)
BLOCK_COSINES = 1_200_000  # that one thread holds at a time
CHUNK_PRODUCTS = 500_000  # sparse ones made at a time, few enough to stay in the cache
RESCORED_PAIRS = 256  # at a time, to stay in the cache
MAX_DENSE_WEIGHTS = 12_000_000  # weights of frequent terms, held as a dense matrix
FREQUENT_FRACTION = 0.08  # in more of the documents than this, a term is cheaper dense


class NeighbourIndex:
    """A kNN model's training vectors, ready to multiply."""

    def __init__(self, store: Store, model: ModelMetadata) -> None:
        self._store, self._model = store, model
        self._docs = store.run("models/steps/read_members", **model.key)["doc"].to_numpy()
        self._max_neighbors = min(model.max_neighbors or 0, len(self._docs))
        training_vectors = SqlText(f"{model.table_prefix}_vectors")
        by_term = read_vector_matrix(store, training_vectors, model, self._docs).T.tocsr()
        df = np.diff(by_term.indptr)
        frequent_count = min(
            (df > FREQUENT_FRACTION * len(self._docs)).sum(), MAX_DENSE_WEIGHTS // len(self._docs)
        )
        self._frequent, self._rare = np.split(np.argsort(-df, kind="stable"), [frequent_count])
        self._dense, self._sparse = by_term[self._frequent].T.toarray("C"), by_term[self._rare]
        # 32 bits multiply twice as fast. They find the candidates, whose cosines are then exact.
        self._rounded_dense = self._dense.T.astype(np.float32, order="C")

    def search(self, vectors: SqlText, docs: IntArray) -> pa.Table:
        """Return the neighbours of `docs`, given a table of their vectors."""
        queries = read_vector_matrix(self._store, vectors, self._model, docs)
        frequent, rare = queries[:, self._frequent], queries[:, self._rare]
        # A rare term brings one product for each training document that holds it.
        costs = rare.astype(bool) @ np.diff(self._sparse.indptr) + len(self._docs)
        chunks = np.cumsum(costs) // CHUNK_PRODUCTS
        block_rows = BLOCK_COSINES // len(self._docs) + 1

        def search_block(start: int) -> pa.Table:
            block = slice(start, start + block_rows)
            weights = frequent[block].toarray()
            estimates = weights.astype(np.float32) @ self._rounded_dense
            boundaries = np.unique(chunks[block], return_index=True)[1]
            candidates = []
            for first, last in pairwise([*boundaries, len(weights)]):
                rare_sums = self._multiply_rare_terms(rare, start + first, start + last)
                cells = self._find_candidates(estimates[first:last] + rare_sums)
                candidates.append((cells + first * len(self._docs), rare_sums.take(cells)))
            cells, cosines = map(np.concatenate, zip(*candidates, strict=True))
            rows, columns = np.divmod(cells, len(self._docs))
            for part in np.array_split(np.arange(len(cells)), len(cells) // RESCORED_PAIRS + 1):
                cosines[part] += np.vecdot(weights[rows[part]], self._dense[columns[part]])
            return self._select_nearest(docs[block], rows, columns, cosines)

        starts = range(0, len(docs), block_rows)
        store = self._store
        return pa.concat_tables(map_in_threads(search_block, starts, store.threads, store.cores))

    def _multiply_rare_terms(
        self, queries: SparseMatrix, first: int, last: int
    ) -> NDArray[np.float64]:
        """`queries[first:last] @ self._sparse`, faster: `toarray` adds up repeated columns."""
        starts = queries.indptr[first : last + 1]
        entries = slice(starts[0], starts[-1])
        terms = self._sparse[queries.indices[entries]]
        terms.data *= np.repeat(queries.data[entries], np.diff(terms.indptr))
        parts = terms.data, terms.indices, terms.indptr[starts - starts[0]]
        product: NDArray[np.float64] = type(terms)(parts, (last - first, terms.shape[1])).toarray()
        return product

    def _find_candidates(self, estimates: NDArray[np.float64]) -> IntArray:
        """Return the cells that may be neighbours, given cosines with 32-bit rounding errors."""
        # The k highest group maxima are k distinct cosines, so they bound the neighbours below.
        k, groups = self._max_neighbors, min(8 * self._max_neighbors, len(self._docs))
        grouped = estimates[:, : len(self._docs) // groups * groups]
        maxima = grouped.reshape(len(estimates), -1, groups).max(axis=1)
        relative_error = (len(self._frequent) + 8) * np.finfo(np.float32).eps.item()
        return np.flatnonzero(estimates > np.partition(maxima, -k)[:, [-k]] * (1 - relative_error))

    def _select_nearest(
        self, docs: IntArray, rows: IntArray, columns: IntArray, cosines: NDArray[np.float64]
    ) -> pa.Table:
        """Cosines compare as FLOAT, and equal ones go by id, which is the columns' order."""
        # The bits of a positive float sort as the float does.
        order = np.argsort((rows << 32) - cosines.astype(np.float32).view(np.int32), kind="stable")
        ranks = np.arange(1, len(rows) + 1) - np.searchsorted(rows, np.arange(len(docs)))[rows]
        is_kept = ranks <= self._max_neighbors
        kept = order[is_kept]
        arrays = [
            np.full(len(kept), self._model.model_id),
            docs[rows[kept]],
            self._docs[columns[kept]],
            cosines[kept],
            ranks[is_kept],
        ]
        return pa.table(arrays, schema=SCHEMA)
