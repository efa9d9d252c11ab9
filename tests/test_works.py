"""The tables and charts of examples/works match reference implementations on a generated corpus."""

import random
import re
import runpy
import statistics
from functools import cache
from pathlib import Path

import matplotlib.pyplot as plt
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import reference_models
import reference_scores
from reference_models import get_column
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import f1_score, precision_score, recall_score

WORKS_DIRECTORY = Path(__file__).parents[1] / "examples" / "works"
CLASS_SIZES = {"a": 40, "b": 25, "c": 15}  # documents in each split
PRINT_TOLERANCE = 0.051  # the tables have one decimal
SVM_TOLERANCE = 2  # iterative solvers can disagree on a document at the decision boundary


def generate_rows(format_word):
    """Return rows over 3,000 words, in which each class prefers a third of the vocabulary."""
    rng, rows = random.Random(0), []
    for split in ("train", "test"):
        for class_index, (label, document_count) in enumerate(CLASS_SIZES.items()):
            weights = [(4 if i % 3 == class_index else 1) / (20 + i) for i in range(3000)]
            for _ in range(document_count):
                words = map(format_word, rng.choices(range(3000), weights, k=40))
                text = "".join(f"{word} " * rng.choice([1] * 9 + [2, 3, 5, 12]) for word in words)
                rows.append({"id": f"{len(rows):03}", "label": label, "split": split, "text": text})
    return rows


ENGLISH_ROWS = generate_rows(lambda index: f"w{index}")
CHINESE_ROWS = generate_rows(lambda index: chr(0x4E00 + index) * 2)


class ReferenceModel(reference_models.Reference):
    def count_terms(self, texts):
        """Use a vectorizer, because the base class is too slow for thousands of terms."""
        return CountVectorizer(analyzer=str.split, vocabulary=self.terms).transform(texts).toarray()


class ReferenceExperiment:
    """Term selection and classification of `rows` without fsel_sql."""

    def __init__(self, rows):
        training_rows = [{**r, "label": [r["label"]]} for r in rows if r["split"] == "train"]
        self.test_rows = [row for row in rows if row["split"] == "test"]
        self.model = ReferenceModel(training_rows)
        self.get_counts = cache(
            lambda n, basis: reference_scores.Reference(training_rows, n, basis)
        )
        self.rank_terms = cache(self.rank_terms)

    def rank_terms(self, metric, n=1, basis="df", policy=None):
        return [row[0] for row in self.get_counts(n, basis).select_terms(metric, policy)]

    def evaluate(self, classifier, terms, measure=f1_score, average="macro"):
        """Return `measure` on the test split in percent, for a model on `terms`."""
        self.model.terms = terms
        settings = {"balanced": False} if classifier == "svm" else {}
        scores = self.model.compute_scores(
            classifier, get_column(self.test_rows, "text"), **settings
        )
        labels = get_column(self.test_rows, "label"), self.model.select_classes(scores)
        return 100 * measure(*labels, average=average, zero_division=0)


@pytest.fixture(scope="module")
def english_reference():
    return ReferenceExperiment(ENGLISH_ROWS)


@pytest.fixture
def run_script(tmp_path, monkeypatch, capsys):
    """Factory: run_script(name, rows) returns ({title: {row: {column: value}}}, script globals).

    It asserts that the saved figure has one chart per table, with the same values.
    """

    def run_and_parse(name, rows):
        pq.write_table(pa.Table.from_pylist(rows), tmp_path / "sample.parquet")
        monkeypatch.chdir(tmp_path)
        monkeypatch.syspath_prepend(WORKS_DIRECTORY)
        monkeypatch.setattr("sys.argv", [name, "sample.parquet", "--figure", "figure.png"])
        script_globals = runpy.run_path(str(WORKS_DIRECTORY / f"{name}.py"), run_name="__main__")
        tables = dict(map(parse_table, capsys.readouterr().out.strip().split("\n\n")))
        figure = plt.gcf()
        assert [chart.get_title() for chart in figure.axes] == list(tables)
        for chart, table in zip(figure.axes, tables.values(), strict=True):
            lines = {
                line.get_label(): dict(zip(*line.get_data(), strict=True)) for line in chart.lines
            }
            assert_table_matches(table, lines)
        assert plt.imread(tmp_path / "figure.png").std() > 0
        return tables, script_globals

    yield run_and_parse
    plt.close("all")


def parse_table(markdown):
    (title, *columns), _, *rows = (line[2:-2].split(" | ") for line in markdown.splitlines())
    return title, {
        name: {c: float(v.replace(",", "")) for c, v in zip(columns, values, strict=True)}
        for name, *values in rows
    }


def assert_table_matches(table, expected_table, tolerance=PRINT_TOLERANCE):
    assert table == {
        name: pytest.approx({str(c): value for c, value in row.items()}, abs=tolerance)
        for name, row in expected_table.items()
    }


def test_icfs_prints_reference_micro_f1_and_accuracy(run_script, english_reference):
    tables, _ = run_script("icfs", ENGLISH_ROWS)
    for classifier, tolerance in [("nb", PRINT_TOLERANCE), ("svm", SVM_TOLERANCE)]:
        f1_scores = {
            metric: {
                k: english_reference.evaluate(
                    classifier, english_reference.rank_terms(metric)[:k], average="micro"
                )
                for k in (200, 500, 1000, 2000)
            }
            for metric in ("icfs", "df", "ig_ovr", "chi2", "ocfs", "fcfs")
        }
        assert_table_matches(tables[f"Micro-F1, {classifier}"], f1_scores, tolerance)
        # Of three one-vs-rest decisions, a correct prediction gets all right and an error one.
        accuracies = {
            metric: {k: f1 + (100 - f1) / 3 for k, f1 in row.items()}
            for metric, row in f1_scores.items()
        }
        assert_table_matches(tables[f"Accuracy, {classifier}"], accuracies, tolerance)


def test_tdfs_prints_reference_macro_f1(run_script, english_reference):
    tables, _ = run_script("tdfs", ENGLISH_ROWS)
    rankings = {
        metric: english_reference.rank_terms(metric, policy="weighted" if metric == "df" else None)
        for metric in ("tdfs", "df", "ig", "gain_ratio", "chi2", "mi", "gini")
    }
    for classifier, tolerance in [("acs", PRINT_TOLERANCE), ("svm", SVM_TOLERANCE)]:
        f1_scores = {
            metric: {
                k: english_reference.evaluate(classifier, terms[:k]) for k in (100, 300, 1000, 3000)
            }
            for metric, terms in rankings.items()
        }
        assert_table_matches(tables[f"Macro-F1, {classifier}"], f1_scores, tolerance)


def test_tan_2014_prints_reference_f1_and_acs_beats_knn(run_script, english_reference):
    tables, _ = run_script("tan_2014", ENGLISH_ROWS)
    terms = english_reference.rank_terms("chi2")
    for title, measures in [
        ("Macro-F1", [f1_score]),
        ("F1 of macro-precision and -recall", [precision_score, recall_score]),
    ]:
        expected_table = {
            classifier: {
                k: statistics.harmonic_mean(
                    [english_reference.evaluate(classifier, terms[:k], m) for m in measures]
                )
                for k in (1000, 2000, 4000, 6000, 8000, 10_000)
            }
            for classifier in ("acs", "knn_dynamic")
        }
        assert_table_matches(tables[title], expected_table)
        assert all(f1 > tables[title]["knn_dynamic"][k] for k, f1 in tables[title]["acs"].items())
    f1_by_metric = {
        metric: {
            k: english_reference.evaluate("acs", english_reference.rank_terms(metric)[:k])
            for k in (1000, 2000, 4000, 6000, 8000, 10_000)
        }
        for metric in ("chi2", "ig", "tf")
    }
    assert_table_matches(tables["Macro-F1 of acs, by metric"], f1_by_metric)


def extract_character_ngrams(text):
    return [ngram for n in (2, 3) for ngram in re.findall(rf"(?=(\S{{{n}}}))", text)]


def test_chen_2006_prints_reference_values_and_threshold_removes_boilerplate(run_script):
    tables, script_globals = run_script("chen_2006", CHINESE_ROWS)
    navigation_lines = script_globals["NAVIGATION_LINES"][: len(CLASS_SIZES)]
    navigation_terms = dict(
        zip(CLASS_SIZES, map(extract_character_ngrams, navigation_lines), strict=True)
    )
    reference = ReferenceExperiment(
        [
            {**row, "text": row["text"] + " ".join(navigation_terms[row["label"]] * (i % 5 < 3))}
            for i, row in enumerate(CHINESE_ROWS)
        ]
    )
    settings = {"TF": (1, "tf"), "DF": (1, "df")} | {n: (n, "df") for n in (2, 4, 6, 8, 10, 12)}
    vocabulary_sizes = {c: len(reference.get_counts(*s).terms) for c, s in settings.items()}
    assert_table_matches(tables["Feature space"], {"terms": vocabulary_sizes})

    boilerplate = {term for terms in navigation_terms.values() for term in terms}
    boilerplate_percents = {}
    for metric in ("ig", "mi", "chi2"):
        rankings = {column: reference.rank_terms(metric, *s) for column, s in settings.items()}
        f1_scores = {
            f"k = {k}": {c: reference.evaluate("knn", terms[:k]) for c, terms in rankings.items()}
            for k in (100, 200, 300)
        }
        assert_table_matches(tables[f"Macro-F1, {metric}"], f1_scores)
        boilerplate_percents[metric] = {
            column: 100 * statistics.mean(term in boilerplate for term in terms[:300])
            for column, terms in rankings.items()
        }
    assert_table_matches(tables["% boilerplate in 300 terms"], boilerplate_percents)
    for percents in tables["% boilerplate in 300 terms"].values():
        assert percents["DF"] > 10
        assert percents["4"] == 0
