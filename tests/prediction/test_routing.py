"""Precision curves, abstention and novelty."""

import numpy as np
import pytest
from conftest import EXAMPLE_TICKETS, approximate_rows, query_shell, read_example_tickets, to_tuples
from reference_models import generate_rows, get_column
from scipy.stats import binomtest

import fsel_sql

SIZES = {"billing": 300, "sales": 300, "tech": 300}


@pytest.fixture(scope="module")
def corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(generate_rows(1, SIZES, signal=0.12))
        corpus.train("acs", calibrate=True)
        yield corpus


def test_precision_coverage_matches_the_held_out_predictions(corpus):
    predictions = to_tuples(corpus.sql("SELECT class, confidence, class = actual FROM predictions"))
    rows = to_tuples(
        corpus.sql("SELECT class, threshold, docs, precision, coverage FROM precision_coverage")
    )
    assert {row[0] for row in rows} == {None, *SIZES}
    for class_name, threshold, *figures in rows:
        in_class = [row for row in predictions if class_name in (None, row[0])]
        answered = [is_correct for _, confidence, is_correct in in_class if confidence >= threshold]
        assert figures == pytest.approx(
            [len(answered), np.mean(answered), len(answered) / len(in_class)]
        )


def test_assured_precision_is_limited_by_the_wilson_bound(corpus):
    rows = to_tuples(
        corpus.sql("SELECT docs, precision, assured_precision FROM precision_coverage")
    )
    for docs, precision, assured_precision in rows:
        test = binomtest(round(docs * precision), docs, alternative="greater")
        bound = test.proportion_ci(0.95, "wilson").low
        assert assured_precision == pytest.approx(min(precision, bound + 0.015), abs=1e-4)


def test_few_correct_predictions_do_not_assure_a_high_precision(create_corpus):
    model = create_corpus(generate_rows(1, {"a": 10, "b": 10}, signal=0.9)).train(calibrate=True)
    assert model.evaluate().accuracy == 1
    with pytest.raises(fsel_sql.UsageError, match=r"assure only 0\.895"):  # 20 / 22.7 + 0.015
        model.predict(["text"], min_precision=0.95)


def test_min_precision_holds_on_new_texts(corpus):
    rows = generate_rows(2, dict.fromkeys(SIZES, 1500), signal=0.12)
    labels = np.array(get_column(rows, "label"))
    precisions = []
    for min_precision in (None, 0.9):
        predictions = corpus.model().predict(get_column(rows, "text"), min_precision=min_precision)
        predicted = np.array(predictions["class"].to_pylist())
        precisions.append((predicted == labels).sum() / np.count_nonzero(predicted))
    assert precisions[0] < 0.8
    assert precisions[1] == pytest.approx(0.9, abs=0.03)
    assert np.median(predictions["novelty"]) == pytest.approx(0.5, abs=0.1)


def test_unreachable_or_uncalibrated_precision_is_an_error(create_corpus):
    rows = [{"text": f"same text {index}", "label": "ab"[index % 2]} for index in range(20)]
    model = create_corpus(rows).train("nb")
    assert model.predict(["same"])["novelty"].to_pylist() == [None]
    with pytest.raises(fsel_sql.UsageError, match="calibrate"):
        model.predict(["same"], min_precision=0.9)
    model.calibrate()
    for min_precision, message in [(0.9, r"assure only 0\.3"), (90, "between 0 and 1")]:
        with pytest.raises(fsel_sql.UsageError, match=message):
            model.predict(["same"], min_precision=min_precision)


def test_novel_text_is_not_routed_in_python_or_the_shell(create_corpus, tmp_path):
    texts = ["I was charged twice for my order", "Who wrote Hamlet", ""]
    with create_corpus(EXAMPLE_TICKETS, path := tmp_path / "corpus.duckdb") as corpus:
        model = corpus.train(calibrate=True)
        assert model.predict(texts[1:2])["confidence"][0].as_py() > 0.3
        assert model.predict(texts, min_confidence=0.3)["class"].to_pylist() == [
            "billing",
            None,
            None,
        ]
        expected = model.predict(texts, min_precision=0.97, top=2).drop_columns("id")
    assert expected["class"].to_pylist() == ["billing", None, None]
    query = f"""WITH inbox AS (SELECT 1 AS id, unnest({texts}) AS text)
        SELECT * EXCLUDE (id, problem) FROM classify('inbox', min_precision := 0.97, top := 2)"""
    assert query_shell(path, query) == approximate_rows(to_tuples(expected))


@pytest.mark.parametrize("settings", [{}, {"classifier": "nb"}, {"features": "terms"}])
def test_one_text_is_routed_as_in_a_batch(create_corpus, settings):
    tickets = read_example_tickets()
    model = create_corpus(tickets[:200]).train(calibrate=True, **settings)
    texts = [row["text"] for row in tickets[200:240]] + ["", "zebra xylophone", "card ψ 快递"]
    for limits in ({}, {"min_confidence": 0.0}, {"min_confidence": 0.9}, {"min_precision": 0.8}):
        expected = model.predict(texts, **limits).drop_columns("id").to_pylist()
        actual = [model.predict([text], **limits).drop_columns("id").to_pylist() for text in texts]
        assert actual == [[pytest.approx(row)] for row in expected]
        assert any(row["class"] is None for row in expected) == bool(limits)


def test_one_text_follows_a_new_calibration(create_corpus):
    model, results = create_corpus(read_example_tickets()).train(), []
    texts = ["I was charged for a lost parcel"] * 2
    for folds in (5, 2):
        model.calibrate(folds=folds)
        results += model.predict(texts[:1]).to_pylist()
        assert results[-1] == pytest.approx(model.predict(texts).to_pylist()[0])
    assert results[-1]["confidence"] != pytest.approx(results[-2]["confidence"])
