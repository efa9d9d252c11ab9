"""Evaluate predictions on the cluster. The driver gets a count for each distinct outcome."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as f

from fsel_sql.core.errors import SourceError, UsageError
from fsel_sql.db.database import log
from fsel_sql.documents.labels import LabelFormat
from fsel_sql.documents.staging import read_class_names
from fsel_sql.evaluation.figures import compute_figures
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.sources import SourceOptions
from fsel_sql.spark import columns, labels, partitions
from fsel_sql.spark.cluster import map_batches
from fsel_sql.spark.documents import IS_TEST, CountedDocuments
from fsel_sql.spark.snapshot import take_model_snapshot
from fsel_sql.storage.store import Store


def evaluate_test_documents(
    store: Store, model: ModelMetadata, documents: CountedDocuments
) -> dict[str, Any]:
    """Return the fields of Evaluation for the test documents of all loads."""
    stored = documents.read_all()
    assert stored is not None
    test_rows = stored.where(IS_TEST)
    if test_rows.where("is_validation IS NULL").count():
        raise UsageError(
            "A load of format 1 did not count its test documents. Pass them to evaluate."
        )
    outcomes = map_batches(
        test_rows.select("labels", "tokens", "terms", "tf"),
        partitions.classify_counted,
        "labels array<string>, predicted array<string>",
        take_model_snapshot(store, model),
        name=model.name,
    )
    if not (counts := outcomes.groupBy("labels", "predicted").count().toArrow()):
        raise UsageError(
            "There are no test documents, and Spark does not cross-validate. "
            "Load a test split, or pass a labelled DataFrame to evaluate."
        )
    copy_count = test_rows.join(stored.where("trains"), "text_hash", "semi").count()
    return _compute_figures(store, model, counts) | {"also_in_training": copy_count}


def evaluate_frame(
    store: Store,
    model: ModelMetadata,
    documents: CountedDocuments,
    frame: DataFrame,
    options: SourceOptions,
    label_separator: str | None,
) -> dict[str, Any]:
    """Return the fields of Evaluation for the labelled rows of `frame` that are not training."""
    roles = columns.find_roles(frame, options)
    selected, batch_options = columns.select_roles(frame, roles)
    classified = map_batches(
        columns.select_columns(frame, selected),
        partitions.classify_texts,
        partitions.CLASSIFIED_SCHEMA,
        take_model_snapshot(store, model),
        name=model.name,
        options=batch_options,
    ).localCheckpoint()
    label_format = LabelFormat(roles["label"], separator=label_separator)
    mapping = labels.read_label_mapping(classified, label_format, read_class_names(store), [])
    labelled = labels.join_labels(classified, mapping).where(f.size("labels") > 0)
    if not (labelled_count := labelled.count()):
        raise SourceError("DataFrame: no row has a label. Name the column with label.")
    training = _read_training_hashes(store, model, documents, frame.sparkSession)
    is_copy = f.expr("text_hash <=> training_hash")  # an empty text has no hash
    new_rows = labelled.join(training, is_copy & f.expr("(id = training_id) IS NOT FALSE"), "anti")
    if not (counts := new_rows.groupBy("labels", "predicted").count().toArrow()):
        raise SourceError(f"DataFrame: all {labelled_count:,} labelled rows trained the model.")
    figures = _compute_figures(store, model, counts)
    if trained_count := labelled_count - figures["docs"]:
        log.warning("%s rows that trained the model are left out.", f"{trained_count:,}")
    return figures | {"also_in_training": new_rows.join(training, is_copy, "semi").count()}


def _read_training_hashes(
    store: Store, model: ModelMetadata, documents: CountedDocuments, spark: SparkSession
) -> DataFrame:
    rows = spark.createDataFrame(store.run("spark/steps/hash_training_texts", **model.key))
    try:
        if (stored := documents.read_all()) is not None:
            rows = stored.where("trains").select(*rows.columns)
    except UsageError as error:
        log.warning("Rows that trained the model cannot be recognised. %s", error)
    return rows.toDF("training_id", "training_hash")


def _compute_figures(store: Store, model: ModelMetadata, counts: pa.Table) -> dict[str, Any]:
    """`counts` is (labels, predicted, count), which is expanded to a row for each document."""
    outcome_indices = np.repeat(np.arange(len(counts)), counts["count"].to_numpy())

    def list_classes(column: str) -> pa.Table:
        lists = counts[column].combine_chunks()
        encoded = pa.LargeListArray.from_arrays(lists.offsets, lists.values.dictionary_encode())
        by_doc = encoded.take(outcome_indices)
        return pa.table({"doc": pc.list_parent_indices(by_doc), "class": by_doc.flatten()})

    predicted, actual = list_classes("predicted"), list_classes("labels")
    return compute_figures(store, predicted, actual, model.is_multi_label)
