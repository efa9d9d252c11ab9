"""Weights and classifiers against scikit-learn, or NumPy where it has none."""

import numpy as np
import pytest
from conftest import to_tuples
from reference_models import CLASSIFIERS, Reference, build_score_matrix, generate_rows, get_column

import fsel_sql

TRAINING_ROWS = [*generate_rows(1), {"id": "empty", "label": "sales", "text": "", "split": "train"}]
BINARY_ROWS = [row for row in TRAINING_ROWS if row["label"] != "sales"]
QUERIES = [*get_column(generate_rows(2), "text")[:30], "", "nothing known here"]
TOLERANCES = {"svm": 2e-3, "logistic": 2e-2}  # iterative solvers stop near the optimum
VARIANTS = [
    ("acs", {"weighting": "log_tfidf"}),
    ("centroid", {"weighting": "supervised"}),
    ("knn", {"neighbours": 5, "vote": "count"}),
    ("nb", {"alpha": 0.1}),
    ("complement_nb", {"alpha": 3}),
    ("svm", {"weighting": "tfidf", "c": 0.2, "balanced": False}),
    ("logistic", {"weighting": "log_tfidf", "c": 4, "balanced": False}),
]


@pytest.fixture(scope="module")
def corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(TRAINING_ROWS + generate_rows(3, split="test")[:10])
        yield corpus


@pytest.fixture(scope="module")
def binary_corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(BINARY_ROWS)
        yield corpus


def assert_equals_reference(corpus, rows, classifier, settings):
    reference = Reference(rows, k=50)
    expected = reference.compute_scores(classifier, QUERIES, **settings)
    model = corpus.train(classifier, metric="chi2", k=50, **settings)
    result_table = model.predict(QUERIES, top=len(reference.classes))
    scores = build_score_matrix(result_table, range(1, len(QUERIES) + 1), reference.classes)
    assert scores == pytest.approx(expected, abs=TOLERANCES.get(classifier, 1e-5))
    top_rows = [row for row in result_table.to_pylist() if row["rank"] == 1]
    assert get_column(top_rows, "class") == reference.select_classes(expected)
    assert (
        get_column(top_rows, "matched_terms")
        == (reference.count_terms(QUERIES) > 0).sum(axis=1).tolist()
    )


@pytest.mark.parametrize(("classifier", "settings"), [*CLASSIFIERS.items(), *VARIANTS], ids=str)
def test_scores_and_predictions_match_reference(corpus, classifier, settings):
    assert_equals_reference(corpus, TRAINING_ROWS, classifier, settings)


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_binary_scores_and_predictions_match_reference(binary_corpus, classifier):
    assert_equals_reference(binary_corpus, BINARY_ROWS, classifier, CLASSIFIERS[classifier])


@pytest.mark.parametrize(("weighting", "n"), [("tfidf", 2), ("log_tfidf", 1), ("supervised", 2)])
def test_vectors_use_every_occurrence_of_the_selected_terms(corpus, weighting, n):
    reference = Reference(TRAINING_ROWS, k=40, n=n)
    vectors = reference.compute_vectors(reference.texts, weighting)
    expected = {
        (reference.ids[i], reference.terms[j]): vectors[i, j] for i, j in np.argwhere(vectors)
    }
    model = corpus.train("acs", metric="chi2", k=40, n=n, weighting=weighting)

    tfidf_rows = to_tuples(corpus.sql("SELECT id, term, weight FROM tfidf"))
    assert {(id_, term): weight for id_, term, weight in tfidf_rows} == pytest.approx(
        expected, abs=1e-6
    )
    matrix, ids, terms = model.tfidf_matrix()
    assert (sorted(ids), sorted(terms)) == (reference.ids, sorted(reference.terms))
    order = np.ix_([*map(ids.index, reference.ids)], [*map(terms.index, reference.terms)])
    assert matrix.toarray()[order] == pytest.approx(vectors, abs=1e-6)


@pytest.mark.parametrize("classifier", ["acs", "knn"])
def test_density_is_the_mean_cosine_of_distinct_pairs(corpus, classifier):
    reference = Reference(TRAINING_ROWS, k=50)
    result_table = corpus.train(classifier, metric="chi2", k=50).density()
    assert result_table["class"].to_pylist() == reference.classes
    assert result_table["density"].to_pylist() == pytest.approx(
        reference.compute_density(), abs=1e-6
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"classifier": "forest"}, "forest.*svm"),
        ({"weighting": "bm25"}, "bm25.*tfidf"),
        ({"classifier": "nb", "c": 2}, "c does not apply"),
        ({"classifier": "nb", "alpha": 0}, "alpha"),
        ({"classifier": "knn", "neighbours": 0}, "neighbours"),
        ({"k": 0}, r"\bk\b"),
        ({"n": 500}, "No term"),
    ],
    ids=str,
)
def test_invalid_settings_store_no_model(corpus, settings, message):
    with pytest.raises(fsel_sql.UsageError, match=message):
        corpus.train(name="refused", **settings)
    assert not corpus.sql("FROM models WHERE model = 'refused'")


def test_results_are_independent_of_row_order_and_threads():
    results = []
    for threads, batches in [
        (1, [TRAINING_ROWS]),
        (2, [TRAINING_ROWS[:40:-1], TRAINING_ROWS[40::-1]]),
    ]:
        with fsel_sql.connect(threads=threads) as corpus:
            for rows in batches:
                corpus.load(rows)
            corpus.train("svm", name="svm", k=40, weighting="supervised").calibrate(folds=2)
            corpus.train("knn", name="knn", k=8, neighbours=3).calibrate(folds=2)
            result_table = corpus.sql("""
                SELECT model, id, class, score FROM predictions
                UNION ALL SELECT model, term, class, rank FROM model_terms
            """)
            results.append({row[:3]: row[3] for row in to_tuples(result_table)})
    assert len(results[0]) == 2 * len(TRAINING_ROWS) + 3 * (40 + 8)
    assert results[0] == pytest.approx(results[1], abs=1e-6)
