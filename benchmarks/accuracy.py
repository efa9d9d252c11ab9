"""Macro-F1 on test splits, beside scikit-learn's.

python benchmarks/accuracy.py CORPUS.parquet ...               # the defaults
python benchmarks/accuracy.py --tuned CORPUS.parquet ...       # `tune`
"""

import argparse

import numpy as np
import peers
from corpora import Corpus
from sklearn.pipeline import make_pipeline
from timing import print_header, print_row

import fsel_sql

RESAMPLE_COUNT = 2000


def compute_macro_f1(actual, predicted, row_weights=None):
    """Return the mean F1, in percent, over the classes that are actual or predicted."""
    _, (actual, predicted) = np.unique([actual, predicted], return_inverse=True)
    weights = np.ones(len(actual)) if row_weights is None else row_weights
    class_count = max(actual.max(), predicted.max()) + 1
    hits = np.bincount(actual, weights * (actual == predicted), class_count)
    sizes = np.bincount(actual, weights, class_count) + np.bincount(predicted, weights, class_count)
    return 200 * np.mean(hits[sizes > 0] / sizes[sizes > 0])


def resample_macro_f1(actual, *predictions):
    """Return a paired bootstrap of the test rows, of shape (len(predictions), RESAMPLE_COUNT)."""
    _, (actual, *predictions) = np.unique([actual, *predictions], return_inverse=True)
    uniform = np.full(len(actual), 1 / len(actual))
    resamples = np.random.default_rng(0).multinomial(len(actual), uniform, RESAMPLE_COUNT)
    return np.array([[compute_macro_f1(actual, p, row) for row in resamples] for p in predictions])


def compute_error_reduction(f1, peer_f1):
    return 100 * (f1 - peer_f1) / (100 - peer_f1)


def format_interval(value, resampled):
    low, high = np.percentile(resampled, [2.5, 97.5])
    return f"{value:+.1f} ({low:+.1f} to {high:+.1f})"


def predict_with_word_peer(corpus):
    """Return the predictions of the better token pattern: with or without single characters."""
    train, test, terms = corpus.counts
    labels, actual = corpus.split_train_test(corpus.labels)
    masks = [np.ones(len(terms), bool)]
    if not corpus.is_chinese:
        masks.append(np.char.str_len(terms.astype(str)) > 1)
    candidates = [
        make_pipeline(*peers.create_svm_steps()).fit(train[:, mask], labels).predict(test[:, mask])
        for mask in masks
    ]
    return max(candidates, key=lambda predicted: compute_macro_f1(actual, predicted))


def predict_with_ngram_peer(corpus):
    train, test = corpus.split_train_test(corpus.texts)
    labels, _ = corpus.split_train_test(corpus.labels)
    return peers.create_ngram_pipeline(corpus.is_chinese).fit(train, labels).predict(test)


def predict_with_defaults(corpus):
    _, test = corpus.split_train_test(corpus.texts)
    with fsel_sql.connect() as database:
        database.load(corpus.path)
        return np.array(database.train().predict(list(test))["class"].to_pylist())


def measure_defaults(corpora):
    print_header("Corpus", "Defaults", "Words", "N-grams", "Less the better", "% fewer errors")
    reductions, resampled_reductions = [], []
    for corpus in corpora:
        _, actual = corpus.split_train_test(corpus.labels)
        predictors = predict_with_defaults, predict_with_word_peer, predict_with_ngram_peer
        predicted, *peer_predictions = (predict(corpus) for predict in predictors)
        f1, *peer_f1s = (compute_macro_f1(actual, p) for p in (predicted, *peer_predictions))
        resampled = resample_macro_f1(actual, predicted, peer_predictions[np.argmax(peer_f1s)])
        reductions.append(compute_error_reduction(f1, max(peer_f1s)))
        resampled_reductions.append(compute_error_reduction(*resampled))
        print_row(
            corpus.path.stem,
            *(f"{value:.1f}" for value in (f1, *peer_f1s)),
            format_interval(f1 - max(peer_f1s), resampled[0] - resampled[1]),
            format_interval(reductions[-1], resampled_reductions[-1]),
        )
    mean = format_interval(np.mean(reductions), np.mean(resampled_reductions, axis=0))
    print_row("Mean", "", "", "", "", mean)


def measure_tuned(corpora):
    for corpus in corpora:
        with fsel_sql.connect() as database:
            database.load(corpus.path, ngrams=(1, 2))
            model = database.tune()
            cells = database.sql("SELECT DISTINCT macro_f1_mean, settings FROM sweeps")
            for cell in cells.to_pylist():
                print(f"Cross-validated {100 * cell['macro_f1_mean']:.2f}: {cell['settings']}")
            print(model.settings, f"Test macro-F1 {100 * model.evaluate().macro_f1:.2f}", sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--tuned", action="store_true")
    arguments = parser.parse_args()
    (measure_tuned if arguments.tuned else measure_defaults)(map(Corpus, arguments.corpora))


if __name__ == "__main__":
    main()
