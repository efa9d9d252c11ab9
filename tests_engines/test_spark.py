"""Spark results match those of the embedded engine."""

import hashlib
import re
import shutil
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
import pytest

import fsel_sql
import fsel_sql.spark
from fsel_sql import SourceError, UsageError

ROOT = Path(__file__).parents[1]


def read_tickets(name):
    """Every fifth row is a test row, some have no label, and each kind has an empty one."""
    rows = pyarrow.csv.read_csv(ROOT / "examples" / name).drop_columns("created").to_pylist()
    for index, row in enumerate(rows):
        row["split"] = "train" if index % 5 else "test"
        row["label"] = row["label"] if index % 17 else None
    rows[1]["text"], rows[2]["text"], rows[5]["text"], rows[17]["text"] = None, "?!", "", "..."
    rows[3]["text"] += " Won't C++ 3.5 run? 請問訂單 👍"
    return pa.Table.from_pylist(rows)


def assert_tables_equal(actual, expected, *keys, tolerance=1e-9):
    order = [(key, "ascending") for key in keys]
    actual, expected = actual.sort_by(order), expected.sort_by(order)
    assert len(expected) and actual.column_names == expected.column_names
    for name in expected.column_names:
        expected_values = expected[name].to_pylist()
        if pa.types.is_floating(expected[name].type):
            expected_values = pytest.approx(expected_values, abs=tolerance)
        assert actual[name].to_pylist() == expected_values, name


@pytest.fixture(scope="module", params=["tickets.csv", "tickets_zh.csv"])
def corpus_pair(request, spark):
    """(Spark corpus, embedded corpus, Spark DataFrame, Arrow table) of the same rows."""
    rows = read_tickets(request.param)
    frame = spark.createDataFrame(rows).repartition(3).localCheckpoint()
    with fsel_sql.spark.connect(spark) as spark_corpus, fsel_sql.connect() as embedded_corpus:
        actual, expected = spark_corpus.load(frame), embedded_corpus.load(rows)
        assert str(actual).partition(":")[2] == str(expected).partition(":")[2]
        yield spark_corpus, embedded_corpus, frame, rows


def test_scores_and_selections_match_embedded(corpus_pair):
    spark_corpus, embedded_corpus, *_ = corpus_pair
    for metric, n in [("chi2", 1), ("ig", 2), ("tdfs", 1)]:
        assert_tables_equal(
            spark_corpus.scores(metric, n), embedded_corpus.scores(metric, n), "term", "class"
        )
        assert_tables_equal(
            spark_corpus.select_terms(metric, 50, n),
            embedded_corpus.select_terms(metric, 50, n),
            "rank",
        )
    assert_tables_equal(spark_corpus.top_terms(), embedded_corpus.top_terms(), "class", "rank")


@pytest.mark.parametrize("classifier", ["acs", "centroid", "nb", "complement_nb"])
def test_aggregated_models_match_embedded(corpus_pair, classifier):
    spark_corpus, embedded_corpus, frame, rows = corpus_pair
    actual = spark_corpus.train(classifier, k=300).predict(frame, top=2).toArrow()
    assert_tables_equal(
        actual, embedded_corpus.train(classifier, k=300).predict(rows, top=2), "id", "rank"
    )
    query = "SELECT * EXCLUDE (trained_at) FROM models"
    assert_tables_equal(spark_corpus.sql(query), embedded_corpus.sql(query), "model")
    assert not spark_corpus.sql("FROM duckdb_tables() WHERE temporary")


@pytest.mark.parametrize("corpus_pair", ["tickets.csv"], indirect=True)
def test_mllib_logistic_model_matches_embedded(corpus_pair):
    spark_corpus, embedded_corpus, frame, rows = corpus_pair
    actual = spark_corpus.train(k=100).predict(frame).toArrow()
    assert_tables_equal(
        actual, embedded_corpus.train("logistic", k=100).predict(rows), "id", tolerance=0.02
    )


def assert_evaluations_equal(actual, expected):
    for name in ("method", "docs", "accuracy", "micro_f1", "macro_f1"):
        assert getattr(actual, name) == pytest.approx(getattr(expected, name)), name
    assert_tables_equal(actual.per_class, expected.per_class, "class")
    assert_tables_equal(actual.confusion, expected.confusion, "actual", "predicted")


def test_evaluation_matches_embedded(corpus_pair):
    spark_corpus, embedded_corpus, frame, _ = corpus_pair
    model, expected = spark_corpus.train("nb", k=30), embedded_corpus.train("nb", k=30).evaluate()
    assert expected.accuracy < 1
    assert_evaluations_equal(model.evaluate(), expected)
    evaluation = model.evaluate(frame)  # its training rows are left out
    assert_evaluations_equal(evaluation, expected)


def test_labels_are_normalised_across_partitions(spark):
    rows = [
        ("refund", "billing", "train"),
        ("crash", "ｂｕｇ", "train"),
        ("error", "bug", "train"),
        ("refund crash", "billing;bug", "test"),
        ("refund", "billing", "test"),
        ("late", "billing", "dev"),
    ]
    frame = spark.createDataFrame(rows, "text string, label string, split string")
    with fsel_sql.spark.connect(spark) as spark_corpus:
        report = spark_corpus.load(frame.repartitionByRange(6, "label"))
        assert (report.classes, report.train, report.validation, report.test) == (2, 3, 1, 2)
        assert "Inferred label_separator=';'" in str(report)
        evaluation = spark_corpus.train("nb").evaluate()
        assert (evaluation.docs, evaluation.accuracy, evaluation.also_in_training) == (2, 0.5, 1)


def test_incremental_loads_persist_across_sessions(spark, tmp_path, monkeypatch):
    monkeypatch.setattr("fsel_sql.spark.loading.MAX_UNSHUFFLED_POSTINGS", 0)
    monkeypatch.setattr("fsel_sql.spark.loading.ROWS_PER_FETCH", 2000)  # fetch in several batches
    rows = read_tickets("tickets.csv").drop_columns("id")
    rows = pa.concat_tables([rows[3:4], rows, rows[3:4]])  # duplicates without ids are all loaded
    path, options = tmp_path / "a.duckdb", {"ngrams": 2, "stem": True, "stop_words": "english"}
    with fsel_sql.spark.connect(spark, path, location=tmp_path / "lake [1] {a,b}") as spark_corpus:
        spark_corpus.load(spark.createDataFrame(rows[:200]), **options)
    new_session = spark.newSession()
    with (
        fsel_sql.spark.connect(new_session, path) as spark_corpus,
        fsel_sql.connect() as embedded_corpus,
    ):
        report = spark_corpus.load(new_session.createDataFrame(rows))
        assert (report.added, report.skipped) == (len(rows) - 200, 200)
        embedded_corpus.load(rows, **options)
        for corpus in (spark_corpus, embedded_corpus):
            corpus.train("acs")
        assert_tables_equal(
            spark_corpus.sql("FROM model_terms"),
            embedded_corpus.sql("FROM model_terms"),
            "rank",
            "class",
        )
        assert_evaluations_equal(
            spark_corpus.model().evaluate(), embedded_corpus.model().evaluate()
        )
        assert spark_corpus.sql("SELECT spelling('invoic')")[0].to_pylist() == ["invoice"]
        shutil.rmtree(tmp_path / "lake [1] {a,b}")
        with pytest.raises(UsageError, match="no longer in"):
            spark_corpus.train("acs")
    with duckdb.connect(path, read_only=True) as connection:
        assert connection.sql("FROM top_terms").fetchall()
        assert not connection.sql("FROM fsel_postings").fetchall()
        with pytest.raises(duckdb.Error, match=re.escape(f"on Spark, in {tmp_path}/lake [1]")):
            connection.sql("FROM documents").fetchall()


def test_load_is_atomic(spark, tmp_path):
    def create_frame(*rows):
        return spark.createDataFrame(rows, "id int, `the.text` string, label string, split string")

    path, load_options = tmp_path / "a.duckdb", {"text": "the.text"}
    initial_rows = [(1, "refund", "007", "train"), (2, "crash", "NA", "train")]
    with fsel_sql.spark.connect(spark, path) as spark_corpus:
        with pytest.raises(UsageError, match=r"^The split column holds 'spare'"):
            spark_corpus.load(
                create_frame(*initial_rows, (3, "late", "007", "spare")), **load_options
            )
        assert (
            spark_corpus.load(create_frame(*initial_rows, initial_rows[0]), **load_options).skipped
            == 1
        )
        with pytest.raises(SourceError, match=r"share an id.*'2'"):
            spark_corpus.load(
                create_frame((2, "late", "NA", "train"), (4, "new", "NA", "train")), **load_options
            )
        assert sorted(spark_corpus.sql("FROM vocabulary")["term"].to_pylist()) == [
            "crash",
            "refund",
        ]
    with fsel_sql.spark.connect(spark.newSession(), path) as spark_corpus:
        assert spark_corpus.train("nb").predict(["refund"])["class"].to_pylist() == ["007"]
        for operation in (
            lambda: spark_corpus.train("acs"),
            lambda: spark_corpus.load(create_frame(*initial_rows), **load_options),
        ):
            with pytest.raises(UsageError, match="another Spark session"):
                operation()


def test_digests_match_format_1(spark, tmp_path):
    """A load recognises the rows of earlier loads by their digests."""

    def compute_md5(text):
        return hashlib.md5(text.encode()).hexdigest()

    frame = spark.createDataFrame(
        [("x", ["b", "a"]), ("y", None)], "text string, label array<string>"
    )
    with fsel_sql.spark.connect(spark, location=tmp_path) as spark_corpus:
        spark_corpus.load(frame)
    (directory,) = tmp_path.iterdir()
    assert set(pyarrow.parquet.read_table(directory)["digest"].to_pylist()) == {
        compute_md5(f"{compute_md5('x')}|a|b|false"),
        compute_md5(f"{compute_md5('y')}|false"),
    }


def test_class_limit_counts_all_loads_and_test_rows(spark, monkeypatch):
    monkeypatch.setattr("fsel_sql.documents.editing.MAX_CLASS_COUNT", 3)
    schema = "text string, label string, split string"
    with fsel_sql.spark.connect(spark) as spark_corpus:
        rows = [("refund", "a", "train"), ("crash", "b", "train"), ("late", "c", "test")]
        assert spark_corpus.load(spark.createDataFrame(rows, schema)).classes == 3
        with pytest.raises(SourceError, match="Class count 4 exceeds the maximum 3"):
            spark_corpus.load(spark.createDataFrame([("slow", "d", "train")], schema))
        assert len(spark_corpus.sql("FROM vocabulary")) == 2


def test_multi_label_scores_and_locally_trained_models(spark, tmp_path):
    rows = read_tickets("tickets.csv").to_pylist()
    rows = pa.Table.from_pylist(
        [{**row, "label": f"{row['label']};{row['channel']}"} for row in rows]
    )
    frame, options = spark.createDataFrame(rows), {"label_separator": ";", "html": True}
    with (
        fsel_sql.connect(tmp_path / "a.duckdb") as embedded_corpus,
        fsel_sql.spark.connect(spark) as spark_corpus,
    ):
        embedded_corpus.load(rows, **options)
        spark_corpus.load(frame, **options)
        assert_tables_equal(
            spark_corpus.scores("ig"), embedded_corpus.scores("ig"), "term", "class"
        )
        with pytest.raises(UsageError, match="several labels"):
            spark_corpus.train("nb")
        expected = embedded_corpus.train("svm", k=200).predict(rows)
        expected_evaluation = embedded_corpus.model().evaluate()
        embedded_corpus.train("knn", k=20, name="near")
    with fsel_sql.spark.connect(spark, tmp_path / "a.duckdb", read_only=True) as spark_corpus:
        actual = spark_corpus.model().predict(frame, keep=["channel"]).toArrow()
        assert_tables_equal(actual.drop_columns("channel"), expected, "id", "rank")
        test_frame = frame.where("split = 'test'")
        evaluation = spark_corpus.model().evaluate(test_frame, label_separator=";")
        assert_evaluations_equal(evaluation, expected_evaluation)
        channels = {(row["id"], row["channel"]) for row in actual.to_pylist()}
        assert channels == {(row["id"], row["channel"]) for row in rows.to_pylist()}
        assert spark_corpus.model().predict(frame.select("text")).columns[:2] == ["id", "text"]
        with pytest.raises(UsageError, match="acs is the closest"):
            spark_corpus.model("near").predict(frame)
        for operation in (lambda: spark_corpus.load(frame), spark_corpus.train):
            with pytest.raises(UsageError, match="holds its own documents"):
                operation()


@pytest.mark.parametrize("name", ["tickets.csv", "tickets_zh.csv"])
def test_default_model_routes_as_embedded(spark, tmp_path, name):
    rows = read_tickets(name).slice(0, 150)
    new_rows = read_tickets(name).slice(150).drop_columns("split")
    options = {"min_precision": 0.9, "keep": True}
    with fsel_sql.connect(tmp_path / "a.duckdb") as embedded_corpus:
        embedded_corpus.load(rows)
        model = embedded_corpus.train(calibrate=True)
        assert model.settings["features"] == "auto"
        expected = model.predict(new_rows, **options)
    assert 0 < expected["class"].null_count < len(expected)
    with fsel_sql.spark.connect(spark, tmp_path / "a.duckdb", read_only=True) as spark_corpus:
        actual = spark_corpus.model().predict(spark.createDataFrame(new_rows), **options)
    assert_tables_equal(actual.toArrow(), expected, "id", tolerance=1e-6)


def test_driver_collects_only_aggregates(spark, monkeypatch):
    frame = spark.createDataFrame(read_tickets("tickets.csv"))
    fetched_columns = set()
    for method_name in ("collect", "toArrow", "toPandas", "toLocalIterator"):

        def record_columns(self, fetch=getattr(type(frame), method_name)):  # noqa: B008
            fetched_columns.update(self.columns)
            return fetch(self)

        monkeypatch.setattr(type(frame), method_name, record_columns)
    with fsel_sql.spark.connect(spark) as spark_corpus:
        spark_corpus.load(frame)
        spark_corpus.train("acs").evaluate()
    assert "first_docs" in fetched_columns
    assert fetched_columns.isdisjoint({"id", "doc", "text", "terms", "digest", "features"})


@pytest.mark.parametrize("corpus_pair", ["tickets.csv"], indirect=True)
def test_unsupported_operations_raise_actionable_errors(corpus_pair):
    spark_corpus, _, frame, rows = corpus_pair
    model = spark_corpus.train("nb")
    for operation, message in [
        (lambda: spark_corpus.train("svm"), "Choose from: logistic"),
        (lambda: spark_corpus.train("nb", calibrate=True), "Unknown option 'calibrate'"),
        (lambda: spark_corpus.train(weighting="per_class"), "load a sample"),
        (lambda: spark_corpus.train("acs", n=99), "No terms selected"),
        (lambda: spark_corpus.load(frame, replace=True), "Unknown option 'replace'"),
        (lambda: spark_corpus.load(rows), "spark.read"),
        (lambda: spark_corpus.load(frame, text="body"), "no columns match text='body'"),
        (lambda: spark_corpus.load(frame, ngrams=2), "first load fixed"),
        (lambda: spark_corpus.concordance("refund"), "on Spark"),
        (lambda: spark_corpus.scores(where="channel = 'web'"), "on Spark"),
        (model.calibrate, "on Spark"),
        (model.tfidf_matrix, "on Spark"),
        (lambda: model.predict(frame, top=0), "top must be"),
        (lambda: model.predict(frame, keep="nothing"), "Unknown column"),
    ]:
        with pytest.raises(fsel_sql.Error, match=message):
            operation()


def test_documentation_examples_run(spark, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "spark.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert blocks
    exec("".join(blocks), {})
