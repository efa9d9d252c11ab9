"""The script of `fsel export-macros` answers as Python does, in a bare read-only DuckDB."""

import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner
from conftest import approximate_rows, query_shell, to_tuples

import fsel_sql
from fsel_sql.cli.macros import export_macros

EXAMPLES = Path(__file__).parents[2] / "examples"
OLD_PYTHON = os.environ.get("FSEL_OLD_PYTHON")
SETUP = "CREATE TEMP TABLE term_counts AS FROM count_terms('tickets');"
# Reads a list of scripts, and prints the rows of each.
QUERY_SCRIPT = """
import duckdb, json, sys
connection = duckdb.connect(sys.argv[1], read_only=True, config={"threads": 1})
json.dump([connection.execute(sql).fetchall() for sql in json.load(sys.stdin)], sys.stdout)
"""
SCORING_CALLS = [
    ("top_terms", {"metric": "odds_ratio", "k": 3, "min_df": 2, "exclude": ["refund"]}),
    ("scores", {"metric": "ig", "basis": "tf", "n": 3}),
    ("select_terms", {"metric": "g2", "fdr": 0.05}),
    ("select_terms", {"metric": "tdfs", "k": 30, "policy": "round_robin"}),
    ("significance", {"n": 2}),
    ("vanishing_terms", {"k": 3}),
    ("feature_space", {}),
]
TRAINING_SETTINGS = [
    {"classifier": "nb"},
    {"classifier": "nb", "metric": "ig", "k": 40, "alpha": 0.1},
    {"classifier": "complement_nb", "share": 0.1},
    {"classifier": "acs", "k": 60, "n": 2},
    {"classifier": "centroid", "weighting": "log_tfidf", "min_df": 2, "exclude": ["refund"]},
]


def export_script(*options):
    return CliRunner().invoke(export_macros, options, catch_exceptions=False).stdout


def format_call(macro, arguments):
    return f"{macro}({', '.join(f'{name} := {value!r}' for name, value in arguments.items())})"


def create_user_database(path, file_name):
    """The user's own file: 150 tickets and an empty one, and an inbox with integer ids."""
    with duckdb.connect(path, config={"storage_compatibility_version": "v1.4.0"}) as connection:
        connection.execute(f"""
            CREATE TABLE tickets AS SELECT id, label, text FROM '{EXAMPLES / file_name}' LIMIT 150;
            INSERT INTO tickets SELECT 'empty', min(label), '' FROM tickets;
            CREATE TABLE inbox AS SELECT row_number() OVER () AS id, text
            FROM (FROM '{EXAMPLES / file_name}' LIMIT 30 OFFSET 150);
            INSERT INTO inbox VALUES (31, NULL), (32, 'qqqq');
        """)
        return [connection.sql(f"FROM {name}").to_arrow_table() for name in ("tickets", "inbox")]


def predict_inbox(corpus, inbox, settings):
    predictions = corpus.train(**settings).predict(inbox, top=2)
    rows = to_tuples(predictions.select(["id", "class", "score", "matched_terms", "rank"]))
    return [(int(row_id), *values) for row_id, *values in rows]


@pytest.fixture(scope="module")
def script():
    return export_script()


@pytest.fixture(scope="module")
def user_path(tmp_path_factory):
    return tmp_path_factory.mktemp("macros") / "user.duckdb"


@pytest.fixture(scope="module")
def expected_rows(user_path):
    """Python's answer to each query."""
    tickets, inbox = create_user_database(user_path, "tickets.csv")
    with fsel_sql.connect() as corpus:
        corpus.load(tickets)
        metrics = corpus.sql("SELECT name FROM metrics")["name"].to_pylist()
        calls = [("select_terms", {"metric": name, "k": 10, "n": 2}) for name in metrics]
        rows = {
            f"FROM {format_call(macro, arguments)}": to_tuples(getattr(corpus, macro)(**arguments))
            for macro, arguments in calls + SCORING_CALLS
        }
        rows["FROM score_bns(n := 2)"] = to_tuples(corpus.scores("bns", n=2))
        rows["FROM term_profile('app')"] = to_tuples(corpus.term_profile("app"))
        for settings in TRAINING_SETTINGS:
            training = (
                f"CREATE OR REPLACE TEMP TABLE model AS FROM {format_call('train_model', settings)}"
            )
            query = f"{training}; FROM apply_model('model', 'inbox', top := 2)"
            rows[query] = predict_inbox(corpus, inbox, settings)
    return rows


@pytest.mark.parametrize("python", [sys.executable, OLD_PYTHON], ids=["current", "1.4"])
def test_answers_equal_python(script, user_path, expected_rows, python):
    if not python:
        pytest.skip("FSEL_OLD_PYTHON is not set to a Python with DuckDB 1.4")
    queries = json.dumps([script + SETUP, *expected_rows])
    command = [python, "-c", QUERY_SCRIPT, user_path]
    process = subprocess.run(command, input=queries, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr
    for query, rows in zip(expected_rows, json.loads(process.stdout)[1:], strict=True):
        assert rows, query
        assert list(map(tuple, rows)) == approximate_rows(expected_rows[query]), query


def test_read_only_shell_classifies_chinese_by_characters(tmp_path):
    tickets, inbox = create_user_database(path := tmp_path / "user.duckdb", "tickets_zh.csv")
    (script_path := tmp_path / "fsel.sql").write_text(
        export_script("--tokenizer", "chars"), "utf-8"
    )
    query = "WITH model AS (FROM train_model()) FROM apply_model('model', 'inbox', top := 2)"
    shell = [Path(sys.executable).with_name("duckdb"), "-readonly", "-bail", "-jsonlines", path]
    commands = f".read {script_path}\n{SETUP}\n{query};"
    output = subprocess.run(shell, input=commands, capture_output=True, text=True, check=True)
    with fsel_sql.connect() as corpus:
        corpus.load(tickets, tokenizer="chars")
        expected = predict_inbox(corpus, inbox, {"classifier": "nb"})
    rows = [tuple(json.loads(line).values()) for line in output.stdout.splitlines() if line]
    assert rows == approximate_rows(expected)


def test_script_can_be_read_twice_and_stores_nothing(script, tmp_path):
    with duckdb.connect(path := tmp_path / "user.duckdb") as connection:
        connection.execute(script + script)
    objects = "SELECT 1 FROM duckdb_tables() UNION ALL SELECT 1 FROM duckdb_functions()"
    assert query_shell(path, f"{objects} WHERE NOT internal") == []


def test_script_leaves_the_answers_of_a_corpus_unchanged(script, create_corpus):
    corpus = create_corpus({"text": ["refund", "crash"], "label": ["billing", "tech"]})
    expected = to_tuples(corpus.sql("FROM top_terms"))
    corpus.sql(script)
    for relation in ("top_terms", "top_terms()"):
        assert to_tuples(corpus.sql(f"FROM {relation}")) == expected != []


@pytest.fixture(scope="module")
def connection(script):
    with duckdb.connect() as connection:
        connection.execute(f"""{script}
            CREATE TABLE tickets (id, label, text) AS VALUES (1, 'a', 'refund'), (2, 'b', 'crash');
            {SETUP}
            CREATE VIEW one_class AS FROM term_counts WHERE class = 'a';
            CREATE VIEW no_rows AS FROM term_counts WHERE false;
            CREATE VIEW two_labels AS
                FROM term_counts UNION SELECT term, 'c', doc, tf FROM one_class;
            CREATE TABLE model AS FROM train_model();
            CREATE VIEW two_models AS FROM model UNION ALL FROM model;
            CREATE VIEW no_model AS FROM model WHERE false;
            CREATE VIEW chinese AS SELECT 1 AS id, '退款' AS text;
        """)
        yield connection


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("train_model(classifier := 'svm')", "Unknown classifier 'svm'"),
        ("train_model(metric := 'chi3')", "Unknown metric"),
        ("train_model(k := 0)", "k must be"),
        ("train_model(alpha := 0)", "alpha must be"),
        ("train_model(weighting := 'tfidf')", "weighting does not apply"),
        ("train_model(classifier := 'acs', alpha := 1)", "alpha does not apply"),
        ("train_model(classifier := 'acs', weighting := 'supervised')", "Unknown weighting"),
        ("train_model(n := 5)", "No terms are selected"),
        ("train_model(source := 'one_class')", "two classes or more"),
        ("train_model(source := 'no_rows')", "two classes or more"),
        ("train_model(source := 'two_labels')", "one label for each document"),
        ("apply_model('two_models', 'tickets')", "one train_model call"),
        ("apply_model('no_model', 'tickets')", "one train_model call"),
        ("apply_model('model', 'tickets', top := 0)", "top must be"),
        ("apply_model('model', 'chinese')", "--tokenizer chars"),
    ],
)
def test_invalid_call_names_its_cause(connection, call, message):
    with pytest.raises(duckdb.InvalidInputException, match=message):
        connection.execute(f"FROM {call}").fetchall()
