"""Find the terms and model features that are in at least `min_df` distinct texts."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pyarrow as pa

from fsel_sql.db.database import TempTables
from fsel_sql.models.feature_matrix import read_feature_counts
from fsel_sql.numeric.matrices import IntArray
from fsel_sql.outputs.publishing.contents import STEPS, Contents
from fsel_sql.storage.store import Store

BATCH_COUNT = 10
MIN_BATCH_DOCS, MAX_BATCH_DOCS = 1000, 20_000


@contextmanager
def create_public_tables(store: Store, tables: TempTables, contents: Contents) -> Iterator[None]:
    """Create the table `public_terms` on entry, and `public_features` on exit.

    Another connection counts the features in the meantime.
    """
    texts = tables.create_table("distinct_texts", STEPS + "find_distinct_texts")
    min_df = contents.min_df
    tables.create_table("public_terms", STEPS + "find_public_terms", texts=texts, min_df=min_df)
    if not (features := store.run(STEPS + "list_model_features", k=contents.k)):
        tables.create_table("public_features", features)
        yield
        return
    docs = store.run(STEPS + "list_docs", texts=texts)["doc"].to_numpy()
    cursor = store.create_cursor()
    with cursor.connection, ThreadPoolExecutor(1) as pool:
        try:
            public_features = pool.submit(_filter_features, cursor, features, docs, min_df)
            yield
            tables.create_table("public_features", public_features.result())
        finally:
            cursor.cancel()


def _filter_features(store: Store, features: pa.Table, docs: IntArray, min_df: int) -> pa.Table:
    """Return features that are in `min_df` of `docs`. Having no postings, they are counted here.

    Once each class's best k have passed, no other can be published, and counting stops.
    """
    text_counts, is_top = np.zeros(len(features), np.int64), features["is_top"].to_numpy()
    batch_size = min(max(len(docs) // BATCH_COUNT, MIN_BATCH_DOCS), MAX_BATCH_DOCS)
    for start in range(0, len(docs), batch_size):
        if (text_counts[is_top] >= min_df).all():
            break
        pending = np.flatnonzero(text_counts < min_df)
        batch = np.sort(docs[start : start + batch_size])
        frequencies = read_feature_counts(store, batch, features["term"].take(pending))
        text_counts[pending] += np.diff(frequencies.indptr)
    return features.filter(text_counts >= min_df)
