"""The score of a term in a class: precomputed values, a Python reference and scikit-learn."""

import csv
import math
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from conftest import (
    CASES_DIRECTORY,
    FOUR_DOCUMENTS,
    approximate_rows,
    get_values_by_term,
    to_tuples,
)
from reference_scores import CONTINGENCY_METRICS, METRICS, Reference, generate_random_rows

import fsel_sql

R8_PATH = Path(__file__).parents[3] / "shared" / "corpora" / "reuters_r8.parquet"
COLUMNS = ["term", "class", "score", "rank", "favours", "lift", "class_docs", "other_docs"]
TF_METRIC_ALIASES = {"chi2_tf": "chi2", "ig_tf": "ig", "mi_tf": "mi"}


def read_case(name):
    with (CASES_DIRECTORY / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


# (metric, basis, n): {(term, class): score}. The class is "" for a term's own score.
EXPECTED_SCORES = defaultdict(dict)
for case in read_case("scores.csv"):
    setting = case["metric"], case["basis"] or "df", int(case["n"])
    EXPECTED_SCORES[setting][case["term"], case["class"]] = float(case["score"])


def group_rows(table, *keys):
    """Group the rows of `table` by `keys`; each group has the other columns in rank order."""
    table = table.sort_by([(c, "ascending") for c in ("class", "rank") if c in table.column_names])
    groups = defaultdict(list)
    for key, row in zip(to_tuples(table, *keys), to_tuples(table.drop_columns(keys)), strict=True):
        groups[key].append(row)
    return groups


@pytest.mark.parametrize(("metric", "basis", "n"), EXPECTED_SCORES)
def test_scores_match_expected_values(tickets, metric, basis, n):
    pairs = tickets.sql(f"FROM score_{metric}(n := {n}, basis := '{basis}')")
    terms = tickets.select_terms(metric, n=n, basis=basis)
    actual_scores = [*to_tuples(pairs, "term", "class", "score")]
    actual_scores += [(term, "", score) for term, score in get_values_by_term(terms).items()]
    assert len(actual_scores) == len(EXPECTED_SCORES[metric, basis, n])
    assert {(term, c): score for term, c, score in actual_scores} == pytest.approx(
        EXPECTED_SCORES[metric, basis, n], rel=1e-8, abs=1e-9
    )


def test_every_metric_has_expected_scores(tickets):
    expected_settings = set()
    for name, takes_basis in to_tuples(tickets.sql("FROM metrics"), "name", "takes_basis"):
        if name in TF_METRIC_ALIASES:
            expected_settings.add((TF_METRIC_ALIASES[name], "tf"))
        else:
            expected_settings |= {(name, "df"), (name, "tf" if takes_basis else "df")}
    assert {(metric, basis) for metric, basis, _ in EXPECTED_SCORES} == expected_settings


def test_reference_matches_expected_values():
    rows = [{**row, "label": [row["label"]]} for row in read_case("tickets.csv")]
    for (metric, basis, n), expected in EXPECTED_SCORES.items():
        if metric in METRICS:
            reference = Reference(rows, n, basis)
            actual_scores = {
                (term, c): score for term, c, score, *_ in reference.compute_scores(metric)
            }
            actual_scores |= {
                (term, ""): score for term, score, _ in reference.select_terms(metric)
            }
            assert actual_scores == pytest.approx(expected, rel=1e-8, abs=1e-9), (metric, basis, n)


def test_metrics_view_lists_policy_and_basis(tickets):
    metric_rows = to_tuples(tickets.sql("FROM metrics"), "name", "policy", "takes_basis")
    assert {
        (name, policy, name in CONTINGENCY_METRICS) for name, (policy, _) in METRICS.items()
    } <= {*metric_rows}


def test_chi2_counts_documents_and_absence(four_document_corpus):
    assert four_document_corpus.scores().column_names == COLUMNS
    assert get_values_by_term(four_document_corpus.scores()) == pytest.approx(
        {"refund": 4, "crash": 4, "late": 4 / 3, "login": 4 / 3, "please": 0}
    )


def test_top_terms_favour_their_class(four_document_corpus):
    assert to_tuples(four_document_corpus.top_terms(), "class", "term", "rank") == [
        ("billing", "refund", 1),
        ("billing", "late", 2),
        ("tech", "crash", 1),
        ("tech", "login", 2),
    ]


def test_empty_document_is_counted_until_removed(create_corpus):
    corpus = create_corpus(FOUR_DOCUMENTS)
    refund_scores = [get_values_by_term(corpus.scores())["refund"]]
    corpus.load([{"id": "5", "label": "tech", "text": ""}])
    refund_scores.append(get_values_by_term(corpus.scores())["refund"])
    corpus.remove(["5"])
    refund_scores.append(get_values_by_term(corpus.scores())["refund"])
    assert refund_scores == pytest.approx([4, 5, 4])


def test_multi_label_document_is_counted_once(create_corpus):
    corpus = create_corpus({"label": [["a"], ["b"], ["a", "b"]], "text": ["x", "y", "x y"]})
    assert to_tuples(corpus.top_terms(), "term", "class", "score") == approximate_rows(
        [("x", "a", 3.0), ("y", "b", 3.0)]
    )


def test_large_cells_do_not_overflow(create_corpus):
    sizes = [200_000, 50_000, 50_000, 200_000]
    labels, texts = np.repeat(list("aabb"), sizes), np.repeat(list("xyxy"), sizes)
    corpus = create_corpus(pa.table({"id": np.arange(500_000), "label": labels, "text": texts}))
    assert corpus.scores()["score"].to_pylist() == pytest.approx([180_000] * 4)


@pytest.fixture(scope="module")
def score_views(random_corpus):
    """The `scores` and `term_scores` views, by metric and n."""
    views = (random_corpus[0].sql(f"FROM {view}") for view in ("scores", "term_scores"))
    return [group_rows(view, "metric", "n") for view in views]


@pytest.mark.parametrize("n", [1, 2, 3, 7])
def test_score_views_match_reference(random_corpus, score_views, n):
    scores, term_scores = score_views
    df_reference, tf_reference = (
        Reference(random_corpus[1], n),
        Reference(random_corpus[1], n, "tf"),
    )
    for name in [*METRICS, *TF_METRIC_ALIASES]:
        reference, metric = (
            (tf_reference, TF_METRIC_ALIASES[name])
            if name in TF_METRIC_ALIASES
            else (df_reference, name)
        )
        assert scores[name, n] == approximate_rows(reference.compute_scores(metric)), name
        assert term_scores[name, n] == approximate_rows(reference.select_terms(metric)), name


def test_tf_basis_matches_reference(random_corpus):
    corpus, rows = random_corpus
    references = {n: Reference(rows, n, "tf") for n in (1, 2, 3)}
    for index, metric in enumerate(CONTINGENCY_METRICS):
        n = 1 + index % 3
        actual_scores = to_tuples(corpus.scores(metric, n, basis="tf"))
        assert actual_scores == approximate_rows(references[n].compute_scores(metric)), (metric, n)


def test_every_score_is_finite(score_views):
    scores, term_scores = score_views
    values = [value for rows in scores.values() for row in rows for value in (row[2], row[5])]
    values += [row[1] for rows in term_scores.values() for row in rows]
    assert values
    assert all(value is not None and math.isfinite(value) for value in values)


def test_single_term_vocabulary_matches_reference(create_corpus):
    rows = [{"label": [label], "text": "x x"} for label in "aab"]
    actual_scores = group_rows(create_corpus(rows).sql("FROM scores WHERE n = 1"), "metric", "n")
    for metric in METRICS:
        assert actual_scores[metric, 1] == approximate_rows(
            Reference(rows).compute_scores(metric)
        ), metric


def test_metric_view_matches_macro(tickets):
    for metric in sorted({metric for metric, _, _ in EXPECTED_SCORES}):
        view = group_rows(tickets.sql(f"FROM score_{metric} WHERE n = 2"), "n")
        assert view[2,] == approximate_rows(to_tuples(tickets.scores(metric, 2))), metric


def test_views_limit_n_to_20_and_macros_do_not(create_corpus):
    long_text = " ".join(f"w{number}" for number in range(120))
    corpus = create_corpus({"label": ["a", "b"], "text": ["x " * 25, long_text]})
    for view in ("score_chi2", "scores", "term_scores"):
        assert set(corpus.sql(f"SELECT n FROM {view}")["n"].to_pylist()) == set(range(1, 21))
    assert to_tuples(corpus.scores(n=25), "term", "score") == approximate_rows([("x", 2.0)])
    assert corpus.scores(n=26).num_rows == 0
    top_rows = to_tuples(corpus.sql("FROM top_terms"))
    assert top_rows == approximate_rows(to_tuples(corpus.top_terms(k=100)))
    assert [row[0] for row in top_rows] == ["x", *sorted(long_text.split())[:100]]


@pytest.mark.parametrize(("metric", "k", "n"), [("chi2", 3, 1), ("mi", 5, 2), ("df", 100, 1)])
def test_top_terms_match_reference(random_corpus, metric, k, n):
    corpus, rows = random_corpus
    expected = Reference(rows, n).select_top_terms(metric, k)
    assert to_tuples(corpus.top_terms(metric, k, n)) == approximate_rows(expected)


def test_scores_are_independent_of_row_order_load_order_and_threads():
    rows = generate_random_rows(4, multi_label=True, document_count=200)
    shuffled = random.Random(0).sample(rows, len(rows))
    results = []
    for threads, batches in [(1, [rows]), (2, [shuffled[:80], shuffled[80:]])]:
        with fsel_sql.connect(threads=threads) as corpus:
            for batch in batches:
                corpus.load(batch)
            results.append(
                to_tuples(corpus.sql("FROM scores WHERE n < 3 ORDER BY metric, n, class, rank"))
                + to_tuples(corpus.sql("FROM term_scores WHERE n < 3 ORDER BY metric, n, rank"))
                + to_tuples(corpus.select_terms(policy="round_robin"))
                + to_tuples(corpus.stability(k=10, folds=2))
            )
    assert results[0] == approximate_rows(results[1])


@pytest.mark.skipif(not R8_PATH.exists(), reason="needs ../shared/corpora")
def test_chi2_counts_and_ig_match_scikit_learn(create_corpus):
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.feature_selection import chi2, mutual_info_classif

    table = pq.read_table(R8_PATH).filter(pc.field("split") == "train").slice(0, 800)
    # Letters alone, so that both tokenisers give the same terms.
    texts = pc.replace_substring_regex(table["text"], "[^A-Za-z]", " ")
    table = table.drop_columns("text").append_column("text", texts)
    corpus, labels = create_corpus(table), table["label"].to_pylist()
    vectorizer = CountVectorizer(token_pattern="[a-z]+")
    counts = vectorizer.fit_transform(table["text"].to_pylist())
    terms = vectorizer.get_feature_names_out()

    actual_scores = get_values_by_term(corpus.select_terms("chi2_counts", share=1))
    assert sorted(actual_scores) == list(terms)
    np.testing.assert_allclose(
        [actual_scores[term] for term in terms], chi2(counts, labels)[0], rtol=1e-9
    )

    actual_scores = get_values_by_term(corpus.select_terms("ig", share=1))
    sample = np.searchsorted(terms, [*list(actual_scores)[:20], *list(actual_scores)[20::200]])
    nats = mutual_info_classif(counts[:, sample].sign(), labels, discrete_features=True)
    np.testing.assert_allclose(
        [actual_scores[t] for t in terms[sample]], nats / math.log(2), rtol=1e-8
    )
