"""Run fsel-sql and its peers side by side, check that they agree, and print the ratios.

    python benchmarks/speed.py CORPUS.parquet [WORKLOAD ...]

A ratio is the peer's time divided by fsel-sql's, which writes to a file. Imports are not timed.
"""

import argparse
import itertools
import shutil
import tempfile
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import peers
import pyarrow.parquet as pq
from corpora import Corpus
from joblib import Parallel, delayed
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import chi2
from sklearn.metrics import f1_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from timing import print_comparison, print_comparison_header, time_interleaved

import fsel_sql
from fsel_sql.evaluation.folds import assign_folds
from fsel_sql.prediction.stored import refresh_predictions

PEER_SETTINGS = {"metric": "chi2_counts", "k": 2000, "weighting": "log_tfidf"}


class Benchmark:
    """Each `measure_<name>` method runs the workload that the command line calls <name>."""

    def __init__(self, corpus, directory, stack):
        self.corpus, self.directory, self.stack = corpus, directory, stack
        self.labels, self.test_labels = corpus.split_train_test(corpus.labels)
        self.database_paths = (directory / f"{number}.duckdb" for number in itertools.count())

    def measure_load(self):
        def run_fsel():
            with self._create_database() as database:
                database.load(self.corpus.path)

        def run_peer(segmenter):
            self._read_texts()
            vectorizer = peers.create_vectorizer()
            return vectorizer, vectorizer.fit_transform(self.corpus.get_peer_texts(segmenter))

        baselines = {"CountVectorizer": (1 if self._is_small else 4, None)}
        if self.corpus.is_chinese:
            baselines = {
                "jieba + CountVectorizer": (8 if self._is_small else 12, "jieba"),
                "rjieba + CountVectorizer": (None, "rjieba"),
            }
        runners = [partial(run_peer, segmenter) for _, segmenter in baselines.values()]
        (seconds, baseline_seconds, *times), results = time_interleaved(
            run_fsel, lambda: [*map(len, map(str.split, self._read_texts()))], *runners
        )
        occurrences = dict(
            zip(
                *self._loaded_corpus.sql("SELECT term, occurrences FROM vocabulary")
                .to_pydict()
                .values(),
                strict=True,
            )
        )
        for (name, (target, _)), peer_seconds, (vectorizer, counts) in zip(
            baselines.items(), times, results[2:], strict=True
        ):
            totals = np.asarray(counts[self.corpus.is_train].sum(axis=0)).ravel()
            shared_tokens = sum(
                min(occurrences.get(term, 0), totals[column])
                for term, column in vectorizer.vocabulary_.items()
            )
            print_comparison(
                "Load",
                name,
                seconds,
                peer_seconds,
                target,
                check_agreement(
                    shared_tokens / max(totals.sum(), sum(occurrences.values())), "tokens"
                ),
            )
        print_comparison(
            "Load",
            "lower bound: read, and split on whitespace",
            seconds,
            baseline_seconds,
            None,
            "",
        )

    def measure_chi2(self):
        counts, _, terms = self._peer_counts
        classes = np.unique(self.labels, return_inverse=True)[1]

        def run_peer(n):
            return np.argsort(-np.nan_to_num(chi2(counts >= n, classes)[0]))[:2000]

        def select_after_write(call_count):
            """Return the seconds of the last of some selections that follow a write."""
            with self._loaded_corpus._store.transaction():
                pass
            for _ in range(call_count):
                (seconds,), _ = time_interleaved(partial(select_terms, n=1), rounds=1)
            return seconds

        select_terms = partial(self._loaded_corpus.select_terms, "chi2", k=2000)
        (peer_seconds,), _ = time_interleaved(partial(run_peer, 1))
        for call_count, name in enumerate(
            ("first call", "second call, which prepares the counts"), 1
        ):
            seconds = np.median([select_after_write(call_count) for _ in range(5)])
            workload = f"Best 2,000 by χ², {name}"
            print_comparison(workload, "binarise + chi2 + sort", seconds, peer_seconds, None, "")
        # Counts are ready for every `n`, and no score is kept: a repeated `n` costs as a new one.
        for n in (1, 2, 4):
            times, (actual, _) = time_interleaved(
                partial(select_terms, n=n), partial(run_peer, n), rounds=9
            )
            # scikit-learn's chi2 ignores term absence, so compare with the full 2×2 formula.
            expected_terms = terms[
                np.argsort(-peers.compute_term_scores(counts, classes, "chi2", n=n))[: len(actual)]
            ]
            print_comparison(
                f"Best 2,000 by χ², n = {n}",
                "binarise + chi2 + sort",
                *times,
                5,
                check_term_agreement(actual, expected_terms),
            )

    def measure_ig(self):
        counts, _, terms = self._peer_counts
        classes = np.unique(self.labels, return_inverse=True)[1]
        times, (actual, gains) = time_interleaved(
            partial(self._loaded_corpus.select_terms, "ig", k=2000),
            lambda: peers.compute_term_scores(counts, classes, "ig"),
        )
        print_comparison(
            "Best 2,000 by IG",
            "the formula in NumPy",
            *times,
            3,
            check_term_agreement(actual, terms[np.argsort(-gains)[:2000]]),
        )

    def measure_pipeline(self):
        def run_peer():
            self._read_texts()
            train, test = self.corpus.split_train_test(self.corpus.get_peer_texts())
            pipeline = peers.create_svm_pipeline(2000, peers.CONNECTED_WORD_PATTERN)
            return pipeline.fit(train, self.labels).predict(test)

        times, (actual, expected) = time_interleaved(
            partial(self._run_end_to_end, **PEER_SETTINGS), run_peer
        )
        print_comparison(
            "Raw text to predictions, k = 2,000",
            "scikit-learn",
            *times,
            3,
            check_agreement(np.mean(actual == expected), "predictions", 0.97),
        )

    def measure_defaults(self):
        def run_peer():
            train, test = self.corpus.split_train_test(self._read_texts())
            pipeline = peers.create_ngram_pipeline(self.corpus.is_chinese)
            return pipeline.fit(train, self.labels).predict(test)

        self._compare_accuracy(
            "defaults", {}, "scikit-learn, word and character n-grams", run_peer, 2
        )

    def measure_terms(self):
        def run_peer():
            self._read_texts()
            train, test = self.corpus.split_train_test(self.corpus.get_peer_texts())
            return peers.create_svm_pipeline().fit(train, self.labels).predict(test)

        settings = {"features": "terms"}
        self._compare_accuracy("`features='terms'`", settings, "scikit-learn, words", run_peer, 1.5)

    def measure_fasttext(self):
        settings = peers.tune_fasttext(
            self.corpus.split_train_test(self.corpus.get_peer_texts())[0], self.labels
        )

        def run_peer():
            self._read_texts()
            train, test = self.corpus.split_train_test(self.corpus.get_peer_texts())
            return peers.predict_with_fasttext(train, self.labels, test, **settings)

        name = f"fastText, {settings['epoch']} epochs, wordNgrams {settings['wordNgrams']}"
        self._compare_accuracy("defaults", {}, name, run_peer, None)

    def measure_knn(self):
        from sparse_dot_topn import sp_matmul_topn

        train, test, _ = self._peer_counts
        classes, class_indices = np.unique(self.labels, return_inverse=True)
        idf = sparse.diags(np.log(train.shape[0] / train.getnnz(axis=0)))
        train_vectors = normalize(train @ idf)
        transposed_vectors = train_vectors.T.tocsr()
        fitted = KNeighborsClassifier(
            30, metric="cosine", weights=lambda d: 1 + 1e-12 - d, n_jobs=peers.CORE_COUNT
        )
        fitted.fit(train_vectors, self.labels)
        self._loaded_corpus.train("knn", metric="df", share=1)
        store = self._loaded_corpus._store

        def run_top_n():
            cosines = sp_matmul_topn(
                normalize(test @ idf), transposed_vectors, 30, n_threads=peers.CORE_COUNT
            )
            return classes[(cosines @ np.eye(len(classes))[class_indices]).argmax(axis=1)]

        def run_fsel():
            """The last step of `train`: from the stored counts to stored predictions."""
            store.query("DELETE FROM fsel_predictions")
            refresh_predictions(store)
            return self._fetch_predictions(self._loaded_corpus)

        (seconds, *times), (actual, expected, _) = time_interleaved(
            run_fsel, run_top_n, lambda: fitted.predict(normalize(test @ idf))
        )
        name = ("sparse_dot_topn", "KNeighborsClassifier")[int(np.argmin(times))]
        print_comparison(
            "kNN over the test split",
            name,
            seconds,
            min(times),
            3,
            check_agreement(np.mean(actual == expected), "predictions"),
        )

    def measure_sweep(self):
        metrics, sizes, thresholds = ["ig", "mi", "chi2"], [100, 200, 300], [1, 2, 4, 6, 8, 10, 12]
        store = self._loaded_corpus._store
        docs = self._loaded_corpus.sql(
            "SELECT doc, id FROM documents WHERE split = 'train' ORDER BY doc"
        )
        folds = [np.isin(docs["doc"], each) for each in assign_folds(store, docs, 5, 0).values()]
        classes = np.unique(self.labels, return_inverse=True)[1]
        settings = [("tf", 1), *(("df", n) for n in thresholds)]
        scorers = [
            partial(peers.compute_term_scores, metric=m, basis=b, n=n)
            for m in metrics
            for b, n in settings
        ]
        counts = self._peer_counts[0]

        def run_fsel():
            with self._copy_database() as database:
                grid = {"metric": metrics, "k": sizes, "classifier": "nb"}
                cells = database.sweep(**grid, n=thresholds), database.sweep(**grid, basis="tf")
            return sorted(f1 for item in cells for f1 in item["macro_f1"].to_pylist())

        def run_peer():
            scores = Parallel(peers.CORE_COUNT)(
                delayed(peers.evaluate_selections)(counts, classes, is_held_out, scorers, sizes)
                for is_held_out in folds
            )
            return sorted(np.mean(scores, axis=0))

        times, (actual, expected) = time_interleaved(run_fsel, run_peer, rounds=2)
        fraction = np.mean(np.isclose(actual, expected, atol=0.005))
        print_comparison(
            "72 selections × 5 folds, naive Bayes",
            "scikit-learn, ranking once for all k",
            *times,
            4,
            check_agreement(fraction, "F1 values", 0.9),
        )

    def measure_update(self):
        is_new = np.arange(len(self.corpus.texts)) % 100 == 0
        initial_rows, new_rows = self.corpus.rows.filter(~is_new), self.corpus.rows.filter(is_new)
        databases = [self._create_database() for _ in range(3)]
        for database in databases:
            self.stack.enter_context(database).load(initial_rows)

        def run_fsel():
            database = databases.pop()
            database.load(new_rows)
            return database.select_terms("chi2", k=2000)

        texts, vectorizer = (
            np.array(self.corpus.get_peer_texts(), object),
            peers.create_vectorizer(),
        )
        is_initial, is_added = self.corpus.is_train & ~is_new, self.corpus.is_train & is_new
        initial_counts = vectorizer.fit_transform(texts[is_initial])
        labels = np.concatenate([self.corpus.labels[is_initial], self.corpus.labels[is_added]])

        def run_peer():
            """Unlike ours, this ignores the terms that are new."""
            added = map(self._segment, new_rows["text"].to_pylist())
            added_counts = vectorizer.transform(added)[self.corpus.is_train[is_new]]
            return chi2(sparse.vstack([initial_counts, added_counts]) >= 1, labels)

        times, (actual, _) = time_interleaved(run_fsel, run_peer, rounds=len(databases))
        recount = self._loaded_corpus.select_terms("chi2", k=2000)["term"].to_pylist()
        print_comparison(
            "Add 1%, rescore",
            "transform the new rows + chi2",
            *times,
            None,
            check_term_agreement(actual, recount),
        )

    def measure_one_text(self):
        train = self.corpus.split_train_test(self.corpus.get_peer_texts())[0]
        vectorizer = TfidfVectorizer(token_pattern=peers.WORD_PATTERN, sublinear_tf=True)
        pipeline = make_pipeline(vectorizer, LinearSVC(class_weight="balanced")).fit(
            train, self.labels
        )
        model = self._loaded_corpus.train(weighting="log_tfidf", share=1)
        test = self.corpus.split_train_test(self.corpus.texts)[1]
        texts = test[np.linspace(0, len(test) - 1, 200, dtype=int)]
        times, (actual, expected) = time_interleaved(
            lambda: [model.predict([text])["class"][0].as_py() for text in texts],
            lambda: [pipeline.predict([self._segment(text)])[0] for text in texts],
        )
        print_comparison(
            "One text",
            "TfidfVectorizer + LinearSVC",
            *(seconds / len(texts) for seconds in times),
            1,
            check_agreement(np.mean(np.array(actual) == expected), "predictions"),
        )

    def measure_view(self):
        pairs = {
            "scores": ("FROM scores WHERE metric = 'chi2' AND n = 2", "FROM score_chi2(n := 2)"),
            "term_scores": (
                "FROM term_scores WHERE metric = 'chi2' AND n = 2",
                "FROM select_terms(n := 2, share := 1)",
            ),
        }
        for name, queries in pairs.items():
            times, (actual, expected) = time_interleaved(
                *(partial(self._loaded_corpus.sql, query) for query in queries)
            )
            print_comparison(
                f"`{name}` at one metric and n",
                "our macro",
                *times,
                None,
                check_term_agreement(actual, expected["term"].to_pylist()),
            )

    def _compare_accuracy(self, name, settings, peer_name, run_peer, target):
        times, results = time_interleaved(
            partial(self._run_end_to_end, **settings), run_peer, rounds=3
        )
        fsel_f1, peer_f1 = (
            100 * f1_score(self.test_labels, each, average="macro") for each in results
        )
        agreement = f"macro-F1 {fsel_f1:.1f} against {peer_f1:.1f}"
        print_comparison(f"Raw text to predictions, {name}", peer_name, *times, target, agreement)

    def _segment(self, text):
        return peers.segment_text("rjieba", text) if self.corpus.is_chinese else text

    @property
    def _is_small(self):
        return self.corpus.rows["text"].nbytes < 5e6

    @cached_property
    def _peer_counts(self):
        return self.corpus.count_terms(peers.CONNECTED_WORD_PATTERN)

    @cached_property
    def _loaded_corpus(self):
        path = self.directory / "loaded.duckdb"
        database = self.stack.enter_context(fsel_sql.connect(path, threads=peers.CORE_COUNT))
        database.load(self.corpus.path)
        return database

    def _create_database(self):
        return fsel_sql.connect(next(self.database_paths), threads=peers.CORE_COUNT)

    def _copy_database(self):
        self._loaded_corpus.sql("CHECKPOINT")
        return fsel_sql.connect(
            shutil.copy(self.directory / "loaded.duckdb", next(self.database_paths)),
            threads=peers.CORE_COUNT,
        )

    def _read_texts(self):
        return pq.read_table(self.corpus.path)["text"].to_pylist()

    def _run_end_to_end(self, **settings):
        with self._create_database() as database:
            database.load(self.corpus.path)
            database.train(**settings)
            return self._fetch_predictions(database)

    def _fetch_predictions(self, database):
        columns = database.sql("SELECT id, class FROM predictions").to_pydict()
        class_by_id = dict(zip(columns["id"], columns["class"], strict=True))
        return np.array(
            [
                class_by_id[document_id]
                for document_id in self.corpus.split_train_test(self.corpus.ids)[1]
            ]
        )


def check_agreement(fraction, item_name, min_fraction=0.95):
    """The peers' token pattern splits contractions and decimals, so results differ slightly."""
    if fraction < min_fraction:
        raise SystemExit(
            f"Agreement on {item_name} is {fraction:.1%}; required: {min_fraction:.0%}."
        )
    return f"{fraction:.1%} of {item_name}"


def check_term_agreement(actual, expected):
    actual, expected = set(actual["term"].to_pylist()), set(expected)
    return check_agreement(len(actual & expected) / max(len(actual), len(expected)), "terms")


def main():
    workloads = [
        name.removeprefix("measure_") for name in vars(Benchmark) if name.startswith("measure_")
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument(
        "workloads", nargs="*", help=f"any of {', '.join(workloads)} (all; some take minutes)"
    )
    arguments = parser.parse_args()
    print_comparison_header()
    with tempfile.TemporaryDirectory() as directory, ExitStack() as stack:
        benchmark = Benchmark(Corpus(arguments.corpus), Path(directory), stack)
        for workload in arguments.workloads or workloads:
            getattr(benchmark, f"measure_{workload}")()


if __name__ == "__main__":
    main()
