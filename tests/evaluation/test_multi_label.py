"""Multi-label prediction and evaluation."""

import random

import numpy as np
import pytest
from conftest import to_tuples
from reference_models import (
    CLASS_SIZES,
    CLASSIFIERS,
    Reference,
    build_score_matrix,
    generate_text,
    get_column,
)
from sklearn import metrics

import fsel_sql

CLASSES = sorted(CLASS_SIZES)


def generate_multi_label_rows(seed, document_count, split):
    rng = random.Random(seed)
    labels = [
        sorted(rng.sample(CLASSES, rng.choice([1, 1, 2, 2, 3]))) for _ in range(document_count)
    ]
    return [
        {
            "id": f"{split}{i:03}",
            "label": document_labels,
            "text": generate_text(rng, document_labels, 0.5),
            "split": split,
        }
        for i, document_labels in enumerate(labels)
    ]


TRAINING_ROWS, TEST_ROWS = (
    generate_multi_label_rows(1, 120, "train"),
    generate_multi_label_rows(2, 60, "test"),
)
TEST_ROWS[0]["text"] = ""


def build_indicator_matrix(pairs, rows):
    return np.array([[(row["id"], name) in pairs for name in CLASSES] for row in rows])


@pytest.fixture(scope="module")
def corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(TRAINING_ROWS + TEST_ROWS)
        for name in ("svm", "acs", "knn"):
            corpus.train(name, name=name, metric="chi2", k=50, **CLASSIFIERS[name])
        yield corpus


@pytest.mark.parametrize("name", ["svm", "acs", "knn"])
def test_prediction_includes_top_class_and_classes_above_threshold(corpus, name):
    reference, model = Reference(TRAINING_ROWS, k=50), corpus.model(name)
    expected = reference.compute_scores(name, get_column(TEST_ROWS, "text"), **CLASSIFIERS[name])
    scores = build_score_matrix(
        model.predict(TEST_ROWS, top=3), get_column(TEST_ROWS, "id"), CLASSES
    )
    assert scores == pytest.approx(expected, abs=2e-3 if name == "svm" else 1e-5)

    thresholds = corpus.sql(
        "SELECT threshold FROM model_classes WHERE model = ? ORDER BY class", [name]
    )
    is_predicted = scores > thresholds[0].to_numpy()
    is_predicted |= np.array(reference.select_classes(scores))[:, None] == CLASSES
    assert is_predicted.sum() > len(TEST_ROWS)
    pairs = [(TEST_ROWS[i]["id"], CLASSES[j]) for i, j in np.argwhere(is_predicted)]
    assert sorted(to_tuples(model.predict(TEST_ROWS).select(["id", "class"]))) == pairs
    for query in (
        "SELECT id, class FROM predictions WHERE model = $1 AND method = 'test'",
        "WITH held AS (FROM documents WHERE split = 'test') "
        "SELECT id, class FROM classify('held', model := $1)",
    ):
        assert sorted(to_tuples(corpus.sql(query, [name]))) == pairs


def assert_evaluation_matches_scikit_learn(corpus, model, rows, method):
    evaluation = model.evaluate()
    query = "SELECT id, class FROM predictions WHERE model = ? AND method = ?"
    predicted = build_indicator_matrix(
        set(to_tuples(corpus.sql(query, [model.name, method]))), rows
    )
    actual = build_indicator_matrix(
        {(row["id"], name) for row in rows for name in row["label"]}, rows
    )
    assert (evaluation.method, evaluation.docs) == (method, len(rows))
    assert evaluation.accuracy == pytest.approx(metrics.accuracy_score(actual, predicted))
    assert evaluation.micro_f1 == pytest.approx(
        metrics.f1_score(actual, predicted, average="micro")
    )
    assert evaluation.macro_f1 == pytest.approx(
        metrics.f1_score(actual, predicted, average="macro")
    )
    assert evaluation.macro_f1 > metrics.f1_score(actual, np.ones_like(actual), average="macro")
    per_class = evaluation.per_class.sort_by("class").select(
        ["precision", "recall", "f1", "support"]
    )
    expected = metrics.precision_recall_fscore_support(actual, predicted, average=None)
    assert np.array(to_tuples(per_class)) == pytest.approx(np.transpose(expected))

    cells = metrics.multilabel_confusion_matrix(actual, predicted)
    names = [(f"not {name}", name) for name in CLASSES]
    expected = {(names[c][a], names[c][p], cells[c, a, p]) for c, a, p in np.argwhere(cells)}
    confusion = to_tuples(evaluation.confusion.select(["actual", "predicted", "docs"]))
    assert {row for row in confusion if row[2]} == expected


def test_evaluation_on_the_test_split(corpus):
    assert_evaluation_matches_scikit_learn(corpus, corpus.model("svm"), TEST_ROWS, "test")


def test_evaluation_by_cross_validation():
    with fsel_sql.connect() as corpus:
        corpus.load(TRAINING_ROWS)
        model = corpus.train("nb", k=40)
        assert_evaluation_matches_scikit_learn(corpus, model, TRAINING_ROWS, "cross-validation")


def test_explain_covers_every_predicted_class(corpus):
    model, text = corpus.model("svm"), " ".join(f"billing{i} tech{i}" for i in range(6))
    totals = model.explain(text).group_by("class").aggregate([("contribution", "sum")])
    scores = dict(to_tuples(model.predict([text]).select(["class", "score"])))
    assert set(scores) >= {"billing", "tech"}
    assert dict(to_tuples(totals)) == pytest.approx(scores)


def test_sweep_cell_matches_trained_model(corpus):
    (cell,) = corpus.sweep(classifier="acs", metric="chi2", k=50, test=True).to_pylist()
    evaluation = corpus.model("acs").evaluate()
    assert (cell["macro_f1"], cell["accuracy"]) == pytest.approx(
        (evaluation.macro_f1, evaluation.accuracy)
    )
