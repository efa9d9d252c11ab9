"""What pruning costs at 500 classes, and time and memory at 2,000.

    python benchmarks/many_classes.py pruning|resources FIRST.parquet SECOND.parquet

A document joins a text of each corpus, and the pair of their labels is its class.
"""

import sys
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scale import measure_command
from timing import print_header, print_row

import fsel_sql
from fsel_sql.models import linear_fitting, solvers

TRAINING_COUNT, TEST_COUNT = 10_000, 4000


def read_texts_by_label(path):
    texts_by_label = defaultdict(list)
    for row in pq.read_table(path).to_pylist():
        texts_by_label[row["label"]].append(row["text"])
    return texts_by_label


def generate_rows(corpora, class_count, is_multi_label=False):
    """With `is_multi_label`, every third document has the texts of a second class too."""
    generator = np.random.default_rng(0)
    classes, rows = generator.permutation(list(product(*corpora)))[:class_count].tolist(), []
    for index in range(TRAINING_COUNT + TEST_COUNT):
        pairs = [classes[index % class_count]]
        if is_multi_label and index % 3 == 0:
            pairs.append(classes[generator.integers(class_count)])
        choices = [texts[name] for pair in pairs for texts, name in zip(corpora, pair, strict=True)]
        text = " ".join(texts[generator.integers(len(texts))] for texts in choices)
        split = "train" if index < TRAINING_COUNT else "test"
        rows.append({"labels": list(map("/".join, pairs)), "split": split, "text": text})
    return pa.Table.from_pylist(rows)


def measure_pruning(corpora):
    print_header("`features`", "Stored weights", "Macro-F1", "Converged, with every weight")
    with fsel_sql.connect() as corpus:
        corpus.load(generate_rows(corpora, 500))
        for features in ("auto", "terms"):
            f1 = corpus.train(features=features).evaluate().macro_f1
            weight_count = corpus.sql("SELECT count(*) FROM fsel_saved_weights")[0][0].as_py()
            with (
                patch.dict(linear_fitting.MIN_RELATIVE_WEIGHTS, {features: 0}),
                patch.object(solvers, "MIN_WORK_FOR_APPROXIMATION", np.inf),
            ):
                exact_f1 = corpus.train(features=features).evaluate().macro_f1
            print_row(features, f"{weight_count:,}", f"{100 * f1:.2f}", f"{100 * exact_f1:.2f}")


def measure_resources(corpora):
    print_header("Command", "Time and peak memory")
    with tempfile.TemporaryDirectory() as name:
        source, database = Path(name, "corpus.parquet"), Path(name, "corpus.duckdb")
        pq.write_table(generate_rows(corpora, 2000)[:TRAINING_COUNT], source)
        commands = {
            "`analyze`, with 5 folds": ["analyze", source, f"--output={database}"],
            "`predict`": ["predict", database, source, "--format=csv"],
            "`publish`": ["publish", database, Path(name, "copy.duckdb")],
            "`train`": ["train", database],
        }
        for title, command in commands.items():
            print_row(title, measure_command(*command))
        with fsel_sql.connect(database := Path(name, "labels.duckdb")) as corpus:
            corpus.load(generate_rows(corpora, 2000, is_multi_label=True))
        print_row("`train`, with several labels and 5 folds", measure_command("train", database))


if __name__ == "__main__":
    measure = {"pruning": measure_pruning, "resources": measure_resources}[sys.argv[1]]
    measure(list(map(read_texts_by_label, sys.argv[2:])))
