"""Which files a report replaces, its size limit, and its failures."""

import random
import sqlite3

import pytest
from conftest import FOUR_DOCUMENTS
from report_data import read_report

import fsel_sql
from fsel_sql.core.errors import InternalError
from fsel_sql.db import sql_files
from fsel_sql.outputs.report import writing


def test_incompressible_text_is_reduced_to_size_limit(create_corpus, tmp_path, monkeypatch):
    generator = random.Random(0)
    texts = (" ".join(generator.randbytes(8).hex() for _ in range(30)) for _ in range(200))
    corpus = create_corpus([{"label": str(i % 2), "text": text} for i, text in enumerate(texts)])
    corpus.report(path := tmp_path / "report.html")
    quotation_count = len(read_report(path)["quotations"])
    monkeypatch.setattr(writing, "MAX_PAGE_BYTES", max_bytes := path.stat().st_size * 3 // 4)
    corpus.report(path)
    assert path.stat().st_size <= max_bytes
    assert 0 < len(read_report(path)["quotations"]) < quotation_count


@pytest.mark.parametrize(
    "name", ["own.db", "own.db.wal", "sqlite.html", "mine.csv", "mine.html", "link.html", "."]
)
def test_file_that_is_not_a_report_is_never_replaced(create_corpus, tmp_path, name):
    corpus = create_corpus(FOUR_DOCUMENTS, tmp_path / "own.db")
    sqlite3.connect(tmp_path / "sqlite.html").execute("CREATE TABLE mine (x)").connection.close()
    contents = {"mine.csv": "id,text\n", "mine.html": "<!doctype html><title>Mine</title>"}
    for file_name, text in contents.items():
        (tmp_path / file_name).write_text(text)
    (tmp_path / "link.html").symlink_to("mine.csv")
    with pytest.raises(fsel_sql.Error, match=r"is not a report|is a database or a directory"):
        corpus.report(tmp_path / name)
    assert {name: (tmp_path / name).read_text() for name in contents} == contents


def test_missing_model_or_directory_is_an_error(four_document_corpus, tmp_path):
    with pytest.raises(fsel_sql.Error, match="no model"):
        four_document_corpus.report(tmp_path / "report.html", model="missing")
    with pytest.raises(fsel_sql.Error, match="Cannot write"):
        four_document_corpus.report(tmp_path / "missing" / "report.html")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("step_name", ["assign_folds", "read_quality", "read_rankings"])
def test_broken_query_raises_and_keeps_earlier_report(
    create_corpus, tmp_path, monkeypatch, step_name
):
    corpus = create_corpus(FOUR_DOCUMENTS)
    corpus.report(path := tmp_path / "report.html")
    earlier_html = path.read_bytes()
    corpus.train("nb")
    read_step = sql_files.read
    monkeypatch.setattr(
        sql_files,
        "read",
        lambda step: "SELECT no_such_column" if step.endswith(step_name) else read_step(step),
    )
    with pytest.raises(InternalError, match="no_such_column"):
        corpus.report(path)
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {path: earlier_html}
