"""The scoring formulas in plain Python, written from their definitions, and random test corpora.

A document is a row with a list of labels and a text of space-separated terms.
"""

import random
import struct
from collections import Counter
from math import log, log2, sqrt
from statistics import NormalDist
from types import SimpleNamespace

POLICIES = ("max", "sum", "mean", "weighted", "round_robin")


def divide_or_zero(numerator, denominator):
    return numerator / denominator if denominator else 0.0


def compute_mutual_information_term(cell_count, row_total, column_total, total):
    return (
        cell_count / total * log2(cell_count * total / (row_total * column_total))
        if cell_count
        else 0.0
    )


def compute_ece(p):
    return compute_mutual_information_term(p.A, p.A + p.B, p.A + p.C, p.T)


def compute_ig(p):
    return compute_ece(p) + compute_mutual_information_term(p.C, p.C + p.D, p.A + p.C, p.T)


def compute_ig_ovr(p):
    return (
        compute_ig(p)
        + compute_mutual_information_term(p.B, p.A + p.B, p.B + p.D, p.T)
        + compute_mutual_information_term(p.D, p.C + p.D, p.B + p.D, p.T)
    )


def compute_entropy(probability):
    return -sum(q * log2(q) for q in (probability, 1 - probability) if q)


def multiply_marginals(p):
    return (p.A + p.B) * (p.C + p.D) * (p.A + p.C) * (p.B + p.D)


def compute_probit(rate):
    return NormalDist().inv_cdf(min(max(rate, 0.0005), 0.9995))


def compute_woe(p):
    odds = (p.A + 0.5) * (p.B + p.D + 0.5) / ((p.B + 0.5) * (p.A + p.C + 0.5))
    return (p.A + p.C) / p.T * (p.A + p.B) / p.T * abs(log(odds))


def compute_dispersion(count, total, sum_of_squares):
    return (
        0.0
        if count == 1 or total == 0
        else sqrt(min(max((count * sum_of_squares / total**2 - 1) / (count - 1), 0), 1))
    )


def compute_tdfs(p):
    between_class_dispersion = compute_dispersion(
        p.K, sum(p.means), sum(mean**2 for mean in p.means)
    )
    return (
        divide_or_zero(p.weight, p.length)
        * between_class_dispersion
        * (1 - compute_dispersion(p.N_c, p.tf_c, p.sq_c))
    )


def compute_log_odds_z(p):
    if p.F == p.W:
        return 0.0
    alpha, alpha0 = p.F / 100, p.W / 100
    x, y = p.tf_c + alpha, p.F - p.tf_c + alpha
    difference = log(x / (p.W_c + alpha0 - x)) - log(y / (p.W - p.W_c + alpha0 - y))
    return difference / sqrt(1 / x + 1 / y)


# name: (default policy, the score of one term and class)
CONTINGENCY_METRICS = {
    "df": ("max", lambda p: p.tpr),
    "chi2": ("max", lambda p: divide_or_zero(p.T * p.cross**2, multiply_marginals(p))),
    "mi": ("max", lambda p: log2(p.A * p.T / ((p.A + p.B) * (p.A + p.C))) if p.A else 0.0),
    "ig": ("sum", compute_ig),
    "ig_ovr": ("max", compute_ig_ovr),
    "gain_ratio": (
        "max",
        lambda p: divide_or_zero(compute_ig_ovr(p), compute_entropy((p.A + p.C) / p.T)),
    ),
    "g2": ("max", lambda p: 2 * p.T * log(2) * compute_ig_ovr(p)),
    "gini": ("sum", lambda p: p.tpr**2 * (p.A / (p.A + p.B)) ** 2),
    "odds_ratio": ("max", lambda p: log((p.A + 0.5) * (p.D + 0.5) / ((p.B + 0.5) * (p.C + 0.5)))),
    "bns": ("max", lambda p: abs(compute_probit(p.tpr) - compute_probit(p.fpr))),
    "gss": ("max", lambda p: p.cross / p.T**2),
    "ngl": ("max", lambda p: divide_or_zero(sqrt(p.T) * p.cross, sqrt(multiply_marginals(p)))),
    "acc2": ("max", lambda p: abs(p.tpr - p.fpr)),
    "ndm": ("max", lambda p: abs(p.tpr - p.fpr) / max(min(p.tpr, p.fpr), 1 / p.T)),
    "dfs": ("sum", lambda p: p.A / (p.A + p.B) / (2 - p.tpr + p.fpr)),
    "ece": ("sum", compute_ece),
    "woe": ("sum", compute_woe),
}
FREQUENCY_METRICS = {
    "tf": ("sum", lambda p: p.tf_c),
    "fcfs": ("max", lambda p: p.tf_c - p.F / p.K),
    "ocfs": ("sum", lambda p: p.N_c / p.N * (p.tf_c / p.N_c - p.F / p.N) ** 2),
    "icfs": ("max", lambda p: (p.tf_c / p.N_c - p.F / p.N) * (p.tf_c - p.F / p.K)),
    "tdfs": ("sum", compute_tdfs),
    "cmfs": ("max", lambda p: (p.tf_c + 1) ** 2 / ((p.F + p.K) * (p.W_c + p.V))),
    "chi2_counts": ("sum", lambda p: (p.tf_c - p.F * p.N_c / p.N) ** 2 / (p.F * p.N_c / p.N)),
    "ctfidf": ("max", lambda p: divide_or_zero(p.tf_c, p.W_c) * log(1 + p.W / (p.K * p.F))),
    "log_odds_z": ("max", compute_log_odds_z),
}
METRICS = CONTINGENCY_METRICS | FREQUENCY_METRICS


def round_to_float32(score):
    """Round `score` as rankings do: to float32, with magnitudes up to 1e-13 treated as 0."""
    return struct.unpack("f", struct.pack("f", score))[0] if abs(score) > 1e-13 else 0.0


class Reference:
    """The counts of every present term in every class, at one threshold and basis."""

    def __init__(self, rows, n=1, basis="df", metrics=METRICS):
        self.metrics = metrics
        training_rows = [
            row for row in rows if row["label"] and row.get("split", "train") == "train"
        ]
        docs = [Counter(row["text"].split()) for row in training_rows]
        self.classes = sorted({label for row in training_rows for label in row["label"]})
        members = {
            c: [doc for doc, row in zip(docs, training_rows, strict=True) if c in row["label"]]
            for c in self.classes
        }
        self.vocabulary = sorted({term for doc in docs for term in doc})
        self.terms = sorted({term for doc in docs for term, tf in doc.items() if tf >= n})
        token_count = sum(doc.total() for doc in docs)
        class_tokens = {c: sum(doc.total() for doc in members[c]) for c in members}
        self.pairs = {}
        for term in self.terms:
            counts = [doc[term] for doc in docs if doc[term] >= n]
            class_term_counts = {
                c: [doc[term] for doc in members[c] if doc[term] >= n] for c in members
            }
            for c in self.classes:
                p = self.pairs[term, c] = SimpleNamespace(
                    N=len(docs),
                    N_c=len(members[c]),
                    K=len(members),
                    W=token_count,
                    W_c=class_tokens[c],
                    V=len(self.vocabulary),
                    df=len(counts),
                    df_c=len(class_term_counts[c]),
                    F=sum(counts),
                    tf_c=sum(class_term_counts[c]),
                    sq_c=sum(tf**2 for tf in class_term_counts[c]),
                    means=[
                        sum(class_term_counts[label]) / len(members[label]) for label in members
                    ],
                )
                p.A, with_term, in_class, p.T = (
                    (p.tf_c, p.F, p.W_c, p.W) if basis == "tf" else (p.df_c, p.df, p.N_c, p.N)
                )
                p.B, p.C = with_term - p.A, in_class - p.A
                p.D = p.T - in_class - p.B
                p.tpr, p.fpr = divide_or_zero(p.A, p.A + p.C), divide_or_zero(p.B, p.B + p.D)
                p.cross = p.A * p.D - p.B * p.C
                p.weight = p.tf_c * log(p.N / p.df + 0.01)
        for c in self.classes:
            length = sqrt(sum(self.pairs[term, c].weight ** 2 for term in self.terms))
            for term in self.terms:
                self.pairs[term, c].length = length

    def compute_score(self, metric, term, c):
        return float(self.metrics[metric][1](self.pairs[term, c]))

    def get_document_frequency(self, term):
        return self.pairs[term, self.classes[0]].df

    def filter_terms(self, min_df=1, exclude=(), min_difference=0):
        def compute_rate_difference(term):
            rates = [self.pairs[term, c].df_c / self.pairs[term, c].N_c for c in self.classes]
            return round(max(rates) - min(rates), 12)

        return [
            term
            for term in self.terms
            if self.get_document_frequency(term) >= min_df
            and term not in exclude
            and compute_rate_difference(term) >= min_difference
        ]

    def compute_scores(self, metric, **filters):
        """(term, class, score, rank, favours, lift, class_docs, other_docs), by class and rank."""
        rows, terms = [], self.filter_terms(**filters)
        for c in self.classes:
            scored_terms = [(t, self.pairs[t, c], self.compute_score(metric, t, c)) for t in terms]
            scored_terms = [(term, p, score) for term, p, score in scored_terms if p.A]
            scored_terms.sort(
                key=lambda x: (x[1].cross <= 0, -round_to_float32(x[2]), -x[1].A, x[0])
            )
            for rank, (term, p, score) in enumerate(scored_terms, 1):
                lift = p.tpr / ((p.A + p.B) / p.T)
                rows.append((term, c, score, rank, p.cross > 0, lift, p.df_c, p.df - p.df_c))
        return rows

    def select_top_terms(self, metric, k, **filters):
        return [row for row in self.compute_scores(metric, **filters) if row[4] and row[3] <= k]

    def select_terms(self, metric, policy=None, **filters):
        """(term, score, rank) under max, sum, mean or weighted."""

        def combine_scores(term):
            scores = [self.compute_score(metric, term, c) for c in self.classes]
            class_priors = [self.pairs[term, c].N_c / self.pairs[term, c].N for c in self.classes]
            return {
                "max": max(scores),
                "sum": sum(scores),
                "mean": sum(scores) / len(scores),
                "weighted": sum(s * prior for s, prior in zip(scores, class_priors, strict=True)),
            }[policy or self.metrics[metric][0]]

        scored = [(term, combine_scores(term)) for term in self.filter_terms(**filters)]
        scored.sort(
            key=lambda x: (-round_to_float32(x[1]), -self.get_document_frequency(x[0]), x[0])
        )
        return [(term, score, rank) for rank, (term, score) in enumerate(scored, 1)]

    def select_round_robin(self, metric, **filters):
        """Return the terms in round-robin order."""
        best_ranks = dict.fromkeys(self.filter_terms(**filters), float("inf"))
        for term, _, _, rank, favours, *_ in self.compute_scores(metric, **filters):
            if favours:
                best_ranks[term] = min(best_ranks[term], rank)
        return sorted(
            best_ranks,
            key=lambda term: (best_ranks[term], -self.get_document_frequency(term), term),
        )


def generate_random_rows(seed, multi_label=False, has_common_term=False, document_count=40):
    """Return rows with a single-document class, and test and unlabelled rows that scoring ignores.

    With `has_common_term`, one term occurs in every training document; otherwise some documents,
    including all of one class, are empty.
    """
    rng = random.Random(seed)
    words = [f"w{number}" for number in range(24)]
    classes = ["a", "b", "c", "d"][: rng.randint(2, 4)]
    word_weights = {c: [rng.random() ** 4 for _ in words] for c in [*classes, "single"]}
    labels = [
        rng.sample(classes, rng.randint(1, 2) if multi_label else 1)
        for _ in range(document_count - 1)
    ] + [["single"]]
    rows = []
    for label in labels:
        tokens = rng.choices(words, word_weights[label[0]], k=rng.choice([1, 2, 5, 9, 20]))
        tokens += [f"rare{rng.randrange(12)}"] * rng.choice([0, 0, 0, 1, 3])
        tokens += ["always"] * (rng.randint(1, 3) if has_common_term else 0)
        rows.append({"label": label, "text": " ".join(tokens), "split": "train"})
    if not has_common_term:
        rows += [{"label": [c], "text": "", "split": "train"} for c in ("a", "b", "void", "void")]
    rows.append({"label": ["a"], "text": "w0 w0 w1 unseen", "split": "test"})
    rows.append({"label": [], "text": "w2 w2 w3 unseen", "split": "train"})
    return [{"id": f"d{number}", **row} for number, row in enumerate(rows)]
