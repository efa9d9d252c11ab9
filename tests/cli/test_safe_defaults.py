"""Commands replace only their own outputs, and read and print values exactly."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from command_line import fetch_json_rows, run_fsel
from conftest import CASES_DIRECTORY, FOUR_DOCUMENTS

TICKETS_PATH = CASES_DIRECTORY / "tickets.csv"


@pytest.fixture
def database_path(create_corpus, tmp_path):
    rows = [*FOUR_DOCUMENTS, {"id": "page?id=7", "label": "tech", "text": "crash"}]
    create_corpus(rows, path := tmp_path / "corpus.duckdb").close()
    return path


def test_report_does_not_replace_another_file(database_path, tmp_path):
    for name in ("mine.csv", "mine.html"):
        (tmp_path / name).write_text("label,text\n")
        assert name in run_fsel("report", database_path, tmp_path / name, exit_code=1).stderr
        assert (tmp_path / name).read_text() == "label,text\n"


def test_analyze_does_not_replace_the_analysis_of_another_source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for directory, extra_line in (("a", ""), ("b", "99,tech,another crash\n")):
        (tmp_path / directory).mkdir()
        (tmp_path / directory / "t.csv").write_text(TICKETS_PATH.read_text() + extra_line)
    run_fsel("analyze", "a/t.csv")
    outputs = [(tmp_path / name).read_bytes() for name in ("t.duckdb", "t.html")]
    assert "analysis of a/t.csv" in run_fsel("analyze", "b/t.csv", exit_code=1).stderr
    assert [(tmp_path / name).read_bytes() for name in ("t.duckdb", "t.html")] == outputs
    run_fsel("analyze", "b/t.csv", "--output", "t.duckdb")
    assert fetch_json_rows("sql", "t.duckdb", "SELECT count(*) FROM documents") == [(13,)]


def test_concurrent_analyses_of_one_output_both_succeed(tmp_path):
    shutil.copy(TICKETS_PATH, tmp_path)

    def analyze(_):
        command = [sys.executable, "-m", "fsel_sql", "analyze", "tickets.csv"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    with ThreadPoolExecutor(2) as pool:
        for process in pool.map(analyze, range(2)):
            assert process.returncode == 0, process.stderr
    assert {path.suffix for path in tmp_path.iterdir()} == {".csv", ".duckdb", ".html"}
    assert fetch_json_rows(
        "sql", tmp_path / "tickets.duckdb", "SELECT docs FROM model_quality"
    ) == [(12,)]


def test_relabel_allows_equals_signs_in_ids_and_labels(database_path):
    run_fsel("relabel", database_path, "1=size>=10", "page?id=7=a=b")
    query = (
        "SELECT id, class FROM documents JOIN labels USING (doc) WHERE class LIKE '%=%' ORDER BY id"
    )
    assert fetch_json_rows("sql", database_path, query) == [("1", "size>=10"), ("page?id=7", "a=b")]


def test_json_output_has_no_non_finite_numbers(database_path):
    query = "SELECT 'nan'::DOUBLE AS x, [1.5::DOUBLE, 'inf'::DOUBLE] AS y"
    output = run_fsel("sql", database_path, query, "--format", "json").stdout
    assert json.loads(output, parse_constant=pytest.fail) == [{"x": None, "y": [1.5, None]}]


def test_interrupt_during_imports_prints_no_traceback():
    code = """
import runpy, sys
def interrupt(event, arguments):
    if event == "import" and arguments[0] == "duckdb":
        raise KeyboardInterrupt
sys.addaudithook(interrupt)
runpy.run_module("fsel_sql", run_name="__main__")
"""
    process = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (process.returncode, process.stderr) == (130, "fsel: Interrupted.\n")
