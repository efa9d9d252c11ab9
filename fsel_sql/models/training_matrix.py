"""Build the design matrix of a model's training documents, within the memory limit."""

import numpy as np
import pyarrow as pa
lazy from scipy import sparse

from fsel_sql.core.errors import DatabaseError
from fsel_sql.models import vectors
from fsel_sql.models.feature_matrix import TrainingFeatures
from fsel_sql.numeric.design_matrix import DesignMatrix, map_blocks_to_disk, square_entries
from fsel_sql.numeric.matrices import IntArray, SparseMatrix
from fsel_sql.storage.store import Store

BLOCK_POSTINGS = 2_000_000
MAX_COPY_BYTES = 110_000_000  # of the rows that one thread's solver selects
ENTRY_BYTES = 12  # a value, its square and its column index


def build_training_matrix(
    store: Store,
    terms: pa.Table,
    weighting: str,
    docs: IntArray,
    features: TrainingFeatures | None = None,
) -> tuple[DesignMatrix, IntArray]:
    """Return the matrix, and each row's index in `docs`.

    `docs` are in id order. So are the rows of a matrix in memory, which makes the weights
    independent of the order of loading. The counts come from `features`, or else the postings.
    """
    storage_order = np.argsort(docs)
    posting_count = (
        features.estimated_posting_count if features else store.count_rows("main.fsel_postings")
    )
    max_entries = posting_count + len(docs)
    memory_budget_bytes = store.memory_bytes // 2
    max_copy_entries = min(memory_budget_bytes // 2 // store.threads, MAX_COPY_BYTES) // ENTRY_BYTES

    def build_block(indices: IntArray) -> SparseMatrix:
        if features:
            counts = features.read_counts(docs[indices])
        else:
            counts = vectors.read_counts(store, docs[indices], terms["term_id"].to_numpy())
        frequencies = vectors.scale_term_frequencies(store, counts, weighting)
        by_term = vectors.apply_term_weights(frequencies, terms, weighting)
        ones = sparse.csr_array(np.ones((1, len(indices))))
        return sparse.vstack([by_term, ones], "csr", np.float32).T.tocsr()

    block_count = min(max_entries // BLOCK_POSTINGS + 1, len(docs))
    blocks = map(build_block, np.array_split(storage_order, block_count))
    if 2 * max_entries * ENTRY_BYTES <= memory_budget_bytes:
        matrix = sparse.vstack(list(blocks), "csr")[np.argsort(storage_order)]
        return DesignMatrix(matrix, square_entries(matrix), max_copy_entries), np.arange(len(docs))
    try:
        directory = store.path and store.path.parent
        matrix, squares = map_blocks_to_disk(blocks, max_entries, len(terms) + 1, directory)
    except OSError as error:
        raise DatabaseError(
            f"Cannot write the training vectors to disk: {error.strerror}. "
            "Free disk space beside the database, or increase memory_limit."
        ) from error
    return DesignMatrix(matrix, squares, max_copy_entries), storage_order
