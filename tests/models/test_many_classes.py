"""Solving in groups of classes, approximately, and with sparse weights."""

import random

import numpy as np
import pytest
from reference_models import build_score_matrix, get_column

from fsel_sql.evaluation import held_out
from fsel_sql.models import config, solvers
from fsel_sql.prediction import linear_scores

CLASSES = [f"class{index:02}" for index in range(20)]


@pytest.fixture
def rows():
    rng = random.Random(0)
    return [
        {
            "label": name,
            "text": " ".join(
                f"{rng.choice([name, 'shared', 'shared'])}x{int(30 * rng.random() ** 3)}"
                for _ in range(8)
            ),
        }
        for name in CLASSES * 12
    ]


def predict_scores(model, rows):
    predictions = model.predict(get_column(rows, "text"), top=len(CLASSES))
    return build_score_matrix(predictions, range(1, len(rows) + 1), CLASSES)


def count_weights(corpus):
    return corpus.sql("SELECT count(*) FROM model_terms WHERE weight <> 0")[0][0].as_py()


@pytest.mark.parametrize("features", ["auto", "terms"])
def test_group_size_and_sparse_product_do_not_change_scores(
    create_corpus, rows, features, monkeypatch
):
    corpus = create_corpus(rows)
    expected = predict_scores(corpus.train(features=features), rows)
    monkeypatch.setattr(solvers, "MAX_GROUP_SIZE", 3)
    monkeypatch.setattr(linear_scores, "MAX_DENSE_WEIGHTS", 0)
    assert predict_scores(corpus.train(features=features), rows) == pytest.approx(expected)


def test_approximate_sparse_weights_are_close_to_exact(create_corpus, rows, monkeypatch):
    corpus = create_corpus(rows)
    expected = predict_scores(corpus.train(features="terms"), rows)
    exact_weight_count = count_weights(corpus)
    monkeypatch.setattr(config, "MAX_CLASSES_FOR_EXACT_WEIGHTS", 10)
    monkeypatch.setattr(solvers, "MAX_CLASSES_FOR_EXACT_WEIGHTS", 10)
    monkeypatch.setattr(solvers, "MIN_WORK_FOR_APPROXIMATION", 0)
    scores = predict_scores(corpus.train(features="terms"), rows)
    assert count_weights(corpus) < 0.75 * exact_weight_count
    assert np.abs(scores - expected).mean() < 0.02
    assert np.mean(scores.argmax(axis=1) == expected.argmax(axis=1)) > 0.99


@pytest.mark.parametrize(("class_count", "row_count"), [(200, 200 * 200), (201, 201)])
def test_model_terms_omits_zero_weights_above_200_classes(create_corpus, class_count, row_count):
    corpus = create_corpus([{"label": f"c{i}", "text": f"word{i}"} for i in range(class_count)])
    corpus.train("centroid")
    assert len(corpus.sql("FROM model_terms")) == row_count


@pytest.mark.parametrize("is_multi_label", [False, True])
def test_sampled_held_out_scores_calibrate_like_all(
    create_corpus, rows, is_multi_label, monkeypatch
):
    rows[0]["label"] += ";class01" * is_multi_label
    corpus = create_corpus(rows, label_separator=";")

    def read_confidences():
        corpus.train(features="terms", calibrate=True)
        query = "SELECT max(confidence) FROM predictions GROUP BY id ORDER BY id"
        return corpus.sql(query)[0].to_numpy()

    expected = read_confidences()
    monkeypatch.setattr(held_out, "BEST_SCORE_COUNT", 4)
    monkeypatch.setattr(held_out, "SAMPLED_SCORE_COUNT", 8)
    assert 0 < np.abs(read_confidences() - expected).mean() < 0.015
