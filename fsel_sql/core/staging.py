"""Staging directories for `write_atomically`: their locks, commit journal and crash recovery.

The watchdog runs this file as a script, so it imports only the standard library. Windows has
neither `flock` nor `sh`: there, commits are not serialised and a kill leaves the staging directory.
"""

import json
import os
import shutil
import sys
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
lazy import fcntl
lazy import subprocess

IS_POSIX = os.name == "posix"
TEMPORARY_PREFIX = ".fsel-tmp-"
JOURNAL_NAME = TEMPORARY_PREFIX + "journal"
BACKUP_NAME = TEMPORARY_PREFIX + "backup"
# Python starts only at end-of-file without a line, which means that the writer was killed.
WATCHDOG_SCRIPT = 'read line || exec "$@"'


@contextmanager
def create_staging_directory(target: Path) -> Iterator[Path]:
    """Yield a private directory on the file system of `target`, locked until it is deleted."""
    directory = Path(_get_temporary_prefix(target) + os.urandom(6).hex())
    with ExitStack() as stack:
        if IS_POSIX:
            stack.enter_context(_run_watchdog(target, directory))
        with lock_and_recover(target):  # no other writer may find the directory unlocked
            directory.mkdir(mode=0o700)
            if IS_POSIX:
                descriptor = os.open(directory, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            stack.callback(_discard, directory)
        yield directory


@contextmanager
def lock_and_recover(target: Path) -> Iterator[None]:
    """Exclude the other writers of `target`, and clean up after those that were killed."""
    if not IS_POSIX:
        yield
        return
    prefix = Path(_get_temporary_prefix(target))
    with _lock_file(Path(f"{prefix}lock")):
        for directory in prefix.parent.glob(f"{prefix.name}*/"):
            if _is_abandoned(directory):
                _roll_back(directory)
                _discard(directory)
        yield


def list_entries(directory: Path) -> list[str]:
    """Return the sorted names in `directory`, except for staging directories and lock files."""
    names = (entry.name for entry in directory.iterdir())
    return sorted(name for name in names if not name.startswith(TEMPORARY_PREFIX))


def move_entries(
    directory: Path,
    source: Path,
    destination: Path,
    new_names: Sequence[str],
    old_names: Collection[str],
) -> None:
    """Move `new_names` from `source` to `destination`, and delete the other `old_names` there.

    The last rename is the commit point. Before it, the journal in the staging `directory` lets
    any process restore the old entries.
    """
    (backup := directory / BACKUP_NAME).mkdir()
    paths = [os.path.relpath(path, directory) for path in (source, destination)]
    try:
        (directory / JOURNAL_NAME).write_text(json.dumps([*paths, new_names]), "utf-8")
        for name in set(old_names) - set(new_names):
            with suppress(FileNotFoundError):
                (destination / name).rename(backup / name)
        for name in new_names:
            if name != new_names[-1]:
                _back_up(destination / name, backup / name)
            (source / name).replace(destination / name)
    finally:
        _roll_back(directory)


def _back_up(path: Path, backup_path: Path) -> None:
    try:
        os.link(path, backup_path, follow_symlinks=False)  # readers never find `path` missing
    except FileNotFoundError:
        pass
    except OSError, NotImplementedError:  # the file system has no hard links
        path.rename(backup_path)


def _roll_back(directory: Path) -> None:
    """Restore the old entries if a commit has begun and not finished. This is idempotent."""
    journal = directory / JOURNAL_NAME
    try:
        source_name, destination_name, new_names = json.loads(journal.read_text("utf-8"))
    except FileNotFoundError, json.JSONDecodeError:  # nothing was moved yet
        journal.unlink(missing_ok=True)
        return
    source, destination = directory / source_name, directory / destination_name
    if new_names and (source / new_names[-1]).exists():
        for name in new_names:
            if not (source / name).exists():
                (destination / name).rename(source / name)
        for entry in (directory / BACKUP_NAME).iterdir():
            entry.replace(destination / entry.name)
    journal.unlink()


def _discard(directory: Path) -> None:
    if not (directory / JOURNAL_NAME).exists():  # after a failed rollback, the next writer retries
        shutil.rmtree(directory, ignore_errors=True)


def _get_temporary_prefix(target: Path) -> str:
    """Return the start of the paths of the lock file and the staging directories of `target`."""
    is_parent_unusable = target.is_dir() and (
        target.is_mount() or not os.access(target.parent, os.W_OK)
    )
    parent = target if is_parent_unusable else target.parent
    return str(parent / f"{TEMPORARY_PREFIX}{zlib.crc32(os.fsencode(target.name)):08x}-")


def _is_abandoned(directory: Path) -> bool:
    try:
        descriptor = os.open(directory, os.O_RDONLY | os.O_NOFOLLOW)
    except OSError:
        return False
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return os.fstat(descriptor).st_uid == os.geteuid()  # another user's journal is untrusted
    except BlockingIOError:
        return False
    finally:
        os.close(descriptor)


@contextmanager
def _lock_file(path: Path) -> Iterator[None]:
    """Hold an exclusive lock on a file that exists only while it is held."""
    while True:
        with path.open("a") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            if os.fstat(file.fileno()).st_nlink:  # otherwise the previous holder has deleted it
                try:
                    yield
                finally:
                    path.unlink(missing_ok=True)
                return


@contextmanager
def _run_watchdog(target: Path, directory: Path) -> Iterator[None]:
    """Run a process, in a session of its own, that recovers `directory` if this one is killed."""
    recovery_command = [sys.executable, "-I", "-S", __file__, str(target), str(directory)]
    watchdog = subprocess.Popen(
        ["/bin/sh", "-c", WATCHDOG_SCRIPT, "fsel-watchdog", *recovery_command],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield
    finally:
        watchdog.communicate(b"\n")


def _recover_after_kill(target: Path, directory: Path) -> None:
    # The kernel may close the pipe before it releases the directory's lock, so that is ignored.
    with lock_and_recover(target):
        _roll_back(directory)
        _discard(directory)


if __name__ == "__main__":
    _recover_after_kill(*map(Path, sys.argv[1:]))
