"""Compare with MLlib on one cluster, from raw text to test predictions, or measure cube growth.

python benchmarks/spark.py CORPUS.parquet [--copies 10]
python benchmarks/spark.py CORPUS.parquet --growth
"""

import argparse
import os
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from corpora import Corpus
from pyspark.ml import Pipeline
from pyspark.ml.classification import NaiveBayes
from pyspark.ml.feature import (
    CountVectorizer,
    RegexTokenizer,
    StringIndexer,
    UnivariateFeatureSelector,
)
from pyspark.sql import SparkSession
from pyspark.sql import functions as f
from timing import format_duration, print_header, print_row, time_interleaved

import fsel_sql.spark

TERM_COUNT = 2000
BILLION = 1e9


def start_spark(master):
    builder = SparkSession.builder.master(master).config("spark.ui.showConsoleProgress", "false")
    if master.startswith("local"):
        os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
        builder = builder.config("spark.ui.enabled", "false").config("spark.driver.memory", "2g")
    # The default of 200 slows both implementations on a small cluster.
    spark = builder.config("spark.sql.shuffle.partitions", "2").getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    return spark


def create_dataframe(spark, corpus, texts, copies, directory):
    """Write two equal-sized Parquet files per copy of `corpus`; return their DataFrame."""
    directory.mkdir()
    for copy in range(copies):
        ids = np.char.add(corpus.ids.astype(str), f"-{copy}")
        split = np.where(corpus.is_train, "train", "test")
        rows = pa.table({"id": ids, "label": corpus.labels, "split": split, "text": texts})
        for half in range(2):
            part = rows.take(np.arange(half, len(rows), 2))
            pq.write_table(part, directory / f"{copy}-{half}.parquet")
    return spark.read.parquet(str(directory))


def compute_accuracy(predicted, is_correct):
    return predicted.agg(f.avg(is_correct.cast("int"))).first()[0]


def run_fsel(spark, frame):
    with tempfile.TemporaryDirectory() as directory:
        with fsel_sql.spark.connect(spark, Path(directory, "corpus.duckdb")) as corpus:
            corpus.load(frame.where("split = 'train'"))
            model = corpus.train("nb", metric="chi2", k=TERM_COUNT)
            predicted = model.predict(frame.where("split = 'test'"), keep="label")
        return compute_accuracy(predicted, f.col("class") == f.col("label"))


def run_mllib(frame, min_df):
    """Tuned MLlib baseline: cached tokens, terms filtered by `min_df`, binary selector input."""
    tokenizer = RegexTokenizer(
        inputCol="text", outputCol="words", pattern=r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*", gaps=False
    )
    train = frame.where("split = 'train'")
    indexer = StringIndexer(inputCol="label", outputCol="target").fit(train)
    words = tokenizer.transform(indexer.transform(train)).select("target", "words").cache()
    vectorizer = CountVectorizer(
        inputCol="words", outputCol="counts", vocabSize=1 << 24, minDF=min_df
    )
    vectorizer = vectorizer.fit(words)
    presence = vectorizer.copy({vectorizer.binary: True}).transform(words)
    selector = UnivariateFeatureSelector(
        featuresCol="counts", outputCol="features", labelCol="target"
    )
    selector.setFeatureType("categorical").setLabelType("categorical").setSelectionThreshold(
        TERM_COUNT
    )
    selector = selector.fit(presence)
    naive_bayes = NaiveBayes(labelCol="target").fit(selector.transform(vectorizer.transform(words)))
    words.unpersist()
    test = frame.where("split = 'test'")
    fitted = Pipeline(stages=[indexer, tokenizer, vectorizer, selector, naive_bayes]).fit(test)
    return compute_accuracy(fitted.transform(test), f.col("prediction") == f.col("target"))


def compare_with_mllib(spark, corpus, copies, min_df, directory):
    frame = create_dataframe(spark, corpus, corpus.texts, copies, directory / "ours")
    # MLlib has no segmenter, so Chinese text is segmented before timing starts.
    segmented_frame = create_dataframe(
        spark, corpus, corpus.get_peer_texts(), copies, directory / "peer"
    )
    runners = (lambda: run_fsel(spark, frame), lambda: run_mllib(segmented_frame, min_df * copies))
    for run in runners:  # warm-up: start the workers and the JIT compiler
        run()
    seconds, accuracies = time_interleaved(*runners, rounds=3)
    print_header("Documents", "fsel-sql", "MLlib", "Ratio", "Accuracy", "MLlib's")
    print_row(
        f"{len(corpus.texts) * copies:,}",
        *map(format_duration, seconds),
        f"{seconds[1] / seconds[0]:.1f}×",
        *(f"{100 * accuracy_value:.1f}" for accuracy_value in accuracies),
    )


def get_shuffle_write_bytes(spark):
    context = spark.sparkContext._jsc.sc()
    context.listenerBus().waitUntilEmpty()
    executors = context.statusStore().executorList(True)
    return sum(executors.apply(index).totalShuffleWrite() for index in range(executors.size()))


def measure_growth(spark, corpus, directory):
    """Load random samples of doubling size, each in two partitions, and fit power laws."""
    fsel_sql.spark.loading.MAX_UNSHUFFLED_POSTINGS = 0  # as in a large load
    rows = corpus.rows.select(["id", "label", "text"])
    rows = rows.take(np.random.default_rng(0).permutation(len(rows)))
    print_header("Documents", "Text MB", "Terms", "Cube rows", "File MB", "Shuffle MB", "Kept MB")
    measurements = []
    for document_count in (len(rows) >> halvings for halvings in range(4, -1, -1)):
        sample, path, storage_path = (
            directory / f"{document_count}{suffix}" for suffix in (".parquet", ".duckdb", "")
        )
        sample.mkdir()
        for half, part in enumerate(
            (rows[: document_count // 2], rows[document_count // 2 : document_count])
        ):
            pq.write_table(part, sample / f"{half}.parquet")
        before = get_shuffle_write_bytes(spark)
        with fsel_sql.spark.connect(spark, path, location=storage_path) as spark_corpus:
            spark_corpus.load(spark.read.parquet(str(sample)))
            terms, cube = (
                len(spark_corpus.sql(f"FROM {name}")) for name in ("fsel_terms", "fsel_cube")
            )
        sizes = (
            path.stat().st_size,
            get_shuffle_write_bytes(spark) - before,
            sum(file.stat().st_size for file in storage_path.rglob("*.parquet")),
        )
        text = f"{rows[:document_count]['text'].nbytes / 1e6:.1f}"
        print_row(
            f"{document_count:,}",
            text,
            f"{terms:,}",
            f"{cube:,}",
            *(f"{s / 1e6:.2f}" for s in sizes),
        )
        measurements.append((document_count, terms, cube))
    logs = np.log(measurements)
    for column, name in ((1, "Terms"), (2, "Cube rows")):
        exponent, intercept = np.polyfit(logs[:, 0], logs[:, column], 1)
        at_billion = np.exp(intercept) * BILLION**exponent
        print(f"{name} grow as documents^{exponent:.2f}: {at_billion:.2g} at a billion.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", help="Parquet files with id, label, split and text")
    parser.add_argument("--copies", type=int, default=1, help="repeat the corpus")
    parser.add_argument("--min-df", type=int, default=5, help="minDF for MLlib's CountVectorizer")
    parser.add_argument("--growth", action="store_true")
    parser.add_argument("--master", default="local-cluster[2,1,1024]")
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
    spark = start_spark(arguments.master)
    try:
        for path in arguments.corpus:
            print(f"\n{Path(path).stem}\n")
            with tempfile.TemporaryDirectory() as directory:
                if arguments.growth:
                    measure_growth(spark, Corpus(path), Path(directory))
                else:
                    compare_with_mllib(
                        spark, Corpus(path), arguments.copies, arguments.min_df, Path(directory)
                    )
    finally:
        spark.stop()


if __name__ == "__main__":
    main()
