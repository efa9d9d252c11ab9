"""Insert many batches into one table, in whole row groups."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pyarrow as pa

from fsel_sql.db.database import ROW_GROUP_SIZE, Database


@contextmanager
def open_appender(
    database: Database, table: str, catalog: str | None = None
) -> Iterator[Callable[[pa.Table], None]]:
    """Yield a function that appends rows to `table`. The last rows are inserted on exit.

    A checkpoint merges partial row groups, and so compresses their neighbours a second time.
    """
    pending: list[pa.Table] = []

    def insert_rows(granularity: int, min_row_count: int) -> None:
        row_count = sum(map(len, pending))
        if row_count >= min_row_count:
            rows, end = pa.concat_tables(pending), row_count - row_count % granularity
            database.append(table, rows[:end].combine_chunks(), catalog)
            pending[:] = [rows[end:]]

    def append_rows(rows: pa.Table) -> None:
        pending.append(rows)
        insert_rows(ROW_GROUP_SIZE, database.threads * ROW_GROUP_SIZE)

    yield append_rows
    insert_rows(1, 1)
