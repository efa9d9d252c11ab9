"""Train on counted documents. The file's cube selects and weighs the terms."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as f
from pyspark.sql.types import StructType
lazy from pyspark.ml.classification import LogisticRegression
lazy from pyspark.ml.linalg import VectorUDT

from fsel_sql.core.errors import UsageError
from fsel_sql.models import fitting
from fsel_sql.models.classifiers import CLASSIFIERS, FitMethod
from fsel_sql.models.config import TrainingConfig
from fsel_sql.models.fit import Fit, read_training_set
from fsel_sql.models.saving import check_model_name, save_model
from fsel_sql.models.terms import begin_fit
from fsel_sql.spark import partitions
from fsel_sql.spark.cluster import BatchFunction, map_batches
from fsel_sql.spark.documents import CountedDocuments, select_training_rows
from fsel_sql.storage.store import Store

SAMPLE_ADVICE = "load a sample with fsel_sql.connect and train there"


def train_model(
    store: Store, documents: CountedDocuments, config: TrainingConfig, name: str
) -> None:
    check_model_name(name)
    _check_support(store, config)
    with begin_fit(store, [config], read_training_set(store, is_multi_label=False)) as fit:
        fitting.list_documents(fit, [0])  # empty, as the file holds no documents
        if config.fit_method is FitMethod.NAIVE_BAYES:
            fitting.fit_naive_bayes(fit, [0])
        elif fit.read_model_rows("terms", 0):
            FIT_FUNCTIONS[config.fit_method](fit, select_training_rows(documents.read_all()))
        save_model(fit, name)


def _check_support(store: Store, config: TrainingConfig) -> None:
    corpus = store.fetch_row("spark/steps/inspect_file")
    if corpus["class_count_error"]:
        raise UsageError(corpus["class_count_error"])
    supported = [name for name, classifier in CLASSIFIERS.items() if classifier.trains_on_spark]
    if config.classifier not in supported:
        raise UsageError(
            f"{config.classifier} does not train on Spark. Choose from: {', '.join(supported)}; "
            f"or {SAMPLE_ADVICE}."
        )
    for is_requested, feature in (
        (config.weighting == "per_class", "with weighting='per_class'"),
        (corpus["is_multi_label"], "on documents with several labels"),
    ):
        if is_requested:
            raise UsageError(
                f"Spark does not train {feature}. Instead, {SAMPLE_ADVICE}: "
                "that model predicts on Spark."
            )


def _map_vectors(fit: Fit, rows: DataFrame, function: BatchFunction, schema: object) -> DataFrame:
    fit_tables = {
        part: fit.store.run(
            "spark/steps/read_model_part", table_prefix=fit.tables, part=part, model_id=0
        )
        for part in ("models", "terms")
    }
    return map_batches(rows, function, schema, (fit.store.settings, {}), fit_tables=fit_tables)


def _fit_class_means(fit: Fit, rows: DataFrame) -> None:
    partial_sums = _map_vectors(fit, rows, partitions.sum_vectors, partitions.SUM_SCHEMA)
    totals = partial_sums.groupBy("term_id", "class").agg(f.sum("total").alias("total"))
    sums = fit.tables.create_table("sums", "spark/steps/number_sums", totals=totals.toArrow())
    fit.store.run("models/steps/fit_means", fit=fit.tables, sums=sums)


def _fit_logistic(fit: Fit, rows: DataFrame) -> None:
    """MLlib, configured to minimise the objective of scikit-learn's LogisticRegression."""
    (config,) = fit.configs
    classes = fit.store.run("spark/steps/read_fit_classes", fit=fit.tables)
    class_sizes = classes["docs"].to_numpy().astype(float)
    targets = {
        "class": classes["class"],
        "label": np.arange(len(classes), dtype=float),
        "weight": class_sizes.mean() / class_sizes if config.balanced else np.ones(len(classes)),
    }
    schema = StructType().add("class", "string").add("features", VectorUDT())
    vectors = _map_vectors(fit, rows, partitions.build_sparse_vectors, schema)
    target_frame = rows.sparkSession.createDataFrame(pa.table(targets))
    examples = vectors.join(f.broadcast(target_frame), "class").persist()
    solver = LogisticRegression(
        weightCol="weight",
        regParam=1 / ((config.c or 1) * float(class_sizes.sum())),
        standardization=False,
        maxIter=1000,
    )
    try:
        solution = solver.fit(examples)
    finally:
        examples.unpersist()
    weights, intercepts = solution.coefficientMatrix.toArray(), solution.interceptVector.toArray()
    if len(classes) == 2:
        weights, intercepts = np.vstack([-weights, weights]), np.hstack([-intercepts, intercepts])
    term_ids = fit.read_model_rows("terms", 0)["term_id"].to_numpy()
    fit.store_solution(0, term_ids, classes["class_id"].to_numpy(), weights, intercepts)


FIT_FUNCTIONS: dict[FitMethod, Callable[[Fit, DataFrame], None]] = {
    FitMethod.CLASS_MEANS: _fit_class_means,
    FitMethod.SOLVER: _fit_logistic,
}
