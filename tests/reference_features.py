"""The n-gram features and the default model in plain Python and scikit-learn.

The texts must be ones that the token rules only lower-case and split at separators.
"""

import re
from collections import Counter

import numpy as np
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

UNSPACED = re.compile("[\u3041-\u30ff\u4e00-\u9fff\U00020000-\U0002a6df]")
FACTORS = {"word": 1, "pair": 0.7, "skip pair": 0.5, "subword": 0.5}
FACTORS |= {"character": 0.8, "character pair": 1, "character skip pair": 0.7}


def list_features(text):
    """Yield (feature, kind) for each occurrence."""
    text = text.lower()
    words = [run for run in re.findall(r"[^\W_]+", text) if not UNSPACED.search(run)]
    padded = ["^", *words, "$"]
    for index, word in enumerate(words, 1):
        yield word, "word"
        yield f"{padded[index - 1]} {word}", "pair"
        if index == len(words):
            yield f"{word} $", "pair"
        if len(words) <= 500:
            yield f"{padded[index - 1]} * {padded[index + 1]}", "skip pair"
        for start in range(30):
            for length in (3, 4):
                if len(ngram := f"<{word}>"[start : start + length]) == length:
                    yield f"[{ngram}]", "subword"
    if UNSPACED.search(text):
        padded = f"^{text}$"
        yield f"[{padded[-2:]}]", "character pair"
        for index, character in enumerate(text, 1):
            yield f"[{character}]", "character"
            yield f"[{padded[index - 1]}{character}]", "character pair"
            if len(text) <= 500:
                yield f"[{padded[index - 1]}_{padded[index + 1]}]", "character skip pair"


def count_features(text):
    return Counter(feature for feature, _ in list_features(text))


def compute_default_scores(rows, texts):
    """Return the scores of `texts` by sorted class, without pruning, for 3 or more classes."""
    kinds = dict(pair for row in rows for pair in list_features(row["text"]))
    df = Counter(feature for row in rows for feature in count_features(row["text"]))
    features = [f for f in df if df[f] > 1 or kinds[f] == "word" or "character" in kinds[f]]

    def count_matrix(texts):
        return np.array([[counts[f] for f in features] for counts in map(count_features, texts)])

    counts, labels = count_matrix(row["text"] for row in rows), np.array([r["label"] for r in rows])
    members = np.unique(labels)[:, None] == labels
    a, n_c, n = members @ (counts > 0).astype(int), members.sum(axis=1, keepdims=True), len(rows)
    b, prior = a.sum(axis=0) - a, n_c / (n + 1)
    odds = (a + prior) / (n_c - a + prior) / ((b + 1 - prior) / (n - n_c - b + 1 - prior))
    strengths = np.log(np.where(a > 0, odds, 1).max(axis=0)).clip(0)
    factors = [FACTORS[kinds[feature]] for feature in features]
    weights = factors * np.sqrt((1 + np.log((1 + n) / (1 + a.sum(axis=0)))) * strengths)

    def vectorize(counts):
        return normalize(np.where(counts > 0, 1 + np.log(counts.clip(1)), 0) * weights)

    vectors = vectorize(counts)
    svm = LinearSVC(class_weight="balanced", tol=1e-8, max_iter=100_000).fit(vectors, labels)
    sums = members @ vectors
    log_probabilities = np.log(normalize(sums, "l1") * sums.sum() / len(sums) + 0.01)
    coefficients = svm.coef_ + 0.05 * (log_probabilities - log_probabilities.mean(axis=0))
    return vectorize(count_matrix(texts)) @ coefficients.T + svm.intercept_
