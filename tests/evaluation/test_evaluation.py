"""Evaluation metrics equal scikit-learn's and exclude rows used for training or selection."""

import random

import numpy as np
import pytest
from conftest import to_tuples
from reference_models import Reference, generate_rows, get_column
from sklearn import metrics

import fsel_sql

TRAINING_ROWS, TEST_ROWS = generate_rows(1), generate_rows(2, split="test")


@pytest.fixture
def corpus():
    with fsel_sql.connect() as corpus:
        yield corpus


def assert_metrics_match(evaluation, actual, predicted):
    classes = sorted({*actual, *predicted})
    assert evaluation.docs == len(actual)
    assert evaluation.accuracy == pytest.approx(metrics.accuracy_score(actual, predicted))
    assert evaluation.micro_f1 == pytest.approx(
        metrics.f1_score(actual, predicted, average="micro")
    )
    assert evaluation.macro_f1 == pytest.approx(
        metrics.f1_score(actual, predicted, average="macro")
    )
    per_class = evaluation.per_class.sort_by("class")
    assert per_class["class"].to_pylist() == classes
    expected = metrics.precision_recall_fscore_support(
        actual, predicted, average=None, zero_division=0
    )
    metric_rows = to_tuples(per_class.select(["precision", "recall", "f1", "support"]))
    assert np.array(metric_rows) == pytest.approx(np.transpose(expected))
    cells = metrics.confusion_matrix(actual, predicted)
    expected = [(classes[a], classes[p], cells[a, p]) for a, p in np.argwhere(cells)]
    assert (
        sorted(to_tuples(evaluation.confusion.select(["actual", "predicted", "docs"]))) == expected
    )


def test_evaluation_with_train_only_and_test_only_classes(corpus):
    test_rows = [{**row, "label": row["label"].replace("sales", "legal")} for row in TEST_ROWS]
    corpus.load(
        [
            *TRAINING_ROWS,
            *test_rows,
            {"id": "new", "label": None, "text": "sales0", "split": "test"},
        ]
    )
    reference = Reference(TRAINING_ROWS, k=30)
    predicted = reference.select_classes(
        reference.compute_scores("nb", get_column(test_rows, "text"))
    )
    evaluation = corpus.train("nb", metric="chi2", k=30).evaluate()
    assert (evaluation.method, evaluation.also_in_training) == ("test", 0)
    assert_metrics_match(evaluation, get_column(test_rows, "label"), predicted)
    expected = [(r["id"], c, r["label"], "test") for r, c in zip(test_rows, predicted, strict=True)]
    stored_predictions = corpus.sql("SELECT id, class, actual, method FROM predictions ORDER BY id")
    assert to_tuples(stored_predictions) == [*expected, ("new", "sales", None, "unlabelled")]


def test_all_documents_are_cross_validated_without_test_split(corpus):
    corpus.load(TRAINING_ROWS)
    evaluation = corpus.train("centroid", k=30).evaluate()
    stored_predictions = corpus.sql("FROM predictions ORDER BY id").to_pylist()
    assert get_column(stored_predictions, "id") == get_column(TRAINING_ROWS, "id")
    assert {evaluation.method, *get_column(stored_predictions, "method")} == {"cross-validation"}
    assert_metrics_match(
        evaluation, get_column(TRAINING_ROWS, "label"), get_column(stored_predictions, "class")
    )


def test_selection_and_weights_exclude_held_out_fold(corpus):
    rows = generate_rows(3, {"billing": 3, "sales": 2, "tech": 3})
    corpus.load(rows)
    settings = {"metric": "chi2", "k": 25, "weighting": "supervised"}
    corpus.train("acs", **settings).calibrate(folds=len(rows))
    expected = {}
    for row in rows:
        fold_reference = Reference([other for other in rows if other is not row], k=25)
        scores = fold_reference.compute_scores("acs", [row["text"]], "supervised")
        expected[row["id"], *fold_reference.select_classes(scores)] = scores.max()
    stored_predictions = to_tuples(corpus.sql("SELECT id, class, score FROM predictions"))
    assert {row[:2]: row[2] for row in stored_predictions} == pytest.approx(expected, abs=1e-6)


def generate_noise_rows(document_count):
    rng = random.Random(0)
    texts = (" ".join(f"w{rng.randrange(3000)}" for _ in range(60)) for _ in range(document_count))
    return [{"label": "ab"[i % 2], "text": text} for i, text in enumerate(texts)]


def test_random_labels_cross_validate_at_chance(corpus):
    rows = generate_noise_rows(300)
    corpus.load(rows)
    model = corpus.train("svm", k=200, weighting="supervised")
    training_predictions = model.predict(get_column(rows, "text"))["class"].to_pylist()
    assert metrics.accuracy_score(get_column(rows, "label"), training_predictions) > 0.9
    assert model.evaluate().accuracy == pytest.approx(0.5, abs=0.1)
    (sweep_accuracy,) = corpus.sweep(classifier="nb", k=200, folds=3, seed=7)[
        "accuracy"
    ].to_pylist()
    assert sweep_accuracy == pytest.approx(0.5, abs=0.1)


def test_duplicate_texts_share_a_fold(corpus):
    rows = [{"label": "ab"[i % 2], "text": f"only{i}"} for i in range(20)]
    corpus.load(rows * 4)
    assert corpus.train("nb").evaluate().accuracy == 0.5
    assert corpus.sql("FROM predictions")["matched_terms"].to_pylist() == [0] * 80


def test_evaluation_counts_test_texts_duplicated_in_training(corpus):
    copies = [{**row, "id": f"copy{row['id']}", "split": "test"} for row in TRAINING_ROWS[:3]]
    corpus.load(TRAINING_ROWS + TEST_ROWS + copies)
    evaluation = corpus.train("nb").evaluate()
    assert (evaluation.docs, evaluation.also_in_training) == (len(TEST_ROWS) + 3, 3)
    assert "3 of their texts, or near copies, are also in training" in str(evaluation)


def test_evaluation_excludes_training_documents_moved_to_test(corpus):
    corpus.load(TRAINING_ROWS + TEST_ROWS)
    model = corpus.train("knn", neighbours=1)
    before = model.evaluate()
    moved_rows = [{**row, "split": "test"} for row in TRAINING_ROWS[:20]]
    corpus.load(moved_rows[:10], replace=True)
    corpus.remove(get_column(moved_rows[10:], "id"))
    corpus.load(moved_rows[10:])
    after = model.evaluate()
    assert (after.docs, after.accuracy) == (len(TEST_ROWS), before.accuracy)
    assert corpus.train("knn", neighbours=1).evaluate().docs == len(TEST_ROWS) + 20


def test_evaluation_reflects_test_split_updates(corpus):
    corpus.load(TRAINING_ROWS + TEST_ROWS[:40])
    model = corpus.train("acs", metric="chi2", k=30)
    corpus.load(TEST_ROWS[40:])
    corpus.remove(get_column(TEST_ROWS[:5], "id"))
    corpus.relabel(
        {TEST_ROWS[5]["id"]: None} | dict.fromkeys(get_column(TEST_ROWS[6:16], "id"), "sales")
    )
    reference = Reference(TRAINING_ROWS, k=30)
    predicted = reference.select_classes(
        reference.compute_scores("acs", get_column(TEST_ROWS[6:], "text"))
    )
    assert_metrics_match(
        model.evaluate(), ["sales"] * 10 + get_column(TEST_ROWS[16:], "label"), predicted
    )


def test_cross_validation_rejects_single_distinct_text(corpus):
    corpus.load([{"label": label, "text": "same words"} for label in "aabb"])
    with pytest.raises(fsel_sql.UsageError, match="too few"):
        corpus.train("nb").evaluate()
