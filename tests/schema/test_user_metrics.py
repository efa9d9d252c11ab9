"""User-defined metrics."""

from math import log, log2, sqrt

import pytest
from conftest import FOUR_DOCUMENTS, approximate_rows, get_values_by_term, query_shell, to_tuples
from reference_scores import Reference, divide_or_zero, generate_random_rows

import fsel_sql

ROWS = generate_random_rows(5, multi_label=True)
# name: (SQL, policy, equivalent Python function)
USER_METRICS = {
    "purity": ("A / (A + B)", "max", lambda p: p.A / (p.A + p.B)),
    "lacking": ("C / T - d / t", "sum", lambda p: (p.C - p.D) / p.T),
    "every_count": (
        "tpr + 2 * fpr + (df + 3 * df_c) / N + N_c * K + (F + sqrt(sq_c)) / W + tf_c * W_c / V",
        "weighted",
        lambda p: (
            (p.tpr + 2 * p.fpr + (p.df + 3 * p.df_c) / p.N + p.N_c * p.K)
            + ((p.F + sqrt(p.sq_c)) / p.W + p.tf_c * p.W_c / p.V)
        ),
    ),
    "undefined": (
        "A / B + ln(B) + log2(A)",
        "mean",
        lambda p: divide_or_zero(p.A, p.B) + log(p.B or 1) + log2(p.A or 1),
    ),
}
METRICS = {name: (policy, function) for name, (_, policy, function) in USER_METRICS.items()}


@pytest.fixture(scope="module")
def database_path(tmp_path_factory):
    database_path = tmp_path_factory.mktemp("metrics") / "own.duckdb"
    with fsel_sql.connect(database_path) as corpus:
        corpus.load(ROWS[:20])
        for name, (sql, policy, _) in USER_METRICS.items():
            corpus.add_metric(name, sql, policy=policy, description=f"It's {name}; {{{{ x }}}}")
        corpus.load(ROWS[20:])
        corpus.train("nb", metric="purity", k=6)
    return database_path


@pytest.fixture(scope="module")
def read_only_corpus(database_path):
    with fsel_sql.connect(database_path, read_only=True) as corpus:
        yield corpus


@pytest.fixture(scope="module")
def writable_corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(FOUR_DOCUMENTS)
        yield corpus


@pytest.mark.parametrize("name", USER_METRICS)
def test_user_metric_is_available_in_all_score_views_and_macros(read_only_corpus, name):
    reference = Reference(ROWS, 2, metrics=METRICS)
    for query in (
        f"FROM score_{name}(n := 2)",
        f"SELECT * EXCLUDE (n) FROM score_{name} WHERE n = 2 ORDER BY class, rank",
        f"SELECT * EXCLUDE (metric, n) FROM scores WHERE metric = '{name}' AND n = 2 "
        "ORDER BY class, rank",
    ):
        assert to_tuples(read_only_corpus.sql(query)) == approximate_rows(
            reference.compute_scores(name)
        ), query
    terms = f"SELECT term, score, rank FROM term_scores WHERE metric = '{name}' AND n = 2"
    assert to_tuples(read_only_corpus.sql(terms).sort_by("rank")) == approximate_rows(
        reference.select_terms(name)
    )
    assert to_tuples(read_only_corpus.top_terms(name, 3, 2)) == approximate_rows(
        reference.select_top_terms(name, 3)
    )
    expected_tf_selection = Reference(ROWS, 1, "tf", METRICS).select_terms(name)
    assert to_tuples(read_only_corpus.select_terms(name, basis="tf")) == approximate_rows(
        expected_tf_selection
    )


def test_user_metric_is_listed_in_metrics_view(read_only_corpus):
    row = read_only_corpus.sql("SELECT policy, description FROM metrics WHERE name = 'lacking'")
    assert to_tuples(row) == [("sum", "It's lacking; {{ x }}")]


def test_user_metric_selects_model_terms(read_only_corpus):
    terms = read_only_corpus.sql("SELECT DISTINCT term, score, rank FROM model_terms ORDER BY rank")
    assert to_tuples(terms) == approximate_rows(
        Reference(ROWS, metrics=METRICS).select_terms("purity")[:6]
    )


def test_user_metric_is_available_in_shell(database_path):
    expected = Reference(ROWS, metrics=METRICS).select_terms("undefined")
    assert query_shell(
        database_path, "FROM select_terms(metric := 'undefined')"
    ) == approximate_rows(expected)


def test_add_metric_replaces_metric_with_same_name(writable_corpus):
    writable_corpus.add_metric("mine", "A")
    assert get_values_by_term(writable_corpus.scores("mine"))["refund"] == 2
    writable_corpus.add_metric("mine", "CASE WHEN B = 0 THEN 10 * A ELSE exp(1000) END")
    expected = {"refund": 20, "crash": 20, "late": 10, "login": 10, "please": 0}
    assert get_values_by_term(writable_corpus.scores("mine")) == expected


@pytest.mark.parametrize(
    ("name", "sql", "options", "message"),
    [
        ("bad", "A / E", {}, "Unknown count E.*tpr"),
        ("bad", "documents.A", {}, "Unknown count"),
        ("bad", "A +", {}, "not valid SQL"),
        ("bad", "", {}, "is one .*expression"),
        ("bad", "A; DROP VIEW documents", {}, "is one .*expression"),
        ("bad", "A) AS score FROM cells; --", {}, "not valid SQL"),
        ("bad", "(SELECT count(*) FROM documents)", {}, "is one .*expression"),
        ("bad", "sum(A)", {}, "is one .*expression"),
        ("bad", "rank() OVER (ORDER BY A)", {}, "is one .*expression"),
        ("bad", "random()", {}, "is one .*expression"),
        ("bad", "no_such_function(A)", {}, "no_such_function"),
        ("bad", "'text'", {}, None),
        ("bad", "[A, B]", {}, None),
        ("bad", "A", {"policy": "median"}, "median.*max, sum"),
        ("chi2", "A", {}, "built-in"),
        ("ig_tf", "A", {}, "built-in"),
        ("x'; DROP TABLE x; --", "A", {}, "name"),
        ("", "A", {}, "name"),
    ],
)
def test_invalid_metric_is_rejected(writable_corpus, name, sql, options, message):
    before = writable_corpus.sql("FROM metrics")
    with pytest.raises(fsel_sql.UsageError, match=message):
        writable_corpus.add_metric(name, sql, **options)
    assert writable_corpus.sql("FROM metrics") == before


def test_formula_domain_error_scores_zero(writable_corpus):
    """In FOUR_DOCUMENTS, B - A is -2 for refund and 0 for please."""
    writable_corpus.add_metric("root", "sqrt(B - A + 1)")
    actual_scores = get_values_by_term(
        writable_corpus.sql("FROM scores WHERE metric = 'root' AND n = 1")
    )
    assert (actual_scores["refund"], actual_scores["please"]) == (0, 1)
