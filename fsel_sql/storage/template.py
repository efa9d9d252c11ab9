"""An empty database to copy the schema from, which is ten times as fast as creating its objects.

Like bytecode, the template is built on first use and kept in __pycache__, under a name that changes
with any SQL file. Where that directory is read-only, each new database creates its own objects.
"""

import hashlib
import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path

import duckdb

from fsel_sql.db import sql_files
from fsel_sql.db.database import Database
from fsel_sql.db.sql_files import SqlText, identifier, literal

CACHE_DIRECTORY = Path(cache_from_source(__file__)).parent


@contextmanager
def attach_template(
    database: Database, build_template: Callable[[Path], None]
) -> Iterator[SqlText | None]:
    """Yield the name of the attached template, or None if there can be none."""
    path, name = CACHE_DIRECTORY / _compute_template_name(), None
    with ExitStack() as stack:
        with suppress(OSError, duckdb.IOException):
            if not path.exists():
                _replace_template(path, build_template)
            alias = identifier(f"fsel_template_{secrets.token_hex(8)}")
            database.query(f"ATTACH {literal(str(path))} AS {alias} (READ_ONLY)")
            stack.callback(database.query, f"DETACH {alias}")
            name = alias
        yield name


def _replace_template(path: Path, build_template: Callable[[Path], None]) -> None:
    CACHE_DIRECTORY.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE_DIRECTORY) as directory:
        build_template(temporary_path := Path(directory, path.name))
        for outdated in {*CACHE_DIRECTORY.glob("template-*.duckdb")} - {path}:
            outdated.unlink(missing_ok=True)
        temporary_path.replace(path)


@cache
def _compute_template_name() -> str:
    files = sorted((path.name, path.stat().st_mtime_ns) for path in sql_files.ROOT.rglob("*.*"))
    digest = hashlib.sha1(repr((duckdb.__version__, files)).encode()).hexdigest()
    return f"template-{digest}.duckdb"
