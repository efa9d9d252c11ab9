"""The one class that runs SQL, and the handle that owns the temporary tables of a step."""

import copy
import itertools
import logging
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from threading import Semaphore
from typing import Any, Self

import duckdb
import pyarrow as pa

from fsel_sql.db import sql_files
from fsel_sql.db.connection import open_connection, read_limits
from fsel_sql.db.errors import translate_duckdb_errors
from fsel_sql.db.sql_files import SqlText

log = logging.getLogger("fsel_sql")

ROW_GROUP_SIZE = 122_880  # DuckDB gives each batch of this many rows to one thread
TABLE_TYPES = (pa.Table, pa.RecordBatchReader, duckdb.DuckDBPyRelation)


class Database:
    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        read_only: bool = False,
        threads: int | None = None,
        memory_limit: str | None = None,
    ) -> None:
        self.path = None if path in (None, "", ":memory:") else Path(path or "").expanduser()
        self.read_only = read_only
        self.connection = open_connection(self.path, read_only)
        self._is_cancelled = False
        self._reserved_names: set[str] = set()
        with translate_duckdb_errors(is_user_sql=True):
            self.set_limits(threads, memory_limit)

    def set_limits(self, threads: int | None, memory_limit: str | None) -> None:
        for setting, value in (("threads", threads), ("memory_limit", memory_limit)):
            if value is not None:
                self.connection.execute(f"SET {setting} = {sql_files.literal(str(value))}")
        self.run("db/steps/configure_connection")
        self.threads, self.memory_bytes = read_limits(self.connection)
        self.cores = Semaphore(self.threads)  # for array work, shared with the cursors

    def run(self, step: str, /, **arguments: object) -> pa.Table:
        """Run the statements of a step's file, and return the rows of the last.

        Each argument binds its $name. A handle or other SqlText also fills its {{ name }}, and so
        does a table, which is registered for the duration of the step.
        """
        return self._run_text(step, sql_files.read(step), arguments)

    def fetch_row(self, step: str, /, **arguments: object) -> dict[str, Any]:
        row: dict[str, Any] = self.run(step, **arguments).to_pylist()[0]
        return row

    def call_macro(self, macro: str, /, *positional: object, **named: object) -> pa.Table:
        """Return the rows of a table macro. An argument that is None takes the macro's default."""
        named = {name: value for name, value in named.items() if value is not None}
        placeholders = ["?"] * len(positional) + [f"{name} := ?" for name in named]
        call = f"FROM main.{sql_files.identifier(macro)}({', '.join(placeholders)})"
        return self.query(call, [*positional, *named.values()])

    def query(self, sql: str | duckdb.Statement, parameters: object = None) -> pa.Table:
        # `to_arrow_table` is this call plus a warning that recommends `sql`, which binds the
        # query twice and takes 1.7 times as long. A warning filter would be process-wide.
        result: Any = self.connection.execute(sql, parameters)
        rows = result and result._result_as_arrow(1_000_000, reader=False)
        return pa.table({}) if rows is None else rows  # None if `sql` has only comments

    def read_name(self) -> SqlText:
        """Return the current database's name as an identifier."""
        return sql_files.identifier(self.query("SELECT current_database()")[0][0].as_py())

    def count_rows(self, table: str) -> int:
        return int(self.query(f"SELECT count(*) FROM {table}")[0][0].as_py())

    def stream(self, table: str) -> Iterator[pa.Table]:
        """Yield a table's rows in batches."""
        for batch in self.connection.table(table).to_arrow_reader(8 * ROW_GROUP_SIZE):
            yield pa.table(batch)

    def append(self, table: str, rows: pa.Table, catalog: str | None = None) -> None:
        schema = f"{catalog}.main" if catalog else "main"
        with self.register_tables(fsel_appended=to_reader(rows)):
            self.connection.execute(f"INSERT INTO {schema}.{table} BY NAME FROM fsel_appended")

    @contextmanager
    def register_tables(self, **tables: object) -> Iterator[None]:
        """Let SQL read Arrow tables by name."""
        try:
            for name, table in tables.items():
                self.connection.register(name, table)
            yield
        finally:
            with _ignore_aborted_transaction():
                for name in tables:
                    self.connection.unregister(name)

    @contextmanager
    def reserve_temp_tables(self, purpose: str) -> Iterator[TempTables]:
        """Yield a handle with a unique name, and drop the tables created through it on exit."""
        # Names are reused, so that the statements that hold them are parsed once.
        names = (f"fsel_{purpose}_{number}" for number in itertools.count(1))
        handle = TempTables(next(name for name in names if name not in self._reserved_names))
        handle.database, handle.table_names = self, set()
        self._reserved_names.add(handle)
        try:
            yield handle
        finally:
            self._reserved_names.remove(handle)
            with _ignore_aborted_transaction():
                for name in handle.table_names:
                    self.connection.execute(f"DROP TABLE IF EXISTS temp.{name}")

    @contextmanager
    def create_temp_table(
        self, purpose: str, contents: str | pa.Table, /, **arguments: object
    ) -> Iterator[SqlText]:
        """Yield the name of one table, filled as by `TempTables.create_table`."""
        with self.reserve_temp_tables(purpose) as handle:
            yield handle.create_table("rows", contents, **arguments)

    def create_cursor(self) -> Self:
        """Return another connection, for another thread. It sees only committed data."""
        cursor = copy.copy(self)
        cursor.connection, cursor._reserved_names = self.connection.cursor(), set()
        cursor.connection.execute("SET enable_progress_bar = false")
        return cursor

    def cancel(self) -> None:
        """Interrupt the thread that uses this connection."""
        self._is_cancelled = True
        self.connection.interrupt()

    def close(self) -> None:
        self.connection.close()

    def _run_text(self, step: str, text: str, arguments: Mapping[str, object]) -> pa.Table:
        if self._is_cancelled:
            raise KeyboardInterrupt
        start_time, values, tables = time.perf_counter(), dict(arguments), {}
        for name, value in arguments.items():
            if isinstance(value, TABLE_TYPES):
                values[name] = table_name = SqlText(f"fsel_argument_{name}")
                tables[str(table_name)] = value
        fragments = {name: value for name, value in values.items() if isinstance(value, SqlText)}
        with self.register_tables(**tables):
            for statement in _parse_statements(sql_files.fill(text, fragments)):
                parameters = {name: values[name] for name in statement.named_parameters}
                rows = self.query(statement, parameters)
        log.debug("%s took %.1f ms", step, 1000 * (time.perf_counter() - start_time))
        return rows


class TempTables(SqlText):
    """A handle on temporary tables. As a string it is their prefix: `{{ fit }}_terms` in a step."""

    database: Database
    table_names: set[str]

    def create_table(
        self, suffix: str, contents: str | pa.Table, /, **arguments: object
    ) -> SqlText:
        """Create <prefix>_<suffix> from Arrow rows, or from a step that is one query."""
        if not isinstance(contents, str):
            contents, arguments = "db/steps/copy_rows", {"input_rows": to_reader(contents)}
        self.table_names.add(name := SqlText(f"{self}_{suffix}"))
        statement = f"CREATE OR REPLACE TEMP TABLE {name} AS\n{sql_files.read(contents)}"
        self.database._run_text(contents, statement, arguments)
        return name


def to_reader(rows: pa.Table) -> pa.RecordBatchReader:
    """For a large table: a transaction retains what was registered, and a used reader is empty."""
    return pa.RecordBatchReader.from_batches(rows.schema, iter(rows.to_batches(ROW_GROUP_SIZE)))


def _ignore_aborted_transaction() -> suppress:
    """An aborted transaction refuses every statement, and its rollback drops what it created."""
    return suppress(duckdb.TransactionException, duckdb.FatalException)


@lru_cache(maxsize=256)
def _parse_statements(text: str) -> list[duckdb.Statement]:
    return duckdb.extract_statements(text)
