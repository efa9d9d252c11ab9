"""A database written by each released format must open with all of its data.

The files in tests/formats are never rewritten. Each database was created as follows, then gzipped:

    corpus.load(ROWS); corpus.add_metric("share", "A / (A + B)")
    corpus.train("nb", calibrate=True); corpus.train("knn", name="near"); corpus.sweep(k=2, folds=2)

The JSON file of the same name has the rows that the release which wrote the database returned
for each query, and for `Model.predict(TEXTS, top=2)`.
"""

import gzip
import json
from pathlib import Path

import duckdb
import pytest
from conftest import approximate_rows, to_tuples
from report_data import read_report

import fsel_sql

ROWS = {
    "id": ["1", "2", "3", "4", "5", "6"],
    "label": ["billing", "billing", "tech", "tech", "tech", None],
    "split": ["train", "train", "train", "train", "test", None],
    "text": [
        "refund late please",
        "refund refund",
        "crash please",
        "crash login",
        "crash",
        "refund",
    ],
    "opened": ["2026-01-05"] * 6,
}
TEXTS = ["late refund", "crash please", "login refund", "unseen"]
FORMAT_DIRECTORY = Path(__file__).parents[1] / "formats"


@pytest.fixture(params=["format_1"])
def format_name(request):
    return request.param


@pytest.fixture
def database_path(format_name, tmp_path):
    path = tmp_path / "old.duckdb"
    path.write_bytes(gzip.decompress((FORMAT_DIRECTORY / f"{format_name}.duckdb.gz").read_bytes()))
    with duckdb.connect(path) as connection:
        # Simulate a release that changed every SQL file, and this macro's signature.
        connection.execute("UPDATE fsel_objects SET digest = 'old'")
        connection.execute("CREATE OR REPLACE MACRO fsel_ratio(x) AS x")
    return path


@pytest.fixture
def expected_results(format_name):
    return json.loads((FORMAT_DIRECTORY / f"{format_name}.json").read_text(encoding="utf-8"))


def get_refund_chi2(corpus):
    return next(row["score"] for row in corpus.scores().to_pylist() if row["term"] == "refund")


@pytest.mark.parametrize("read_only", [True, False], ids=["read-only", "writable"])
def test_results_match_original_release(database_path, expected_results, read_only):
    original_bytes = database_path.read_bytes()
    with fsel_sql.connect(database_path, read_only=read_only) as corpus:
        stored = corpus.sql("SELECT id, text, opened::VARCHAR AS opened FROM documents ORDER BY id")
        assert stored.to_pydict() == {name: ROWS[name] for name in ("id", "text", "opened")}
        assert get_refund_chi2(corpus) == pytest.approx(4)
        assert corpus.top_terms("share", k=1)["term"].to_pylist() == ["refund", "crash"]
        for query, expected_rows in expected_results["queries"].items():
            assert to_tuples(corpus.sql(query)) == approximate_rows(expected_rows), query
        for name in ("default", "near"):
            predictions = corpus.model(name).predict(TEXTS, top=2)
            actual_rows = to_tuples(predictions, "id", "class", "score", "confidence")
            assert actual_rows == approximate_rows(expected_results["predict"][name]), name
            evaluation = corpus.model(name).evaluate()
            assert (evaluation.method, evaluation.docs, evaluation.accuracy) == ("test", 1, 1)
    if read_only:
        assert database_path.read_bytes() == original_bytes


def test_old_format_accepts_writes(database_path):
    with fsel_sql.connect(database_path) as corpus:
        assert corpus.load(ROWS).skipped == 6
        corpus.load([{"id": "7", "label": "tech", "text": ""}])
        assert get_refund_chi2(corpus) == pytest.approx(5)
        assert corpus.sql("SELECT stale FROM models")["stale"].to_pylist() == [True, True]
        assert corpus.train().predict(["crash"])["class"].to_pylist() == ["tech"]


def test_read_only_report_contains_stored_data(database_path, tmp_path):
    with fsel_sql.connect(database_path, read_only=True, threads=2) as corpus:
        corpus.report(tmp_path / "old.html")
    report = read_report(tmp_path / "old.html")
    assert [report["corpus"][key] for key in ("docs", "test_docs", "terms")] == [4, 1, 5]
    assert (report["model"]["classifier"], report["model"]["calibrated"]) == ("nb", True)
    assert (report["quality"]["method"], report["quality"]["macro_f1"]) == ("test", 1)
    assert [(row["classifier"], row["k"]) for row in report["sweeps"]] == [("svm", 2)]
    chi2_scores = {
        (report["class_names"][row["class_id"]], term): score
        for row in report["rankings"]
        if (row["metric"], row["n"]) == ("chi2", 1)
        for term, score in zip(row["terms"], row["scores"], strict=True)
    }
    expected_scores = {("billing", "refund"): 4, ("billing", "late"): 4 / 3}
    expected_scores |= {("tech", "crash"): 4, ("tech", "login"): 4 / 3}
    assert chi2_scores == pytest.approx(expected_scores, abs=1e-3)


def test_migrated_tables_equal_those_of_a_new_database(database_path, create_corpus):
    query = """
        SELECT table_name, column_name, data_type FROM duckdb_columns()
        SEMI JOIN duckdb_tables() USING (table_oid) ORDER BY table_name, column_index
    """
    with fsel_sql.connect(database_path) as corpus:
        assert corpus.sql(query) == create_corpus(ROWS).sql(query)
        assert to_tuples(corpus.sql("SELECT format_version FROM fsel_database")) == [(2,)]
