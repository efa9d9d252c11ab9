"""Run a function of `partitions` over a DataFrame, with an embedded store in each executor."""

import pickle
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

import pyarrow as pa
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame

from fsel_sql.core import errors
from fsel_sql.db.errors import translate_duckdb_errors
from fsel_sql.storage.snapshot import Snapshot, restore_snapshot
from fsel_sql.storage.store import Store

type BatchFunction = Callable[..., pa.Table]  # (store, rows, **arguments)


def map_batches(
    frame: DataFrame, function: BatchFunction, schema: object, snapshot: Snapshot, **arguments: Any
) -> DataFrame:
    task = partial(_run_task, partial(function, **arguments), pickle.dumps(snapshot))
    return frame.mapInArrow(task, schema)


@contextmanager
def translate_spark_errors() -> Iterator[None]:
    """Raise an executor's error with the type and message that it would have on the driver."""
    try:
        yield
    except errors.Error:
        raise
    except Exception as error:
        message = str(error)
        if match := re.search(r"^fsel_sql\.core\.errors\.(\w+): (.*)", message, re.MULTILINE):
            raise getattr(errors, match[1])(match[2]) from error
        if "No module named 'fsel_sql'" in message:
            raise errors.UsageError("Install fsel-sql in the executors' Python too.") from error
        if "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND" in message:
            raise errors.DatabaseError(
                "Spark lost an executor that held counts. Load into a new file, with a location."
            ) from error
        if isinstance(error, PySparkException):
            raise errors.SourceError(f"Spark failed: {message.strip().splitlines()[0]}") from error
        raise


def _run_task(
    function: BatchFunction, pickled_snapshot: bytes, batches: Iterator[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    for batch in filter(len, batches):
        with translate_duckdb_errors():
            rows = function(_get_store(pickled_snapshot), pa.table(batch))
        yield from rows.to_batches()


@lru_cache(maxsize=2)
def _get_store(pickled_snapshot: bytes) -> Store:
    """Spark reuses its Python workers, so most tasks hit the cache."""
    store = restore_snapshot(pickle.loads(pickled_snapshot))
    store.set_limits(threads=1, memory_limit=None)  # a task has one core
    return store
