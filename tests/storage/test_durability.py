"""After SIGKILL, SIGINT or a full disk, only the last committed state remains."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import to_tuples
from reference_models import generate_rows

import fsel_sql

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses signals and resource limits")

INITIAL_ROWS = generate_rows(1)
ROW_COUNTS = {"english": 6000, "chinese": 4000}
WORDS = "退款 发票 账单 登录 崩溃 密码 订单 快递 价格 客服 系统 网络 手机 问题 已经 没有"
OPERATIONS = {
    "english": "corpus.load(source)",
    "chinese": "corpus.load(source)",
    "training": "corpus.train('centroid', calibrate=True)",
}
CHILD_SCRIPT = '''
import logging, resource, sys, threading, time
import pandas  # a deferred import of pandas would suppress a SIGINT received during it
import fsel_sql

sys.addaudithook(lambda event, _: event == "subprocess.Popen" and print("worker", flush=True))
source = sys.argv[1]

def pause_when(query):
    """Block after the first logged SQL step at which `query` is true in the writer's connection."""
    def check_condition(record):
        if threading.current_thread() is threading.main_thread():
            logger.disabled = True  # the query must not re-enter this filter
            if corpus.sql(query)[0].to_pylist() == [True]:
                print("paused", flush=True)
                time.sleep(60)
            logger.disabled = False
    logger = logging.getLogger("fsel_sql")
    logger.setLevel(logging.DEBUG)
    logger.addFilter(check_condition)

try:
    with fsel_sql.connect("corpus.duckdb", threads=2) as corpus:
        corpus.sql("FROM classes")
        print("ready", flush=True)
        {statement}
    print("done", flush=True)
    sys.stdin.read()
except KeyboardInterrupt:
    print("interrupted")
except fsel_sql.Error as error:
    print(type(error).__name__, error)
'''


@pytest.fixture(scope="module")
def template_directory(tmp_path_factory):
    directory, rng, words = tmp_path_factory.mktemp("originals"), random.Random(0), WORDS.split()
    with fsel_sql.connect(directory / "corpus.duckdb") as corpus:
        corpus.load(INITIAL_ROWS)
        corpus.train("nb")
    english = generate_rows(2, dict.fromkeys(["legal", "press"], ROW_COUNTS["english"] // 2))
    pq.write_table(pa.Table.from_pylist(english), directory / "english.parquet")
    texts = ["".join(rng.choices(words, k=180)) for _ in range(ROW_COUNTS["chinese"])]  # 4.3 MB
    chinese = pa.table({"label": ["甲", "乙"] * (len(texts) // 2), "text": texts})
    pq.write_table(chinese, directory / "chinese.parquet")
    return directory


@pytest.fixture
def database_path(template_directory, tmp_path):
    return shutil.copy(template_directory / "corpus.duckdb", tmp_path / "corpus.duckdb")


@contextmanager
def start_child(statement, database_path, source=""):
    """Start a process that executes `statement`, with TMPDIR set to the database's directory."""
    with subprocess.Popen(
        [sys.executable, "-c", CHILD_SCRIPT.format(statement=statement), source],
        cwd=database_path.parent,
        env={**os.environ, "TMPDIR": str(database_path.parent)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            wait_for_output(process, "ready")
            yield process
        finally:
            process.kill()


def wait_for_output(process, marker):
    assert any(marker in line for line in process.stdout), process.stderr.read()


def wait_for_exit(process):
    """Return (stdout, stderr). Workers inherit stderr, so this also waits for them to exit."""
    return process.communicate(timeout=60)


def verify_and_get_state(database_path):
    """Return (document count, classifier, prediction count).

    Assert that the database is consistent, writable and the only file in its directory.
    """
    with fsel_sql.connect(database_path) as corpus:
        totals = corpus.sql("""
            SELECT count(*), sum(tokens) FROM documents
            UNION ALL SELECT sum(docs), sum(tokens) FROM classes
            UNION ALL SELECT count(DISTINCT doc), sum(tf) FROM term_counts
            UNION ALL SELECT (SELECT count(*) FROM labels), sum(occurrences) FROM vocabulary
        """)
        ((document_count, _),) = set(to_tuples(totals))
        (model,) = to_tuples(
            corpus.sql("SELECT classifier, (SELECT count(*) FROM predictions) FROM models")
        )
        assert to_tuples(corpus.sql("SELECT class FROM classify_text('sales0 sales1')")) == [
            ("sales",)
        ]
        corpus.sql("CREATE TABLE written AS SELECT 1")
    assert list(database_path.parent.iterdir()) == [database_path]
    return document_count, *model


INITIAL_STATE = (len(INITIAL_ROWS), "nb", 0)


def get_committed_state(operation):
    return (
        (len(INITIAL_ROWS) + ROW_COUNTS[operation], "nb", 0)
        if operation in ROW_COUNTS
        else (len(INITIAL_ROWS), "centroid", len(INITIAL_ROWS))
    )


@pytest.mark.parametrize(
    ("operation", "condition"),
    [
        ("english", f"count(*) > {len(INITIAL_ROWS)} FROM documents"),
        ("english", "count(*) > 0 FROM vocabulary WHERE term = 'legal0'"),
        ("chinese", "count(*) > 0 FROM vocabulary WHERE term = '退款'"),
        ("training", "count(*) > 0 FROM models WHERE classifier = 'centroid'"),
        ("training", "count(*) > 0 FROM predictions"),
    ],
    ids=["documents", "term counts", "large load", "model", "predictions"],
)
def test_sigkill_inside_transaction_discards_written_rows(
    template_directory, database_path, operation, condition
):
    """`condition` is false initially, so a paused child has written rows that must disappear."""
    query = f"SELECT {condition}"
    with fsel_sql.connect(database_path, read_only=True) as corpus:
        assert to_tuples(corpus.sql(query)) == [(False,)]
    statement = f"pause_when({query!r}); {OPERATIONS[operation]}; sys.exit('Did not pause.')"
    source_path = template_directory / f"{operation}.parquet"
    with start_child(statement, database_path, source_path) as process:
        wait_for_output(process, "paused")
        process.kill()
        wait_for_exit(process)
    assert process.returncode == -signal.SIGKILL
    assert verify_and_get_state(database_path) == INITIAL_STATE


@pytest.mark.parametrize("operation", OPERATIONS)
def test_signal_at_random_time_leaves_initial_or_committed_state(
    template_directory, database_path, operation
):
    @contextmanager
    def restart_child():
        shutil.copy(template_directory / "corpus.duckdb", database_path)
        with start_child(
            OPERATIONS[operation], database_path, template_directory / f"{operation}.parquet"
        ) as process:
            if operation == "chinese":
                wait_for_output(process, "worker")
            yield process

    with restart_child() as process:
        start = time.monotonic()
        wait_for_output(process, "done")
        seconds = time.monotonic() - start
        process.kill()
        wait_for_exit(process)
    assert verify_and_get_state(database_path) == get_committed_state(operation)

    rng = random.Random(operation)
    for signal_number, min_fraction in [
        (signal.SIGKILL, 0),
        (signal.SIGKILL, 0.5),
        (signal.SIGINT, 0.1),
    ]:
        with restart_child() as process:
            time.sleep(seconds * rng.uniform(min_fraction, min_fraction + 0.5))
            # SIGINT goes to the process group; after SIGKILL, workers must exit on their own.
            (os.killpg if signal_number == signal.SIGINT else os.kill)(process.pid, signal_number)
            output, errors = wait_for_exit(process)
        if signal_number == signal.SIGINT:
            assert output.endswith("interrupted\n"), output + errors
        assert verify_and_get_state(database_path) in (
            INITIAL_STATE,
            get_committed_state(operation),
        )


@pytest.mark.parametrize(
    ("operation", "max_file_bytes"), [("english", 100_000), ("training", 1000)]
)
def test_disk_full_error_rolls_back(template_directory, database_path, operation, max_file_bytes):
    limit = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({max_file_bytes}, {max_file_bytes}))"
    with start_child(
        f"{limit}; {OPERATIONS[operation]}",
        database_path,
        template_directory / f"{operation}.parquet",
    ) as process:
        output, errors = wait_for_exit(process)
    assert output.startswith("DatabaseError"), output + errors
    assert "File too large" in output
    assert verify_and_get_state(database_path) == INITIAL_STATE


def test_lock_error_includes_pid(database_path):
    with start_child("sys.stdin.read()", database_path) as process:
        for read_only in (False, True):
            with pytest.raises(
                fsel_sql.DatabaseError, match=r"corpus\.duckdb is in use.*Close"
            ) as exception_info:
                fsel_sql.connect(database_path, read_only=read_only)
            assert str(process.pid) in str(exception_info.value)
        wait_for_exit(process)
    assert verify_and_get_state(database_path) == INITIAL_STATE


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.csv", b"label,text\na,b\n"),
        ("other.db", b"SQLite format 3\0" + bytes(4080)),
        ("cut.duckdb", bytes(8) + b"DUCK" + bytes(100)),
    ],
    ids=["csv", "sqlite", "truncated"],
)
def test_non_database_file_is_rejected_and_unmodified(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(fsel_sql.DatabaseError, match=name):
        fsel_sql.connect(tmp_path / name)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {name: content}


def test_newer_format_is_rejected_and_unmodified(database_path):
    with duckdb.connect(database_path) as connection:
        connection.execute("UPDATE fsel_database SET format_version = 999")
    content = database_path.read_bytes()
    for read_only in (False, True):
        with pytest.raises(fsel_sql.DatabaseError, match=r"format 999.*Upgrade"):
            fsel_sql.connect(database_path, read_only=read_only)
    assert database_path.read_bytes() == content


def test_read_only_connection_predicts_and_rejects_writes(database_path):
    with fsel_sql.connect(database_path, read_only=True) as corpus:
        assert corpus.model().predict(["sales0 sales1"])["class"].to_pylist() == ["sales"]
        for write_operation in (
            corpus.train,
            lambda: corpus.load(INITIAL_ROWS),
            lambda: corpus.remove("1-0000"),
        ):
            with pytest.raises(fsel_sql.UsageError, match="read-only"):
                write_operation()
    assert verify_and_get_state(database_path) == INITIAL_STATE


@pytest.mark.parametrize("tokenizer", ["words", "jieba"])
def test_chinese_loads_with_read_only_home_and_temporary_directory(tmp_path, tokenizer):
    home, path = tmp_path / "home", tmp_path / "zh.duckdb"
    home.mkdir(0o555)
    (tmp_path / "zh.csv").write_text("label,text\n甲,申请退款\n乙,系统崩溃\n", encoding="utf-8")
    result = subprocess.run(
        [sys.executable, "-m", "fsel_sql", "load", path, "zh.csv", "--tokenizer", tokenizer],
        cwd=tmp_path,
        env={**os.environ, "HOME": str(home), "TMPDIR": str(home)},
        capture_output=True,
    )
    assert result.returncode == 0, result.stderr
    assert not list(home.iterdir())  # permissions would not stop the superuser
    with fsel_sql.connect(path) as corpus:
        terms = corpus.sql("FROM vocabulary")["term"].to_pylist()
    assert set(terms) == {"申请", "退款", "系统", "崩溃"}
