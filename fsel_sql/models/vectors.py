"""The rows of sql/models/fsel_vectors.sql for a batch, as a sparse matrix."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fsel_sql.db.sql_files import SqlText
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.numeric.matrices import IntArray, SparseMatrix, build_csr_matrix, find_indices
from fsel_sql.storage.store import Store

_frequency_tables: dict[str, NDArray[np.float64]] = {}  # by weighting, for each count from 1


def read_counts(store: Store, docs: IntArray, term_ids: IntArray) -> SparseMatrix:
    """Return the term frequencies of stored documents, with shape (term_ids, docs)."""
    postings = store.run(
        "models/steps/read_postings",
        docs=pa.table({"doc": docs}),
        terms=pa.table({"term_id": term_ids}),
    )
    coordinates = find_indices(postings["term_id"], term_ids), find_indices(postings["doc"], docs)
    return build_csr_matrix(postings["tf"].to_numpy(), coordinates, (len(term_ids), len(docs)))


def scale_term_frequencies(store: Store, counts: SparseMatrix, weighting: str) -> SparseMatrix:
    """Apply sql/models/fsel_frequency.sql to each count, through a lookup table."""
    table = get_frequency_table(store, weighting, int(counts.data.max(initial=1)))
    return type(counts)((table.take(counts.data - 1), counts.indices, counts.indptr), counts.shape)


def get_frequency_table(store: Store, weighting: str, max_count: int) -> NDArray[np.float64]:
    table = _frequency_tables.get(weighting)
    if table is None or len(table) < max_count:
        rows = store.run("models/steps/list_frequencies", weighting=weighting, max_count=max_count)
        table = _frequency_tables[weighting] = rows["frequency"].to_numpy()
    return table


def apply_term_weights(frequencies: SparseMatrix, terms: pa.Table, weighting: str) -> SparseMatrix:
    """Return the `input` that a model's weights multiply, given a row for each of its `terms`."""
    if weighting == "counts":
        return frequencies
    docs = frequencies.indices
    values = frequencies.data * np.repeat(terms["weight"].to_numpy(), np.diff(frequencies.indptr))
    norms = np.sqrt(np.bincount(docs, values * values))
    values /= np.where(norms > 0, norms, 1).take(docs)
    return type(frequencies)((values, docs, frequencies.indptr), frequencies.shape)


def read_vector_matrix(
    store: Store, vectors: SqlText, model: ModelMetadata, docs: IntArray
) -> SparseMatrix:
    """Return a table of unit vectors with a row for each of `docs`, and the terms by rank."""
    entries = store.run("models/steps/read_matrix", vectors=vectors, **model.key)
    coordinates = find_indices(entries["doc"], docs), entries["term_index"].to_numpy()
    return build_csr_matrix(entries["unit"].to_numpy(), coordinates, (len(docs), model.term_count))


def read_training_vectors(
    store: Store, model: ModelMetadata
) -> tuple[SparseMatrix, list[str], list[str]]:
    """Return a saved model's training vectors, the ids of their rows and terms of their columns."""
    members = store.run("models/steps/read_members", **model.key)
    with store.reserve_temp_tables("compared") as tables:
        terms = store.run("models/steps/read_vector_terms", **model.key)
        tables.create_table("terms", terms)
        vectors = tables.create_table("vectors", "models/steps/vectorise_saved", **model.key)
        compared = replace(model, table_prefix=tables, term_count=len(terms))
        matrix = read_vector_matrix(store, vectors, compared, members["doc"].to_numpy())
    matrix.sort_indices()
    return matrix, members["id"].to_pylist(), terms["term"].to_pylist()
