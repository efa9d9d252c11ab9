"""compare_classes and detect_drift, against SciPy."""

import random
from datetime import date

import pytest
from conftest import approximate_rows, to_tuples
from scipy.stats import chi2_contingency, false_discovery_control

import fsel_sql

WORDS = [f"word{index}" for index in range(40)]


def generate_rows(seed, doc_count=600):
    """Random documents in six months. In class a, word0 is three times as frequent."""
    generator, rows = random.Random(seed), []
    for index in range(doc_count):
        label = generator.choice("abc")
        weights = [3 if label == "a" else 1] + [1] * (len(WORDS) - 1)
        rows.append(
            {
                "id": str(index),
                "label": label,
                "created": date(2026, 1 + index % 6, generator.randint(1, 28)),
                "channel": generator.choice(["chat", "mail"]),
                "text": " ".join(generator.choices(WORDS, weights, k=8)),
            }
        )
    return rows


def count_docs(rows, word):
    return sum(word in row["text"].split() for row in rows)


def compute_g_test(inside, outside, word, correction):
    cells = [
        [count_docs(rows, word), len(rows) - count_docs(rows, word)] for rows in (inside, outside)
    ]
    return tuple(chi2_contingency(cells, correction, "log-likelihood")[:2])


@pytest.fixture(scope="module")
def corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(generate_rows(0))
        yield corpus


@pytest.mark.parametrize("where", [None, "channel = 'chat'"])
def test_compare_classes_matches_scipy(corpus, where):
    rows = [row for row in generate_rows(0) if where is None or row["channel"] == "chat"]
    groups = {label: [row for row in rows if row["label"] == label] for label in "ab"}
    tests = [compute_g_test(*groups.values(), word, correction=False) for word in WORDS]
    q_values = false_discovery_control([p_value for _, p_value in tests])
    expected = []
    for word, (score, p_value), q_value in zip(WORDS, tests, q_values, strict=True):
        other, label = sorted(groups, key=lambda c: count_docs(groups[c], word) / len(groups[c]))
        counts = count_docs(groups[label], word), count_docs(groups[other], word)
        expected.append((word, label, score, *counts, p_value, q_value))
    actual = corpus.compare_classes("a", "b", k=40, where=where).drop_columns("rank")
    assert sorted(to_tuples(actual)) == approximate_rows(sorted(expected))
    assert actual["term"][0].as_py() == "word0"


def test_compare_classes_limits_and_filters_terms(corpus):
    result_table = corpus.compare_classes("b", "a", k=2, exclude=["word0"])
    assert to_tuples(result_table, "class", "rank") == [("b", 1), ("b", 2), ("a", 1), ("a", 2)]
    assert "word0" not in result_table["term"].to_pylist()
    assert corpus.compare_classes("a", "b", min_df=1000).num_rows == 0


def test_detect_drift_matches_scipy(corpus):
    rows, expected = generate_rows(0), []
    for month in range(1, 7):
        inside = [row for row in rows if row["created"].month == month]
        outside = [row for row in rows if row["created"].month != month]
        for word in WORDS:
            shares = count_docs(inside, word) / 100, count_docs(outside, word) / 500
            test = compute_g_test(inside, outside, word, correction=True)
            expected.append((f"2026-0{month}", word, *shares, test[1]))
    q_values = false_discovery_control([row[-1] for row in expected])
    expected = [(*row, q_value) for row, q_value in zip(expected, q_values, strict=True)]
    changes = corpus.detect_drift("created", k=40, fdr=1)
    columns = ("kind", "period", "name", "share", "other_share", "p_value", "q_value")
    actual = sorted(row[1:] for row in to_tuples(changes, *columns) if row[0] == "term")
    assert [row[:4] for row in actual] == approximate_rows(sorted(row[:4] for row in expected))
    assert [row[4:] for row in actual] == [
        pytest.approx(row[4:], abs=1e-6) for row in sorted(expected)
    ]
    assert changes["kind"].to_pylist().count("class") == 3 * 6


def test_planted_changes_are_found_and_vanish_on_shuffled_dates(create_corpus):
    rows = generate_rows(1)
    for index, row in enumerate(rows):
        if row["created"].month == 3 and index % 4 == 0:
            row["text"] += " outage"
        if row["created"].month != 5 and index % 5 < 2:
            row["text"] += " voucher"
        if row["created"].month == 6 and index % 4 == 1:
            row["label"] = "c"
    changes = to_tuples(create_corpus(rows).detect_drift("created"), "period", "name", "direction")
    assert ("2026-03", "outage", "rising") in changes
    assert ("2026-05", "voucher", "falling") in changes
    assert ("2026-06", "c", "rising") in changes
    dates = [row["created"] for row in rows]
    random.Random(0).shuffle(dates)
    shuffled = [{**row, "created": created} for row, created in zip(rows, dates, strict=True)]
    assert create_corpus(shuffled).detect_drift("created").num_rows == 0


def test_detect_drift_counts_unlabelled_documents_by_any_column(create_corpus):
    rows = generate_rows(2, 200) + [
        {"id": f"new{i}", "channel": "phone", "text": "outage"} for i in range(9)
    ]
    changes = create_corpus(rows).detect_drift("Channel", k=1)
    assert ("phone", "outage", "rising", 9) in to_tuples(
        changes, "period", "name", "direction", "docs"
    )


@pytest.mark.parametrize(
    ("period", "expected"), [("quarter", "2026-Q1"), ("week", "2026-W01"), ("day", "2026-01-01")]
)
def test_period_names(corpus, period, expected):
    assert corpus.detect_drift("created", period=period, fdr=1)["period"][0].as_py() == expected


def test_detect_drift_where_names_class(corpus):
    changes = corpus.detect_drift("channel", fdr=1, k=40, where="class = 'a'").to_pylist()
    expected = count_docs([row for row in generate_rows(0) if row["label"] == "a"], "word0")
    assert sum(row["docs"] for row in changes if row["name"] == "word0") == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("compare_classes('a', 'z')", "'z' has no training documents"),
        ("compare_classes('a', 'a')", "different classes"),
        ("compare_classes('a', 'b', metric := 'ig')", "no p-values"),
        ("detect_drift('missing')", "Unknown column 'missing'.*created"),
        ("detect_drift('a\" FROM x --')", "Unknown column"),
        ("detect_drift('created', period := 'decade')", "decade"),
        ("detect_drift('created', period := 'year')", "has 1 periods"),
        ("detect_drift('created', fdr := 2)", "fdr must be"),
    ],
)
def test_invalid_argument_raises_usage_error(corpus, call, message):
    with pytest.raises(fsel_sql.UsageError, match=message):
        corpus.sql(f"FROM {call}")
