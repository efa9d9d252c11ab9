"""The counted documents of a file's loads, which stay on the cluster."""

import secrets
from functools import reduce
from typing import Any

from pyspark.errors import AnalysisException
from pyspark.sql import DataFrame, SparkSession

from fsel_sql.core.errors import UsageError
from fsel_sql.core.hadoop import escape_hadoop_glob
from fsel_sql.storage.store import Store

STORED_SCHEMA = (
    "id string, digest string, text_hash bigint, labels array<string>, trains boolean, "
    "is_validation boolean, tokens int, terms string, tf array<int>"
)
IS_TEST = "size(labels) > 0 AND NOT trains AND is_validation IS NOT TRUE"


class CountedDocuments:
    """Each load is a Parquet directory in `location`, or without one a view of the session."""

    def __init__(self, spark: SparkSession, store: Store, location: str | None) -> None:
        self._spark, self._store, self._location = spark, store, location

    @property
    def is_on_spark(self) -> bool:
        """False if the file is new, or holds its documents itself."""
        if not self._store.find_settings():
            return False
        return bool(self._store.fetch_row("spark/steps/read_document_location")["documents_at"])

    def read_all(self) -> DataFrame | None:
        """In the loads of format 1, text_hash and is_validation are NULL."""
        frames = [self._read_load(**load) for load in self._list_loads()]
        return reduce(lambda left, right: left.unionByName(right), frames) if frames else None

    def add_load(self, documents: DataFrame) -> None:
        """Only the loads that the file lists are read, so the output of a failed one is unused."""
        previous_locations = (load["location"] for load in reversed(self._list_loads()))
        location = self._location or next(previous_locations, None)
        name = f"fsel_load_{secrets.token_hex(8)}"
        if location:
            documents.write.parquet(f"{location}/{name}")
        else:
            documents.createTempView(name)
        self._store.run(
            "spark/steps/record_load",
            name=name,
            location=location,
            documents_at=f"on Spark, in {location or 'the session that loaded them'}",
        )

    def _list_loads(self) -> list[dict[str, Any]]:
        return self._store.run("spark/steps/read_loads").to_pylist() if self.is_on_spark else []

    def _read_load(self, name: str, location: str | None) -> DataFrame:
        if not location and self._spark.catalog.tableExists(name):
            return self._spark.table(name)
        cause = "were held by another Spark session"
        if location:
            try:
                path = escape_hadoop_glob(f"{location}/{name}")
                return self._spark.read.schema(STORED_SCHEMA).parquet(path)
            except AnalysisException:
                cause = f"are no longer in {location}/{name}"
        raise UsageError(
            f"The counted documents {cause}. Scores, predictions, nb and complement_nb work "
            "without them. For more, load into a new file, with a location that keeps them."
        )


def select_training_rows(documents: DataFrame) -> DataFrame:
    return documents.where("trains").select("labels", "tokens", "terms", "tf")
