"""Patent application CN103106275A: does TDFS beat the six metrics that it is set against?"""

import common

METRICS = ["tdfs", "df", "ig", "gain_ratio", "chi2", "mi", "gini"]
TERM_COUNTS = [100, 300, 1000, 3000]


def main():
    arguments = common.parse_arguments(__doc__)
    corpus = common.load_corpus(
        common.read_sample(arguments.corpus), stop_words="english,chinese", stem=True
    )
    grid = {"classifier": ["acs", "svm"], "k": TERM_COUNTS}
    f1_scores = common.sweep_test_split(corpus, "macro_f1", metric=METRICS, **grid)
    f1_scores |= common.sweep_test_split(corpus, "macro_f1", metric="df", policy="weighted", **grid)
    panels = {
        f"Macro-F1, {classifier}": {
            m: [f1_scores[classifier, m, 1, k] for k in TERM_COUNTS] for m in METRICS
        }
        for classifier in grid["classifier"]
    }
    common.show_panels(panels, TERM_COUNTS, "terms", arguments.figure)


if __name__ == "__main__":
    main()
