"""Predictions, explanations and confidence, through Python and the SQL macros."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from conftest import to_tuples
from reference_models import CLASSIFIERS, Reference, build_score_matrix, generate_rows, get_column

import fsel_sql

TRAINING_ROWS = generate_rows(1)
QUERIES = [*get_column(generate_rows(2), "text")[:12], "", None, "nothing known here"]
REFERENCE = Reference(TRAINING_ROWS, k=50)


def call_classify_macro(corpus, texts, arguments=""):
    corpus.sql(
        "CREATE OR REPLACE TEMP TABLE inbox AS SELECT "
        "generate_subscripts($1::VARCHAR[], 1)::VARCHAR AS id, unnest($1::VARCHAR[]) AS text",
        [texts],
    )
    return corpus.sql(
        f"SELECT * EXCLUDE (problem) FROM classify('inbox'{arguments}) ORDER BY id::INTEGER, rank"
    )


def assert_predictions_equal(first, second):
    assert first.drop_columns("score").to_pylist() == second.drop_columns("score").to_pylist()
    assert first["score"].to_pylist() == pytest.approx(second["score"].to_pylist(), abs=1e-6)


@pytest.fixture(scope="module")
def corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(TRAINING_ROWS)
        for name, settings in CLASSIFIERS.items():
            corpus.train(name, name=name, metric="chi2", k=50, **settings)
        yield corpus


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_predict_matches_classify_macro(corpus, name):
    result = corpus.model(name).predict(QUERIES, top=3)
    assert len(result) == 3 * len(QUERIES)
    assert_predictions_equal(
        result, call_classify_macro(corpus, QUERIES, f", model := '{name}', top := 3")
    )


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_contributions_sum_to_score(corpus, name):
    model, text = corpus.model(name), QUERIES[0]
    contributions = to_tuples(model.explain(text, top=2))
    predictions = model.predict([text], top=2).to_pylist()
    assert {label for _, label, _ in contributions} == set(get_column(predictions, "class"))
    for prediction in predictions:
        term_contributions = {
            term: value for term, label, value in contributions if label == prediction["class"]
        }
        assert sum(term_contributions.values()) == pytest.approx(prediction["score"], abs=1e-6)
        assert term_contributions.keys() - {*text.split()} == {"(intercept)"}


def test_explain_text_returns_term_contributions_to_mean_cosine(corpus):
    means = (
        REFERENCE.membership.T
        @ REFERENCE.compute_vectors(REFERENCE.texts)
        / REFERENCE.class_sizes[:, None]
    )
    contributions = REFERENCE.compute_vectors(QUERIES[:1]) * means
    best_class_index = contributions.sum(axis=1).argmax()
    expected = {
        t: contribution
        for t, contribution in zip(REFERENCE.terms, contributions[best_class_index], strict=True)
        if contribution
    }
    result = to_tuples(corpus.sql("FROM explain_text(?, model := 'acs')", QUERIES[:1]))
    assert {label for _, label, _ in result} == {REFERENCE.classes[best_class_index]}
    assert {term: value for term, _, value in result if value} == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("name", ["acs", "knn", "knn_dynamic", "nb", "complement_nb"])
def test_text_without_selected_terms_predicts_largest_class(corpus, name):
    result = corpus.model(name).predict(QUERIES[-3:]).select(["id", "class", "matched_terms"])
    assert to_tuples(result) == [("1", "tech", 0), ("2", "tech", 0), ("3", "tech", 0)]


@pytest.mark.parametrize("name", ["nb", "knn"])
def test_classify_returns_row_for_duplicate_and_null_ids(corpus, name):
    result = corpus.sql(
        """
        WITH inbox(id, text) AS (
            VALUES (7, 'sales0'), (7, 'billing0'), (7, 'sales0'), (NULL, NULL)
        )
        SELECT id, class, matched_terms FROM classify('inbox', model := ?) ORDER BY ALL
        """,
        [name],
    )
    assert to_tuples(result) == [(7, "billing", 1), *[(7, "sales", 1)] * 2, (None, "tech", 0)]


def test_top_returns_classes_in_score_order(corpus):
    order = np.argsort(-REFERENCE.compute_scores("centroid", QUERIES[:1])[0])
    expected = [(REFERENCE.classes[c], rank) for rank, c in enumerate(order, 1)]
    for top in (2, 99):
        result = corpus.model("centroid").predict(QUERIES[:1], top=top)
        assert to_tuples(result.select(["class", "rank"])) == expected[:top]
    query = "SELECT class, rank FROM classify_text(?, model := 'centroid', top := 2)"
    assert to_tuples(corpus.sql(query, QUERIES[:1])) == expected[:2]


@pytest.mark.parametrize(
    ("convert_texts", "ids"),
    [
        (iter, ["1", "2"]),
        (np.array, ["1", "2"]),
        (pd.Series, ["1", "2"]),
        (lambda texts: [text + " " * 100_000 for text in texts], ["1", "2"]),
        (lambda texts: pa.table({"id": ["b", "a"], "text": texts}), ["b", "a"]),
    ],
    ids=["iterator", "array", "series", "long", "table"],
)
def test_predict_accepts_columns_and_tables_without_storing(corpus, convert_texts, ids):
    result = corpus.model("acs").predict(convert_texts(["sales0 sales1", "billing0 billing1"]))
    assert result.select(["id", "class"]).to_pydict() == {"id": ids, "class": ["sales", "billing"]}
    assert len(corpus.sql("FROM documents")) == len(TRAINING_ROWS)


def test_empty_input_returns_no_rows(corpus):
    assert (
        len(corpus.model("knn").predict([]))
        == len(call_classify_macro(corpus, [], ", model := 'knn'"))
        == 0
    )


@pytest.mark.parametrize(("name", "weighting"), [("knn", "tfidf"), ("svm", "supervised")])
def test_similar_returns_nearest_training_documents(corpus, name, weighting):
    cosines = REFERENCE.compute_cosines(QUERIES[:1], weighting)[0]
    nearest = np.argsort(-cosines.astype("f4"), kind="stable")[:4]
    result = corpus.model(name).similar(QUERIES[0], k=4)
    expected = [(REFERENCE.ids[i], *REFERENCE.labels[i], REFERENCE.texts[i]) for i in nearest]
    assert to_tuples(result.select(["id", "class", "text"])) == expected
    assert result["cosine"].to_pylist() == pytest.approx(cosines[nearest], abs=1e-6)
    assert not corpus.model(name).similar("nothing known here")


def test_invalid_prediction_arguments_raise_usage_error(corpus):
    with pytest.raises(fsel_sql.UsageError, match="absent"):
        corpus.model("absent")
    with pytest.raises(fsel_sql.UsageError, match="absent"):
        corpus.sql("FROM classify_text('x', model := 'absent')")
    with pytest.raises(fsel_sql.UsageError, match="1 or more"):
        corpus.model("nb").predict(["x"], top=0)
    with pytest.raises(fsel_sql.UsageError, match="calibrate"):
        corpus.model("nb").predict(["x"], min_confidence=0.5)


def test_ties_break_by_class_size_then_name():
    texts = {"c": ["cc"] * 2, "b": ["bb"] * 2, "z": ["zz"] * 3, "a": ["aa"]}
    with fsel_sql.connect() as corpus:
        corpus.load(
            [
                {"label": label, "text": t}
                for label, class_texts in texts.items()
                for t in class_texts
            ]
        )
        result = corpus.train("centroid", weighting="log_tfidf").predict(["bb cc", ""], top=4)
    assert "".join(result["class"].to_pylist()) == "bcza" + "zbca"


def test_batch_knn_matches_sql_join_with_tied_neighbors():
    texts = ["red", "red blue", "blue green", "green", "red red green"]
    rows = [  # copies of five texts, whose ids are neither in load order nor in numeric order
        {"id": str(i * 17 % 43), "label": "abc"[i * i % 7 % 3], "text": texts[i % 5]}
        for i in range(43)
    ]
    queries = [*texts, "blue", "green red", "red blue green", "blue blue red", "pink", ""]
    reference, ids = Reference(rows), range(1, len(queries) + 1)
    with fsel_sql.connect() as corpus:
        corpus.load(rows)
        for classifier, settings in [
            ("knn", {"neighbours": 3}),
            ("knn", {"neighbours": 12, "vote": "count"}),
            ("knn", {"neighbours": 500, "vote": "count"}),
            ("knn_dynamic", {}),
        ]:
            batch = corpus.train(classifier, **settings).predict(queries, top=3)
            assert_predictions_equal(batch, call_classify_macro(corpus, queries, ", top := 3"))
            expected = reference.compute_scores(classifier, queries, **settings)
            assert build_score_matrix(batch, ids, reference.classes) == pytest.approx(
                expected, abs=1e-5
            )


@pytest.fixture(scope="module")
def noisy_corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(generate_rows(4, {"billing": 300, "sales": 200, "tech": 400}, signal=0.12))
        yield corpus


@pytest.mark.parametrize("classifier", ["svm", "nb", "acs"])
def test_confidence_approximates_observed_accuracy(noisy_corpus, classifier):
    held_out_rows = generate_rows(5, {"billing": 900, "sales": 600, "tech": 1200}, signal=0.12)
    model = noisy_corpus.train(classifier, calibrate=True, **CLASSIFIERS[classifier])
    result = model.predict(get_column(held_out_rows, "text"))
    confidence = result["confidence"].to_numpy()
    is_correct = result["class"].to_numpy() == get_column(held_out_rows, "label")
    for tercile in np.array_split(confidence.argsort(), 3):
        assert confidence[tercile].mean() == pytest.approx(is_correct[tercile].mean(), abs=0.08)

    thresholded = model.predict(get_column(held_out_rows, "text"), min_confidence=0.7)
    assert 0 < thresholded["class"].null_count < len(held_out_rows)
    is_answered = (confidence >= 0.7) & (result["novelty"].to_numpy() < 0.99)
    expected = np.where(is_answered, result["class"].to_numpy(), None)
    assert thresholded["class"].to_pylist() == expected.tolist()
    class_confidences = model.predict(QUERIES[:1], top=3)["confidence"].to_pylist()
    assert sum(class_confidences) == pytest.approx(1)


def test_suspect_labels_finds_mislabelled_documents():
    rows = generate_rows(6, {"billing": 50, "sales": 50, "tech": 50}, signal=0.9)
    incorrect_labels = {"billing": "sales", "sales": "tech", "tech": "billing"}
    mislabelled = {(row["id"], incorrect_labels[row["label"]], row["label"]) for row in rows[:5]}
    with fsel_sql.connect() as corpus:
        corpus.load(
            [{**row, "label": incorrect_labels[row["label"]]} for row in rows[:5]] + rows[5:]
        )
        result = corpus.train("centroid").suspect_labels(5)
    assert set(to_tuples(result.select(["id", "actual", "predicted"]))) == mislabelled
    assert np.all(np.diff(result["confidence"].to_numpy()) <= 1e-6)
