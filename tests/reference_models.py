"""Seeded corpora, and the weights and classifiers in plain NumPy and scikit-learn."""

import random
from collections import Counter

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.svm import LinearSVC

CLASS_SIZES = {"billing": 25, "sales": 15, "tech": 40}
CLASSIFIERS = {
    "acs": {},
    "centroid": {},
    "knn": {},
    "knn_dynamic": {},
    "nb": {},
    "complement_nb": {},
    "svm": {"weighting": "supervised"},
    "logistic": {"weighting": "supervised"},
}


def generate_text(rng, topics, signal):
    """Sample words from a skewed shared vocabulary; a fraction `signal` is topic-specific."""
    prefixes = [rng.choice([*topics] * 6 + [*CLASS_SIZES]) for _ in range(rng.randint(8, 24))]
    return " ".join(
        f"{prefix}{int(12 * rng.random() ** 2)}"
        if rng.random() < signal
        else f"word{int(80 * rng.random() ** 2)}"
        for prefix in prefixes
    )


def generate_rows(seed, sizes=CLASS_SIZES, split="train", signal=0.2):
    """Return shuffled rows of id, label, text and split. Ids are prefixed with `seed`."""
    rng = random.Random(seed)
    labels = [label for label, size in sizes.items() for _ in range(size)]
    rng.shuffle(labels)
    return [
        {
            "id": f"{seed}-{i:04}",
            "label": c,
            "text": generate_text(rng, [c], signal),
            "split": split,
        }
        for i, c in enumerate(labels)
    ]


def get_column(rows, name):
    return [row[name] for row in rows]


def build_score_matrix(predictions, ids, classes):
    """Convert `predictions`, which has one row per id and class, to an (id, class) array."""
    scores = {(row["id"], row["class"]): row["score"] for row in predictions.to_pylist()}
    assert len(scores) == len(predictions) == len(ids) * len(classes)
    return np.array([[scores[str(id_), name] for name in classes] for id_ in ids])


def divide_or_zero(numerator, denominator):
    return numerator / np.where(denominator == 0, np.inf, denominator)


def normalize_rows(vectors):
    return divide_or_zero(vectors, np.linalg.norm(vectors, axis=1, keepdims=True))


class Reference:
    """The `k` best terms by their largest χ², as `train(metric="chi2", k=k)` selects them."""

    def __init__(self, rows, k=None, n=1):
        rows = sorted(rows, key=lambda row: row["id"])
        self.ids, self.texts = get_column(rows, "id"), get_column(rows, "text")
        self.labels = [[c] if isinstance(c, str) else c for c in get_column(rows, "label")]
        self.classes = sorted({name for names in self.labels for name in names})
        self.membership = np.array([[c in names for c in self.classes] for names in self.labels])
        self.class_sizes = self.membership.sum(axis=0)
        self.terms = sorted({term for text in self.texts for term in text.split()})
        a, b, c, d = self.compute_contingency_cells(n)
        chi2 = divide_or_zero(
            len(rows) * (a * d - b * c) ** 2, (a + b) * (c + d) * (a + c) * (b + d)
        )
        ranked = zip(-chi2.max(axis=1).astype("f4"), -(a + b)[:, 0], self.terms, strict=True)
        self.terms = [term for _, df, term in sorted(ranked) if df][:k]

    def count_terms(self, texts):
        counters = [Counter(text.split()) for text in texts]
        return np.array([[counter[term] for term in self.terms] for counter in counters], float)

    def compute_contingency_cells(self, n=1):
        present = (self.count_terms(self.texts) >= n).astype(float)
        a = present.T @ self.membership
        b = present.sum(axis=0)[:, None] - a
        return a, b, self.class_sizes - a, len(self.ids) - self.class_sizes - b

    def compute_vectors(self, texts, weighting="tfidf"):
        training_matrix, tf = self.count_terms(self.texts), self.count_terms(texts)
        if weighting == "log_tfidf":
            return TfidfTransformer(sublinear_tf=True).fit(training_matrix).transform(tf).toarray()
        document_count, df = len(training_matrix), (training_matrix > 0).sum(axis=0)
        if weighting == "tfidf":
            return normalize_rows(tf * np.log(document_count / df))
        a, b, c, d = (cell + 0.5 for cell in self.compute_contingency_cells())
        odds = np.log(a * d / (b * c)).max(axis=1).clip(0)
        idf = 1 + np.log((1 + document_count) / (1 + df))
        return normalize_rows((tf > 0) * (1 + np.log(tf.clip(1))) * np.sqrt(idf * odds))

    def compute_cosines(self, texts, weighting="tfidf"):
        return (
            self.compute_vectors(texts, weighting) @ self.compute_vectors(self.texts, weighting).T
        )

    def compute_scores(
        self, classifier, texts, weighting="tfidf", neighbours=30, vote="sum", **settings
    ):
        """Return a score matrix of shape (text count, class count)."""
        cosines = self.compute_cosines(texts, weighting)
        neighbor_ranks = np.argsort(-cosines.astype("f4"), axis=1, kind="stable").argsort(axis=1)
        neighbor_ranks[cosines <= 0] = 10**9
        if classifier == "acs":
            return cosines @ self.membership / self.class_sizes
        if classifier == "centroid":
            class_sums = self.membership.T @ self.compute_vectors(self.texts, weighting)
            return self.compute_vectors(texts, weighting) @ normalize_rows(class_sums).T
        if classifier == "knn":
            return (
                (neighbor_ranks < neighbours)
                * (cosines if vote == "sum" else 1.0)
                @ self.membership
            )
        if classifier == "knn_dynamic":
            return ((neighbor_ranks[:, :, None] < self.class_sizes) & self.membership).sum(
                axis=1
            ) / self.class_sizes
        if classifier in ("nb", "complement_nb"):
            naive_bayes = (MultinomialNB if classifier == "nb" else ComplementNB)(**settings)
            naive_bayes.fit(self.count_terms(self.texts), self.membership.argmax(axis=1))
            return naive_bayes.predict_joint_log_proba(self.count_terms(texts))
        return self.compute_margins(classifier, texts, weighting, **settings)

    def compute_margins(self, classifier, texts, weighting, c=1.0, balanced=True):
        options = {"C": c, "class_weight": "balanced" if balanced else None, "tol": 1e-8}
        options |= {"max_iter": 100_000, "random_state": 0}
        solver = LinearSVC(dual=True, **options)
        solver = solver if classifier == "svm" else LogisticRegression(**options)
        training_matrix, queries = (
            self.compute_vectors(self.texts, weighting),
            self.compute_vectors(texts, weighting),
        )
        if self.membership.sum() > len(self.ids):
            class_margins = (
                solver.fit(training_matrix, y).decision_function(queries) for y in self.membership.T
            )
            return np.column_stack(list(class_margins))
        margins = solver.fit(training_matrix, self.membership.argmax(axis=1)).decision_function(
            queries
        )
        return margins if margins.ndim == 2 else np.column_stack([-margins, margins])

    def select_classes(self, scores):
        """Return the top class of each row; break ties by larger class size, then by name."""
        rows = -scores.astype("f4")
        return [min(zip(row, -self.class_sizes, self.classes, strict=True))[2] for row in rows]

    def compute_density(self):
        cosines = self.compute_cosines(self.texts)
        blocks = [cosines[np.ix_(members, members)] for members in self.membership.T]
        return [block[np.triu_indices(len(block), 1)].mean() for block in blocks]
