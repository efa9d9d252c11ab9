"""Public calls share a process with the caller's threads, files and settings."""

import csv
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import duckdb
import pytest
from conftest import FOUR_DOCUMENTS, to_tuples
from reference_models import generate_rows, get_column

import fsel_sql

ROWS = generate_rows(1, signal=0.6)


def is_locked(path):
    code = "import duckdb, sys; duckdb.connect(sys.argv[1])"
    return b"lock" in subprocess.run([sys.executable, "-c", code, path], capture_output=True).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX locks")
@pytest.mark.parametrize(
    "call",
    [
        lambda corpus, path: fsel_sql.connect(path).close(),
        lambda corpus, path: corpus.report(path),
        lambda corpus, path: corpus.publish(path),
        lambda corpus, path: corpus.load(path, table="documents"),
        lambda corpus, path: corpus.load(path.parent),
        lambda corpus, path: corpus.load(FOUR_DOCUMENTS, stop_words=path),
        lambda corpus, path: corpus.compact_database(),
    ],
    ids=["connect", "report", "publish", "load", "load directory", "stop_words", "compact"],
)
def test_file_lock_survives_a_call_on_the_open_database(create_corpus, tmp_path, call):
    corpus = create_corpus(FOUR_DOCUMENTS, path := tmp_path / "corpus.db")
    with suppress(fsel_sql.Error):
        call(corpus, path)
    assert is_locked(path)


def test_connect_keeps_the_lock_of_a_plain_duckdb_connection(tmp_path):
    with duckdb.connect(path := tmp_path / "own.duckdb"):
        with suppress(fsel_sql.DatabaseError):
            fsel_sql.connect(path).close()
        assert is_locked(path)


def test_closing_one_connection_keeps_a_new_file_for_the_other(tmp_path):
    first, second = (fsel_sql.connect(tmp_path / "new.duckdb") for _ in range(2))
    first.close()
    second.load(FOUR_DOCUMENTS)
    second.close()
    with fsel_sql.connect(tmp_path / "new.duckdb", read_only=True) as corpus:
        assert len(corpus.sql("FROM documents")) == 4


def test_threads_share_a_corpus_and_a_model(create_corpus):
    corpus = create_corpus(ROWS)
    model, texts = corpus.train("nb"), get_column(ROWS, "text")
    expected = model.predict(texts)["score"].to_pylist()

    def call(index):
        if index % 20 == 0:
            corpus.load([{"text": f"unlabelled {index}"}])
        number = corpus.sql("SELECT ?", [index])[0][0].as_py()
        return number, model.predict([texts[index]])["score"][0].as_py()

    with ThreadPoolExecutor(4) as pool:
        numbers, scores = zip(*pool.map(call, range(len(texts))), strict=True)
    assert numbers == tuple(range(len(texts)))
    assert scores == pytest.approx(expected)


def test_calls_leave_warning_filters_and_the_csv_limit_unchanged(create_corpus):
    corpus = create_corpus(FOUR_DOCUMENTS)
    with warnings.catch_warnings(record=True, action="default") as records:
        filters = list(warnings.filters)
        for _ in range(2):
            warnings.warn("shown once", stacklevel=1)
            corpus.sql("SELECT 1")
        assert warnings.filters == filters
    assert [str(record.message) for record in records] == ["shown once"]
    assert csv.field_size_limit() == 131_072


def test_no_temporary_relation_outlives_a_call(create_corpus, tmp_path):
    corpus = create_corpus(ROWS, tmp_path / "corpus.duckdb")
    calls = [
        lambda: corpus.load([{"text": "sales0", "label": "tech", "split": "test"}]),
        lambda: corpus.load([ROWS[0] | {"text": "other"}]),  # fails
        lambda: corpus.load([ROWS[0] | {"text": "other"}], replace=True),
        lambda: corpus.relabel({ROWS[1]["id"]: "tech"}),
        lambda: corpus.remove([ROWS[2]["id"], "unknown"]),  # fails
        lambda: corpus.remove([ROWS[2]["id"]]),
        lambda: corpus.top_terms(where="tokens > 1"),
        lambda: corpus.top_terms(where="tokens > 1", k=0),  # fails
        lambda: corpus.train(n=99),  # fails
        lambda: corpus.train("knn", name="near").predict(["sales0"] * 20),
        lambda: corpus.train(calibrate=True).predict({"text": ["sales0"]}),
        lambda: corpus.model().predict({"text": ["sales0"]}, top=0),  # fails
        lambda: corpus.model().tfidf_matrix(),
        lambda: corpus.model().explain("sales0"),
        lambda: corpus.sweep(classifier=["acs", "nb"], folds=2),
        lambda: corpus.sweep(classifier="nb", test=True),
        lambda: corpus.report(tmp_path / "report.html"),
    ]
    failures = []
    for index, call in enumerate(calls):
        try:
            call()
        except fsel_sql.Error:
            failures.append(index)
        query = "SELECT table_name FROM information_schema.tables WHERE table_catalog = 'temp'"
        assert to_tuples(corpus.sql(query)) == [], index
    assert failures == [1, 4, 7, 8, 11]
