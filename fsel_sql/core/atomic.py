"""Replace a file or a directory completely or not at all. Every output is written through this."""

import os
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fsel_sql.core import staging
from fsel_sql.core.errors import DatabaseError, InternalError, UsageError
from fsel_sql.core.files import is_database_file

type TargetCheck = Callable[[Path], Collection[str] | None]


@contextmanager
def write_atomically(path: Path, check_target: TargetCheck) -> Iterator[Path]:
    """Yield a temporary path. A file or directory that the body creates there replaces `path`.

    The temporary path has the name of `path`, in a private directory that may hold scratch files
    and is deleted afterwards, also if the process is killed. Close a database before the body ends.

    `check_target` gets `path`, with symlinks resolved, before the body and again before the
    commit, and raises if it must not be replaced. For an existing directory it may return the
    names of the entries that form the old output; the other entries are then kept.

    An `OSError`, also from the body, becomes a `DatabaseError`.
    """
    path = path.expanduser().resolve()
    try:
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise UsageError(f"{path} is not a regular file or a directory. Specify another path.")
        with staging.create_staging_directory(path) as staging_directory:
            with staging.lock_and_recover(path):
                check_target(path)
            yield (temporary_path := staging_directory / path.name)
            if temporary_path.exists():
                with staging.lock_and_recover(path):
                    _commit(temporary_path, path, check_target(path))
    except OSError as error:
        raise DatabaseError(f"Cannot write {path}: {error.strerror or error}.") from error


def _commit(temporary_path: Path, path: Path, old_names: Collection[str] | None) -> None:
    if temporary_path.is_dir() and path.is_dir():
        # Entries are replaced in place: the directory may be a mount point or a working directory.
        new_names = staging.list_entries(temporary_path)
        old_names = staging.list_entries(path) if old_names is None else old_names
        source, destination = temporary_path, path
    else:
        new_names, old_names = [path.name], _list_obsolete_wal(temporary_path)
        source, destination = temporary_path.parent, path.parent
    for name in new_names:
        _copy_permissions(destination / name, source / name)
    staging.move_entries(temporary_path.parent, source, destination, new_names, old_names)


def _list_obsolete_wal(temporary_path: Path) -> list[str]:
    """Return the name of the target's write-ahead log, which DuckDB would replay into ours."""
    if not is_database_file(temporary_path):
        return []
    wal_path = Path(f"{temporary_path}.wal")
    if wal_path.exists() and wal_path.stat().st_size:
        raise InternalError(f"Database {temporary_path.name} was not checkpointed before commit.")
    return [wal_path.name]


def _copy_permissions(old_path: Path, new_path: Path) -> None:
    if old_path.is_file():
        if hasattr(os, "chown"):
            with suppress(OSError):  # the caller is not a member of the group
                os.chown(new_path, -1, old_path.stat().st_gid)
        shutil.copymode(old_path, new_path)
