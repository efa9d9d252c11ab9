"""Find near copies among stored documents, in steps whose sorts and hash tables stay small."""

import math

import pyarrow as pa

from fsel_sql.db.database import Database

MAX_SKETCHED_DOCS = 500_000  # in one query, whose aggregate cannot spill
MAX_SORTED_ROWS = 3_000_000  # in one query: a row for each document and band
BAND_COUNT = 12


def find_training_duplicates(store: Database) -> pa.Table:
    """Return (doc, other_doc, is_closest) for the near copies among the training documents."""
    candidates = _propose_duplicates(store, store.run("evaluation/steps/list_training_queries"))
    return store.run("evaluation/steps/find_near_duplicates", candidates=candidates)


def count_test_copies(store: Database, model_id: int | None = None) -> pa.Table:
    """Return `count_copies` for the test documents of one model, or of all."""
    return count_copies(store, store.run("evaluation/steps/list_tested", model_id=model_id))


def count_copies(store: Database, tested: pa.Table) -> pa.Table:
    """Return (model_id, docs): how many of `tested` (model_id, doc) are near training texts."""
    if not tested:
        return pa.schema({"model_id": pa.int32(), "docs": pa.int64()}).empty_table()
    compared = store.run("evaluation/steps/list_compared", tested=tested)
    candidates = _propose_duplicates(store, compared)
    return store.run("evaluation/steps/count_stored_copies", tested=tested, candidates=candidates)


def _propose_duplicates(store: Database, docs: pa.Table) -> pa.Table:
    docs = docs.sort_by("doc")  # a range of documents reads only its own postings
    sketches = pa.concat_tables(
        store.run("evaluation/steps/sketch_documents", docs=docs.slice(start, MAX_SKETCHED_DOCS))
        for start in range(0, max(len(docs), 1), MAX_SKETCHED_DOCS)
    )
    step_count = min(math.ceil((BAND_COUNT * len(docs) + 1) / MAX_SORTED_ROWS), BAND_COUNT)
    pairs = pa.concat_tables(
        store.run(
            "evaluation/steps/propose_duplicates",
            sketches=sketches,  # a reader has no row count, and would be joined on one thread
            first_band=first_band,
            band_step=step_count,
        )
        for first_band in range(step_count)
    )
    return pairs.group_by(pairs.column_names).aggregate([])
