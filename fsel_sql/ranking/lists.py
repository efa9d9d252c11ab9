"""Rank scored pairs and terms as fsel_rank_pairs and fsel_select_terms do."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fsel_sql.numeric.matrices import IntArray
from fsel_sql.ranking.counts import Float64Array
from fsel_sql.ranking.scoring import PairScores

POLICIES = ("max", "sum", "mean", "weighted", "round_robin")
MAX_MATRIX_CELLS = 4_000_000
COUNT_BITS = 31

type Mask = NDArray[np.bool_]


class TopRows(NamedTuple):
    """The best rows of consecutive lists, each list best first."""

    indices: IntArray
    list_indices: IntArray
    ranks: IntArray


def rank_pairs(scores: PairScores, k: int, is_listed: Mask | None = None) -> TopRows:
    """Return the best `k` pairs of each threshold and class, among those that are listed."""
    pairs = scores.describe_pairs()
    keys = _build_sort_keys(scores.present, pairs["a"])
    keys |= (~pairs["favours"]).astype(np.uint64) << 63
    return _select_top_k(keys, scores.counts.pair_bounds, k, is_listed)


def rank_terms(scores: PairScores, policy: str, k: int, is_listed: Mask | None = None) -> pa.Table:
    """Return (n, term_id, term, score, rank) for the best `k` listed columns of each threshold."""
    counts = scores.counts
    if policy == "round_robin":
        term_scores, sort_scores = _apply_round_robin(scores, k)
    else:
        term_scores = sort_scores = (
            _maximise_over_classes(scores) if policy == "max" else _sum_over_classes(scores, policy)
        )
    keys = _build_sort_keys(sort_scores, counts.df)
    best = _select_top_k(keys, counts.column_bounds, k, is_listed)
    terms = counts.cube.terms.take(counts.column_terms[best.indices])
    return pa.table(
        {
            "n": np.array(counts.thresholds)[best.list_indices],
            "term_id": terms["term_id"],
            "term": terms["term"],
            "score": term_scores[best.indices],
            "rank": best.ranks,
        }
    )


def _maximise_over_classes(scores: PairScores) -> Float64Array:
    counts = scores.counts
    maxima: Float64Array = np.full(len(scores.profile_indices), -np.inf)
    np.maximum.at(maxima, counts.columns, scores.present)
    # Few terms could score higher by their absence, so only these are checked class by class.
    candidates = np.flatnonzero(scores.absent.max(axis=0).take(scores.profile_indices) > maxima)
    batch_size = MAX_MATRIX_CELLS // len(scores.absent) + 1
    for start in range(0, len(candidates), batch_size):
        columns, is_candidate = candidates[start : start + batch_size], np.zeros(len(maxima), bool)
        is_candidate[columns] = True
        pairs = np.flatnonzero(is_candidate.take(counts.columns))
        matrix = scores.absent[:, scores.profile_indices[columns]]
        cells = counts.class_indices[pairs], columns.searchsorted(counts.columns[pairs])
        matrix[cells] = scores.present[pairs]
        maxima[columns] = matrix.max(axis=0)
    return maxima


def _sum_over_classes(scores: PairScores, policy: str) -> Float64Array:
    """What a term would score if every class lacked it, corrected for the classes that hold it."""
    counts, profiles = scores.counts, scores.profile_indices
    weights = counts.cube.classes[policy].to_numpy()
    absent = np.nan_to_num(scores.absent, neginf=0) * weights[:, None]
    present = scores.present * weights.take(counts.class_indices)
    cells = counts.class_indices * np.int64(absent.shape[1]) + profiles.take(counts.columns)
    totals = counts.sum_by_column(present - absent.take(cells)) + absent.sum(axis=0).take(profiles)
    magnitudes = counts.sum_by_column(abs(present)) + abs(absent).sum(axis=0).take(profiles)
    return np.asarray(np.where(abs(totals) < 1e-13 * magnitudes, 0, totals), float)


def _apply_round_robin(scores: PairScores, k: int) -> tuple[Float64Array, Float64Array]:
    """Return each term's score at its best rank, and minus that rank, which is exact up to `k`."""
    counts, column_count = scores.counts, len(scores.profile_indices)
    best = rank_pairs(scores, k, scores.describe_pairs()["favours"])
    ranks, best_ranks = np.full(len(counts.columns), np.inf), np.full(column_count, np.inf)
    ranks[best.indices] = best.ranks
    np.minimum.at(best_ranks, counts.columns, ranks)
    pairs = np.flatnonzero(ranks == best_ranks.take(counts.columns))
    term_scores = np.full(column_count, -np.inf)
    np.maximum.at(term_scores, counts.columns[pairs], scores.present[pairs])
    return term_scores, -best_ranks


def _build_sort_keys(scores: Float64Array, counts: NDArray[np.generic]) -> NDArray[np.uint64]:
    """Return keys of 63 bits that rise as the score, as FLOAT, and then the count falls."""
    bits = (scores.astype(np.float32) + np.float32(0)).view(np.uint32)  # adding 0 turns -0 into 0
    descending = np.where(bits >> 31, bits, bits ^ np.uint32(0x7FFFFFFF)).astype(np.uint64)
    max_count = np.uint64((1 << COUNT_BITS) - 1)
    return descending << COUNT_BITS | max_count - np.minimum(counts.astype(np.uint64), max_count)


def _select_top_k(
    keys: NDArray[np.uint64], bounds: Sequence[int], k: int, is_listed: Mask | None
) -> TopRows:
    """Equal keys keep their order. A window in SQL would sort all rows of each list."""
    lists = []
    for start, stop in pairwise(bounds):
        rows = np.arange(start, stop)
        rows = rows if is_listed is None else rows[is_listed[start:stop]]
        if len(rows) > k:
            list_keys = keys.take(rows)
            rows = rows[list_keys <= np.partition(list_keys, k - 1)[k - 1]]
        lists.append(rows[np.argsort(keys.take(rows), stable=True)[:k]])
    sizes = np.array(list(map(len, lists)))
    ranks = np.arange(1, sizes.sum() + 1) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return TopRows(np.concatenate(lists), np.repeat(np.arange(len(lists)), sizes), ranks)
