"""Check that publishing to a path destroys nothing of the user's."""

from contextlib import closing, suppress
from pathlib import Path

from fsel_sql.core import files
from fsel_sql.core.errors import DatabaseError, UsageError
from fsel_sql.core.staging import create_staging_directory
from fsel_sql.db.database import Database
from fsel_sql.outputs.publishing.contents import STEPS
from fsel_sql.storage.store import Store


def check_not_source(store: Store, path: Path) -> None:
    if store.path and (
        path == Path(f"{store.path.resolve()}.wal") or (path.exists() and path.samefile(store.path))
    ):
        raise UsageError(f"{path} is the database that is being published. Name another file.")


def check_database_target(path: Path) -> None:
    """Raise unless `path` is absent, or is a published copy to which nothing was added."""
    if not path.exists():
        return
    added_names = _find_added_objects(path) if files.is_database_file(path) else None
    if added_names is None:
        raise UsageError(f"{path} is not a published database. Remove it, or name another path.")
    if added_names:
        raise UsageError(
            f"{path} holds {', '.join(added_names)}, which publish did not write. "
            "Drop that, or name another file."
        )


def _find_added_objects(path: Path) -> list[str] | None:
    # A connection of this process may show an earlier file of that name, or have other settings.
    if files.find_descriptor(path) is None:
        with suppress(DatabaseError):  # a BI tool holds a write lock
            return _read_added_objects(path)
    with create_staging_directory(Path(f"{path}.inspected")) as directory:
        files.copy_file(path, duplicate_path := directory / "copy.duckdb")
        with suppress(FileNotFoundError):  # the latest additions may be only in the log
            files.copy_file(Path(f"{path}.wal"), Path(f"{duplicate_path}.wal"))
        return _read_added_objects(duplicate_path)


def _read_added_objects(path: Path) -> list[str] | None:
    """Return None if the database is not a published copy."""
    with closing(Database(path, read_only=True)) as database:
        if not database.run(STEPS + "find_copy_marker"):
            return None
        names: list[str] = database.run(STEPS + "find_added_objects")["name"].to_pylist()
        return names
