"""Exported queries match `Model.predict`. tests_engines covers other engines."""

from contextlib import chdir
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest
from export_cases import (
    EXAMPLES,
    EXPORT_CASES,
    UNSEGMENTED_CASES,
    assert_predictions_match,
    build_term_counts,
    train_export_case,
)

import fsel_sql


def run_in_duckdb(directory, query, **tables):
    with chdir(directory), duckdb.connect() as connection:
        for name, rows in tables.items():
            connection.register(name, rows)
        connection.execute(Path("tables.sql").read_text(encoding="utf-8"))
        return connection.execute(Path(query).read_text(encoding="utf-8")).fetchall()


@pytest.fixture(scope="module")
def model():
    with fsel_sql.connect() as corpus:
        corpus.load([{"text": "refund", "label": "billing"}, {"text": "crash", "label": "tech"}])
        yield corpus.train("nb", name="My model's")


@pytest.mark.parametrize("case", EXPORT_CASES)
def test_exported_queries_match_model(case, tmp_path):
    corpus, model, texts = train_export_case(case)
    with corpus:
        model.export(tmp_path)
        result_rows = run_in_duckdb(tmp_path, "classify_texts.sql", new_texts=texts)
        expected_rejected = set() if case in UNSEGMENTED_CASES else {"refund 退款 \uf900"}
        assert assert_predictions_match(result_rows, model, texts) == expected_rejected
        result_rows = run_in_duckdb(
            tmp_path, "classify_counts.sql", new_counts=build_term_counts(corpus, texts)
        )
        assert not assert_predictions_match(result_rows, model, texts)


def test_rows_with_duplicate_ids_are_classified_separately(model, tmp_path):
    model.export(tmp_path)
    texts = pa.table({"id": [1, 1, None], "text": ["refund", "crash", "crash"]})
    result_rows = run_in_duckdb(tmp_path, "classify_texts.sql", new_texts=texts)
    assert {row[:2] for row in result_rows} == {(1, "billing"), (1, "tech"), (None, "tech")}


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("tickets_zh.csv", {}, "segment Chinese"),
        ("tickets.csv", {"stem": True}, "stem words"),
        ("tickets.csv", {"html": True}, "read HTML"),
    ],
)
def test_unsupported_tokenizer_exports_only_counts_query(model, name, options, reason, tmp_path):
    model.export(tmp_path)  # the next export must delete this classify_texts.sql
    with fsel_sql.connect() as corpus:
        corpus.load(EXAMPLES / name, **options)
        other_model, texts = (
            corpus.train("acs"),
            corpus.sql("SELECT id, text FROM documents LIMIT 30"),
        )
        assert f"DuckDB cannot {reason}" in other_model.export(tmp_path)
        assert not (tmp_path / "classify_texts.sql").exists()
        result_rows = run_in_duckdb(
            tmp_path, "classify_counts.sql", new_counts=build_term_counts(corpus, texts)
        )
        assert not assert_predictions_match(result_rows, other_model, texts)


def test_export_does_not_overwrite_foreign_files(model, tmp_path):
    model.export(tmp_path / "out")
    notes = tmp_path / "out" / "notes.txt"
    notes.write_text("mine")
    for directory in (tmp_path, notes.parent, notes):
        with pytest.raises(fsel_sql.UsageError, match="Name a new"):
            model.export(directory)
    assert notes.read_text() == "mine"


def test_failed_export_preserves_previous_export(model, tmp_path, monkeypatch):
    def read_files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def raise_disk_full(*arguments, **options):
        raise OSError(28, "No space left on device")

    model.export(tmp_path / "out")
    before = read_files()
    monkeypatch.setattr(Path, "write_text", raise_disk_full)
    with pytest.raises(fsel_sql.DatabaseError, match="No space left"):
        model.export(tmp_path / "out")
    assert read_files() == before


def test_export_rejects_unknown_dialect_and_nonlinear_model(model, tmp_path):
    with pytest.raises(fsel_sql.UsageError, match="Choose from: duckdb, spark, postgres"):
        model.export(tmp_path, dialect="oracle")
    with fsel_sql.connect() as corpus, pytest.raises(fsel_sql.UsageError, match="linear model"):
        corpus.load(EXAMPLES / "tickets.csv")
        corpus.train("knn").export(tmp_path)
    assert not list(tmp_path.iterdir())


def test_spark_script_escapes_glob_characters(model, tmp_path):
    model.export(tmp_path / "run [1]", dialect="spark")
    script = (tmp_path / "run [1]" / "tables.sql").read_text(encoding="utf-8")
    assert r"run \\[1\\]/terms.parquet" in script
