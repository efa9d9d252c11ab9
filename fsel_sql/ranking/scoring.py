"""Evaluate a metric's SQL on the distinct counts of present and absent pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fsel_sql.db.database import to_reader
from fsel_sql.numeric.matrices import IntArray
from fsel_sql.ranking.counts import Float64Array, PairCounts
from fsel_sql.schema.metrics import SIZES, get_fixed_basis

MAX_ABSENT_CELLS = 1_000_000  # in one query


@dataclass(frozen=True)
class PairScores:
    counts: PairCounts
    present: Float64Array
    # A term's score in a class that lacks it depends only on its profile, the counts (df, f).
    absent: Float64Array  # of shape (classes, profiles); -inf where the class cannot lack the term
    profile_indices: IntArray  # of each column
    # Returns a, favours and lift for each present pair.
    describe_pairs: Callable[[], dict[str, NDArray[Any]]]


@dataclass(frozen=True)
class _Cells:
    rows: pa.Table
    indices: IntArray
    profile_df: Float64Array
    profile_f: Float64Array
    profile_indices: IntArray


class PairScorer:
    def __init__(self, counts: PairCounts) -> None:
        self.counts, self._cube = counts, counts.cube
        self._sizes = {name: self._cube.classes[name].to_numpy() for name in SIZES}
        self._distinct_cells = self._find_distinct_cells()
        self._descriptions: dict[str, dict[str, NDArray[Any]]] = {}

    def score(self, metric: str, basis: str) -> PairScores:
        is_on_documents = basis == "df" and self._cube.metrics[metric]["on_documents"]
        cells = self._distinct_cells if is_on_documents else self._all_cells
        sizes = {name: values[:, None] for name, values in self._sizes.items()}
        can_be_absent = (cells.profile_df <= sizes["n"] - sizes["n_c"]) & (
            cells.profile_f <= sizes["w"] - sizes["w_c"]
        )
        absent, indices = np.full(can_be_absent.shape, -np.inf), np.flatnonzero(can_be_absent)
        # Planning a query takes longer than scoring most corpora, so the first has both kinds.
        results, present_rows = [], cells.rows
        for batch in np.array_split(indices, len(indices) // MAX_ABSENT_CELLS + 1):
            classes, profiles = np.divmod(batch, max(absent.shape[1], 1))
            counts = {"df": cells.profile_df[profiles], "f": cells.profile_f[profiles]}
            absent_rows = self._build_rows(classes, min_tf=len(self.counts.thresholds), **counts)
            scored = self._evaluate(metric, basis, pa.concat_tables([present_rows, absent_rows]))
            absent.put(batch, scored["score"][len(present_rows) :].to_numpy())
            results.append(scored[: len(present_rows)])
            present_rows = present_rows[:0]
        present = results[0]["score"].to_numpy().take(cells.indices)
        describe_pairs = partial(self.describe_pairs, get_fixed_basis(metric) or basis)
        return PairScores(self.counts, present, absent, cells.profile_indices, describe_pairs)

    def describe_pairs(self, basis: str) -> dict[str, NDArray[Any]]:
        """Only the first call for a basis runs a query."""
        if basis not in self._descriptions:
            cells = self._distinct_cells if basis == "df" else self._all_cells
            rows = self._run_step("describe_cells", cells.rows, basis=basis)
            columns = {
                name: rows[name].to_numpy().take(cells.indices) for name in rows.column_names
            }
            self._descriptions[basis] = columns
        return self._descriptions[basis]

    def _find_distinct_cells(self) -> _Cells:
        """For a metric that reads only document counts, which most pairs share with others."""
        counts, class_count = self.counts, len(self._cube.classes)
        profile_indices, profile_columns = _encode(counts.df.astype(np.int64))
        keys = counts.df_c.astype(np.int64) * len(profile_columns)
        keys += profile_indices.take(counts.columns)
        indices, pairs = _encode(keys * class_count + counts.class_indices)
        df = counts.df[counts.columns[pairs]]
        rows = self._build_rows(counts.class_indices[pairs], df_c=counts.df_c[pairs], df=df)
        profile_df = counts.df[profile_columns]
        return _Cells(rows, indices, profile_df, np.zeros_like(profile_df), profile_indices)

    @cached_property
    def _all_cells(self) -> _Cells:
        """With their own ids, as a formula may read all pairs of a class or of a term."""
        counts, class_count = self.counts, len(self._cube.classes)
        df_indices, df_columns = _encode(counts.df.astype(np.int64))
        profile_indices, columns = _encode(counts.f.astype(np.int64) * len(df_columns) + df_indices)
        pair_counts = np.diff(counts.pair_bounds[::class_count])
        tf_c, sq_c, _ = self._cube.frequency_sums
        rows = self._build_rows(
            counts.class_indices,
            min_tf=np.repeat(np.arange(len(counts.thresholds)), pair_counts),
            class_id=counts.class_indices,
            term_id=counts.columns,
            df_c=counts.df_c,
            tf_c=tf_c.take(counts.rows),
            sq_c=sq_c.take(counts.rows),
            df=counts.df.take(counts.columns),
            f=counts.f.take(counts.columns),
        )
        indices = np.arange(len(rows))
        return _Cells(rows, indices, counts.df[columns], counts.f[columns], profile_indices)

    def _build_rows(self, classes: IntArray, **values: object) -> pa.Table:
        """Return the columns of fsel_counts that differ between rows. A missing count is 0."""
        values = {"term_id": np.arange(len(classes))} | values
        values |= {name: self._sizes[name][classes] for name in ("n_c", "w_c")}
        types = dict.fromkeys(("min_tf", "class_id", "term_id"), "int32")
        types |= dict.fromkeys(("df_c", "tf_c", "sq_c", "df", "f", "n_c", "w_c"), "float64")
        return pa.table(
            {
                name: np.broadcast_to(np.asarray(values.get(name, 0), dtype), len(classes)).copy()
                for name, dtype in types.items()
            }
        )

    def _run_step(self, name: str, rows: pa.Table, **arguments: object) -> pa.Table:
        arguments |= {total: float(self._sizes[total][0]) for total in ("n", "w", "k", "v")}
        return self._cube.store.run(f"ranking/steps/{name}", cells=to_reader(rows), **arguments)

    def _evaluate(self, metric: str, basis: str, rows: pa.Table) -> pa.Table:
        scored = self._run_step("score_cells", rows, metric=metric, basis=basis)
        keys = scored["sort_key"].to_numpy()
        return scored.take(np.argsort(keys)) if (keys[1:] < keys[:-1]).any() else scored


def _encode(keys: IntArray) -> tuple[IntArray, IntArray]:
    """Return each key's code, and for each code the index of one of its keys."""
    encoded = pa.array(keys).dictionary_encode()
    codes, indices = encoded.indices.to_numpy(), np.empty(len(encoded.dictionary), np.intp)
    indices[codes] = np.arange(len(codes))
    return codes, indices
