"""write_atomically under errors, concurrent writers and SIGKILL."""

import os
import shutil
import signal
import stat
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest

from fsel_sql.core.atomic import write_atomically
from fsel_sql.core.errors import DatabaseError, InternalError, UsageError

OLD_FILES = {"a": "old", "b": "old", "obsolete": "old", "user": "user"}
# Writes a directory, and kills its process group in the body (0) or before the nth rename.
KILLED_WRITER = """
import os, signal, sys
from contextlib import nullcontext
from pathlib import Path
from fsel_sql.core import atomic, staging

path, remaining = Path(sys.argv[1]), int(sys.argv[2])
if sys.argv[3] == "False":
    staging._run_watchdog = lambda *arguments: nullcontext()

def count_renames(event, arguments):
    global remaining
    remaining -= event == "os.rename"
    if remaining == 0 and event == "os.rename":
        os.killpg(0, signal.SIGKILL)

with atomic.write_atomically(path, lambda path: ["a", "b", "obsolete"]) as temporary_path:
    temporary_path.mkdir()
    for name in ("a", "added", "b"):
        (temporary_path / name).write_text("new")
    if remaining == 0:
        os.killpg(0, signal.SIGKILL)
    sys.addaudithook(count_renames)
"""


def accept_target(path):
    return None


def write_files(directory, contents):
    directory.mkdir()
    for name, text in contents.items():
        (directory / name).write_text(text)
    return directory


def read_files(directory):
    return {path.name: path.read_text() for path in directory.iterdir()}


def wait_until(condition, timeout=30):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def run_killed_writer(path, rename_index, has_watchdog):
    command = [sys.executable, "-c", KILLED_WRITER, path, str(rename_index), str(has_watchdog)]
    assert subprocess.run(command, start_new_session=True).returncode == -signal.SIGKILL


def test_symlink_target_is_replaced_and_keeps_its_mode(tmp_path):
    (path := tmp_path / "page.html").write_text("old")
    path.chmod(0o640)
    (link := tmp_path / "link.html").symlink_to(path)
    with write_atomically(link, accept_target) as temporary_path:
        assert temporary_path.name == path.name
        assert stat.S_IMODE(temporary_path.parent.stat().st_mode) == 0o700
        temporary_path.write_text("new")
        temporary_path.with_name("scratch").write_text("scratch")
        assert path.read_text() == "old"
    assert link.is_symlink()
    assert read_files(tmp_path) == {"page.html": "new", "link.html": "new"}
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_empty_or_failed_body_keeps_the_target(tmp_path):
    (path := tmp_path / "out").write_text("old")
    with write_atomically(path, accept_target):
        pass
    with pytest.raises(KeyboardInterrupt), write_atomically(path, accept_target) as temporary_path:
        temporary_path.write_text("new")
        raise KeyboardInterrupt
    assert read_files(tmp_path) == {"out": "old"}


def test_target_is_checked_before_the_body_and_at_the_commit(tmp_path):
    def refuse_existing(path):
        if path.exists():
            raise UsageError("exists")

    path = tmp_path / "out"
    with pytest.raises(UsageError), write_atomically(path, refuse_existing) as temporary_path:
        temporary_path.write_text("new")
        path.write_text("user")
    with pytest.raises(UsageError), write_atomically(path, refuse_existing):
        pytest.fail("the body ran")
    assert read_files(tmp_path) == {"out": "user"}


def test_invalid_targets_are_refused(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    with pytest.raises(UsageError, match="regular file"), write_atomically(fifo, accept_target):
        pytest.fail("the body ran")
    path = tmp_path / "missing" / "out"
    with pytest.raises(DatabaseError, match="No such file"), write_atomically(path, accept_target):
        pytest.fail("the body ran")


@pytest.mark.parametrize(("old_names", "kept"), [(None, {}), (["a", "obsolete"], {"user": "user"})])
def test_directory_keeps_entries_outside_the_old_output(tmp_path, old_names, kept):
    path = write_files(tmp_path / "out", OLD_FILES)
    with write_atomically(path, lambda path: old_names) as temporary_path:
        write_files(temporary_path, {"a": "new", "b": "new"})
    assert read_files(path) == {"a": "new", "b": "new"} | kept
    assert list(tmp_path.iterdir()) == [path]


def test_mount_point_holds_its_own_staging_directory(tmp_path, monkeypatch):
    path = write_files(tmp_path / "out", OLD_FILES)
    monkeypatch.setattr(Path, "is_mount", lambda self: self == path)
    with write_atomically(path, accept_target) as temporary_path:
        assert temporary_path.is_relative_to(path)
        write_files(temporary_path, {"a": "new"})
    assert read_files(path) == {"a": "new"}


def test_failed_rename_restores_the_directory(tmp_path):
    path = write_files(tmp_path / "out", OLD_FILES)
    (path / "z").mkdir()  # a file cannot replace it
    with pytest.raises(DatabaseError), write_atomically(path, accept_target) as temporary_path:
        write_files(temporary_path, {"a": "new", "added": "new", "z": "new"})
    (path / "z").rmdir()
    assert read_files(path) == OLD_FILES
    assert list(tmp_path.iterdir()) == [path]


def test_concurrent_writers_all_succeed_and_do_not_mix(tmp_path):
    path, barrier = tmp_path / "out", threading.Barrier(6, timeout=60)

    def write_directory(index):
        with write_atomically(path, accept_target) as temporary_path:
            write_files(temporary_path, dict.fromkeys([*"abcdefgh", str(index)], str(index)))
            barrier.wait()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write_directory, range(6)))
    index = (path / "a").read_text()
    assert read_files(path) == dict.fromkeys([*"abcdefgh", index], index)
    assert list(tmp_path.iterdir()) == [path]


def test_stale_wal_is_deleted_only_beside_a_database(tmp_path):
    with duckdb.connect(tmp_path / "old.duckdb") as connection:
        connection.execute("CREATE TABLE old AS SELECT 1")
        for name in ("out.duckdb.wal", "page.html.wal"):
            shutil.copy(tmp_path / "old.duckdb.wal", tmp_path / name)
    with (
        write_atomically(path := tmp_path / "out.duckdb", accept_target) as temporary_path,
        duckdb.connect(temporary_path) as connection,
    ):
        connection.execute("CREATE TABLE new AS SELECT 1")
    with write_atomically(tmp_path / "page.html", accept_target) as temporary_path:
        temporary_path.write_text("new")
    assert [wal.name for wal in tmp_path.glob("*.wal")] == ["page.html.wal"]
    with duckdb.connect(path) as connection:
        assert connection.execute("SHOW TABLES").fetchall() == [("new",)]


def test_database_without_checkpoint_is_not_committed(tmp_path):
    path = tmp_path / "out.duckdb"
    with pytest.raises(InternalError), write_atomically(path, accept_target) as temporary_path:
        connection = duckdb.connect(temporary_path).execute("CREATE TABLE new AS SELECT 1")
    connection.close()
    assert not path.exists()


@pytest.mark.parametrize("rename_index", range(5))
def test_watchdog_restores_the_old_output_after_sigkill(tmp_path, rename_index):
    path = write_files(tmp_path / "out", OLD_FILES)
    run_killed_writer(path, rename_index, has_watchdog=True)
    wait_until(lambda: list(tmp_path.iterdir()) == [path])
    assert read_files(path) == OLD_FILES


def test_next_writer_recovers_if_the_watchdog_was_killed_too(tmp_path):
    path = write_files(tmp_path / "out", OLD_FILES)
    run_killed_writer(path, 4, has_watchdog=False)
    assert read_files(path) == {"a": "new", "added": "new", "b": "old", "user": "user"}
    with write_atomically(path, accept_target):
        assert read_files(path) == OLD_FILES
    assert list(tmp_path.iterdir()) == [path]
