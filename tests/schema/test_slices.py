"""Scoring a `source` table, a `where` subset or precomputed counts."""

from collections import Counter

import pytest
from conftest import approximate_rows, to_tuples
from reference_scores import METRICS, Reference, generate_random_rows

import fsel_sql

ROWS = [
    {**row, "month": index % 3}
    for index, row in enumerate(generate_random_rows(6, multi_label=True))
]
MONTH_ROWS = [row for row in ROWS if row["month"] == 1]
EXTERNAL_ROWS = [
    row for row in generate_random_rows(7, multi_label=True) if row["split"] == "train"
]


def build_count_rows(rows):
    """(term, class, doc, tf) of the training rows; an empty document has a row with term None."""
    return [
        (term, label, row["id"], tf)
        for row in rows
        if row.get("split", "train") == "train"
        for label in row["label"]
        for term, tf in Counter(row["text"].split()).items() or [(None, 0)]
    ]


@pytest.fixture(scope="module")
def corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(ROWS)
        corpus.sql("CREATE TABLE unloaded AS SELECT unnest(?, max_depth := 2)", [EXTERNAL_ROWS])
        corpus.sql(
            "CREATE TABLE own (term TEXT, class TEXT, doc TEXT, tf INTEGER);"
            "INSERT INTO own SELECT unnest(?, max_depth := 2)",
            [[dict(zip("abcd", row, strict=True)) for row in build_count_rows(EXTERNAL_ROWS)]],
        )
        corpus.sql(
            "CREATE VIEW one_month AS FROM term_counts "
            "WHERE doc IN (SELECT doc FROM documents WHERE month = 1)"
        )
        yield corpus


def test_term_counts_contain_only_training_documents(corpus):
    result = corpus.sql("SELECT term, class, id, tf FROM term_counts JOIN documents USING (doc)")
    assert Counter(to_tuples(result)) == Counter(build_count_rows(ROWS))


def test_count_terms_accepts_unloaded_table(corpus):
    assert Counter(to_tuples(corpus.sql("FROM count_terms('unloaded')"))) == Counter(
        build_count_rows(EXTERNAL_ROWS)
    )


def test_top_terms_accepts_count_terms_as_source(corpus):
    result = corpus.sql(
        "WITH counts AS (FROM count_terms('unloaded')) FROM top_terms(n := 2, source := 'counts')"
    )
    assert to_tuples(result) == approximate_rows(
        Reference(EXTERNAL_ROWS, 2).select_top_terms("chi2", 20)
    )


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({"source": "own"}, EXTERNAL_ROWS),
        ({"source": "one_month"}, MONTH_ROWS),
        ({"where": "month = 1"}, MONTH_ROWS),
    ],
    ids=["own counts", "slice of term_counts", "where"],
)
class TestSlice:
    @pytest.mark.parametrize(
        ("metric", "n", "basis"), [("chi2", 2, "tf"), ("tdfs", 1, "df"), ("cmfs", 2, "df")]
    )
    def test_scores_use_slice_class_sizes(self, corpus, options, rows, metric, n, basis):
        result = corpus.scores(metric, n, basis=basis, **options)
        assert to_tuples(result) == approximate_rows(
            Reference(rows, n, basis).compute_scores(metric)
        )

    def test_selection_with_absent_classes_and_filters(self, corpus, options, rows):
        filters = {"min_df": 2, "exclude": ["w3"]}
        result = corpus.select_terms("ig", **options, **filters)
        assert to_tuples(result) == approximate_rows(Reference(rows).select_terms("ig", **filters))

    def test_feature_space_uses_slice_terms(self, corpus, options, rows):
        result = corpus.feature_space(**options)["terms"].to_pylist()
        assert result[:3] == [len(Reference(rows, n).terms) for n in (1, 2, 3)]


def test_where_filter_does_not_persist_between_calls(corpus):
    for where, rows in [
        ("month = 1", MONTH_ROWS),
        ("month <> 1 AND tokens > 1", [r for r in ROWS if r["month"] != 1 and " " in r["text"]]),
        (None, ROWS),
    ]:
        assert to_tuples(corpus.scores(where=where)) == approximate_rows(
            Reference(rows).compute_scores("chi2")
        )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": "week = 1"}, "week"),
        ({"where": "month = 9"}, "0 classes"),
        ({"where": "id = 'd39'"}, "two or more"),
        ({"where": "true; DROP TABLE own"}, None),
        ({"where": "month = 1", "source": "own"}, "where.*source"),
        ({"source": "nowhere"}, "nowhere"),
        ({"source": "unloaded"}, "term|class|tf"),
        ({"source": "own; DROP TABLE own"}, None),
    ],
    ids=str,
)
def test_invalid_slice_raises_usage_error(corpus, options, message):
    with pytest.raises(fsel_sql.UsageError, match=message):
        corpus.scores(**options)
    assert corpus.sql("FROM own").num_rows == len(build_count_rows(EXTERNAL_ROWS))


@pytest.mark.parametrize("tf", ["-1", "1.5", "NULL"])
def test_source_with_invalid_tf_is_rejected(corpus, tf):
    with pytest.raises(fsel_sql.UsageError, match="tf"):
        corpus.sql(
            f"WITH c (term, class, doc, tf) AS (VALUES ('x', 'a', 1, {tf}), ('y', 'b', 2, 1)) "
            "FROM scores(source := 'c')"
        )


def test_single_class_source_raises_usage_error(corpus):
    with pytest.raises(fsel_sql.UsageError, match="class"):
        corpus.sql("WITH c AS (FROM own WHERE class = 'a') FROM top_terms(source := 'c')")


def test_precomputed_counts_load_alone_and_with_text(create_corpus):
    names = ("term", "class", "doc", "tf")
    corpus = create_corpus(
        [dict(zip(names, row, strict=True)) for row in build_count_rows(EXTERNAL_ROWS[5:])]
    )
    assert to_tuples(corpus.sql("SELECT DISTINCT text FROM documents")) == [(None,)]
    corpus.load(EXTERNAL_ROWS[:5])
    scores = to_tuples(corpus.sql("FROM scores WHERE n = 2 ORDER BY class, rank"))
    reference = Reference(EXTERNAL_ROWS, 2)
    for metric in METRICS:
        result = [row[2:] for row in scores if row[0] == metric]
        assert result == approximate_rows(reference.compute_scores(metric)), metric
