"""Republishing loses nothing of the user's, and concurrent runs do not interfere."""

import logging
import os
import shutil
import signal
import subprocess
import sys
import time

import duckdb
import pytest
from conftest import FOUR_DOCUMENTS

import fsel_sql

OPEN_FOR_WRITING = "import duckdb, sys; duckdb.connect(sys.argv[1])"
# Kills its process group once the new copy, with the text, is complete on disk.
KILLED_PUBLISHER = """
import logging, os, signal, sys, fsel_sql
log = logging.getLogger("fsel_sql")
log.setLevel(logging.DEBUG)
log.addFilter(lambda record: "detach_copy" in record.getMessage() and os.killpg(0, signal.SIGKILL))
corpus = fsel_sql.connect()
corpus.load({"text": ["refund", "crash"], "label": ["billing", "tech"]})
corpus.publish(sys.argv[1], text=True)
"""


@pytest.fixture(scope="module")
def published_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("targets") / "copy.duckdb"
    with fsel_sql.connect() as corpus:
        corpus.load(FOUR_DOCUMENTS)
        corpus.publish(path)
    return path


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("CREATE MACRO mine(x) AS x + 1", "mine"),
        ("CREATE MACRO mine() AS TABLE FROM classes", "mine"),
        ("CREATE TABLE mine AS SELECT 1", "mine"),
        ("CREATE SEQUENCE mine", "mine"),
        ("CREATE TYPE mine AS ENUM ('a')", "mine"),
        ("CREATE SCHEMA mine", "mine"),
        ("CREATE INDEX mine ON fsel_ready_classes (class)", "mine"),
        ("CREATE TABLE fsel_mine (x INTEGER)", "fsel_mine"),
        ("CREATE OR REPLACE VIEW classes AS SELECT 1", "classes"),
    ],
)
def test_added_object_prevents_replacement(
    published_path, four_document_corpus, tmp_path, statement, name
):
    with duckdb.connect(path := shutil.copy(published_path, tmp_path)) as connection:
        connection.execute(statement)
    with pytest.raises(fsel_sql.UsageError, match=f"holds {name},"):
        four_document_corpus.publish(path)


def test_check_reads_the_wal_and_keeps_this_process_lock(
    published_path, four_document_corpus, tmp_path
):
    with duckdb.connect(path := shutil.copy(published_path, tmp_path)) as connection:
        connection.execute("CREATE MACRO mine(x) AS x + 1")
        with pytest.raises(fsel_sql.UsageError, match="holds mine,"):
            four_document_corpus.publish(path)
        command = [sys.executable, "-c", OPEN_FOR_WRITING, path]
        assert "Conflicting lock" in subprocess.run(command, capture_output=True, text=True).stderr


@pytest.mark.parametrize("format", ["duckdb", "parquet"])
def test_overlapping_runs_both_succeed(four_document_corpus, tmp_path, format, caplog):
    path, pending_formats = tmp_path / "out", [format]

    def publish_other_corpus(record):
        """Run a whole publish once the outer one has created its temporary files."""
        if any(tmp_path.iterdir()) and pending_formats:
            other_format = pending_formats.pop()
            with fsel_sql.connect() as corpus:
                corpus.load({"text": ["a", "b"], "label": ["x", "y"]})
                corpus.publish(path, format=other_format)
        return True

    with caplog.at_level(logging.DEBUG, "fsel_sql"), caplog.filtering(publish_other_corpus):
        four_document_corpus.publish(path, format=format)
    assert not pending_formats
    is_database = format == "duckdb"
    with duckdb.connect(path if is_database else ":memory:") as connection:
        classes = "classes" if is_database else f"'{path}/classes.parquet'"
        assert connection.execute(f"SELECT sum(docs) FROM {classes}").fetchall() == [(4,)]
    assert list(tmp_path.iterdir()) == [path]


def test_killed_run_leaves_only_the_old_copy(published_path, tmp_path):
    shutil.copy(published_path, path := tmp_path / "copy.duckdb")
    command, environment = [sys.executable, "-c", KILLED_PUBLISHER, path], {"TMPDIR": str(tmp_path)}
    process = subprocess.run(command, env=os.environ | environment, start_new_session=True)
    assert process.returncode == -signal.SIGKILL
    deadline = time.monotonic() + 30
    while list(tmp_path.iterdir()) != [path]:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert path.read_bytes() == published_path.read_bytes()
