"""Time whole workflows against a peer, or against another interface of ours.

python benchmarks/workflows.py multi_label CORPUS.parquet   # with a list column, labels
python benchmarks/workflows.py analyze TICKETS.csv
python benchmarks/workflows.py publish CORPUS.parquet
python benchmarks/workflows.py classify CORPUS.parquet
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import peers
import pyarrow.compute as pc
import pyarrow.parquet as pq
from sklearn.metrics import f1_score
from sklearn.preprocessing import MultiLabelBinarizer
from timing import print_comparison, print_comparison_header, time_interleaved

import fsel_sql

BIN_DIRECTORY = Path(sys.executable).parent


def connect(path, **options):
    return fsel_sql.connect(path, threads=peers.CORE_COUNT, **options)


def run_process(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True).stdout


def measure_multi_label(source, directory):
    rows = pq.read_table(source)
    train, test = (rows.filter(pc.field("split") == split) for split in ("train", "test"))
    binarizer = MultiLabelBinarizer().fit(train["labels"].to_pylist())

    def run_fsel():
        with connect(Path(tempfile.mkdtemp(dir=directory), "corpus.duckdb")) as corpus:
            corpus.load(source)
            corpus.train()
            query = "SELECT id, list(class) FROM predictions WHERE id IN ? GROUP BY id"
            return dict(zip(*corpus.sql(query, [test_ids]).to_pydict().values(), strict=True))

    def run_peer():
        labels = binarizer.transform(train["labels"].to_pylist())
        return peers.predict_labels(train["text"].to_pylist(), labels, test["text"].to_pylist())

    test_ids = test["id"].to_pylist()
    times, (classes_by_id, expected) = time_interleaved(run_fsel, run_peer, rounds=3)
    actual = binarizer.transform([classes_by_id[test_id] for test_id in test_ids])
    truth = binarizer.transform(test["labels"].to_pylist())
    figures = [100 * f1_score(truth, each, average="macro") for each in (actual, expected)]
    agreement = "macro-F1 {:.1f} against {:.1f}".format(*figures)
    peer_name = "OneVsRestClassifier, thresholds from 5 folds"
    print_comparison("Text to several labels", peer_name, *times, 2, agreement)


def measure_analyze(source, directory):
    def run_fsel():
        command = BIN_DIRECTORY / "fsel", "analyze", source
        return run_process(*command, cwd=tempfile.mkdtemp(dir=directory))

    script = Path(__file__).with_name("peer_analysis.py")
    times, outputs = time_interleaved(run_fsel, lambda: run_process(sys.executable, script, source))
    figures = (output.partition("Macro-F1 ")[2][:4] for output in outputs)
    agreement = "macro-F1 {} against {}".format(*figures)
    print_comparison("`fsel analyze`", "a scikit-learn script with 5 folds", *times, 1, agreement)


def measure_publish(source, directory):
    def load_corpus():
        with connect(Path(tempfile.mkdtemp(dir=directory), "corpus.duckdb")) as corpus:
            corpus.load(source)

    with connect(directory / "corpus.duckdb") as corpus:
        corpus.load(source)
        corpus.extract_keywords()
        corpus.train()
        times, _ = time_interleaved(
            lambda: corpus.publish(directory / "copy.duckdb"), load_corpus, rounds=2
        )
    print_comparison("`publish`, with stored keywords", "our load", *times, 0.5, "")


def measure_classify(source, directory):
    with connect(path := directory / "corpus.duckdb") as corpus:
        corpus.load(source)
        corpus.train()

    def run_shell():
        query = f"SET threads = {peers.CORE_COUNT}; SELECT id, class FROM classify('documents')"
        output = run_process(
            BIN_DIRECTORY / "duckdb", "-readonly", "-list", "-noheader", path, query
        )
        return output.splitlines()

    def run_python():
        with connect(path, read_only=True) as corpus:
            return corpus.model().predict(source)

    times, (actual, expected) = time_interleaved(run_shell, run_python, rounds=3)
    lines = map(
        "{}|{}".format, expected["id"].to_pylist(), expected["class"].to_pylist(), strict=True
    )
    agreement = f"{len(set(lines) & set(actual)) / len(actual):.1%} of predictions"
    print_comparison("`classify` in the shell", "our Python", *times, 0.25, agreement)


if __name__ == "__main__":
    print_comparison_header()
    with tempfile.TemporaryDirectory() as output_directory:
        measure = globals()[f"measure_{sys.argv[1]}"]
        measure(Path(sys.argv[2]).resolve(), Path(output_directory))
