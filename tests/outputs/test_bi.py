"""BI tools can read a database and its published copy: scalar types, comments, DuckDB 1.4."""

import json
import os
import shutil
import subprocess
import sys

import duckdb
import pytest
from conftest import CASES_DIRECTORY, approximate_rows

import fsel_sql

OLD_PYTHON = os.environ.get("FSEL_OLD_PYTHON")
needs_old_python = pytest.mark.skipif(
    not OLD_PYTHON, reason="requires FSEL_OLD_PYTHON, with DuckDB 1.4 and duckdb-sqlalchemy"
)
SCALAR_TYPES = {"BIGINT", "BOOLEAN", "DATE", "DOUBLE", "INTEGER", "TIMESTAMP", "VARCHAR"}
EXTRA_COLUMNS = {"day": "2026-01-31", "at": "2026-01-31 12:00:00", "paid": True, "price": 1.5}
COLUMNS_QUERY = """
SELECT v.view_name, v.comment, c.column_name, c.data_type, c.comment
FROM duckdb_views() AS v
JOIN duckdb_columns() AS c ON v.view_name = c.table_name AND v.database_name = c.database_name
WHERE NOT v.internal AND NOT starts_with(v.view_name, 'fsel_')
ORDER BY v.view_name, c.column_index
"""
# Prints the DuckDB version, then the rows of each query.
QUERY_SCRIPT = """
import duckdb, json, sys
path, access_mode, queries = json.load(sys.stdin)
connection = duckdb.connect(path, read_only=True) if access_mode == "renamed" else duckdb.connect()
if access_mode == "attached":
    connection.execute(f"ATTACH '{path}' AS renamed (READ_ONLY)")
rows = [connection.execute(query).fetchall() for query in queries]
json.dump([duckdb.__version__, *rows], sys.stdout, default=str)
"""
# Simulates a BI tool: list the views, reflect each, preview it, and filter one.
REFLECTION_SCRIPT = """
import json, sys
import sqlalchemy as sa
engine = sa.create_engine(f"duckdb:///{json.load(sys.stdin)}", connect_args={"read_only": True})
views, view_columns = sa.MetaData(), {}
with engine.connect() as connection:
    for name in sa.inspect(connection).get_view_names(schema="main"):
        view = sa.Table(name, views, autoload_with=connection)
        connection.execute(sa.select(view).limit(3)).all()
        view_columns[name] = [(c.name, c.type.python_type.__name__, c.comment) for c in view.c]
    c = views.tables["scores"].c
    top_terms = sa.select(c["class"], c.term, c.score).filter_by(metric="df", n=1, rank=1)
    json.dump([view_columns, sorted(map(tuple, connection.execute(top_terms)))], sys.stdout)
"""


@pytest.fixture(scope="module")
def database_paths(tmp_path_factory):
    directory = tmp_path_factory.mktemp("bi")
    database_paths = {name: directory / f"{name}.duckdb" for name in ("source", "published")}
    with fsel_sql.connect(database_paths["source"]) as corpus:
        corpus.load(CASES_DIRECTORY / "tickets.csv")
        corpus.load([{"id": "new", "text": "late refund", **EXTRA_COLUMNS}], label="")
        corpus.train("nb")
        corpus.sweep(classifier="nb", folds=2)
        corpus.publish(database_paths["published"], text=True, columns=list(EXTRA_COLUMNS))
    return database_paths


def fetch_rows(path, query):
    with duckdb.connect(path, read_only=True) as connection:
        return connection.execute(query).fetchall()


def run_script(python, script, script_input):
    process = subprocess.run(
        [python, "-c", script], input=json.dumps(script_input), stdout=subprocess.PIPE, text=True
    )
    process.check_returncode()
    return json.loads(process.stdout)


def test_every_column_has_scalar_type_and_comment(database_paths):
    columns = fetch_rows(database_paths["source"], COLUMNS_QUERY)
    assert {data_type for _, _, _, data_type, _ in columns} == SCALAR_TYPES
    assert [column for column in columns if not all(column)] == []


def test_published_schema_matches_source(database_paths):
    assert fetch_rows(database_paths["published"], COLUMNS_QUERY) == fetch_rows(
        database_paths["source"], COLUMNS_QUERY
    )
    tables = fetch_rows(database_paths["published"], "SELECT table_name FROM duckdb_tables")
    assert all(name.startswith("fsel_") for (name,) in tables)


@pytest.mark.parametrize("access_mode", ["renamed", "attached"])
@pytest.mark.parametrize("engine", ["current", pytest.param("1.4", marks=needs_old_python)])
def test_published_database_is_readable_when_renamed_or_attached(
    database_paths, tmp_path, engine, access_mode
):
    views = sorted({column[0] for column in fetch_rows(database_paths["source"], COLUMNS_QUERY)})
    with duckdb.connect(database_paths["published"], read_only=True) as connection:
        expected = [connection.execute(f"FROM {view}").fetchall() for view in views]
    copy = shutil.copy(database_paths["published"], tmp_path / "renamed.duckdb")
    version, columns, *actual_rows = run_script(
        OLD_PYTHON if engine == "1.4" else sys.executable,
        QUERY_SCRIPT,
        [str(copy), access_mode, [COLUMNS_QUERY, *(f"FROM renamed.{view}" for view in views)]],
    )
    assert version.startswith("1.4." if engine == "1.4" else duckdb.__version__)
    assert list(map(tuple, columns)) == fetch_rows(database_paths["source"], COLUMNS_QUERY)
    assert actual_rows == json.loads(json.dumps(expected, default=str))


@needs_old_python
@pytest.mark.parametrize("database_name", ["source", "published"])
def test_sqlalchemy_reflects_and_reads_every_view(database_paths, database_name):
    """duckdb-sqlalchemy is incompatible with DuckDB 2, so this test uses DuckDB 1.4."""
    python_types = {"BIGINT": "int", "INTEGER": "int", "BOOLEAN": "bool", "DOUBLE": "float"}
    python_types |= {"DATE": "date", "TIMESTAMP": "datetime", "VARCHAR": "str"}
    expected = {}
    for view, _, column, data_type, comment in fetch_rows(database_paths["source"], COLUMNS_QUERY):
        expected.setdefault(view, []).append([column, python_types[data_type], comment])
    reflected, actual_top_terms = run_script(
        OLD_PYTHON, REFLECTION_SCRIPT, str(database_paths[database_name])
    )
    assert reflected == expected
    expected_top_terms = fetch_rows(
        database_paths["source"], "SELECT class, term, score FROM top_terms('df', k := 1)"
    )
    assert list(map(tuple, actual_top_terms)) == approximate_rows(expected_top_terms)
