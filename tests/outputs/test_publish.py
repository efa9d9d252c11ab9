"""Contents of published output, and the files that `publish` may overwrite."""

import csv
import shutil
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager

import duckdb
import pyarrow.parquet as pq
import pytest
from conftest import CASES_DIRECTORY, FOUR_DOCUMENTS, approximate_rows, to_tuples

import fsel_sql
from fsel_sql.core.errors import InternalError
from fsel_sql.db.sql_files import SqlText
from fsel_sql.outputs.publishing import privacy

TOP_K = 2
PRIVATE_TEXT = "Zanzibar, at Noon"  # cannot appear as a tokenized term
ROWS = [
    {**row, "text": f"{row['text']} {PRIVATE_TEXT}", "owner": "Ms Quill", "Day": 7}
    for row in FOUR_DOCUMENTS
]
# Add a view here only if document text cannot be reconstructed from it.
UNTRUNCATED_VIEWS = {
    *("classes", "confusion", "density", "evaluation", "feature_space", "labels", "metrics"),
    *("model_classes", "model_quality", "models", "predictions", "sweeps", "vocabulary"),
}
OTHER_VIEWS = {
    *("documents", "keywords", "merge_suggestions", "model_terms", "precision_coverage"),
    *("scores", "suspect_labels", "term_scores", "top_terms"),
}
READER_SCRIPT = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True")
for _ in sys.stdin:
    print(connection.execute("SELECT sum(docs) FROM classes").fetchone()[0], flush=True)
"""


def fetch_rows(path, query):
    with duckdb.connect(path, read_only=True) as connection:
        return connection.execute(query).fetchall()


def list_views(path):
    return {
        name
        for (name,) in fetch_rows(path, "SELECT view_name FROM duckdb_views WHERE NOT internal")
    }


def sort_rows(rows):
    return sorted(
        rows, key=lambda row: [str(value) for value in row if not isinstance(value, float)]
    )


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    """A directory with source.duckdb, and copy.duckdb published with k=TOP_K and min_df=1."""
    directory = tmp_path_factory.mktemp("publish")
    with fsel_sql.connect(directory / "source.duckdb") as corpus:
        corpus.load(CASES_DIRECTORY / "tickets.csv")
        corpus.add_metric("purity", "A / (A + B)")
        corpus.train("nb")
        corpus.train("knn", name="near")
        corpus.sweep(classifier="nb", folds=2)
        corpus.sql("CREATE VIEW my_notes AS SELECT text AS note FROM documents")
        corpus.publish(directory / "copy.duckdb", k=TOP_K, min_df=1)
    return directory


@pytest.fixture(scope="module")
def source_corpus(directory):
    with fsel_sql.connect(directory / "source.duckdb", read_only=True) as corpus:
        yield corpus


@pytest.fixture(scope="module")
def private_corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(
            [*ROWS, {**ROWS[0], "id": "5", "label": "tech", "text": f"refund {PRIVATE_TEXT}"}]
        )
        corpus.train("nb")
        yield corpus


def test_published_database_contains_only_expected_views(directory, source_corpus):
    metric_views = {
        f"score_{name}" for (name,) in to_tuples(source_corpus.sql("SELECT name FROM metrics"))
    }
    assert "score_purity" in metric_views
    assert list_views(directory / "copy.duckdb") == UNTRUNCATED_VIEWS | OTHER_VIEWS | metric_views


def test_untruncated_views_match_source(directory, source_corpus):
    for view in UNTRUNCATED_VIEWS:
        expected = sort_rows(to_tuples(source_corpus.sql(f"FROM {view}")))
        assert expected, view
        assert sort_rows(fetch_rows(directory / "copy.duckdb", f"FROM {view}")) == approximate_rows(
            expected
        ), view


@pytest.mark.parametrize(
    "view", ["scores", "term_scores", "top_terms", "score_chi2", "score_purity"]
)
def test_score_views_are_truncated_to_top_k(directory, source_corpus, view):
    rows = source_corpus.sql(f"FROM {view}")
    rank_index = rows.column_names.index("rank")
    expected = sort_rows([row for row in to_tuples(rows) if row[rank_index] <= TOP_K])
    assert 0 < len(expected) < len(rows)
    assert sort_rows(fetch_rows(directory / "copy.duckdb", f"FROM {view}")) == approximate_rows(
        expected
    )


def test_scores_are_stored_once(directory):
    tables = fetch_rows(directory / "copy.duckdb", "SELECT table_name FROM duckdb_tables")
    assert {name for (name,) in tables if "score" in name} == {
        "fsel_ready_scores",
        "fsel_ready_term_scores",
    }


def test_model_terms_keeps_top_weights_per_class(directory, source_corpus):
    query = "SELECT model, class, weight, rank FROM model_terms"
    rows_by_class = defaultdict(list)
    for row in to_tuples(source_corpus.sql(query)):
        rows_by_class[row[:2]].append(row)
    expected = [
        row
        for _, rows in sorted(rows_by_class.items())
        for row in sorted(rows, key=lambda row: (-(row[2] or 0), row[3]))[:TOP_K]
    ]
    assert fetch_rows(directory / "copy.duckdb", query) == expected


def test_text_and_extra_columns_are_excluded_by_default(private_corpus, tmp_path):
    private_corpus.publish(path := tmp_path / "copy.duckdb")
    assert fetch_rows(path, "FROM documents WHERE id = '2'")[0][1:] == ("2", "train", None, 5)
    assert fetch_rows(path, "SELECT DISTINCT text FROM suspect_labels") == [(None,)]
    for (table,) in fetch_rows(path, "SELECT table_name FROM duckdb_tables"):
        cells = str(fetch_rows(path, f"FROM {table}"))
        assert PRIVATE_TEXT not in cells
        assert "Quill" not in cells


def test_text_and_extra_columns_are_included_on_request(private_corpus, tmp_path):
    private_corpus.publish(path := tmp_path / "copy.duckdb", text=True, columns=["day"])
    (row,) = fetch_rows(path, "FROM documents WHERE id = '2'")
    assert row[1:] == ("2", "train", f"refund refund {PRIVATE_TEXT}", 5, 7)
    assert fetch_rows(path, "SELECT sum(tf) FROM term_counts WHERE term = 'refund'") == [(4,)]
    assert fetch_rows(path, "SELECT count(DISTINCT id) FROM tfidf") == [(5,)]
    texts = fetch_rows(path, "SELECT text FROM suspect_labels")
    assert {text.endswith(PRIVATE_TEXT) for (text,) in texts} == {True}


def test_publish_evaluates_models(directory):
    actual_rows = fetch_rows(directory / "copy.duckdb", "SELECT model, method FROM model_quality")
    assert actual_rows == [("default", "cross-validation"), ("near", "cross-validation")]


def test_publish_does_not_modify_read_only_corpus(create_corpus, tmp_path, caplog):
    with create_corpus(FOUR_DOCUMENTS, path := tmp_path / "t4.duckdb") as corpus:
        corpus.train("nb")
    before = path.read_bytes()
    with fsel_sql.connect(path, read_only=True) as corpus:
        corpus.publish(copy := tmp_path / "copy.duckdb")
    assert path.read_bytes() == before
    assert fetch_rows(copy, "SELECT model FROM models") == [("default",)]
    assert fetch_rows(copy, "FROM evaluation") == []
    assert "'default' is published without figures" in caplog.text


def test_document_views_are_omitted_for_external_documents(create_corpus, tmp_path):
    corpus = create_corpus(FOUR_DOCUMENTS)
    corpus.sql("UPDATE fsel_database SET documents_at = 'on Spark'")
    corpus.add_metric("purity", "A / (A + B)")  # any write recreates the views
    corpus.publish(path := tmp_path / "copy.duckdb", text=True, min_df=2)
    assert not list_views(path) & {"documents", "labels", "predictions", "term_counts", "tfidf"}
    # chi2 = N (AD - BC)^2 / ((A + B)(C + D)(A + C)(B + D)) = 4 * 16 / 16
    actual_rows = fetch_rows(path, "SELECT term, score FROM top_terms WHERE rank = 1")
    assert actual_rows == [("refund", 4), ("crash", 4)]


@contextmanager
def start_reader_process(path, read_only):
    """Yield a function that counts the training documents in another process."""
    command = [sys.executable, "-c", READER_SCRIPT, path, str(read_only)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:

        def count_documents():
            print(file=process.stdin, flush=True)
            return int(process.stdout.readline())

        yield count_documents


@pytest.mark.parametrize("read_only", [True, False])
def test_publish_replaces_database_open_in_another_process(
    directory, four_document_corpus, tmp_path, read_only
):
    path = shutil.copy(directory / "copy.duckdb", tmp_path)
    with start_reader_process(path, read_only) as count_documents:
        before = count_documents()
        four_document_corpus.publish(path)
        assert count_documents() == before != 4
    assert fetch_rows(path, "SELECT sum(docs) FROM classes") == [(4,)]
    assert [file.name for file in tmp_path.iterdir()] == ["copy.duckdb"]


def test_failed_publish_preserves_previous_output_and_connection(
    directory, four_document_corpus, tmp_path, monkeypatch
):
    path = shutil.copy(directory / "copy.duckdb", tmp_path / "copy.duckdb")
    monkeypatch.setattr(privacy, "build_row_filter", lambda *_: SqlText("error('broken query')"))
    with pytest.raises(InternalError, match="broken query"):
        four_document_corpus.publish(path)
    assert path.read_bytes() == (directory / "copy.duckdb").read_bytes()
    assert list(tmp_path.iterdir()) == [path]
    assert to_tuples(four_document_corpus.sql("SHOW DATABASES")) == [("memory",)]
    assert not four_document_corpus.sql("FROM duckdb_tables() WHERE temporary")


def test_publish_rejects_source_path(directory, source_corpus, tmp_path):
    (tmp_path / "link").symlink_to(directory / "source.duckdb")
    for path in (directory / "source.duckdb", directory / "source.duckdb.wal", tmp_path / "link"):
        with pytest.raises(fsel_sql.UsageError, match="is being published"):
            source_corpus.publish(path)


@pytest.mark.parametrize("format", ["duckdb", "csv"])
@pytest.mark.parametrize("name", ["notes.txt", "source.duckdb", "."])
def test_publish_does_not_overwrite_foreign_files(
    directory, four_document_corpus, tmp_path, name, format
):
    (tmp_path / "notes.txt").write_text("mine")
    shutil.copy(directory / "source.duckdb", tmp_path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(fsel_sql.UsageError, match=r"[Nn]ame (another|a new)"):
        four_document_corpus.publish(tmp_path / name, format=format)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out", {"k": 0}, "k must be a whole number"),
        ("out", {"k": 1.5}, "k must be a whole number"),
        ("out", {"min_df": 0}, "min_df must be a whole number"),
        ("out", {"format": "xlsx"}, "duckdb, parquet, csv"),
        ("out", {"columns": ["ownr"]}, "'ownr'. They have: owner, Day"),
        ("missing/out", {}, "no directory"),
    ],
)
def test_invalid_publish_options_raise_usage_error(
    private_corpus, tmp_path, name, options, message
):
    with pytest.raises(fsel_sql.UsageError, match=message):
        private_corpus.publish(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_invalid_option_is_refused_before_evaluation(create_corpus, tmp_path):
    corpus = create_corpus(FOUR_DOCUMENTS)
    corpus.train("nb")
    with pytest.raises(fsel_sql.UsageError, match="Unknown format"):
        corpus.publish(tmp_path / "out", format="xlsx")
    assert to_tuples(corpus.sql("SELECT calibrated FROM models")) == [(False,)]


def test_parquet_files_match_views(directory, source_corpus, tmp_path):
    source_corpus.publish(tmp_path, format="parquet", k=TOP_K, min_df=1)
    views = list_views(directory / "copy.duckdb")
    assert {file.stem for file in tmp_path.glob("*.parquet")} == views
    for view in views:
        expected = approximate_rows(
            sort_rows(fetch_rows(directory / "copy.duckdb", f"FROM {view}"))
        )
        assert sort_rows(to_tuples(pq.read_table(tmp_path / f"{view}.parquet"))) == expected


def test_republish_removes_stale_files_and_preserves_user_files(private_corpus, tmp_path):
    private_corpus.publish(output_directory := tmp_path / "out", format="csv", text=True)
    (output_directory / "mine.csv").write_text("mine")
    (output_directory / "classes.parquet").write_text("mine too")
    with pytest.raises(fsel_sql.UsageError, match=r"classes\.parquet, which publish"):
        private_corpus.publish(output_directory, format="parquet")
    (output_directory / "classes.parquet").unlink()
    private_corpus.publish(output_directory, format="parquet")
    assert [file.name for file in output_directory.glob("*.csv")] == ["mine.csv"]
    assert list(tmp_path.iterdir()) == [output_directory]


def test_csv_output_escapes_formulas(create_corpus, tmp_path):
    rows = {"label": ["=1+1", "-1"], "text": ['@SUM(1), "退款"\nnow', "b"], "+x": [-2.5, 1]}
    create_corpus(rows).publish(tmp_path, format="csv", text=True, columns=["+x"], min_df=1)

    def read_csv_column(view, column):
        with (tmp_path / f"{view}.csv").open(encoding="utf-8", newline="") as file:
            return {row[column] for row in csv.DictReader(file)}

    assert (
        read_csv_column("classes", "class") == read_csv_column("scores", "class") == {"'=1+1", "-1"}
    )
    assert read_csv_column("documents", "text") == {'\'@SUM(1), "退款"\nnow', "b"}
    assert read_csv_column("documents", "'+x") == {"-2.5", "1"}


def test_publish_command_writes_database(directory, tmp_path):
    source_path = shutil.copy(directory / "source.duckdb", tmp_path)
    command = [
        "-m",
        "fsel_sql",
        "publish",
        source_path,
        path := tmp_path / "it's.duckdb",
        "-k",
        "1",
        "--min-df",
        "6",
    ]
    subprocess.run([sys.executable, *command], check=True, capture_output=True)
    assert fetch_rows(path, "SELECT max(rank), min(docs) FROM scores, vocabulary") == [(1, 6)]
