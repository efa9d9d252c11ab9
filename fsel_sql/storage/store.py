"""A database that holds a corpus: its settings, its schema version and its transactions."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import Any, Self

import duckdb

from fsel_sql.core.errors import DatabaseError, Error, UsageError
from fsel_sql.db import definitions
from fsel_sql.db.connection import open_connection
from fsel_sql.db.database import Database
from fsel_sql.db.definitions import Definition
from fsel_sql.db.errors import translate_duckdb_errors
from fsel_sql.db.sql_files import SqlText
from fsel_sql.schema.catalog import render_views_and_macros
from fsel_sql.storage import installer
from fsel_sql.storage.migrations import FORMAT_VERSION, migrate_tables
from fsel_sql.storage.template import attach_template
from fsel_sql.tokens import Tokeniser, TokenSettings


class Store(Database):
    # Invalidates what is cached. Only this process can write to a file that it has open.
    transaction_count = 0

    def __init__(
        self,
        path: str | os.PathLike[str] | None,
        read_only: bool = False,
        threads: int | None = None,
        memory_limit: str | None = None,
    ) -> None:
        self._is_new_file = path is not None and not os.path.lexists(os.path.expanduser(path))  # noqa: PTH111
        super().__init__(path, read_only, threads, memory_limit)
        self.lock = RLock()  # held for each public call, as a connection serves one at a time
        self.is_closed = False
        # Tells this file's macros from a copy's. Renewing them is slow, so all writes share one.
        self.revision = secrets.token_hex(8)
        self.stored_settings: TokenSettings | None = None
        self._cache: dict[str, tuple[object, Any]] = {}
        try:
            with translate_duckdb_errors():
                self._upgrade_schema()
        except Error:
            super().close()
            raise

    def find_settings(self) -> TokenSettings | None:
        """None while there is no corpus. Another connection of this process may load one."""
        if self.stored_settings is None and (row := self._read_format()):
            self.stored_settings = TokenSettings.from_json(row["token_settings"])
        return self.stored_settings

    def require_corpus(self) -> TokenSettings:
        if not (settings := self.find_settings()):
            self._refuse_published_copy()
            raise UsageError(
                f"{self.path or 'The corpus'} holds no documents yet. Load some first."
            )
        return settings

    @property
    def settings(self) -> TokenSettings:
        return self.require_corpus()

    @cached_property
    def tokeniser(self) -> Tokeniser:
        return Tokeniser(self.settings)

    def get_cached[Value](self, key: str, version: object, compute: Callable[[], Value]) -> Value:
        """Return `compute()`, which is kept until `key` is requested with another `version`.

        A value whose version is `transaction_count` is freed when a transaction ends. Cursors on
        other threads share the cache, so an entry is read only once.
        """
        entry = self._cache.get(key)
        if entry is None or entry[0] != version:
            entry = None  # frees its memory first
            self._cache.pop(key, None)
            entry = self._cache[key] = version, compute()
        value: Value = entry[1]
        return value

    @contextmanager
    def transaction(self, initial_settings: TokenSettings | None = None) -> Iterator[None]:
        """One atomic write. `initial_settings` set up a file that has no corpus yet."""
        if self.read_only:
            raise UsageError(f"{self.path} is open read-only. Connect without read_only to write.")
        if not initial_settings:
            self.require_corpus()
            with self._begin_transaction():
                yield
            return
        self._refuse_published_copy()
        with attach_template(self, _build_template) as template, self._begin_transaction():
            self._create_schema(initial_settings, template)
            yield

    @contextmanager
    def _begin_transaction(self) -> Iterator[None]:
        previous_settings, self._checkpoint_threshold = self.stored_settings, "16MB"
        self.connection.begin()
        try:
            yield
            self.sync_schema()
            self.query(f"SET checkpoint_threshold = '{self._checkpoint_threshold}'")
            self.connection.commit()
        except BaseException:
            with suppress(duckdb.Error):  # a failed commit has rolled back already
                self.connection.rollback()
            if previous_settings is None:
                self.stored_settings = None
                self.__dict__.pop("tokeniser", None)
            raise
        finally:
            for key, (version, _) in list(self._cache.items()):
                if version == Store.transaction_count:
                    self._cache.pop(key, None)
            Store.transaction_count += 1

    @contextmanager
    def keep_revision(self) -> Iterator[None]:
        """For transactions that change no answer of a view or macro."""
        new_revision = self.revision
        self.revision = self.fetch_row("storage/steps/read_revision")["revision"]
        try:
            yield
        finally:
            self.revision = new_revision

    def force_checkpoint(self) -> None:
        """Commit a large transaction straight to the file.

        DuckDB's size estimate omits strings, so it would write them to its log first.
        """
        self._checkpoint_threshold = "1KB"

    def sync_schema(self) -> None:
        """Update the macros and views that depend on changed data or SQL files."""
        state = self.fetch_row("storage/steps/read_state")
        installer.update_objects(self, self._render_objects(state), state["objects"] or [])

    def count_connections(self) -> int:
        return int(self.fetch_row("storage/steps/count_connections")["connection_count"])

    def create_cursor(self) -> Self:
        cursor = super().create_cursor()
        if self.read_only:
            cursor._upgrade_schema()
        return cursor

    def reconnect(self) -> None:
        """Open the file that now has this path, with the same limits."""
        self.connection.close()
        self.connection = open_connection(self.path, self.read_only)
        self.set_limits(self.threads, f"{self.memory_bytes}B")

    def close(self) -> None:
        """A new file is deleted if nothing was written to it and no other connection uses it."""
        is_unused = False
        if self._is_new_file and self.stored_settings is None:
            with suppress(duckdb.Error):
                is_unused = not installer.list_relation_names(self)
                is_unused = is_unused and self.count_connections() == 1
        super().close()
        self.is_closed, self._cache = True, {}
        if is_unused and self.path:
            self.path.unlink(missing_ok=True)

    def _refuse_published_copy(self) -> None:
        if "fsel_published" in installer.list_relation_names(self):
            raise UsageError(
                f"{self.path} is a published copy, which has only views for SQL and dashboards. "
                "Use the database that it was published from."
            )

    def _read_format(self) -> dict[str, Any] | None:
        if "fsel_database" not in installer.list_relation_names(self):
            return None
        row = self.fetch_row("storage/steps/read_format")
        if row["format_version"] > FORMAT_VERSION:
            raise DatabaseError(
                f"{self.path} has format {row['format_version']}, and this version of fsel-sql "
                f"reads up to {FORMAT_VERSION}. Upgrade fsel-sql."
            )
        return row

    def _render_objects(self, state: dict[str, Any]) -> list[Definition]:
        return render_views_and_macros(state, self.settings.get_sql_constants(), self.revision)

    def _upgrade_schema(self) -> None:
        """The steps need this release's tables and macros, and the file may hold another's."""
        if not (row := self._read_format()):
            return
        stored_version = row["format_version"]
        (any_macro,) = definitions.list_macros("schema/validation/fsel_require")
        has_current_macros = self.run("storage/steps/find_object", digest=any_macro.digest)
        self.stored_settings = None
        if stored_version == FORMAT_VERSION and has_current_macros:
            self.stored_settings = TokenSettings.from_json(row["token_settings"])
        elif self.read_only:
            migrate_tables(self, stored_version)
            state = self.fetch_row("storage/steps/read_state")
            installer.create_temporary_objects(self, self._render_objects(state))
        else:
            # An upgrade keeps the revision, or `fsel analyze` would take it for the user's work.
            with self.keep_revision(), self._begin_transaction():
                migrate_tables(self, stored_version)

    def _create_schema(self, settings: TokenSettings, template: SqlText | None) -> None:
        if template:
            installer.copy_objects(self, template)
        else:
            installer.create_objects(self, definitions.list_tables())
        self.run(
            "storage/steps/describe_database",
            format_version=FORMAT_VERSION,
            token_settings=settings.to_json(),
        )
        self.stored_settings = settings
        self.sync_schema()  # a template's macros have the default settings


def _build_template(path: Path) -> None:
    with closing(Store(path)) as store, store._begin_transaction():
        store._create_schema(TokenSettings(), None)
