"""Tan, Zhou and Luo 2014: is average category similarity better and faster than dynamic kNN?"""

import statistics
import time

import common

TERM_COUNTS = [1000, 2000, 4000, 6000, 8000, 10_000]
METRICS = ["chi2", "ig", "tf"]
UNBALANCED_CLASS_SIZES = [500, 300, 200, 150, 120, 80, 50]  # 1,400 in all, like 7 × 200


def main():
    arguments = common.parse_arguments(__doc__, unbalanced="give the classes unequal sizes")
    rows = common.read_sample(
        arguments.corpus, 7, UNBALANCED_CLASS_SIZES if arguments.unbalanced else [200]
    )
    corpus = common.load_corpus(rows, stop_words="english,chinese")
    panels = {"Macro-F1": {}, "F1 of macro-precision and -recall": {}, "Milliseconds": {}}
    for classifier in ("acs", "knn_dynamic"):
        for k in TERM_COUNTS:
            start_time = time.perf_counter()
            model = corpus.train(classifier, metric="chi2", k=k)  # it also predicts the test split
            milliseconds = round(1000 * (time.perf_counter() - start_time))
            evaluation = model.evaluate()
            means = [
                statistics.mean(evaluation.per_class[name].to_pylist())
                for name in ("precision", "recall")
            ]
            values = (
                100 * evaluation.macro_f1,
                100.0 * statistics.harmonic_mean(means),
                milliseconds,
            )
            for panel, value in zip(panels.values(), values, strict=True):
                panel.setdefault(classifier, []).append(value)
    f1_scores = common.sweep_test_split(
        corpus, "macro_f1", classifier="acs", metric=METRICS, k=TERM_COUNTS
    )
    panels["Macro-F1 of acs, by metric"] = {
        metric: [f1_scores["acs", metric, 1, k] for k in TERM_COUNTS] for metric in METRICS
    }
    common.show_panels(panels, TERM_COUNTS, "terms", arguments.figure)


if __name__ == "__main__":
    main()
