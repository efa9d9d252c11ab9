"""The database file works in the DuckDB shell, when attached, and in DuckDB 1.4."""

import json
import os
import re
import shutil
import subprocess
from datetime import date
from functools import cache

import duckdb
import pytest
from conftest import CASES_DIRECTORY, FOUR_DOCUMENTS, approximate_rows, query_shell, to_tuples

import fsel_sql

TEXTS = ["Refund the LATE invoice", "ｃｒａｓｈ login, crash", "unheard of", ""]
INBOX_CTE = (
    f"WITH inbox AS (SELECT unnest([1, 2, 3, 4]) AS id, 'a' AS label, unnest({TEXTS}) AS text) "
)
# Arguments for macros that have required parameters or whose defaults return few rows.
MACRO_ARGUMENTS = {
    "compare_classes": "'billing', 'tech'",
    "detect_drift": "'id', fdr := 1",
    "classify": "'inbox'",
    "classify_text": "'late parcel', model := 'near', top := 2",
    "concordance": "'refund'",
    "count_terms": "'inbox'",
    "explain_text": "'late parcel'",
    "similar_documents": "'late parcel'",
    "spelling": "'refund'",
    "stability": "k := 3, folds := 2",
    "term_profile": "'late'",
}
PUBLIC_NAME_FILTER = "NOT internal AND NOT starts_with({}, 'fsel_')"
OLD_PYTHON = os.environ.get("FSEL_OLD_PYTHON")
QUERY_SCRIPT = """
import duckdb, json, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[1] != ":memory:")
def fetch_rows(query):
    try:
        return connection.execute(query).fetchall()
    except duckdb.Error as error:
        return [[str(error)]]
json.dump([fetch_rows(query) for query in json.load(sys.stdin)], sys.stdout, default=str)
"""


@pytest.fixture(scope="module")
def database_path(tmp_path_factory):
    database_path = tmp_path_factory.mktemp("shell") / "fsel.duckdb"
    with fsel_sql.connect(database_path) as corpus:
        corpus.load(CASES_DIRECTORY / "tickets.csv")
        corpus.add_metric("purity", "A / (A + B)")
        corpus.train("knn", name="near")
        corpus.train().calibrate(folds=2)
        corpus.sweep(classifier="nb", folds=2)
    return database_path


@pytest.fixture(scope="module")
def corpus(database_path):
    with fsel_sql.connect(
        shutil.copy(database_path, database_path.with_name("open.duckdb")), read_only=True
    ) as copy:
        yield copy


def build_view_queries(corpus, prefix=""):
    views = corpus.sql(
        f"SELECT view_name FROM duckdb_views() WHERE {PUBLIC_NAME_FILTER.format('view_name')}"
    )
    return {name: f"FROM {prefix}{name}" for (name,) in to_tuples(views)}


def build_macro_queries(corpus, prefix=""):
    macros = corpus.sql(
        f"FROM duckdb_functions() WHERE {PUBLIC_NAME_FILTER.format('function_name')}"
    )
    return {
        name: f"{INBOX_CTE} {'SELECT' if kind == 'macro' else 'FROM'} "
        f"{prefix}{name}({MACRO_ARGUMENTS.get(name, '')})"
        for name, kind in to_tuples(macros, "function_name", "function_type")
    }


def sort_rows(rows):
    def get_sort_key(row):
        return [str(round(value, 6) + 0.0 if isinstance(value, float) else value) for value in row]

    # JSON carries a timestamp as text.
    rows = [[str(value) if isinstance(value, date) else value for value in row] for row in rows]
    return sorted(map(tuple, rows), key=get_sort_key)


@pytest.mark.parametrize(
    ("sql", "method", "options"),
    [
        ("score_bns(n := 2, basis := 'tf')", "scores", {"metric": "bns", "n": 2, "basis": "tf"}),
        ("top_terms(k := 2, n := 3)", "top_terms", {"k": 2, "n": 3}),
        ("top_terms", "top_terms", {"k": 100}),
        ("select_terms('ig', k := 5)", "select_terms", {"metric": "ig", "k": 5}),
        ("select_terms(policy := 'round_robin')", "select_terms", {"policy": "round_robin"}),
        ("significance()", "significance", {}),
    ],
)
def test_shell_scores_and_selections_match_python(database_path, corpus, sql, method, options):
    expected = to_tuples(getattr(corpus, method)(**options))
    assert expected
    assert query_shell(database_path, f"FROM {sql}") == approximate_rows(expected)


@pytest.mark.parametrize("name", ["default", "near"])
def test_shell_predictions_match_python(database_path, corpus, name):
    actual_rows = query_shell(
        database_path,
        f"{INBOX_CTE} SELECT * EXCLUDE (problem) FROM classify('inbox', model := '{name}') "
        "ORDER BY id",
    )
    inbox = [{"id": id_, "text": text} for id_, text in enumerate(TEXTS, 1)]
    assert actual_rows == approximate_rows(to_tuples(corpus.model(name).predict(inbox)))
    assert [row[1] for row in actual_rows[:2]] == ["billing", "tech"]


def test_shell_explanations_match_python(database_path, corpus):
    explained = query_shell(database_path, f"FROM explain_text('{TEXTS[0]}')")
    assert explained == approximate_rows(to_tuples(corpus.model().explain(TEXTS[0])))
    ((_, score, *_),) = query_shell(database_path, f"FROM classify_text('{TEXTS[0]}')")
    assert sum(row[2] for row in explained) == pytest.approx(score)


@pytest.mark.parametrize(
    "call",
    [
        "count_terms('one')",
        "classify_text('T恤退款', model := 'near')",
        "explain_text('T恤退款', model := 'near')",
    ],
)
def test_shell_rejects_chinese_text_that_needs_segmentation(database_path, call):
    input_cte = "WITH one AS (SELECT 1 AS id, 'a' AS label, 'T恤退款' AS text)"
    with pytest.raises(RuntimeError, match=r"Chinese.*predictions"):
        query_shell(database_path, f"{input_cte} FROM {call}")


@pytest.mark.parametrize(("option", "message"), [("stem", "stems"), ("html", "HTML")])
def test_shell_rejects_python_only_tokenizer_options(create_corpus, tmp_path, option, message):
    with create_corpus(FOUR_DOCUMENTS, tmp_path / "t4.duckdb", **{option: True}) as corpus:
        corpus.train("nb")
    with pytest.raises(RuntimeError, match=f"{message}.*predictions"):
        query_shell(tmp_path / "t4.duckdb", "FROM classify_text('<b>refunds</b>')")


def test_shell_classifies_chinese_with_chars_tokenizer(create_corpus, tmp_path):
    rows = {"label": ["账单", "故障"], "text": ["退款太慢", "软件闪退"]}
    with create_corpus(rows, tmp_path / "zh.duckdb", tokenizer="chars") as corpus:
        expected = to_tuples(corpus.train("nb").predict(["又闪退了"]).drop_columns("id"))
    assert expected[0][0] == "故障"
    assert query_shell(
        tmp_path / "zh.duckdb", "FROM classify_text('又闪退了')"
    ) == approximate_rows(expected)


def test_public_objects_are_commented_views_or_macros(corpus):
    assert {"documents", "scores", "sweeps", "score_purity"} <= set(build_view_queries(corpus))
    assert {"classify", "score_purity"} <= set(build_macro_queries(corpus))
    assert not to_tuples(
        corpus.sql(f"FROM duckdb_tables() WHERE {PUBLIC_NAME_FILTER.format('table_name')}")
    )
    for kind, name in [("views", "view"), ("columns", "table"), ("functions", "function")]:
        missing_comment_filter = (
            f"{PUBLIC_NAME_FILTER.format(name + '_name')} AND coalesce(comment, '') = ''"
        )
        assert corpus.sql(f"FROM duckdb_{kind}() WHERE {missing_comment_filter}").to_pylist() == []


@pytest.fixture(scope="module")
def get_expected_rows(corpus):
    """Return a function that runs a query on the original file, without database qualifiers."""
    fetch_cached_rows = cache(
        lambda query: approximate_rows(sort_rows(to_tuples(corpus.sql(query))))
    )
    return lambda query: fetch_cached_rows(re.sub(r"^USE \w+; |\b(other|renamed)\.", "", query))


@pytest.mark.parametrize("caller", ["empty", "modified copy"])
def test_attached_database_returns_correct_rows_or_raises(
    database_path, corpus, get_expected_rows, tmp_path, caller
):
    """Views bind in their own database, and macros in the caller's."""
    caller_path = tmp_path / "own.duckdb"
    if caller == "modified copy":
        with fsel_sql.connect(shutil.copy(database_path, caller_path)) as copy:
            copy.load([{"label": "tech", "text": "late parcel refund refund"}])
            copy.train("nb", k=2)
    queries = [
        *build_view_queries(corpus, "other.").values(),
        *build_macro_queries(corpus, "other.").values(),
    ]
    with duckdb.connect(caller_path) as connection:
        connection.execute(f"ATTACH '{database_path}' AS other (READ_ONLY)")
        for query in queries:
            if "other.score_" in query and "other.score_chi2" not in query:
                continue  # generated from the same template as score_chi2
            expected = get_expected_rows(query)
            try:
                assert sort_rows(connection.execute(query).fetchall()) == expected, query
            except duckdb.Error as error:
                assert query.startswith(INBOX_CTE), error
                assert caller == "empty" or "USE" in str(error), query
        connection.execute("USE other")
        actual_rows = connection.execute("FROM top_terms()").fetchall()
    assert actual_rows == approximate_rows(to_tuples(corpus.top_terms()))


@pytest.mark.skipif(not OLD_PYTHON, reason="FSEL_OLD_PYTHON is not set to a Python with DuckDB 1.4")
@pytest.mark.parametrize("access_mode", ["renamed", "attached"])
def test_duckdb_1_4_results_match(database_path, corpus, get_expected_rows, tmp_path, access_mode):
    copy = shutil.copy(database_path, tmp_path / "renamed.duckdb")
    name, database = ("other", ":memory:") if access_mode == "attached" else ("renamed", copy)
    attach = f"ATTACH '{copy}' AS other (READ_ONLY);" if access_mode == "attached" else ""
    views, macros = (
        build_view_queries(corpus, f"{name}.").values(),
        build_macro_queries(corpus).values(),
    )
    queries = [*views, *(f"USE {name}; {macro}" for macro in macros)]
    process = subprocess.run(
        [OLD_PYTHON, "-c", QUERY_SCRIPT, database],
        input=json.dumps([f"{attach} SELECT version()", *queries]),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    version, *results = json.loads(process.stdout)
    assert version[0][0].startswith("v1.4.")
    query_results = zip(queries, results, strict=True)
    mismatches = [
        f"{query}: {rows[:1]}"
        for query, rows in query_results
        if sort_rows(rows) != get_expected_rows(query)
    ]
    assert not mismatches, "\n".join(mismatches)
