"""Time, peak memory and file size on generated corpora, each stage in a process of its own.

python benchmarks/scale.py [growth] [extremes]
python benchmarks/scale.py COUNT FILE.parquet  # only writes that many documents of 40 words
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import processes
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from timing import format_duration, print_header, print_row

SCENARIOS = {
    "growth": {
        "200,000 documents of 40 words": (200_000, 40, 10),
        "2,000,000 documents of 40 words": (2_000_000, 40, 10),
    },
    "extremes": {
        "Two documents of 50 MB": (2, 11_000_000, 2),
        "A million one-word documents": (1_000_000, 1, 10),
        "2,000 classes": (100_000, 40, 2000),
    },
}


def write_corpus(path, document_count, words_per_document, class_count, seed=0):
    """Sample an unbounded Zipf distribution, so that the vocabulary grows as in real text."""
    rng = np.random.default_rng(seed)
    schema = pa.schema(dict.fromkeys(("id", "label", "split", "text"), pa.string()))
    batch_size = max(1, 4_000_000 // words_per_document)
    with pq.ParquetWriter(path, schema) as file:
        for start in range(0, document_count, batch_size):
            rows = np.arange(start, min(document_count, start + batch_size))
            labels = (rows // 10 + rows) % class_count
            ranks = np.minimum(30 * rng.pareto(0.6, (len(rows), words_per_document)), 1e12).astype(
                np.int64
            )
            # 10% of the tokens are specific to the document's class.
            is_topical = rng.random(ranks.shape) < 0.1
            ranks = np.where(is_topical, (ranks + 20) * class_count + labels[:, None], ranks)
            tokens = pc.binary_join_element_wise("w", pa.array(ranks.ravel()).cast(pa.string()), "")
            offsets = np.arange(0, ranks.size + 1, words_per_document, dtype=np.int32)
            texts = pc.binary_join(pa.ListArray.from_arrays(offsets, tokens), " ")
            splits = np.where(rows % 10 == 9, "test", "train")
            file.write_table(
                pa.table([rows, labels, splits, texts], schema.names).cast(schema), 10_000
            )


def measure_command(*arguments):
    """Run one fsel command; return its formatted duration and peak RSS, or its error message."""
    result = processes.measure_process(sys.executable, "-m", "fsel_sql", *arguments)
    if result.exit_code:
        return result.stderr
    return f"{format_duration(result.seconds)}, {result.peak_rss_bytes / 1e9:.2f} GB"


def run_scenario(name, dimensions, directory, is_growth):
    source, database = directory / "corpus.parquet", directory / "corpus.duckdb"
    write_corpus(source, *dimensions)
    commands = [["load", database, source], ["select", database], ["terms", database]]
    if is_growth:
        commands += [
            ["train", database, "--classifier=nb"],
            ["train", database],
            ["predict", database, source, "--format=csv"],
        ]
    cells = [measure_command(*command) for command in commands]
    print_row(name, f"{database.stat().st_size / 1e6:,.0f} MB", *cells)
    database.unlink()


def main():
    if sys.argv[-1].endswith(".parquet"):
        write_corpus(sys.argv[2], int(sys.argv[1]), 40, 10)
        return
    print_header("Corpus", "File", "load", "select", "terms", "train nb", "train", "predict")
    with tempfile.TemporaryDirectory() as directory:
        for group in sys.argv[1:] or SCENARIOS:
            for name, dimensions in SCENARIOS[group].items():
                run_scenario(name, dimensions, Path(directory), group == "growth")


if __name__ == "__main__":
    main()
