"""A database that starts from the template equals one that creates its own objects."""

from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from conftest import FOUR_DOCUMENTS

import fsel_sql
from fsel_sql.storage import template

OBJECTS_QUERY = r"""
    SELECT view_name, sql, comment FROM duckdb_views() WHERE NOT internal
    UNION ALL SELECT table_name, column_name, comment FROM duckdb_columns() WHERE NOT internal
    UNION ALL
    -- Without the revision, and without star modifiers, whose order DuckDB does not keep.
    SELECT
        function_name,
        regexp_replace(
            macro_definition, '''[0-9a-f]{16}''|EXCLUDE \([^)]*\)|REPLACE \(.*?\) FROM', '', 'g'
        ),
        comment
    FROM duckdb_functions() WHERE NOT internal
    ORDER BY ALL
"""


def test_template_gives_the_same_objects(create_corpus, monkeypatch, tmp_path):
    objects = []
    (tmp_path / "unwritable").touch()
    for name in ("unwritable", "cache"):
        monkeypatch.setattr(template, "CACHE_DIRECTORY", tmp_path / name)
        rows = [row | {"region": "north"} for row in FOUR_DOCUMENTS]
        create_corpus(rows, path := tmp_path / f"{name}.duckdb", ngrams=2).close()
        with fsel_sql.connect(path, read_only=True) as corpus:
            objects.append(corpus.sql(OBJECTS_QUERY))
        assert len(list(tmp_path.glob("cache/*"))) == (name == "cache")
    assert objects[0] == objects[1]


def test_files_from_one_template_refuse_each_others_macros(create_corpus, tmp_path):
    for name in ("first", "second"):
        create_corpus(FOUR_DOCUMENTS, tmp_path / f"{name}.duckdb").close()
    with duckdb.connect(tmp_path / "first.duckdb") as connection:
        connection.execute(f"ATTACH '{tmp_path}/second.duckdb' (READ_ONLY)")
        with pytest.raises(duckdb.Error, match="USE"):
            connection.execute("FROM second.top_terms()")


def test_threads_create_databases_concurrently():
    def load_documents(_):
        with fsel_sql.connect() as corpus:
            corpus.load(FOUR_DOCUMENTS)
            return corpus.sql("SHOW DATABASES")[0].to_pylist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(load_documents, range(4))) == [["memory"]] * 4
