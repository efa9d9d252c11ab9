"""The functions that executors apply to a batch of rows, made of the embedded engine's steps."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsel_sql.db.database import TempTables
from fsel_sql.documents import staging
from fsel_sql.models.metadata import find_saved_model
from fsel_sql.numeric.matrices import IntArray
from fsel_sql.prediction.inputs import InputBatch, read_inputs
from fsel_sql.prediction.kept_columns import attach_columns
from fsel_sql.prediction.predictor import Predictor
from fsel_sql.sources import SourceOptions, open_source
from fsel_sql.spark.columns import LABEL_KEY
from fsel_sql.storage.store import Store
from fsel_sql.tokens import Counts

# A document's terms are joined into one string, which the JVM copies far faster than a list.
TERM_SEPARATOR = "\t"
SPELLING_TYPE = pa.struct({"stem": pa.string(), "word": pa.string(), "occurrences": pa.int64()})

COUNTED_SCHEMA = (
    "id string, text_digest string, digest_suffix string, text_hash bigint, is_test boolean, "
    "is_validation boolean, tokens int, terms string, tf array<int>, "
    "spellings array<struct<stem: string, word: string, occurrences: bigint>>, "
    f"{LABEL_KEY} string"
)
CLASSIFIED_SCHEMA = f"id string, text_hash bigint, {LABEL_KEY} string, predicted array<string>"
CUBE_SCHEMA = "term string, class string, tf int, docs bigint, first_docs bigint"
SUM_SCHEMA = "term_id int, class string, total double"


def count_terms(store: Store, rows: pa.Table, options: SourceOptions) -> pa.Table:
    """Return COUNTED_SCHEMA for a source's rows."""
    with _stage_rows(store, rows, options) as staged:
        identities = store.run("spark/steps/describe_staged", staged=staged.table)
        with staging.tokenise_staged(store, staged) as batches:
            counted = pa.concat_tables(_group_by_document(counts) for _, counts in batches)
    return _concatenate_columns(identities, counted, rows.select([LABEL_KEY]))


def count_cube(store: Store, documents: pa.Table) -> pa.Table:
    return store.run("spark/steps/count_cube", **_split_documents(documents))


def sum_vectors(store: Store, documents: pa.Table, fit_tables: Mapping[str, pa.Table]) -> pa.Table:
    with _vectorise_documents(store, documents, fit_tables) as fit:
        return store.run("spark/steps/sum_batch", fit=fit, docs=_number_documents(documents))


def build_sparse_vectors(
    store: Store, documents: pa.Table, fit_tables: Mapping[str, pa.Table]
) -> pa.Table:
    """Return each document's class and unit vector, in the layout of MLlib's SparseVector."""
    with _vectorise_documents(store, documents, fit_tables) as fit:
        entries = store.run("spark/steps/read_batch_matrix", fit=fit)
    offsets = _compute_offsets(entries["doc"].to_numpy(), len(documents))
    fields = {
        "type": np.zeros(len(documents), np.int8),
        "size": np.full(len(documents), len(fit_tables["terms"]), np.int32),
        "indices": pa.ListArray.from_arrays(offsets, entries["term_index"].combine_chunks()),
        "values": pa.ListArray.from_arrays(offsets, entries["unit"].combine_chunks()),
    }
    features = pa.table(fields).to_struct_array()
    return pa.table({"class": pc.list_element(documents["labels"], 0), "features": features})


def predict_rows(
    store: Store, rows: pa.Table, name: str, text: Sequence[str], top: int, cutoff: float | None
) -> pa.Table:
    """Return the columns other than `text`, then the predictions."""
    predictor, options = _get_predictor(store, name), SourceOptions(text=text, id="")
    with read_inputs(store, rows.select(text), options, predictor.model.config, False) as inputs:
        predictions = predictor.predict(inputs.batches, top, cutoff)
    return attach_columns(rows.drop_columns(text), predictions)


def classify_texts(store: Store, rows: pa.Table, name: str, options: SourceOptions) -> pa.Table:
    """Return CLASSIFIED_SCHEMA for a source's rows."""
    with _stage_rows(store, rows, options) as staged:
        identities = store.run("spark/steps/describe_staged", staged=staged.table)
        last_row = staged.first_row + staged.row_count
        texts = staging.read_staged_rows(store, staged, staged.first_row, last_row)["text"]
    predictions = _get_predictor(store, name).predict_visible_texts(texts.combine_chunks())
    predicted = _list_classes(predictions["doc"], predictions["class"], len(rows))
    columns = _concatenate_columns(identities.select(["id", "text_hash"]), rows.select([LABEL_KEY]))
    return columns.append_column("predicted", predicted)


def classify_counted(store: Store, documents: pa.Table, name: str) -> pa.Table:
    """Return each document's labels, and the list of `predicted` classes."""
    tables = _split_documents(documents)
    terms = tables["terms"]["term"].take(tables["postings"]["term_id"])
    batch = InputBatch(0, len(documents), tables["postings"].append_column("term", terms))
    predictions = _get_predictor(store, name).predict([batch])
    predicted = _list_classes(predictions["id"], predictions["class"], len(documents))
    return documents.select(["labels"]).append_column("predicted", predicted)


@lru_cache(maxsize=1)
def _get_predictor(store: Store, name: str) -> Predictor:
    """A predictor keeps its weights from one batch to the next."""
    return Predictor(store, find_saved_model(store, name))


@contextmanager
def _stage_rows(
    store: Store, rows: pa.Table, options: SourceOptions
) -> Iterator[staging.StagedRows]:
    with (
        staging.register_html_parser(store, store.settings.html),
        open_source(store.connection, rows.drop_columns(LABEL_KEY), options) as source,
        staging.stage_source(store, source) as staged,
    ):
        yield staged


def _list_classes(
    sorted_row_indices: pa.ChunkedArray, classes: pa.ChunkedArray, row_count: int
) -> pa.Array:
    offsets = _compute_offsets(sorted_row_indices.to_numpy(), row_count)
    return pa.ListArray.from_arrays(offsets, classes.combine_chunks())


def _group_by_document(counts: Counts) -> pa.Table:
    doc_count = len(counts.lengths)
    offsets = _compute_offsets(counts.text_indices, doc_count)
    terms = pa.ListArray.from_arrays(offsets, counts.terms.take(counts.codes))
    # The spellings of the whole batch are stored in its first document.
    spellings = pa.array([], SPELLING_TYPE)
    if counts.spellings:
        spellings = counts.spellings.to_struct_array().combine_chunks()
    spelling_offsets = _compute_offsets(np.zeros(len(spellings), np.int32), doc_count)
    return pa.table(
        {
            "tokens": counts.lengths.astype(np.int32),
            "terms": pc.binary_join(terms, TERM_SEPARATOR),
            "tf": pa.ListArray.from_arrays(offsets, counts.tf),
            "spellings": pa.ListArray.from_arrays(spelling_offsets, spellings),
        }
    )


@contextmanager
def _vectorise_documents(
    store: Store, documents: pa.Table, fit_tables: Mapping[str, pa.Table]
) -> Iterator[TempTables]:
    """Yield a handle on copies of `fit_tables`, and on the documents' `vectors` under them."""
    with store.reserve_temp_tables("fit") as fit:
        for part, rows in fit_tables.items():
            fit.create_table(part, rows)
        fit.create_table("vectors", "spark/steps/vectorise", fit=fit, **_split_documents(documents))
        yield fit


def _split_documents(documents: pa.Table) -> dict[str, pa.Table]:
    """Return counted documents as the step arguments `docs`, `terms` and `postings`."""
    joined = documents["terms"].filter(pc.not_equal(documents["terms"], "")).combine_chunks()
    encoded = pc.split_pattern(joined, TERM_SEPARATOR).flatten().dictionary_encode()
    tf = documents["tf"].combine_chunks()
    terms = {"term_id": np.arange(len(encoded.dictionary)), "term": encoded.dictionary}
    postings = {"doc": pc.list_parent_indices(tf), "term_id": encoded.indices, "tf": tf.flatten()}
    return {
        "docs": _number_documents(documents),
        "terms": pa.table(terms),
        "postings": pa.table(postings),
    }


def _number_documents(documents: pa.Table) -> pa.Table:
    return documents.select(["labels", "tokens"]).append_column("doc", [np.arange(len(documents))])


def _compute_offsets(sorted_row_indices: IntArray, row_count: int) -> pa.Array:
    """Return the offsets of a list array, given the row of each element."""
    return pa.array(np.searchsorted(sorted_row_indices, np.arange(row_count + 1)), pa.int32())


def _concatenate_columns(*tables: pa.Table) -> pa.Table:
    names = [name for table in tables for name in table.column_names]
    return pa.table([column for table in tables for column in table.columns], names=names)
