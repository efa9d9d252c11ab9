"""Test macro-F1 of each selector, beside SelectKBest(chi2) with twice as many terms.

python benchmarks/selection.py CORPUS.parquet ...
"""

import sys

import numpy as np
import peers
from corpora import Corpus
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from timing import print_header, print_row

import fsel_sql

SELECTORS = ("filter", "cmim", "rfe")
PEER_TERM_COUNTS = {150: 300, 500: 1000}  # by our term count


def measure_peer(corpus, k):
    train, test, terms = corpus.counts
    labels, test_labels = corpus.split_train_test(corpus.labels)
    column_masks = [np.ones(len(terms), bool)]
    if not corpus.is_chinese:  # scikit-learn's own token pattern drops single characters
        column_masks.append(np.array([len(term) > 1 for term in terms]))
    predictions = (
        make_pipeline(*peers.create_svm_steps(k)).fit(train[:, mask], labels).predict(test[:, mask])
        for mask in column_masks
    )
    return max(f1_score(test_labels, predicted, average="macro") for predicted in predictions)


def measure_corpus(path):
    """Return a row of the table, in percent."""
    f1_scores = {}
    with fsel_sql.connect(threads=1) as database:
        database.load(path)
        for selector in SELECTORS:
            # The peer's classifier and weights, so that only the selection differs.
            cells = database.sweep(
                test=True, selector=selector, k=list(PEER_TERM_COUNTS), weighting="log_tfidf"
            )
            f1_scores |= {(selector, cell["k"]): cell["macro_f1"] for cell in cells.to_pylist()}
    corpus, row = Corpus(path), []
    for k, peer_k in PEER_TERM_COUNTS.items():
        row += [*(f1_scores[selector, k] for selector in SELECTORS), measure_peer(corpus, peer_k)]
    return 100 * np.array(row)


def main():
    headings = []
    for k, peer_k in PEER_TERM_COUNTS.items():
        headings += [*(f"{selector}, {k}" for selector in SELECTORS), f"SelectKBest, {peer_k}"]
    print_header("Corpus", *headings)
    rows = []
    for path in sys.argv[1:]:
        rows.append(measure_corpus(path))
        print_row(path.rpartition("/")[2].removesuffix(".parquet"), *(f"{x:.1f}" for x in rows[-1]))
    print_row("Mean", *(f"{x:.1f}" for x in np.mean(rows, axis=0)))


if __name__ == "__main__":
    main()
