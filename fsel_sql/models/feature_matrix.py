"""Count the features of stored documents, and choose and weigh those of a model."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy from scipy import sparse

from fsel_sql.models.config import DEFAULT_TERM_COUNT, MAX_MEAN_BYTES
from fsel_sql.models.features import FeatureCounter
from fsel_sql.numeric.matrices import IntArray, SparseMatrix, build_csr_matrix, find_indices
from fsel_sql.storage.store import Store
from fsel_sql.tokens import Counts

MIN_BATCH_BYTES, MAX_BATCH_BYTES = 100_000, 1_500_000  # of text that one thread counts at a time
# Features are chosen and weighted on a sample. A long text has fewer of them for each byte.
MAX_SAMPLE_BYTES, MAX_LONG_SAMPLE_BYTES = 25_000_000, 100_000_000
MIN_CLASS_SAMPLE_SIZE = 20
MAX_FEATURE_COUNT = 300_000
MAX_SKEWED_MEAN_BYTES = 250


@dataclass(frozen=True)
class TrainingFeatures:
    """The features of a model, with the counts of the documents on which they were chosen."""

    store: Store
    terms: pa.Table  # (term_id, term, score, weight), by rank
    sample_docs: IntArray
    sample_counts: SparseMatrix  # of shape (sample_docs, terms)
    sample_stride: int
    suits_naive_bayes: bool

    @property
    def estimated_posting_count(self) -> int:
        return int(self.sample_counts.nnz) * self.sample_stride

    def read_counts(self, docs: IntArray) -> SparseMatrix:
        """Return the frequencies of the features, with shape (terms, docs)."""
        if self.sample_stride > 1:
            return read_feature_counts(self.store, docs, self.terms["term"])
        return self.sample_counts[find_indices(docs, self.sample_docs)].T.tocsr()


def select_features(store: Store, docs: IntArray, labels: SparseMatrix) -> TrainingFeatures:
    """`labels` has a row for each of `docs`."""
    total_bytes = _sum_text_bytes(store, docs)
    is_long = total_bytes > MAX_MEAN_BYTES * len(docs)
    # The error of naive Bayes for small classes grows with the length of the text.
    class_sizes = labels.sum(axis=0)
    is_skewed = np.median(class_sizes) < class_sizes.mean() / 2
    is_short = total_bytes <= MAX_SKEWED_MEAN_BYTES * len(docs)
    suits_naive_bayes = bool(is_short or not (is_long or is_skewed))
    stride = total_bytes // (MAX_LONG_SAMPLE_BYTES if is_long else MAX_SAMPLE_BYTES) + 1
    sample_rows = _sample_rows(labels, stride)
    docs, labels = docs[sample_rows], labels[sample_rows].astype(np.int32)
    features, counts = _count_all_features(store, docs)
    presence = sparse.csr_array((np.ones_like(counts.data), counts.indices, counts.indptr))
    presence.resize(counts.shape)
    class_counts = (labels.T.tocsr() @ presence).tocoo()
    df = np.bincount(counts.indices, minlength=len(features))
    terms = store.run(
        "models/steps/weigh_features",
        features=pa.table({"feature_index": np.arange(len(df)), "term": features, "df": df}),
        class_counts=pa.table(
            {
                "feature_index": class_counts.col,
                "class_id": class_counts.row,
                "df_c": class_counts.data,
                "n_c": labels.sum(axis=0)[class_counts.row],
            }
        ),
        doc_count=len(docs),
        max_features=DEFAULT_TERM_COUNT if is_long else MAX_FEATURE_COUNT,
        by_chi2=is_long,
    )
    counts = counts[:, terms["feature_index"].to_numpy()]
    terms = terms.set_column(0, "term_id", [-np.arange(1, len(terms) + 1, dtype=np.int32)])
    return TrainingFeatures(store, terms, docs, counts, stride, suits_naive_bayes)


def read_feature_counts(store: Store, docs: IntArray, features: pa.ChunkedArray) -> SparseMatrix:
    """Return the frequencies of `features` in stored documents, with shape (features, docs)."""
    blocks = []
    for counts in _count_in_batches(store, docs):
        columns = pc.index_in(counts.terms, features).fill_null(-1).to_numpy()[counts.codes]
        kept = np.flatnonzero(columns >= 0)
        coordinates, shape = (
            (counts.text_indices[kept], columns[kept]),
            (len(counts.lengths), len(features)),
        )
        blocks.append(build_csr_matrix(counts.tf[kept], coordinates, shape))
    return sparse.vstack(blocks, "csr").T.tocsr()


def _sample_rows(labels: SparseMatrix, stride: int) -> IntArray:
    """Return every `stride`-th row, and the first rows of each class."""
    members = labels.T.tocsr().tocoo()
    index_in_class = np.arange(members.nnz) - np.searchsorted(members.row, members.row)
    first_rows = members.col[index_in_class < MIN_CLASS_SAMPLE_SIZE]
    return np.union1d(np.arange(0, labels.shape[0], stride), first_rows)


def _count_all_features(store: Store, docs: IntArray) -> tuple[pa.Array, SparseMatrix]:
    """Return the distinct features, and their frequencies with shape (docs, features)."""
    batches = list(_count_in_batches(store, docs))
    encoded = pa.chunked_array([counts.terms for counts in batches]).dictionary_encode()
    encoded = encoded.combine_chunks()
    features, offset, blocks = encoded.dictionary, 0, []
    while batches:
        counts = batches.pop(0)
        columns = encoded.indices.to_numpy()[offset + counts.codes]
        shape = len(counts.lengths), len(features)
        blocks.append(build_csr_matrix(counts.tf, (counts.text_indices, columns), shape))
        offset += len(counts.terms)
    return features, sparse.vstack(blocks, "csr")


def _count_in_batches(store: Store, docs: IntArray) -> Iterator[Counts]:
    """Yield the counts of consecutive parts of `docs`."""
    rows = pa.table({"doc": docs, "row_index": np.arange(len(docs))})
    texts = store.run("models/steps/read_texts", docs=rows)["text"]
    text_ends = np.cumsum(pc.binary_length(texts).to_numpy())
    thread_bytes = text_ends.max(initial=0) // store.threads + 1
    batch_numbers = text_ends // np.clip(thread_bytes, MIN_BATCH_BYTES, MAX_BATCH_BYTES)
    batches = np.split(np.arange(len(docs)), np.flatnonzero(np.diff(batch_numbers)) + 1)
    arrays = (texts.take(indices).combine_chunks().cast(pa.string()) for indices in batches)
    with FeatureCounter(store.settings).count_batches(arrays, store.threads) as results:
        yield from results


def _sum_text_bytes(store: Store, docs: IntArray) -> int:
    row = store.fetch_row("models/steps/sum_text_bytes", docs=pa.table({"doc": docs}))
    return int(row["total_bytes"])
