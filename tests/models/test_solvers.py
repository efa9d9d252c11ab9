"""The solver against scikit-learn run to convergence, in memory and on disk."""

import random

import numpy as np
import pytest
from reference_models import Reference, build_score_matrix, generate_text, get_column
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

import fsel_sql
from fsel_sql.models import training_matrix


def generate_imbalanced_rows(seed):
    """Return rows of 2 to 7 classes, each with 2, 9 or 60 documents."""
    rng = random.Random(seed)
    labels = [name for name in "abcdefg"[: 2 + seed % 6] for _ in range(rng.choice([2, 9, 60]))]
    return [
        {"id": f"{i:03}", "label": name, "text": generate_text(rng, [name], 0.15)}
        for i, name in enumerate(rng.sample(labels, len(labels)))
    ]


def predict_score_matrix(model, reference):
    predictions = model.predict(reference.texts, top=len(reference.classes))
    return build_score_matrix(predictions, range(1, len(reference.texts) + 1), reference.classes)


@pytest.mark.parametrize("classifier", ["svm", "logistic"])
@pytest.mark.parametrize("seed", range(6))
def test_solver_converges_to_scikit_learn_optimum(classifier, seed):
    rows, c, balanced = generate_imbalanced_rows(seed), [1, 0.01, 30][seed % 3], seed % 4 < 3
    reference = Reference(rows)
    vectors = reference.compute_vectors(reference.texts, "log_tfidf")
    reference_solver = {"svm": LinearSVC, "logistic": LogisticRegression}[classifier](
        C=c, class_weight="balanced" if balanced else None, tol=1e-10, max_iter=100_000
    )
    expected = reference_solver.fit(vectors, get_column(rows, "label")).decision_function(vectors)
    expected = expected if expected.ndim == 2 else np.column_stack([-expected, expected])

    with fsel_sql.connect() as corpus:
        corpus.load(rows)
        model = corpus.train(classifier, weighting="log_tfidf", c=c, balanced=balanced)
        assert predict_score_matrix(model, reference) == pytest.approx(
            expected, abs=2e-3 * abs(expected).max()
        )


@pytest.mark.parametrize("classifier", ["svm", "logistic"])
@pytest.mark.parametrize("seed", [0, 3])
def test_maximum_c_separates_training_documents(classifier, seed):
    rows = generate_imbalanced_rows(seed)
    with fsel_sql.connect() as corpus:
        corpus.load(rows)
        predictions = corpus.train(classifier, c=1e9).predict(get_column(rows, "text"))
    assert predictions["class"].to_pylist() == get_column(rows, "label")


@pytest.mark.parametrize("classifier", ["svm", "logistic"])
def test_vectors_exceeding_memory_limit_are_memory_mapped(classifier, tmp_path, monkeypatch):
    rows, memmap_calls, memmap = generate_imbalanced_rows(3), [], np.memmap
    reference = Reference(rows)
    monkeypatch.setattr(
        np, "memmap", lambda *arguments: memmap_calls.append(arguments) or memmap(*arguments)
    )
    with fsel_sql.connect(tmp_path / "corpus.duckdb", memory_limit="500MB") as corpus:
        corpus.load(rows[::-1])
        expected = predict_score_matrix(corpus.train(classifier), reference)
        assert not memmap_calls

        monkeypatch.setattr(training_matrix, "ENTRY_BYTES", 10**6)
        monkeypatch.setattr(training_matrix, "BLOCK_POSTINGS", 300)
        assert predict_score_matrix(corpus.train(classifier), reference) == pytest.approx(
            expected, abs=5e-3
        )
        assert memmap_calls
    assert [path.name for path in tmp_path.iterdir()] == ["corpus.duckdb"]


def test_training_without_memory_limit():
    rows = generate_imbalanced_rows(1)
    with fsel_sql.connect(memory_limit="none") as corpus:
        corpus.load(rows)
        assert corpus.train().evaluate().docs == len(rows)
