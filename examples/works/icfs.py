"""Yang, Liu, Qu and Liu: does ICFS beat five other metrics, above all on unbalanced classes?"""

import common

# The paper's DF and IG are per class: `df` and `ig_ovr`, each under its default policy, max.
METRICS = ["icfs", "df", "ig_ovr", "chi2", "ocfs", "fcfs"]
TERM_COUNTS = [200, 500, 1000, 2000]


def main():
    arguments = common.parse_arguments(
        __doc__, top10="keep the ten largest classes", html="the texts are HTML"
    )
    rows = common.read_sample(arguments.corpus, max_classes=10 if arguments.top10 else 10_000)
    corpus = common.load_corpus(rows, stop_words="english", html=arguments.html)
    grid = {"classifier": ["nb", "svm"], "k": TERM_COUNTS}
    f1_scores = common.sweep_test_split(corpus, "micro_f1", metric=METRICS, **grid)

    class_count = len(corpus.sql("FROM classes"))
    panels = {}
    for classifier in grid["classifier"]:
        f1 = {
            metric: [f1_scores[classifier, metric, 1, k] for k in TERM_COUNTS] for metric in METRICS
        }
        panels[f"Micro-F1, {classifier}"] = f1
        # The paper's accuracy counts true negatives: each error is wrong for two classes.
        panels[f"Accuracy, {classifier}"] = {
            metric: [100 - 2 * (100 - value) / class_count for value in values]
            for metric, values in f1.items()
        }
    common.show_panels(panels, TERM_COUNTS, "terms", arguments.figure)


if __name__ == "__main__":
    main()
