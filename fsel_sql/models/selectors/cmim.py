"""Conditional mutual information maximisation (Fleuret 2004), evaluated lazily in blocks.

A term's score is the minimum of I(class; term) and of I(class; term | s) over the selected terms s.
It can only fall, so an outdated score is an upper bound, and only the leading terms are updated.
"""

from collections.abc import Collection, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fsel_sql.models.selectors.problem import Selection, SelectionProblem
from fsel_sql.models.vectors import read_counts
from fsel_sql.numeric.matrices import Float32Array, IntArray, build_csr_matrix

BLOCK_SIZE = 64
MAX_BATCH_ROWS = 1_000_000


def select_by_conditional_information(
    problem: SelectionProblem, sizes: Collection[int]
) -> Iterator[tuple[int, Selection]]:
    counts, candidate_count = CooccurrenceCounts(problem), len(problem.candidates)
    conditions = [counts.absent_term]  # then the selected terms
    scores: list[float] = []
    bounds = np.full(candidate_count, np.inf, np.float32)
    applied_counts = np.zeros(candidate_count, int)  # how many of `conditions` a bound reflects

    def update_bounds(terms: IntArray) -> None:
        is_pending = np.arange(len(conditions)) >= applied_counts[terms, None]
        information = counts.compute_information(terms, np.array(conditions), is_pending)
        bounds[terms] = np.minimum(bounds[terms], information.min(axis=1))
        applied_counts[terms] = len(conditions)

    update_bounds(np.arange(candidate_count))
    while len(scores) < max(sizes):
        leaders = np.argsort(-bounds, stable=True)[: candidate_count - len(scores)]
        block = np.sort(leaders[:BLOCK_SIZE])
        update_bounds(block)
        if bounds.argmax() not in block:
            continue
        within_block = counts.compute_information(block, block, ~np.eye(len(block), dtype=bool))
        while len(scores) < max(sizes) and (best := int(bounds.argmax())) in block:
            conditions.append(best)
            scores.append(float(bounds[best]))
            bounds[block] = np.minimum(bounds[block], within_block[:, block.searchsorted(best)])
            bounds[best], applied_counts[block] = -np.inf, len(conditions)
    for k in sizes:
        yield k, Selection(np.array(conditions[1 : k + 1]), np.array(scores[:k]))


class CooccurrenceCounts:
    """The presence of the candidates in documents. Each distinct set of labels is one class."""

    def __init__(self, problem: SelectionProblem) -> None:
        self._store = problem.store
        counts = read_counts(self._store, problem.docs, problem.candidates["term_id"].to_numpy())
        self._presence = (counts >= problem.min_tf).astype(np.int32)
        self.absent_term, doc_count = counts.shape  # conditioning on it has no effect
        self._presence.resize(self.absent_term + 1, doc_count)
        label_sets = pc.binary_join(problem.class_lists.cast(pa.list_(pa.string())), " ")
        _, doc_classes = np.unique(label_sets.to_numpy(), return_inverse=True)
        # Each document is in two strata: 0, which is the whole corpus, and that of its class.
        self._doc_strata = np.stack([np.zeros_like(doc_classes), doc_classes + 1])
        self._stratum_sizes = np.bincount(self._doc_strata.ravel())
        membership = build_csr_matrix(
            np.ones(2 * doc_count, np.int32),
            (np.tile(np.arange(doc_count), 2), self._doc_strata.ravel()),
            (doc_count, len(self._stratum_sizes)),
        )
        self._stratum_counts = self._presence @ membership

    def compute_information(
        self, terms: IntArray, conditions: IntArray, is_requested: NDArray[np.bool_]
    ) -> Float32Array:
        """Return I(class; term | condition), of shape (terms, conditions); inf if not requested."""
        entries, stratum_count = self._presence[terms].tocoo(), len(self._stratum_sizes)
        keys = entries.row.astype(np.int64) * stratum_count + self._doc_strata[:, entries.col]
        is_used = np.zeros(len(terms) * stratum_count, bool)
        is_used[keys] = True
        term_indices, strata = np.divmod(np.flatnonzero(is_used), stratum_count)
        # One row for each term and stratum that holds it.
        by_stratum = build_csr_matrix(
            np.ones(keys.size, np.int32),
            ((np.cumsum(is_used, dtype=np.int32) - 1)[keys.ravel()], np.tile(entries.col, 2)),
            (len(strata), self._presence.shape[1]),
        )
        information = np.full(is_requested.shape, np.inf, np.float32)
        pending = np.flatnonzero(is_requested.any(axis=0))
        batch_size = max(1, MAX_BATCH_ROWS // len(strata))
        for start in range(0, len(pending), batch_size):
            batch = pending[start : start + batch_size]
            joint_counts = (by_stratum @ self._presence[conditions[batch]].T).toarray()
            condition_counts = self._stratum_counts[conditions[batch]].toarray()
            rows, columns = np.nonzero(is_requested[:, batch][term_indices])
            cells = {
                "pair_index": term_indices[rows] * len(conditions) + batch[columns],
                "is_class": strata[rows] > 0,
                "docs": self._stratum_sizes[strata[rows]],
                "with_term": np.diff(by_stratum.indptr)[rows],
                "with_condition": condition_counts[columns, strata[rows]],
                "with_both": joint_counts[rows, columns],
            }
            pairs = self._store.run(
                "models/selectors/steps/compute_conditional_information",
                cells=pa.table(cells),
                doc_count=self._presence.shape[1],
            )
            information.flat[pairs["pair_index"].to_numpy()] = pairs["information"].to_numpy()
        return information
