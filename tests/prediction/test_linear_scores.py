"""The matrix product that scores batches gives the rows of the SQL join."""

from unittest import mock

import pytest
from conftest import approximate_rows, to_tuples
from reference_models import generate_rows, get_column

import fsel_sql
from fsel_sql.prediction import linear_scores, scoring

CLASS_SIZES = {"billing": 20, "sales": 20, "tech": 20}  # equal, so that an empty text is a tie
TRAINING_ROWS = generate_rows(1, CLASS_SIZES)
TEST_ROWS = [
    *generate_rows(2, CLASS_SIZES, "test"),
    {"id": "e", "label": "tech", "text": "", "split": "test"},
]
MULTI_LABEL_ROWS = [
    {**row, "label": [row["label"], "tech"][: 1 + i % 2]} for i, row in enumerate(TRAINING_ROWS)
]


def run_with_each_scorer(monkeypatch, compute_tables):
    """Return the flattened values from the SQL join, and those from the matrix product."""
    monkeypatch.setattr(scoring, "MAX_BATCH_ROWS", 100)  # several batches
    results = []
    for max_dense_weights in (0, 10**9):
        monkeypatch.setattr(linear_scores, "MAX_DENSE_WEIGHTS", max_dense_weights)
        with mock.patch.object(scoring, "LinearScorer", wraps=scoring.LinearScorer) as scorer:
            tables = list(compute_tables())
        assert scorer.called == bool(max_dense_weights)
        results.append([value for table in tables for row in to_tuples(table) for value in row])
    return results


@pytest.mark.parametrize(
    ("rows", "settings"),
    [
        (TRAINING_ROWS, {"features": "terms"}),
        (TRAINING_ROWS, {"classifier": "nb"}),
        (TRAINING_ROWS, {"classifier": "acs", "k": 3}),
        (TRAINING_ROWS, {"classifier": "centroid", "weighting": "log_tfidf", "calibrate": True}),
        (MULTI_LABEL_ROWS, {"classifier": "complement_nb"}),
    ],
    ids=["svm", "nb", "ties", "calibrated", "multi-label"],
)
def test_matrix_product_predicts_as_the_join(monkeypatch, create_corpus, rows, settings):
    def compute_tables():
        model = corpus.train(**settings)
        yield corpus.sql("FROM predictions ORDER BY id, class")
        for top in (1, 2):
            yield model.predict(get_column(TEST_ROWS, "text"), top=top)

    corpus = create_corpus(rows)
    corpus.load(TEST_ROWS)
    joined, multiplied = run_with_each_scorer(monkeypatch, compute_tables)
    assert len(joined) > 20 * len(TEST_ROWS)
    assert multiplied == pytest.approx(joined, abs=1e-6)


def test_matrix_product_scores_all_models_of_a_sweep(monkeypatch):
    def compute_tables():
        with fsel_sql.connect() as corpus:
            corpus.load(TRAINING_ROWS + TEST_ROWS)
            # At n = 50 no term is left.
            yield corpus.sweep(classifier=["nb", "acs"], n=[1, 2, 50], k=[4, 30], test=True)

    joined, multiplied = run_with_each_scorer(monkeypatch, compute_tables)
    assert len(set(joined)) > 24
    assert multiplied == pytest.approx(joined)


def test_scorer_choice_does_not_depend_on_call_history(create_corpus, caplog):
    model = create_corpus(TRAINING_ROWS).train("nb")
    caplog.set_level("DEBUG", "fsel_sql")
    for _ in range(4):
        model.predict(["sales0", "tech0"])
    assert caplog.text.count("format_predictions") == 4
    assert "join_scores" not in caplog.text


@pytest.mark.parametrize(
    "settings", [{}, {"classifier": "nb"}, {"classifier": "acs", "k": 3}], ids=str
)
def test_single_text_is_predicted_as_in_a_batch_without_a_query(create_corpus, caplog, settings):
    model = create_corpus(TRAINING_ROWS).train(**settings)
    texts = [*get_column(TEST_ROWS, "text"), "Sales0 ＴＥＣＨ１ café", "unseen"]
    expected = model.predict(texts)
    assert model.predict(texts[:1]).schema == expected.schema
    caplog.set_level("DEBUG", "fsel_sql")
    rows = [to_tuples(model.predict([text]))[0] for text in texts]
    assert rows == approximate_rows([("1", *row[1:]) for row in to_tuples(expected)])
    assert "prediction/" not in caplog.text
