"""Invalid input modifies no data; the error names the cause and the valid values."""

import subprocess
import sys

import duckdb
import pytest
from conftest import FOUR_DOCUMENTS, to_tuples

import fsel_sql

INVALID_SCORING_OPTIONS = [
    ({"metric": "chi3"}, "chi3.*Choose from.*chi2.*tdfs"),
    ({"metric": "chi2'); DROP VIEW documents; --"}, "Unknown metric"),
    ({"n": 0}, "n must be.*1 or more.*0"),
    ({"n": 1.5}, "n must be.*whole"),
    ({"k": 0}, "k must be.*1 or more"),
    ({"basis": "idf"}, "idf.*df, tf"),
    ({"metric": "tdfs", "basis": "tf"}, "tdfs.*no basis"),
    ({"policy": "median"}, "median.*max, sum, mean, weighted, round_robin"),
    ({"min_df": -1}, "min_df"),
    ({"min_difference": 2}, "min_difference.*0 and 1"),
    ({"share": 1.5}, "share.*0 and 1"),
    ({"fdr": 5}, "fdr.*0 and 1"),
    ({"metric": "ig", "fdr": 0.05}, "ig.*p-values.*chi2, g2"),
]


def snapshot_views(corpus):
    views = ("documents", "labels", "term_counts", "vocabulary", "models", "model_terms")
    return [corpus.sql(f"FROM {view} ORDER BY ALL") for view in views]


@pytest.fixture(scope="module")
def trained_corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(FOUR_DOCUMENTS)
        corpus.train("nb")
        yield corpus, snapshot_views(corpus)


@pytest.fixture
def corpus(trained_corpus):
    """A trained corpus. Teardown asserts that the test did not modify it."""
    corpus, initial_snapshot = trained_corpus
    yield corpus
    assert snapshot_views(corpus) == initial_snapshot


@pytest.mark.parametrize(("options", "message"), INVALID_SCORING_OPTIONS, ids=str)
def test_invalid_scoring_option_raises_usage_error(corpus, options, message):
    for method in (corpus.select_terms, corpus.train):
        with pytest.raises(fsel_sql.UsageError, match=message) as exception_info:
            method(**options)
        assert "fsel_" not in str(exception_info.value)


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("score_chi2(n := 0)", "n must be"),
        ("score_chi2(n := NULL)", "n must be"),
        ("scores(metric := 'chi3')", "chi3.*chi2"),
        ("top_terms(k := -1)", "k must be"),
        ("significance(metric := 'mi')", "chi2, g2"),
        ("vanishing_terms(n := 0)", "n must be"),
        ("term_profile('refund', metric := 'chi3')", "chi3.*chi2"),
        ("stability(folds := 1)", "folds must be"),
        ("concordance('refund', width := -1)", "width must be"),
        ("classify_text('refund')", "no model.*Train"),
        ("select_terms(n := 99, policy := 'median')", "median"),  # even with nothing to select
    ],
)
def test_invalid_macro_argument_raises_usage_error(four_document_corpus, sql, message):
    with pytest.raises(fsel_sql.UsageError, match=message):
        four_document_corpus.sql(f"FROM {sql}")


def test_unknown_option_raises_usage_error(corpus):
    for method in (
        corpus.train,
        corpus.select_terms,
        lambda **options: corpus.load(FOUR_DOCUMENTS, **options),
    ):
        with pytest.raises(fsel_sql.UsageError, match="mindf"):
            method(mindf=2)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("id,label,text\n9,a,x\n", {"text": "body"}, r"(?s)body.*id.*label.*text"),
        ("id,label,text\n9,a,x\n", {"label": "topic"}, r"(?s)topic.*id.*label.*text"),
        ("id,label,size,colour\n9,a,big,red\n", {}, r"(?s)text.*size.*colour"),
        ("", {}, "new.csv.*empty"),
        ("id,label,text\n", {}, "new.csv.*no (rows|documents)"),
        (None, {}, "new.csv"),
        ("id,label,text\n9,a,new\n1,a,changed\n", {}, "(?s)'1'.*replace"),
        ("id,label,text\n9,a,x\n", {"ngrams": (1, 2)}, "ngrams.*new file"),
        ("id,label,text\n9,a,x\n", {"stem": True}, "stem.*new file"),
    ],
)
def test_invalid_load_error_names_cause(corpus, tmp_path, content, options, message):
    if content is not None:
        (tmp_path / "new.csv").write_text(content)
    with pytest.raises(fsel_sql.Error, match=message):
        corpus.load(tmp_path / "new.csv", **options)


def test_failed_first_load_creates_no_file(tmp_path):
    with fsel_sql.connect(tmp_path / "new.duckdb") as corpus:
        with pytest.raises(fsel_sql.SourceError):
            corpus.load(FOUR_DOCUMENTS, text="body")
        with pytest.raises(fsel_sql.UsageError, match="no documents"):
            corpus.scores()
    assert list(tmp_path.iterdir()) == []


def test_scoring_with_fewer_than_two_classes_raises_usage_error():
    with fsel_sql.connect() as corpus:
        for rows, message in [({"text": ["refund"]}, "label"), (FOUR_DOCUMENTS[:2], "one class")]:
            corpus.load(rows)
            for method in (corpus.scores, corpus.top_terms, corpus.select_terms, corpus.train):
                with pytest.raises(fsel_sql.UsageError, match=message):
                    method()
        assert corpus.sql("FROM documents").num_rows == 3
        assert corpus.sql("FROM models").num_rows == 0


@pytest.mark.parametrize(
    ("object_type", "name"),
    [("TABLE", "documents"), ("TABLE", "Score_Chi2"), ("VIEW", "labels"), ("MACRO", "classify()")],
)
def test_load_preserves_user_object_with_reserved_name(tmp_path, object_type, name):
    path = tmp_path / "own.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute(
            f"CREATE {object_type} {name} AS {'TABLE' * (object_type == 'MACRO')} SELECT 42 AS mine"
        )
    message = f"(?i)its own {name.removesuffix('()')}"
    with fsel_sql.connect(path) as corpus, pytest.raises(fsel_sql.DatabaseError, match=message):
        corpus.load(FOUR_DOCUMENTS)
    with duckdb.connect(path) as connection:
        assert connection.execute(f"FROM {name}").fetchall() == [(42,)]
        assert len(connection.execute("SHOW TABLES").fetchall()) == (object_type != "MACRO")


def test_public_views_reject_writes(corpus):
    for statement in ("INSERT INTO labels VALUES (1, 'x')", "DELETE FROM term_counts"):
        with pytest.raises(fsel_sql.UsageError):
            corpus.sql(statement)


def test_connect_does_not_modify_non_database_file(tmp_path):
    path = tmp_path / "tickets.csv"
    path.write_text("label,text\na,x\n")
    with pytest.raises(fsel_sql.DatabaseError, match=r"tickets\.csv is not a DuckDB database"):
        fsel_sql.connect(path)
    assert path.read_text() == "label,text\na,x\n"


def test_read_only_and_locked_database_errors(create_corpus, tmp_path):
    path = tmp_path / "held.duckdb"
    create_corpus(FOUR_DOCUMENTS, path).close()
    with fsel_sql.connect(path, read_only=True) as corpus:
        with pytest.raises(fsel_sql.UsageError, match="read-only"):
            corpus.remove(["1"])
        assert to_tuples(corpus.sql("SELECT count(*) FROM documents")) == [(4,)]

    lock_script = (
        "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", lock_script, path], **pipes) as lock_process:
        lock_process.stdout.readline()
        with pytest.raises(
            fsel_sql.DatabaseError, match=f"held.duckdb.*PID {lock_process.pid}.*Close"
        ):
            fsel_sql.connect(path)
