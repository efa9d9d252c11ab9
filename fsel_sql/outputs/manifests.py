"""Write a directory output, with a manifest that tells its files from the user's."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from fsel_sql.core.atomic import write_atomically
from fsel_sql.core.errors import UsageError
from fsel_sql.core.staging import list_entries

MANIFEST_NAMES = {"publish": ".fsel-published", "export": ".fsel-export"}


@contextmanager
def write_directory(
    path: Path, command: str, *, file_names: Collection[str] | None = None
) -> Iterator[Path]:
    """Yield an empty directory whose files replace those that `command` last wrote to `path`.

    With `file_names`, the names that the body will write, the user may have added other files to
    an earlier output, and they are kept. Without it, any file of the user's is an error.
    """
    with write_atomically(
        path, lambda target: _check_directory(target, command, file_names)
    ) as temporary_directory:
        temporary_directory.mkdir()
        yield temporary_directory
        manifest = "".join(f"{name}\n" for name in list_entries(temporary_directory))
        (temporary_directory / MANIFEST_NAMES[command]).write_text(manifest, "utf-8")


def _check_directory(path: Path, command: str, file_names: Collection[str] | None) -> set[str]:
    """Return the names of the earlier output's files, or raise if `path` must not be written."""
    if not path.exists():
        return set()
    if not path.is_dir():
        raise UsageError(f"{path} is a file. Name a new or empty directory.")
    manifest = path / MANIFEST_NAMES[command]
    entries, output_names = set(list_entries(path)), set()
    if manifest.is_file():
        listed_names = {manifest.name, *manifest.read_text("utf-8").splitlines()}
        output_names = {name for name in entries & listed_names if (path / name).is_file()}
    conflicts = entries - output_names
    if output_names and file_names is not None:
        conflicts.intersection_update(file_names)
    if conflicts:
        raise UsageError(
            f"{path} contains {min(conflicts)}, which {command} did not write. "
            "Name a new or empty directory."
        )
    return output_names
