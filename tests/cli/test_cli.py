"""The fsel command."""

import csv
import io
import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
from command_line import fetch_json_rows, run_fsel
from conftest import CASES_DIRECTORY, approximate_rows, to_tuples

import fsel_sql

TICKETS_PATH = CASES_DIRECTORY / "tickets.csv"
SPECIAL_STRINGS = [
    "'; DROP TABLE x; --",
    "=1+1",
    "@SUM(A1)",
    "<script>",
    "\x1b[2J\x1b]0;title\x07",
    "\x9b31m\u202egnp",
    '[bold]"a",b',
]


@pytest.fixture(scope="module")
def analysis(tmp_path_factory):
    directory = tmp_path_factory.mktemp("cli")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(directory)
        return directory / "tickets.duckdb", run_fsel("analyze", TICKETS_PATH, "-k", 2)


@pytest.fixture(scope="module")
def database_path(analysis):
    """Module-scoped: tests must not modify this database."""
    return analysis[0]


@pytest.fixture(scope="module")
def corpus(database_path):
    with fsel_sql.connect(
        shutil.copy(database_path, database_path.with_name("open.duckdb"))
    ) as corpus:
        yield corpus


@pytest.fixture
def database_copy(database_path, tmp_path):
    return shutil.copy(database_path, tmp_path / "copy.duckdb")


def test_analyze_prints_terms_and_stores_evaluated_model(analysis, corpus):
    database_path, output = analysis
    lines = {line.split()[0]: line for line in output.stdout.splitlines() if line}
    # A keyword needs three documents, which charge and invoice lack.
    assert lines["billing"].endswith("refund, footer")
    assert lines["tech"].split()[2].rstrip(",") == "crash"
    assert "12 documents, cross-validated" in lines["Macro-F1"]
    assert database_path.name in output.stderr
    assert corpus.sql("FROM predictions WHERE method = 'cross-validation'").num_rows == 12


def test_analyze_does_not_overwrite_user_changes(database_copy):
    run_fsel("relabel", database_copy, "1=tech")
    before = database_copy.read_bytes()
    result = run_fsel(
        "analyze", "-", "--output", database_copy, stdin="label,text\na,x\nb,y\n", exit_code=1
    )
    assert "--output" in result.stderr
    assert database_copy.read_bytes() == before
    assert list(database_copy.parent.iterdir()) == [database_copy]


@pytest.mark.parametrize(
    ("command", "call_api"),
    [
        ("terms -k 1 -n 2 --metric ig", lambda c: c.top_terms("ig", 1, 2)),
        ("terms --where \"id <> '1'\"", lambda c: c.top_terms(where="id <> '1'")),
        ("scores --basis tf --min-df 4", lambda c: c.scores(basis="tf", min_df=4)),
        (
            "select --share 0.3 --policy mean --exclude crash --exclude parcel",
            lambda c: c.select_terms(share=0.3, policy="mean", exclude=["crash", "parcel"]),
        ),
        ("select --fdr 0.1", lambda c: c.select_terms(fdr=0.1)),
        ("significance --metric chi2", lambda c: c.significance("chi2")),
        ("concordance refund --width 0", lambda c: c.concordance("refund", 0)),
        ("term-profile late", lambda c: c.term_profile("late")),
        ("feature-space", lambda c: c.feature_space()),
        ("vanishing-terms -n 3", lambda c: c.vanishing_terms(n=3)),
        ("stability -k 3 --folds 2", lambda c: c.stability(k=3, folds=2)),
        ("explain 'late parcel' --top 2", lambda c: c.model().explain("late parcel", top=2)),
        ("similar 'late parcel' -k 2", lambda c: c.model().similar("late parcel", 2)),
        ("evaluate", lambda c: c.model().evaluate().per_class),
        ("evaluate --by confusion", lambda c: c.model().evaluate().confusion),
        ("suspect-labels -k 2", lambda c: c.model().suspect_labels(2)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_subcommand_output_matches_python_api(database_path, corpus, command, call_api):
    subcommand, *arguments = shlex.split(command)
    expected = to_tuples(call_api(corpus))
    assert expected
    assert fetch_json_rows(subcommand, database_path, *arguments) == approximate_rows(expected)


def test_table_csv_and_json_formats(database_path):
    query = (
        "SELECT '退款' AS term, 1.5::DOUBLE AS score, NULL AS note UNION ALL SELECT 'a,b', -20, 7"
    )
    assert run_fsel("sql", database_path, query).stdout.splitlines() == [
        "term     score  note",
        "退款    1.5000",
        "a,b   -20.0000     7",
    ]
    csv_output = run_fsel("sql", database_path, query, "--format", "csv")
    assert (csv_output.stdout, csv_output.stderr) == (
        'term,score,note\n退款,1.5,\n"a,b",-20.0,7\n',
        "",
    )
    assert fetch_json_rows("sql", database_path, query) == [("退款", 1.5, None), ("a,b", -20, 7)]


@pytest.mark.parametrize(
    ("output_format", "expected"),
    [("table", "term score rank"), ("csv", "term,score,rank"), ("json", "[ ]")],
)
def test_empty_result_in_each_format(database_path, output_format, expected):
    assert (
        run_fsel("select", database_path, "-n", 99, "--format", output_format).stdout.split()
        == expected.split()
    )


def test_dash_reads_standard_input(database_path):
    predicted = fetch_json_rows(
        "predict", database_path, "-", stdin="id,text\n007,crash crash\nb,parcel\n"
    )
    assert [row[:2] for row in predicted] == [("007", "tech"), ("b", "shipping")]
    assert ("crash", "tech") in [
        row[:2] for row in fetch_json_rows("explain", database_path, "-", stdin="crash")
    ]
    assert fetch_json_rows("sql", database_path, "-", stdin="SELECT count(*) FROM documents") == [
        (12,)
    ]


def test_load_remove_and_relabel(tmp_path):
    database_path = tmp_path / "new.duckdb"
    for id_ in "12":
        (tmp_path / f"{id_}.tsv").write_text(f"key\tkind\twords\n{id_}\ta;b\tthe late refund\n")
    columns = shlex.split("--id key --label kind --text words --label-separator ';'")
    tokens = shlex.split("--ngrams 2,2 --stop-words english")
    loaded = run_fsel("load", database_path, *tmp_path.glob("*.tsv"), *columns, *tokens)
    assert (loaded.stdout, "2 documents" in loaded.stderr) == ("", True)
    run_fsel("load", database_path, "-", stdin='{"id": "3", "label": "c", "text": "crash"}\n')
    run_fsel("relabel", database_path, "-", "--label-separator", "+", stdin="2=c+d\n3=\n")
    run_fsel("remove", database_path, "1")
    counts = "SELECT id, class, term FROM documents LEFT JOIN term_counts USING (doc) ORDER BY ALL"
    expected = [("2", "c", "late refund"), ("2", "d", "late refund"), ("3", None, None)]
    assert fetch_json_rows("sql", database_path, counts) == expected


def test_add_metric_train_calibrate_and_predict(database_copy):
    run_fsel("add-metric", database_copy, "purity", "A / (A + B)", "--policy", "sum")
    run_fsel(
        "train", database_copy, *shlex.split("--classifier nb --metric purity -k 4 --name small")
    )
    run_fsel("calibrate", database_copy, "--model", "small", "--folds", 2)
    model = "SELECT classifier, metric, policy, terms, calibrated FROM models WHERE model = 'small'"
    assert fetch_json_rows("sql", database_copy, model) == [("nb", "purity", "sum", 4, True)]
    assert fetch_json_rows("evaluate", database_copy, "--model", "small", "--by", "model")[0][
        :2
    ] == (
        "cross-validation",
        12,
    )
    assert (
        len(fetch_json_rows("predict", database_copy, TICKETS_PATH, "--model", "small", "--top", 2))
        == 24
    )


def test_sweep_and_tune(database_copy):
    grid = shlex.split("--classifier nb --metric ig,df -k 3 --folds 2 --format json")
    cells = json.loads(run_fsel("sweep", database_copy, *grid).stdout)
    assert sorted((cell["metric"], cell["k"]) for cell in cells) == [("df", 3), ("ig", 3)]
    run_fsel("tune", database_copy, "--seconds", 0.01, "--folds", 2, "--name", "tuned")
    assert fetch_json_rows("sql", database_copy, "SELECT model FROM models ORDER BY 1") == [
        ("default",),
        ("tuned",),
    ]


def test_sql_command_allows_writes(database_copy):
    run_fsel("sql", database_copy, "CREATE TABLE notes AS SELECT 'mine' AS note")
    assert fetch_json_rows("sql", database_copy, "FROM notes") == [("mine",)]


@pytest.mark.parametrize(
    ("command", "exit_code", "expected_message"),
    [
        ("terms DB --metric chi3", 1, "chi2"),
        ("terms DB -n 0", 1, "n must be"),
        ("terms absent.duckdb", 1, "absent.duckdb"),
        ("terms TICKETS", 1, "not a DuckDB database"),
        ("load new.duckdb absent.csv", 1, "absent.csv"),
        ("load new.duckdb TICKETS --text body", 1, "body"),
        ("load new.duckdb -", 1, "empty"),
        ("analyze absent.csv", 1, "absent.csv"),
        ("predict DB TICKETS --model other", 1, "default"),
        ("remove DB 99", 1, "99"),
        ("add-metric DB mine 'A / E'", 1, "Unknown count"),
        ("sql DB 'SELEC 1'", 1, "SELEC"),
        ("sql DB 'FROM nowhere'", 1, "nowhere"),
        ("relabel DB tech", 2, "ID=LABEL"),
        ("terms DB -k many", 2, "many"),
        ("terms DB --format xml", 2, "csv"),
        ("terms DB --metrc ig", 2, "--metric"),
        ("terms", 2, "DB"),
        ("classify DB", 2, "classify"),
    ],
)
def test_error_output_is_at_most_two_lines(
    database_path, tmp_path, monkeypatch, command, exit_code, expected_message
):
    monkeypatch.chdir(tmp_path)
    paths = {"DB": database_path, "TICKETS": TICKETS_PATH}
    output = run_fsel(
        *(paths.get(word, word) for word in shlex.split(command)), exit_code=exit_code
    )
    assert output.stdout == ""
    assert expected_message in output.stderr
    assert len(output.stderr.splitlines()) <= 2
    assert list(tmp_path.iterdir()) == []


def test_every_subcommand_has_help():
    listing = run_fsel("--help").stdout.partition("Commands:\n")[2]
    subcommands = [line.split()[0] for line in listing.splitlines()]
    assert {"analyze", "load", "terms", "select", "train", "predict", "evaluate", "sql"} <= {
        *subcommands
    }
    for subcommand in subcommands:
        assert f" {subcommand} [OPTIONS]" in run_fsel(subcommand, "--help").stdout


@pytest.fixture(scope="module")
def special_strings_database(tmp_path_factory):
    """A database in which each of SPECIAL_STRINGS is an id, a label, a text and a column name."""
    path = tmp_path_factory.mktemp("hostile") / "it's; --.duckdb"
    with fsel_sql.connect(path) as corpus:
        corpus.sql("CREATE TABLE x AS SELECT 1 AS kept")
    columns = dict.fromkeys(SPECIAL_STRINGS, "v")
    lines = (
        json.dumps({"id": value, "label": value, "text": f"{value} word", **columns})
        for value in SPECIAL_STRINGS
    )
    run_fsel("load", path, "-", stdin="\n".join(lines))
    run_fsel(
        "train",
        path,
        "--classifier",
        "nb",
        "--name",
        SPECIAL_STRINGS[0],
        "--exclude",
        "'; DELETE FROM x; --",
    )
    return path


def test_special_strings_are_not_executed_as_sql(special_strings_database):
    assert sorted(
        fetch_json_rows("sql", special_strings_database, "SELECT class FROM classes")
    ) == sorted(zip(SPECIAL_STRINGS))
    (document,) = json.loads(
        run_fsel(
            "sql", special_strings_database, "FROM documents LIMIT 1", "--format", "json"
        ).stdout
    )
    assert list(document)[-len(SPECIAL_STRINGS) :] == SPECIAL_STRINGS
    explained = fetch_json_rows(
        "explain", special_strings_database, SPECIAL_STRINGS[0], "--model", SPECIAL_STRINGS[0]
    )
    assert ("drop", SPECIAL_STRINGS[0]) in [row[:2] for row in explained]
    assert fetch_json_rows(
        "stability",
        special_strings_database,
        "-k",
        1,
        "--folds",
        2,
        "--exclude",
        "'; DELETE FROM x; --",
    )
    assert fetch_json_rows("sql", special_strings_database, "FROM x") == [(1,)]


def test_csv_output_escapes_formulas(special_strings_database):
    output = run_fsel("sql", special_strings_database, "FROM documents", "--format", "csv").stdout
    cells = {cell for row in csv.reader(io.StringIO(output)) for cell in row}
    assert {
        "'=1+1",
        "'=1+1 word",
        "'@SUM(A1)",
        "<script>",
        SPECIAL_STRINGS[0],
        SPECIAL_STRINGS[-1],
    } <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "@", "+", "-"))]


def test_terminal_output_escapes_control_characters(special_strings_database):
    table = run_fsel("sql", special_strings_database, "FROM documents").stdout
    json_output = run_fsel(
        "concordance", special_strings_database, "word", "--format", "json"
    ).stdout
    error = run_fsel(
        "terms", special_strings_database, "--metric", SPECIAL_STRINGS[4], exit_code=1
    ).stderr
    assert "\\x1b[2J" in table
    assert "\\x1b]0;title" in error
    assert "[bold]" in table
    assert (table + json_output + error).replace("\n", "").isprintable()


def test_subprocess_reads_stdin_and_writes_stdout(database_path):
    command = [sys.executable, "-m", "fsel_sql", "predict", database_path, "-", "--format", "csv"]
    process = subprocess.run(command, input="text\ncrash\n", capture_output=True, encoding="utf-8")
    assert (process.returncode, process.stderr) == (0, "")
    assert process.stdout.splitlines()[1].startswith("1,tech,")


def test_analyze_excludes_boilerplate_of_long_documents(tmp_path):
    banner = "Visit our banner shop."
    csv_lines = [
        f"billing,{banner} {word}s refund refund{f' {word}' * 100}\n"
        f"tech,{word} crash crash{f' {word}' * 100}"
        for word in ("alpha", "bravo", "delta", "gamma", "sigma")
    ]
    (tmp_path / "long.csv").write_text("\n".join(["label,text", *csv_lines]))
    arguments = ["analyze", tmp_path / "long.csv", "--output", tmp_path / "long.duckdb"]
    output = run_fsel(*arguments).stdout
    assert "refund" in output
    assert "banner" not in output
    assert "banner" in run_fsel(*arguments, "-n", "1").stdout


def test_output_is_utf_8_in_any_locale(tmp_path):
    with fsel_sql.connect(tmp_path / "zh.duckdb") as corpus:
        corpus.load({"label": ["好评", "差评"], "text": ["好", "差"]})
    command = [sys.executable, "-m", "fsel_sql", "terms", tmp_path / "zh.duckdb", "--format=csv"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "好,好评" in subprocess.check_output(command, env=environment).decode()


def test_cli_prints_nanoseconds(tmp_path):
    path, timestamp = tmp_path / "corpus.duckdb", "2026-01-05 00:00:00.123456789"
    with fsel_sql.connect(path) as corpus:
        corpus.load({"text": ["refund", "crash"], "label": ["a", "b"]})
    command = [sys.executable, "-m", "fsel_sql", "sql", path, f"SELECT '{timestamp}'::TIMESTAMP_NS"]
    assert timestamp in subprocess.check_output(command, text=True)
