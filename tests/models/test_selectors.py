"""The rfe and cmim selectors match plain implementations."""

import math
import random
from collections import Counter

import numpy as np
import pytest
from conftest import FOUR_DOCUMENTS, to_tuples
from reference_models import generate_rows, get_column
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.svm import LinearSVC

import fsel_sql

SELECTORS = ["rfe", "cmim"]


def select_terms(corpus, **settings):
    corpus.train("nb", **settings)
    query = "SELECT DISTINCT term, score, rank FROM model_terms ORDER BY rank"
    return dict(to_tuples(corpus.sql(query), "term", "score"))


def count_candidates(corpus, rows, n=1):
    """Return the filter's terms, in its order, and their counts in `rows`."""
    terms = corpus.select_terms("chi2", 8000, n, "round_robin")["term"].to_pylist()
    counts = CountVectorizer(vocabulary=terms).transform(get_column(rows, "text")).toarray()
    return np.array(terms), counts


def run_reference_rfe(counts, labels, k):
    remaining = np.arange(counts.shape[1])
    while True:
        vectors = TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, remaining]).toarray()
        svm = LinearSVC(C=0.3, class_weight="balanced", tol=1e-9, dual=False).fit(vectors, labels)
        is_member = labels[:, None] == svm.classes_
        costs = np.where(is_member, len(labels) / len(svm.classes_) / is_member.sum(axis=0), 1)
        signs = np.where(is_member, 1, -1)
        objectives = []  # with the weights of each term at 0, and last with all weights
        for mask in 1 - np.eye(len(remaining) + 1, len(remaining)):
            weights = svm.coef_ * mask
            violations = np.maximum(1 - signs * (vectors @ weights.T + svm.intercept_), 0)
            objectives.append(0.3 * (costs * violations**2).sum() + (weights**2).sum() / 2)
        saliency = np.array(objectives[:-1]) - objectives[-1]
        order, retained_count = np.argsort(-saliency, stable=True), int(0.7 * len(remaining))
        if retained_count < k:
            return remaining[order[:k]], saliency[order[:k]]
        remaining = np.sort(remaining[order[:retained_count]])


def run_reference_cmim(presence, labels, k):
    def compute_entropy(*variables):
        counts = Counter(zip(*variables, strict=True)).values()
        return -sum(count / len(labels) * math.log2(count / len(labels)) for count in counts)

    def compute_information(term, condition):
        before = compute_entropy(labels, condition) - compute_entropy(condition)
        after = compute_entropy(labels, term, condition) - compute_entropy(term, condition)
        return before - after

    scores, condition, selected = np.inf, np.zeros(len(labels), int), {}
    while len(selected) < k:
        scores = np.minimum(scores, [compute_information(term, condition) for term in presence.T])
        best = scores.round(9).argmax()
        selected[best], condition, scores[best] = scores[best], presence[:, best], -np.inf
    return list(selected), list(selected.values())


@pytest.mark.parametrize(("seed", "k"), [(1, 10), (2, 30), (3, 60)])
def test_rfe_matches_reference(create_corpus, monkeypatch, seed, k):
    monkeypatch.setattr("fsel_sql.models.selectors.rfe.BLOCK_ENTRIES", 300)
    corpus = create_corpus(rows := generate_rows(seed))
    terms, counts = count_candidates(corpus, rows)
    indices, scores = run_reference_rfe(counts, np.array(get_column(rows, "label")), k)
    expected = dict(zip(terms[indices], scores, strict=True))
    assert select_terms(corpus, selector="rfe", k=k) == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize(
    ("seed", "n", "is_multi_label"), [(1, 1, False), (2, 2, False), (3, 1, True)]
)
def test_cmim_matches_reference(create_corpus, monkeypatch, seed, n, is_multi_label):
    monkeypatch.setattr("fsel_sql.models.selectors.cmim.BLOCK_SIZE", 5)
    monkeypatch.setattr("fsel_sql.models.selectors.cmim.MAX_BATCH_ROWS", 50)
    rows, rng = generate_rows(seed), random.Random(seed)
    if is_multi_label:
        rows = [row | {"label": sorted({row["label"], rng.choice(["a", "tech"])})} for row in rows]
    corpus = create_corpus(rows)
    terms, counts = count_candidates(corpus, rows, n)
    labels = [str(row["label"]) for row in rows]
    indices, scores = run_reference_cmim((counts >= n).astype(int), labels, 12)
    actual = select_terms(corpus, selector="cmim", k=12, n=n)
    assert list(actual) == list(terms[indices])
    assert list(actual.values()) == pytest.approx(scores, abs=1e-6)


def test_cmim_skips_a_redundant_term(create_corpus):
    texts = ["hong kong"] * 6 + ["macau"] * 3 + ["report"] * 10
    rows = [{"text": text, "label": "other" if text == "report" else "city"} for text in texts]
    corpus, settings = create_corpus(rows), {"k": 2, "metric": "ig", "exclude": "report"}
    assert list(select_terms(corpus, **settings)) == ["hong", "kong"]
    assert list(select_terms(corpus, selector="cmim", **settings)) == ["hong", "macau"]


@pytest.mark.parametrize("selector", SELECTORS)
def test_selection_is_independent_of_row_order_and_threads(selector):
    rows, selections = generate_rows(4), []
    for thread_count, ordered_rows in [(1, rows), (2, rows[::-1])]:
        with fsel_sql.connect(threads=thread_count) as corpus:
            corpus.load(ordered_rows)
            selections.append(list(select_terms(corpus, selector=selector, k=25)))
    assert selections[0] == selections[1]


@pytest.mark.parametrize("selector", SELECTORS)
def test_sweep_matches_train(create_corpus, selector):
    corpus = create_corpus(generate_rows(5) + generate_rows(6, split="test"))
    cells = corpus.sweep(selector=selector, k=[5, 20, 5000], test=True).to_pylist()
    assert len({cell["macro_f1"] for cell in cells}) == 3
    for cell in cells:
        expected = corpus.train(selector=selector, k=cell["k"]).evaluate().macro_f1
        assert cell["macro_f1"] == pytest.approx(expected)


@pytest.mark.parametrize("selector", SELECTORS)
def test_folds_do_not_leak_labels(create_corpus, selector):
    """On random labels, only terms that were selected from all documents beat chance."""
    rng = random.Random(0)
    texts = [" ".join(f"w{rng.randrange(1000)}" for _ in range(150)) for _ in range(80)]
    corpus = create_corpus([{"text": text, "label": "ab"[i % 2]} for i, text in enumerate(texts)])
    assert corpus.sweep(selector=selector, k=40, folds=3)["accuracy"][0].as_py() < 0.65
    terms = set(select_terms(corpus, selector=selector, k=40))
    other_terms = [term for term in map("w{}".format, range(1000)) if term not in terms]
    assert corpus.sweep(exclude=other_terms, folds=3)["accuracy"][0].as_py() > 0.8


@pytest.mark.parametrize("selector", SELECTORS)
def test_filters_limit_the_candidates(create_corpus, selector):
    corpus = create_corpus(FOUR_DOCUMENTS)
    terms = select_terms(corpus, selector=selector, min_df=2, exclude="crash")
    assert set(terms) == {"refund", "please"}
    with pytest.raises(fsel_sql.UsageError, match="No terms selected with n=9"):
        corpus.train(selector=selector, n=9)


def test_unknown_selector_lists_the_choices(four_document_corpus):
    with pytest.raises(fsel_sql.UsageError, match="Choose from: filter, rfe, cmim"):
        four_document_corpus.train(selector="lasso")
