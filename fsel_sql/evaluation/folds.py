"""Assign training documents to folds, so that near duplicates share one."""

import numpy as np
import pyarrow as pa
lazy from scipy.sparse import coo_array
lazy from scipy.sparse.csgraph import connected_components

from fsel_sql.core.errors import UsageError
from fsel_sql.evaluation.duplicates import find_training_duplicates
from fsel_sql.numeric.matrices import IntArray
from fsel_sql.storage.store import Store

DEFAULT_FOLD_COUNT = 5
MAX_FOLD_COUNT = 100
MAX_GROUP_SIZE = 50


def assign_folds(store: Store, docs: pa.Table, fold_count: int, seed: int) -> dict[int, IntArray]:
    """Return the documents of `docs` (doc) by fold, from 1."""
    if fold_count > MAX_FOLD_COUNT:
        raise UsageError(f"folds can be {MAX_FOLD_COUNT} at most, not {fold_count}.")
    version = store.fetch_row("evaluation/steps/read_training_version")
    folds = store.run(
        "evaluation/steps/assign_folds",
        docs=docs,
        folds=fold_count,
        seed=seed,
        doc_groups=store.get_cached("doc_groups", version, lambda: _group_near_duplicates(store)),
    )
    if len(folds) < 2:
        raise UsageError("There are too few distinct training texts to cross-validate.")
    fold_docs = (docs.values.to_numpy() for docs in folds["docs"])
    return dict(zip(folds["fold"].to_pylist(), fold_docs, strict=True))


def _group_near_duplicates(store: Store) -> pa.Table | None:
    """Return (doc, group_id): the connected components of the near-duplicate pairs."""
    if not (pairs := find_training_duplicates(store)):
        return None
    docs, edges = np.unique([pairs["doc"], pairs["other_doc"]], return_inverse=True)

    def label_components(kept_edges: IntArray) -> IntArray:
        graph = coo_array((np.ones(kept_edges.shape[1], bool), kept_edges), (len(docs), len(docs)))
        group_ids: IntArray = connected_components(graph, directed=False)[1]
        return group_ids

    # Texts from one template form a chain that could fill a fold, though its ends are unrelated.
    # In a large component, each document stays only with its closest matches.
    group_ids = label_components(edges)
    is_in_small_group = np.bincount(group_ids)[group_ids[edges[0]]] <= MAX_GROUP_SIZE
    is_kept = is_in_small_group | pairs["is_closest"].to_numpy()
    return pa.table({"doc": docs, "group_id": label_components(edges[:, is_kept])})
