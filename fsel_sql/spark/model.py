"""A model that classifies DataFrames."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as f
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StructType

from fsel_sql.api.methods import public_method
from fsel_sql.api.model import Evaluation, Model
from fsel_sql.core.errors import check_choice, check_names
from fsel_sql.sources import SourceOptions
from fsel_sql.sources.columns import Roles
from fsel_sql.spark import columns, evaluation, partitions
from fsel_sql.spark.cluster import map_batches, translate_spark_errors
from fsel_sql.spark.documents import CountedDocuments
from fsel_sql.spark.snapshot import take_model_snapshot
from fsel_sql.storage.store import Store


class SparkModel(Model):
    """A saved model that also takes Spark DataFrames."""

    def __init__(self, store: Store, name: str, documents: CountedDocuments) -> None:
        super().__init__(store, name)
        self._documents = documents

    @public_method
    def predict(
        self,
        source: object,
        *,
        top: int = 1,
        min_confidence: float | None = None,
        min_precision: float | None = None,
        keep: bool | str | Sequence[str] | None = None,
        text: str | Sequence[str] | None = None,
        id: str | None = None,
        encoding: str | None = None,
        header: bool | None = None,
        separator: str | None = None,
        sheet: str | None = None,
        table: str | None = None,
        query: str | None = None,
        format: str | None = None,
    ) -> DataFrame | pa.Table:
        """Classify a DataFrame on the cluster, or any other source on the driver.

        Args:
            source: A Spark DataFrame, or any source that `Model.predict` takes.
            keep: The columns to copy to the result, or True for all. By default, the text of a
                DataFrame that has no id.

        Returns:
            The columns of `Model.predict`: a lazy DataFrame for a DataFrame, otherwise a table.
        """
        options = _select_given_options(locals())
        if not isinstance(source, DataFrame):
            return super().predict(source, **options)
        check_names(options, ["text", "id", "keep", "top", "min_confidence", "min_precision"])
        roles = columns.find_roles(source, SourceOptions(text=text, id=id, label="", split=""))
        cutoff = self._get_predictor().find_cutoff(min_confidence, min_precision)
        # This also validates `top`, which would otherwise fail only in a later Spark job.
        prediction_schema = from_arrow_schema(
            super().predict([], top=top).drop_columns("id").schema
        )
        with translate_spark_errors():
            text_columns = columns.alias_text_columns(roles)
            kept_columns = _select_kept_columns(source, roles, keep, prediction_schema.names)
            rows = columns.select_columns(source, text_columns | kept_columns)
            return map_batches(
                rows,
                partitions.predict_rows,
                StructType(rows.schema.fields[len(text_columns) :] + prediction_schema.fields),
                take_model_snapshot(self._store, self._get_metadata()),
                name=self.name,
                text=list(text_columns),
                top=top,
                cutoff=cutoff,
            )

    @public_method
    def evaluate(
        self,
        source: object = None,
        *,
        text: str | Sequence[str] | None = None,
        label: str | Sequence[str] | None = None,
        id: str | None = None,
        label_separator: str | None = None,
        encoding: str | None = None,
        header: bool | None = None,
        separator: str | None = None,
        sheet: str | None = None,
        table: str | None = None,
        query: str | None = None,
        format: str | None = None,
    ) -> Evaluation:
        """Evaluate the model on labelled rows, or by default on the test documents.

        Args:
            source: A Spark DataFrame, or any source that `Model.evaluate` takes.

        Returns:
            The overall figures, those of each class, and the confusion matrix.
        """
        options, store, model = _select_given_options(locals()), self._store, self._get_metadata()
        with translate_spark_errors():
            if isinstance(source, DataFrame):
                check_names(options, ["text", "label", "id", "label_separator"])
                names = SourceOptions(text=text, label=label, id=id, split="")
                figures = evaluation.evaluate_frame(
                    store, model, self._documents, source, names, label_separator
                )
            elif source is None and self._documents.is_on_spark:
                figures = evaluation.evaluate_test_documents(store, model, self._documents)
            else:
                return super().evaluate(source, **options)
        return Evaluation(**figures)


def _select_kept_columns(
    frame: DataFrame, roles: Roles, keep: bool | str | Sequence[str] | None, reserved: list[str]
) -> dict[str, Column]:
    """Return `id`, unless the id column is kept, then the kept columns, as `Model.predict` does."""
    requested: Sequence[str]
    if keep is None:
        requested = [] if roles["id"] else roles["text"]
    elif isinstance(keep, bool):
        requested = frame.columns * keep
    else:
        requested = [keep] if isinstance(keep, str) else keep
    for name in requested:
        check_choice("column", name, frame.columns)
    selected = {}
    if set(roles["id"]).isdisjoint(requested):
        ids = columns.quote_column(roles["id"][0]) if roles["id"] else f.lit(None).cast("string")
        selected["id"], reserved = ids, ["id", *reserved]
    for name in filter(requested.__contains__, frame.columns):
        alias = f"source_{name}" if name.lower() in reserved else name
        selected[alias] = columns.quote_column(name)
    return selected


def _select_given_options(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Return the keyword arguments among a method's `locals()` that are not None."""
    excluded = ("self", "source", "__class__")
    return {k: value for k, value in arguments.items() if k not in excluded and value is not None}
