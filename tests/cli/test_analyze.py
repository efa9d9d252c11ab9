"""`fsel analyze` overwrites only its own output files, and preserves user changes."""

import csv
import io
import runpy
import shutil
from contextlib import chdir, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

import duckdb
import pytest
from conftest import to_tuples
from reference_models import generate_rows
from report_data import read_report

import fsel_sql

ROWS = generate_rows(1, {"billing": 15, "tech": 15}, signal=0.6)


def write_source(directory, rows):
    lines = ["id,label,text", *(f"{row['id']},{row['label']},{row['text']}" for row in rows)]
    (directory / "tickets.csv").write_text("\n".join(lines) + "\n")


def run_analyze(directory, *options):
    """Run the command in this process, to avoid the import time of a subprocess."""
    with (
        chdir(directory),
        patch("sys.argv", ["fsel", "analyze", "tickets.csv", *options]),
        redirect_stdout(io.StringIO()) as output,
        redirect_stderr(io.StringIO()) as errors,
        pytest.raises(SystemExit) as exit_info,
    ):
        runpy.run_module("fsel_sql", run_name="__main__")
    return CompletedProcess(
        options, exit_info.value.code or 0, output.getvalue(), errors.getvalue()
    )


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def fetch_rows(directory, query):
    with fsel_sql.connect(directory / "tickets.duckdb", read_only=True) as corpus:
        return to_tuples(corpus.sql(query))


def assert_rejected(directory, *options, message="--output"):
    before = read_files(directory)
    result = run_analyze(directory, *options)
    assert result.returncode != 0
    assert message in result.stderr
    assert len(result.stderr.splitlines()) <= 2
    assert read_files(directory) == before


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    directory = tmp_path_factory.mktemp("analysed")
    write_source(directory, ROWS)
    result = run_analyze(directory)
    assert result.returncode == 0, result.stderr
    return directory, result.stdout


@pytest.fixture
def analyzed_directory(first_run, tmp_path):
    return shutil.copytree(first_run[0], tmp_path / "copy")


def test_analyze_stores_evaluated_model_and_prints_terms(first_run):
    directory, output = first_run
    assert all(part in output for part in ("billing0", "tech0", "Macro-F1"))
    assert set(read_files(directory)) == {"tickets.csv", "tickets.duckdb", "tickets.html"}
    quality = fetch_rows(directory, "SELECT model, method, docs FROM model_quality")
    assert quality == [("default", "cross-validation", len(ROWS))]


@pytest.mark.parametrize(
    ("options", "column", "call_api"),
    [
        ("", "keyword", lambda corpus: corpus.extract_keywords()),
        (
            "-k 3 --metric ig --min-df 5 --exclude billing0",
            "keyword",
            lambda corpus: corpus.extract_keywords(3, metric="ig", min_df=5, exclude="billing0"),
        ),
        ("-n 2 --metric ig", "term", lambda corpus: corpus.top_terms("ig", k=10, n=2)),
    ],
    ids=["defaults", "keyword-options", "threshold"],
)
def test_analyze_output_matches_python_api(analyzed_directory, options, column, call_api):
    output = run_analyze(analyzed_directory, "--format=csv", *options.split()).stdout
    with fsel_sql.connect(analyzed_directory / "tickets.duckdb", read_only=True) as corpus:
        expected = to_tuples(call_api(corpus), "class", column)
    assert [(row["class"], row[column]) for row in csv.DictReader(io.StringIO(output))] == expected
    assert expected


def test_invalid_metric_preserves_existing_database(analyzed_directory):
    assert_rejected(analyzed_directory, "--metric", "chi3", message="chi3")


@pytest.mark.parametrize("creator", ["editor", "duckdb", "load"])
def test_analyze_does_not_overwrite_foreign_database(tmp_path, creator):
    write_source(tmp_path, ROWS)
    path = tmp_path / "tickets.duckdb"
    if creator == "editor":
        path.write_text("my notes")
    elif creator == "duckdb":
        duckdb.connect(path).execute("CREATE TABLE mine AS SELECT 1").close()
    else:
        with fsel_sql.connect(path) as corpus:
            corpus.load(tmp_path / "tickets.csv")
    assert_rejected(tmp_path, message="tickets.duckdb")


def test_analyze_rejects_foreign_html_before_loading(tmp_path):
    (tmp_path / "tickets.html").write_text('<meta name="generator" content="my editor">')
    assert_rejected(tmp_path, message="tickets.html")  # the missing source is never opened


def test_report_is_written_to_database_directory(tmp_path):
    write_source(tmp_path, ROWS)
    (tmp_path / "out").mkdir()
    assert run_analyze(tmp_path, "--output", "out/june.duckdb").returncode == 0
    assert set(read_files(tmp_path / "out")) == {"june.duckdb", "june.html"}


def test_output_path_cannot_equal_report_path(tmp_path):
    write_source(tmp_path, ROWS)
    assert_rejected(tmp_path, "--output", "june.html")


def test_suspect_label_calibration_does_not_block_rebuild(tmp_path):
    for rows in (ROWS, ROWS[5:]):
        lines = (
            f"{r['label']},{'train' if i % 4 else 'test'},{r['text']}" for i, r in enumerate(rows)
        )
        (tmp_path / "tickets.csv").write_text("\n".join(["label,split,text", *lines]))
        assert run_analyze(tmp_path).returncode == 0
        report = read_report(tmp_path / "tickets.html")
        assert report["model"]["calibrated"]
        assert report["corpus"]["docs"] + report["corpus"]["test_docs"] == len(rows)


def test_output_path_cannot_equal_source_path(tmp_path):
    write_source(tmp_path, ROWS)
    assert_rejected(tmp_path, "--output", "tickets.csv", message="tickets.csv")


def test_unmodified_database_is_rebuilt(analyzed_directory):
    with fsel_sql.connect(analyzed_directory / "tickets.duckdb") as corpus:
        corpus.top_terms()
        corpus.model().predict(["billing0"])
        corpus.model().evaluate()
    write_source(analyzed_directory, ROWS[5:])
    assert run_analyze(analyzed_directory).returncode == 0
    assert fetch_rows(analyzed_directory, "SELECT id FROM documents ORDER BY id") == [
        (r["id"],) for r in ROWS[5:]
    ]
    assert fetch_rows(analyzed_directory, "SELECT docs, stale FROM models") == [
        (len(ROWS) - 5, False)
    ]


def test_training_failure_preserves_existing_database(analyzed_directory):
    write_source(analyzed_directory, [row for row in ROWS if row["label"] == "tech"])
    assert_rejected(analyzed_directory, message="class")


@pytest.mark.parametrize(
    "modify_corpus",
    [
        lambda corpus: corpus.relabel({ROWS[0]["id"]: "legal"}),
        lambda corpus: corpus.sql("CREATE TABLE notes AS SELECT 'mine' AS note"),
        lambda corpus: corpus.sql("CREATE SCHEMA mine; CREATE VIEW mine.labels AS SELECT 1"),
    ],
    ids=["relabel", "table", "view in a schema"],
)
def test_changed_source_does_not_overwrite_user_changes(analyzed_directory, modify_corpus):
    with fsel_sql.connect(analyzed_directory / "tickets.duckdb") as corpus:
        modify_corpus(corpus)
    write_source(analyzed_directory, ROWS[5:])
    assert_rejected(analyzed_directory)


def test_unchanged_source_preserves_user_changes(analyzed_directory):
    with fsel_sql.connect(analyzed_directory / "tickets.duckdb") as corpus:
        corpus.relabel({ROWS[0]["id"]: "legal"})
        corpus.train("nb", name="mine")
    assert run_analyze(analyzed_directory).returncode == 0
    assert fetch_rows(analyzed_directory, "SELECT model FROM models ORDER BY model") == [
        ("default",),
        ("mine",),
    ]
    assert fetch_rows(analyzed_directory, "SELECT docs FROM classes WHERE class = 'legal'") == [
        (1,)
    ]
