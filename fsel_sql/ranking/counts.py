"""The cube in memory, from which the rows of sql/schema/counts/fsel_counts.sql are a selection."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fsel_sql.db.sql_files import SqlText
from fsel_sql.numeric.matrices import IntArray, find_indices
from fsel_sql.schema.metrics import read_metric_properties
from fsel_sql.storage.store import Store

type Float64Array = NDArray[np.float64]

VIEW_THRESHOLDS = range(1, 21)
BYTES_PER_CUBE_ROW = 400  # four times what a ranking needs, to leave memory_limit to the queries


def fits_in_memory(store: Store) -> bool:
    return BYTES_PER_CUBE_ROW * store.count_rows("main.fsel_cube") <= store.memory_bytes


class ReadyCube:
    """Rows by class, term and falling tf, each with the sums of its pair's rows up to it.

    Terms and classes are indexed in the order of their names. `source` is None or a subset.
    """

    def __init__(self, store: Store, source: SqlText | None = None) -> None:
        self.store, self.metrics = store, read_metric_properties(store)
        self.terms = store.get_cached(
            "sorted_terms",
            Store.transaction_count,
            lambda: store.run("ranking/steps/read_terms").combine_chunks(),
        )
        self.classes = store.run("ranking/steps/read_classes", source=source)
        rows = store.run("ranking/steps/read_cube", source=source)
        tf = rows["tf"].to_numpy()
        classes = find_indices(rows["class_id"].to_numpy(), self.classes["class_id"].to_numpy())
        terms = find_indices(rows["term_id"].to_numpy(), self.terms["term_id"].to_numpy())
        shape = len(self.classes) + 1, len(self.terms) + 1, tf.max(initial=1)
        order = np.argsort(np.ravel_multi_index((classes, terms, shape[2] - tf), shape))
        self.class_indices, self.term_indices, self.tf = classes[order], terms[order], tf[order]
        is_first = np.ones(len(rows), bool)
        is_first[1:] = (np.diff(self.term_indices) | np.diff(self.class_indices)) != 0
        self._first_rows = np.maximum.accumulate(np.arange(len(rows), dtype=np.int32) * is_first)
        self._next_tf = np.roll(self.tf * ~is_first, -1)
        self._docs, self._first_docs = (rows[c].to_numpy()[order] for c in ("docs", "first_docs"))
        self.df_c, self.first_df = map(self._accumulate, (self._docs, self._first_docs))

    def find_rows(self, threshold: int) -> IntArray:
        """Return the row of each pair that is present at `threshold`."""
        return np.flatnonzero((self.tf >= threshold) & (self._next_tf < threshold))

    @cached_property
    def frequency_sums(self) -> list[Float64Array]:
        """tf_c, sq_c, and the part of f. Most metrics need none."""
        tf_sums = self._docs * self.tf
        # Sums of squares may overflow over all pairs, but their differences remain exact.
        parts = tf_sums, tf_sums * self.tf, self._first_docs * self.tf
        return list(map(self._accumulate, parts))

    def _accumulate(self, values: IntArray) -> Float64Array:
        sums = np.cumsum(values)
        return np.asarray(sums - (sums - values)[self._first_rows], float)


class PairCounts:
    """The present pairs at some thresholds, by threshold, class and term.

    A column is a term at a threshold. The bounds are the offsets at which each list starts: the
    columns of a threshold, or the pairs of a threshold and class.
    """

    def __init__(self, cube: ReadyCube, thresholds: Sequence[int]) -> None:
        self.cube, self.thresholds = cube, thresholds
        rows = list(map(cube.find_rows, thresholds))
        self.rows = np.concatenate(rows)
        self.class_indices = cube.class_indices.take(self.rows)
        column_terms, columns, self.column_bounds, self.pair_bounds = [], [], [0], [0]
        class_ends = cube.class_indices.searchsorted(np.arange(len(cube.classes)), "right")
        for threshold_rows in rows:
            terms, is_present = (
                cube.term_indices.take(threshold_rows),
                np.zeros(len(cube.terms), bool),
            )
            is_present[terms] = True
            column_terms.append(np.flatnonzero(is_present))
            columns.append((np.cumsum(is_present) + (self.column_bounds[-1] - 1)).take(terms))
            self.column_bounds.append(self.column_bounds[-1] + len(column_terms[-1]))
            self.pair_bounds += (
                self.pair_bounds[-1] + threshold_rows.searchsorted(class_ends)
            ).tolist()
        self.column_terms, self.columns = np.concatenate(column_terms), np.concatenate(columns)
        self.df_c = cube.df_c.take(self.rows)
        self.df = self.sum_by_column(cube.first_df.take(self.rows))

    @cached_property
    def f(self) -> Float64Array:
        return self.sum_by_column(self.cube.frequency_sums[2].take(self.rows))

    def sum_by_column(self, values: Float64Array) -> Float64Array:
        return np.asarray(np.bincount(self.columns, values, len(self.column_terms)), float)
