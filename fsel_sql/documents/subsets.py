"""Count some of the stored training documents, as a `source` for the scoring macros."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
import numpy as np
import pyarrow as pa

from fsel_sql.core.errors import UsageError
from fsel_sql.db import sql_files
from fsel_sql.db.database import TempTables
from fsel_sql.db.errors import translate_duckdb_errors
from fsel_sql.db.sql_files import SqlText
from fsel_sql.numeric.matrices import IntArray
from fsel_sql.storage.store import Store


@contextmanager
def count_subset(store: Store, docs: IntArray, *, is_majority: bool) -> Iterator[TempTables]:
    """Yield the cube and sizes of `docs`. For a majority, subtracting the others is faster."""
    step = "documents/steps/" + ("subtract_from_cube" if is_majority else "count_subset")
    with store.reserve_temp_tables("subset") as subset:
        cube = subset.create_table("cube", step, docs=pa.table({"doc": docs}))
        subset.create_table("sizes", "documents/steps/compute_subset_sizes", cube_rows=cube)
        yield subset


def find_documents(store: Store, where: str) -> IntArray:
    """Return the numbers of the documents that meet the user's condition on `documents`.

    The condition may name `class`, and is then met if it holds for any of a document's labels.
    """
    with translate_duckdb_errors(is_user_sql=True):
        documents = store.connection.view("documents")
        if "class" in where.lower() and "class" not in map(str.lower, documents.columns):
            query = sql_files.read("documents/steps/list_labelled_documents")
            documents = store.connection.sql(query, alias="documents")
        matches = documents.filter(duckdb.SQLExpression(where)).select("doc")
        docs: IntArray = np.unique(matches.to_arrow_table()["doc"].to_numpy())
    return docs


@contextmanager
def list_documents(store: Store, where: str) -> Iterator[SqlText]:
    """Yield a table whose `doc` column has the documents that meet `where`."""
    if not len(docs := find_documents(store, where)):
        raise UsageError(f"No document meets the condition {where}.")
    with store.create_temp_table("documents", pa.table({"doc": docs})) as table:
        yield table


@contextmanager
def count_slice(store: Store, where: str) -> Iterator[TempTables]:
    """Yield the subset that meets `where`, which must span two classes or more."""
    with count_subset(store, find_documents(store, where), is_majority=False) as subset:
        check_slice_classes(store, subset, where)
        yield subset


def check_slice_classes(store: Store, subset: TempTables, where: str) -> None:
    if (class_count := store.count_rows(f"{subset}_sizes")) < 2:
        raise UsageError(
            f"The training documents where {where} are in {class_count} classes. "
            "It takes two or more."
        )
