"""The quality and speed of keyword extraction, and the errors of drift detection.

python benchmarks/keywords.py CORPORA_DIRECTORY [quality] [drift] [speed] [growth]
"""

import sys
import tempfile
from datetime import date
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import scale
from sklearn.datasets import _twenty_newsgroups as newsgroups
from timing import format_duration, print_header, print_row, time_interleaved

import fsel_sql

FOOTERS = (
    " Sent from my iPhone",
    "\n\nThis ticket was submitted through the Acme feedback portal.",
)
SPEED_CORPORA = ("banking77", "waimai", "webkb4", "20newsgroups", "sogou_reduced")
SHUFFLE_COUNT = 40


def read_training_rows(directory, name):
    return pq.read_table(directory / f"{name}.parquet", filters=[("split", "=", "train")])


def replace_texts(rows, texts):
    return rows.set_column(rows.column_names.index("text"), "text", pa.array(texts))


def strip_metadata(text):
    text = newsgroups.strip_newsgroup_footer(newsgroups.strip_newsgroup_header(text))
    return newsgroups.strip_newsgroup_quoting(text)


def list_metadata(rows, pairs):
    """Return the words of (class, word) `pairs` that under a quarter of their documents keep."""
    stripped = pa.array([strip_metadata(text) for text in rows["text"].to_pylist()])
    metadata = []
    for label, word in pairs:
        is_member = pc.equal(rows["label"], label)
        pattern = r"\b" + r"\W+".join(word.replace(".", " ").split()) + r"\b"
        before, after = (
            pc.sum(pc.match_substring_regex(texts.filter(is_member), pattern, ignore_case=True))
            for texts in (rows["text"], stripped)
        )
        if after.as_py() < before.as_py() / 4:
            metadata.append(word)
    return metadata


def count_footer_keywords(rows, footer, labels):
    """Add `footer` to two fifths of each of `labels` in turn; count the keywords that it gives."""
    footer_words, keyword_count = set(footer.lower().strip(".").split()), 0
    with fsel_sql.connect() as corpus:
        corpus.load(rows)
        original = corpus.extract_keywords(k=20).to_pylist()
    for label in labels:
        texts = [
            row["text"] + footer * (row["label"] == label and index % 5 < 2)
            for index, row in enumerate(rows.to_pylist())
        ]
        with fsel_sql.connect() as corpus:
            corpus.load(replace_texts(rows, texts))
            keywords = corpus.extract_keywords().to_pylist()
        known = {row["keyword"] for row in original if row["class"] == label}
        new = {row["keyword"] for row in keywords if row["class"] == label} - known
        keyword_count += sum(bool(footer_words & set(keyword.split())) for keyword in new)
    return keyword_count


def measure_quality(directory):
    print_header("Check", "Result")
    with fsel_sql.connect() as corpus:
        corpus.load(rows := read_training_rows(directory, "20newsgroups"))
        for table, column in [
            (corpus.extract_keywords(), "keyword"),
            (corpus.top_terms(k=10, n=2), "term"),
        ]:
            pairs = zip(table["class"].to_pylist(), table[column].to_pylist(), strict=True)
            metadata = list_metadata(rows, pairs)
            result = f"{len(metadata)} of {table.num_rows}: {', '.join(metadata[:8])}"
            print_row(f"20 Newsgroups: {column}s that are metadata", result)
    with fsel_sql.connect() as corpus:
        corpus.load(read_training_rows(directory, "banking77"))
        keywords = corpus.extract_keywords().to_pylist()
    rare_count = sum(row["class_docs"] <= 2 for row in keywords)
    phrase_count = sum(" " in row["keyword"] for row in keywords)
    print_row("Banking77: keywords in two documents or fewer", f"{rare_count} of {len(keywords)}")
    print_row("Banking77: phrases", phrase_count)
    for name in ("banking77", "clinc150"):
        rows = read_training_rows(directory, name)
        labels = sorted(set(rows["label"].to_pylist()))
        labels = labels[:: len(labels) // 5][:5]
        for footer in FOOTERS:
            keyword_count = count_footer_keywords(rows, footer, labels)
            print_row(f"{name}: keywords from {footer!r} in five classes", keyword_count)


def measure_drift(directory):
    """Give Banking77 random dates, and add a word to 2% of the texts of June."""
    rows, generator = read_training_rows(directory, "banking77"), np.random.default_rng(0)
    months = generator.integers(1, 13, rows.num_rows)
    is_planted = (months == 6) & (generator.random(rows.num_rows) < 0.02)
    texts = map(
        str.__add__, rows["text"].to_pylist(), np.where(is_planted, " outage", ""), strict=True
    )
    rows = replace_texts(rows, list(texts))
    columns = [f"date{index}" for index in range(SHUFFLE_COUNT + 1)]
    for column in columns:
        rows = rows.append_column(column, [[date(2026, month, 1) for month in months]])
        months = generator.permutation(months)
    with fsel_sql.connect() as corpus:
        corpus.load(rows)
        planted, *shuffled = (corpus.detect_drift(column).to_pylist() for column in columns)
    print_header("Check", "Result")
    changes = (f"{row['name']} {row['direction']} in {row['period']}" for row in planted)
    print_row(f"Changes with 'outage' in {is_planted.sum()} texts of June", ", ".join(changes))
    print_row("Shuffles with any change", f"{sum(map(bool, shuffled))} of {SHUFFLE_COUNT}")


def measure_speed(directory):
    print_header("Corpus", "load", "extract_keywords", "Ratio")
    for name in SPEED_CORPORA:
        with tempfile.TemporaryDirectory() as output_directory:
            path = Path(output_directory, "corpus.duckdb")

            def load_corpus(path=path, source=directory / f"{name}.parquet"):
                path.unlink(missing_ok=True)
                with fsel_sql.connect(path) as corpus:
                    corpus.load(source)

            def extract_keywords(path=path):
                with fsel_sql.connect(path) as corpus:
                    corpus.extract_keywords()

            seconds, _ = time_interleaved(load_corpus, extract_keywords, rounds=3)
        print_row(name, *map(format_duration, seconds), f"{seconds[1] / seconds[0]:.2f}")


def measure_growth(_directory):
    print_header("Corpus", "load", "extract-keywords")
    for name, dimensions in scale.SCENARIOS["growth"].items():
        with tempfile.TemporaryDirectory() as directory:
            source, path = Path(directory, "corpus.parquet"), Path(directory, "corpus.duckdb")
            scale.write_corpus(source, *dimensions)
            commands = (["load", path, source], ["extract-keywords", path])
            print_row(name, *(scale.measure_command(*command) for command in commands))


MEASUREMENTS = {
    "quality": measure_quality,
    "drift": measure_drift,
    "speed": measure_speed,
    "growth": measure_growth,
}

if __name__ == "__main__":
    for measurement in sys.argv[2:] or MEASUREMENTS:
        MEASUREMENTS[measurement](Path(sys.argv[1]))
