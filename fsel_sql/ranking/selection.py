"""Select terms from counts that are kept in memory until the next write."""

import itertools
from functools import partial

import pyarrow as pa

from fsel_sql.ranking.counts import VIEW_THRESHOLDS, PairCounts, ReadyCube, fits_in_memory
from fsel_sql.ranking.lists import POLICIES, rank_terms
from fsel_sql.ranking.scoring import PairScorer
from fsel_sql.storage.store import Store

DEFAULT_SELECTION_SIZE = 1000


def select_terms(
    store: Store, metric: str, k: int | None, n: int, policy: str | None, basis: str
) -> pa.Table | None:
    """Return the rows of the macro select_terms, or None to leave the call, or its error, to it."""
    version = Store.transaction_count
    if next(store.get_cached("selection_numbers", version, itertools.count)) == 0:
        return None  # preparing the counts takes longer than one selection by the macro
    scorer = store.get_cached("scorers", version, partial(_prepare_scorers, store)).get(n)
    if not scorer or not (properties := scorer.counts.cube.metrics.get(metric)):
        return None
    k = DEFAULT_SELECTION_SIZE if k is None else k
    policy = properties["policy"] if policy is None else policy
    is_valid_basis = basis == "df" or (basis == "tf" and not properties["without_basis"])
    if not (is_valid_basis and policy in POLICIES and 0 < k < 2**31):
        return None
    return rank_terms(scorer.score(metric, basis), policy, k).select(["term", "score", "rank"])


def _prepare_scorers(store: Store) -> dict[int, PairScorer]:
    """Return a scorer for each threshold, if arrays can serve this corpus."""
    if not fits_in_memory(store) or len((cube := ReadyCube(store)).classes) < 2:
        return {}
    return {n: PairScorer(PairCounts(cube, [n])) for n in VIEW_THRESHOLDS}
