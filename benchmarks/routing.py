"""Measure routing on test splits: precision against the request, novelty, and active learning.

python benchmarks/routing.py precision CORPUS.parquet ...
python benchmarks/routing.py novelty CORPUS.parquet OUT_OF_SCOPE.parquet
python benchmarks/routing.py labeling CORPUS.parquet
"""

import sys
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
from sklearn.metrics import f1_score, roc_auc_score
from timing import print_header, print_row

import fsel_sql

REQUESTED_PRECISIONS = (0.9, 0.95, 0.98)
INITIAL_LABELS, LABELS_PER_ROUND, ROUND_COUNT, SEEDS = 500, 500, 3, (0, 1, 2)


def read_splits(path):
    rows = pq.read_table(path)
    return [rows.filter(pc.field("split") == split) for split in ("train", "test")]


def train_calibrated(rows):
    corpus = fsel_sql.connect()
    corpus.load(rows)
    return corpus.train(calibrate=True)


def measure_precision(*paths):
    print_header(
        "Corpus", "Accuracy", *(f"{100 * value:.0f} requested" for value in REQUESTED_PRECISIONS)
    )
    for path in paths:
        train, test = read_splits(path)
        model, cells = train_calibrated(train), []
        for requested in (None, *REQUESTED_PRECISIONS):
            try:
                predicted = model.predict(test["text"], min_precision=requested)["class"]
            except fsel_sql.UsageError:
                cells.append("refused")
                continue
            precision = pc.mean(pc.equal(predicted, test["label"])).as_py()
            coverage = 1 - predicted.null_count / len(test)
            cells.append(f"{100 * precision:.1f}" + f" ({coverage:.0%})" * bool(requested))
        print_row(Path(path).stem, *cells)


def measure_novelty(path, out_of_scope_path):
    train, test = read_splits(path)
    model = train_calibrated(train)
    in_scope, out_of_scope = (
        model.predict(rows["text"])["novelty"].to_numpy()
        for rows in (test, pq.read_table(out_of_scope_path))
    )
    is_novel = np.repeat([False, True], [len(in_scope), len(out_of_scope)])
    print(f"AUROC {roc_auc_score(is_novel, np.concatenate([in_scope, out_of_scope])):.3f}")
    print(
        f"Novelty of 0.99 or more: {np.mean(out_of_scope >= 0.99):.1%} of out-of-scope texts, ",
        end="",
    )
    print(f"{np.mean(in_scope >= 0.99):.1%} of test texts")


def simulate_labeling(train, test, seed, is_random):
    """Yield the test macro-F1 after each round of labelling."""
    labels = dict(
        zip(train["id"].cast("string").to_pylist(), train["label"].to_pylist(), strict=True)
    )
    shuffled_ids = list(np.random.default_rng(seed).permutation(list(labels)))
    with fsel_sql.connect() as corpus:
        corpus.load(train.select(["id", "text"]))
        ids = shuffled_ids[:INITIAL_LABELS]
        for round_index in range(ROUND_COUNT + 1):
            corpus.relabel({id_: labels[id_] for id_ in ids})
            model = corpus.train()
            yield f1_score(test["label"], model.predict(test["text"])["class"], average="macro")
            start = INITIAL_LABELS + round_index * LABELS_PER_ROUND
            ids = shuffled_ids[start : start + LABELS_PER_ROUND]
            if not is_random and round_index < ROUND_COUNT:
                ids = model.select_for_labeling(LABELS_PER_ROUND)["id"].to_pylist()


def measure_labeling(path):
    train, test = read_splits(path)
    print_header(
        "Labels", *(str(INITIAL_LABELS + i * LABELS_PER_ROUND) for i in range(ROUND_COUNT + 1))
    )
    for name, is_random in (("Random", True), ("`select_for_labeling`", False)):
        scores = 100 * np.array(
            [list(simulate_labeling(train, test, seed, is_random)) for seed in SEEDS]
        )
        print_row(
            name, *(f"{each.mean():.1f} ({each.min():.1f}–{each.max():.1f})" for each in scores.T)
        )


if __name__ == "__main__":
    measure = {
        "precision": measure_precision,
        "novelty": measure_novelty,
        "labeling": measure_labeling,
    }
    measure[sys.argv[1]](*sys.argv[2:])
