import numpy as np
import pytest
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

import fsel_sql
from fsel_sql.numeric import active_set

CLASS_COUNT, DOC_COUNT, TERM_COUNT = 12, 900, 400


def generate_problem(seed):
    """Return vectors with a column of ones, signs and costs. Some rows repeat, and one is empty."""
    generator = np.random.default_rng(seed)
    labels = generator.integers(CLASS_COUNT, size=DOC_COUNT)
    is_topical = np.arange(TERM_COUNT) % CLASS_COUNT == labels[:, None]
    counts = generator.poisson(0.02 + 0.1 * is_topical)
    counts[:20], counts[40] = counts[20:40], 0
    vectors = np.column_stack([normalize(counts), np.ones(DOC_COUNT)])
    signs = np.where(labels == np.arange(CLASS_COUNT)[:, None], 1, -1).astype(np.float32)
    costs = np.where(signs > 0, generator.uniform(1, 20), 1).astype(np.float32)
    return sparse.csr_array(vectors, dtype=np.float32), signs, costs


@pytest.mark.parametrize("seed", range(4))
def test_weights_equal_those_of_linear_svc(seed):
    vectors, signs, costs = generate_problem(seed)
    scales = np.ones((CLASS_COUNT, TERM_COUNT + 1), np.float32)
    if seed % 2:
        scales[:, :-1] = np.random.default_rng(seed).random((CLASS_COUNT, TERM_COUNT))
    arguments = vectors, signs, costs, scales if seed % 2 else None
    solutions = dict(active_set.solve_small_classes(*arguments, 0.001))
    assert len(solutions) == CLASS_COUNT
    for index, weights in solutions.items():
        reference = LinearSVC(fit_intercept=False, tol=1e-8, dual=False)
        reference.fit(vectors.toarray() * scales[index], signs[index], costs[index])
        assert weights == pytest.approx(reference.coef_[0] * scales[index], abs=0.003)


def test_weights_do_not_depend_on_the_other_classes():
    vectors, signs, costs = generate_problem(0)
    together = dict(active_set.solve_small_classes(vectors, signs, costs, None, 0.1))
    [(_, alone)] = active_set.solve_small_classes(vectors, signs[5:6], costs[5:6], None, 0.1)
    assert alone.tolist() == together[5].tolist()


def test_classes_that_do_not_converge_are_solved_by_newton(monkeypatch):
    vectors, signs, _ = generate_problem(0)
    texts = [" ".join(f"w{column}" for column in row.indices[:-1]) for row in vectors]
    with fsel_sql.connect() as corpus:
        corpus.load({"text": texts, "label": signs.argmax(axis=0)})
        expected = corpus.train(features="terms").predict(texts)["score"].to_numpy()
        monkeypatch.setattr(active_set, "MAX_ROUNDS", 1)
        actual = corpus.train(features="terms").predict(texts)["score"].to_numpy()
    assert actual.tolist() != expected.tolist()
    assert actual == pytest.approx(expected, abs=0.005)
