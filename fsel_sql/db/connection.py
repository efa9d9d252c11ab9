"""Open a DuckDB connection, and read its resource limits."""

import re
from pathlib import Path
from typing import Any

import duckdb

from fsel_sql.core.errors import DatabaseError
from fsel_sql.core.files import is_database_file
from fsel_sql.db import sql_files
from fsel_sql.db.errors import extract_message

CONFIG: dict[str, Any] = {
    "storage_compatibility_version": "v1.4.0",  # the engines inside BI drivers lag behind
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,  # or a table name in SQL could read a Python variable
}


def open_connection(path: Path | None, read_only: bool) -> duckdb.DuckDBPyConnection:
    if path is None:
        return duckdb.connect(config=CONFIG)
    try:
        # DuckDB would open a CSV or Parquet file as a database in memory, and lose every write.
        if (read_only or path.exists()) and not is_database_file(path.resolve(strict=True)):
            raise DatabaseError(
                f"{path} is not a DuckDB database. Name a .duckdb file, or a new one."
            )
        return duckdb.connect(path.resolve(), read_only=read_only, config=CONFIG)
    except OSError as error:
        raise DatabaseError(f"Cannot open {path}: {error.strerror}.") from error
    except duckdb.ConnectionException as error:
        raise DatabaseError(
            f"{path} is already open in this program with other settings. Close that connection."
        ) from error
    except duckdb.Error as error:
        if process := re.search(r"Conflicting lock is held in (.*?\(PID \d+\))", str(error)):
            raise DatabaseError(
                f"{path} is in use by {process[1]}. Close it there, or give that program a copy."
            ) from error
        raise DatabaseError(f"Cannot open {path}: {extract_message(error)}") from error


def read_limits(connection: duckdb.DuckDBPyConnection) -> tuple[int, int]:
    """Return the thread count and the memory limit in bytes."""
    [(threads, memory_bytes)] = connection.execute(
        sql_files.read("db/steps/read_limits")
    ).fetchall()
    return threads, memory_bytes


def read_limit_settings(connection: duckdb.DuckDBPyConnection) -> dict[str, Any]:
    """Return the settings that give another database the same limits."""
    threads, memory_bytes = read_limits(connection)
    return {"threads": threads, "memory_limit": f"{memory_bytes}B"}
