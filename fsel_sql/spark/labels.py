"""Normalise a DataFrame's labels on the driver: the rules compare all distinct label cells."""

import json
from collections.abc import Collection

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as f

from fsel_sql.core.errors import SourceError
from fsel_sql.documents.labels import LabelFormat, normalize_labels
from fsel_sql.spark.columns import LABEL_KEY

MAX_DISTINCT_LABEL_ROWS = 1_000_000


def read_label_mapping(
    rows: DataFrame, label_format: LabelFormat, classes: Collection[str], notes: list[str]
) -> pa.Table:
    """Return each distinct LABEL_KEY of `rows` with its `labels`, the sorted class names."""
    keys = rows.select(LABEL_KEY).distinct().limit(MAX_DISTINCT_LABEL_ROWS + 1).toArrow()
    if len(keys) > MAX_DISTINCT_LABEL_ROWS:
        raise SourceError(
            f"The label column has more than {MAX_DISTINCT_LABEL_ROWS:,} distinct values. "
            "Check that it holds class names."
        )
    cells = [json.loads(key) for key in keys[LABEL_KEY].to_pylist()]
    labels = normalize_labels(cells, label_format, classes, notes)
    return keys.append_column("labels", pa.array(labels, pa.list_(pa.string())))


def join_labels(rows: DataFrame, mapping: pa.Table) -> DataFrame:
    """Replace LABEL_KEY with the `labels` of `mapping`."""
    return rows.join(f.broadcast(rows.sparkSession.createDataFrame(mapping)), LABEL_KEY).drop(
        LABEL_KEY
    )
