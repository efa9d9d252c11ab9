"""Predictions beside the user's columns, evaluation on new rows, and model management."""

from datetime import UTC, date, datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from conftest import query_shell, to_tuples
from reference_models import generate_rows, get_column
from scipy import stats
from sklearn.metrics import confusion_matrix, f1_score

import fsel_sql

TRAINING_ROWS = [row | {"week": index % 2} for index, row in enumerate(generate_rows(1))]
NEW_ROWS = generate_rows(2)
TEXTS, LABELS = get_column(NEW_ROWS, "text"), get_column(NEW_ROWS, "label")


@pytest.fixture(scope="module")
def corpus():
    """Tests share it, so they must not change it."""
    with fsel_sql.connect() as corpus:
        corpus.load(TRAINING_ROWS)
        corpus.train("nb", calibrate=True)
        corpus.train("nb", name="small", k=4, calibrate=True)
        yield corpus


def predict_classes(corpus, name):
    return corpus.model(name).predict(TEXTS)["class"].to_pylist()


def test_predict_keeps_the_id_type(corpus):
    frame = pd.DataFrame({"id": [30, 10, 20], "text": TEXTS[:3]})
    for source in (frame, frame.to_dict("list"), frame.to_dict("records")):
        merged = frame.merge(corpus.model().predict(source).to_pandas(), on="id")
        assert list(merged["class"]) == predict_classes(corpus, "default")[:3]


def test_predict_returns_kept_columns_in_source_order(corpus):
    columns = {"day": [date(2026, 1, 2), None], "body": TEXTS[:2], "score": [1.5, 2], "id": [7, 7]}
    frame, model = pd.DataFrame(columns), corpus.model()
    rows = model.predict(frame, keep=True, top=2)
    assert rows.column_names[:6] == ["day", "body", "source_score", "id", "class", "score"]
    expected = [row for row in zip(*columns.values(), strict=True) for _ in range(2)]
    assert [row[:4] for row in to_tuples(rows)] == expected
    assert model.predict(frame, keep=["Body", "day"]).column_names[:4] == [
        "id",
        "day",
        "body",
        "class",
    ]
    assert to_tuples(model.predict(TEXTS[:1], keep=True), "id", "text") == [("1", TEXTS[0])]
    with pytest.raises(fsel_sql.UsageError, match=r"'days'.*day, body"):
        model.predict(frame, keep="days")


def test_classify_takes_column_names(create_corpus, tmp_path):
    with create_corpus(TRAINING_ROWS, path := tmp_path / "corpus.duckdb") as corpus:
        expected = corpus.train("nb").predict(TEXTS[:1])["class"][0].as_py()
    query = f"""WITH inbox AS (SELECT 7 AS "ticket no", '{TEXTS[0]}' AS Body, 'x' AS text)
        SELECT id, class FROM classify('inbox', id := 'ticket no', text := 'body')"""
    assert query_shell(path, query) == [(7, expected)]


def test_evaluate_on_a_source_matches_scikit_learn_and_stores_nothing(corpus):
    near_copy = TRAINING_ROWS[0] | {"id": "copy", "text": f"Re: {TRAINING_ROWS[0]['text']}"}
    unknown = {"id": "unknown", "label": "legal", "text": "sales0"}
    rows, unlabelled = [*NEW_ROWS, near_copy, unknown], {"id": "unlabelled", "text": "sales0"}
    evaluation = corpus.model().evaluate([*TRAINING_ROWS[:9], *rows, unlabelled])
    actual = get_column(rows, "label")
    predicted = corpus.model().predict(get_column(rows, "text"))["class"].to_pylist()
    assert (evaluation.docs, evaluation.also_in_training) == (len(rows), 1)
    assert evaluation.macro_f1 == pytest.approx(f1_score(actual, predicted, average="macro"))
    assert evaluation.per_class["f1"].to_pylist() == pytest.approx(
        f1_score(actual, predicted, average=None)
    )
    matrix = confusion_matrix(actual, predicted)
    assert evaluation.confusion["docs"].to_pylist() == list(matrix[matrix > 0])
    assert evaluation.per_class.schema == corpus.model().evaluate().per_class.schema
    assert len(corpus.sql("FROM documents")) == len(TRAINING_ROWS)
    with pytest.raises(fsel_sql.SourceError, match="trained the model"):
        corpus.model().evaluate(TRAINING_ROWS)


@pytest.mark.parametrize("source", [NEW_ROWS, None], ids=["source", "cross-validation"])
def test_compare_models_lists_changes_and_matches_the_binomial_test(corpus, source):
    comparison = corpus.compare_models("default", corpus.model("small"), source)
    if source:
        predictions = [predict_classes(corpus, name) for name in ("default", "small")]
        rows = list(zip(get_column(NEW_ROWS, "id"), LABELS, *predictions, strict=True))
    else:
        rows = to_tuples(
            corpus.sql("""
            SELECT id, a.actual, a.class, b.class AS b
            FROM predictions a JOIN predictions b USING (id)
            WHERE a.model = 'default' AND b.model = 'small' ORDER BY id""")
        )
    changed = [row for row in rows if row[2] != row[3]]
    assert sorted(row[:4] for row in to_tuples(comparison.changed)) == sorted(changed)
    wins = [sum(row[1] == row[side] for row in changed) for side in (2, 3)]
    assert min(wins) > 0
    assert comparison.p_value == pytest.approx(stats.binomtest(wins[0], sum(wins)).pvalue)
    assert comparison.b.accuracy == pytest.approx(np.mean([row[1] == row[3] for row in rows]))
    assert f"{len(changed)} predictions differ" in str(comparison)


@pytest.mark.parametrize("classifier", ["svm", "nb"])
def test_train_where_equals_training_on_those_rows(create_corpus, classifier):
    model = create_corpus(TRAINING_ROWS).train(classifier, where="week = 1")
    expected = create_corpus(TRAINING_ROWS[1::2]).train(classifier).predict(TEXTS)
    scores = model.predict(TEXTS)["score"].to_pylist()
    assert scores == pytest.approx(expected["score"].to_pylist(), abs=1e-5)
    assert model.evaluate().docs == len(TRAINING_ROWS) // 2


def test_models_are_listed_and_dropped(create_corpus):
    corpus = create_corpus([*TRAINING_ROWS, {"id": "new", "text": "sales0"}])
    dropped = corpus.train("nb", name="old")
    corpus.train("acs", name="new")
    corpus.drop_model("old")
    ((name, trained_at),) = to_tuples(corpus.list_models(), "model", "trained_at")
    assert name == "new"
    assert timedelta() < datetime.now(UTC) - trained_at.replace(tzinfo=UTC) < timedelta(hours=1)
    assert to_tuples(corpus.sql("SELECT model FROM predictions")) == [("new",)]
    for call in (lambda: dropped.predict(["x"]), lambda: corpus.drop_model("old")):
        with pytest.raises(fsel_sql.UsageError, match="old"):
            call()


def test_suggested_merge_joins_the_halves_of_a_split_class(create_corpus):
    rows = [
        row | {"label": "tech, other"} if row["label"] == "tech" and row["week"] else row
        for row in [row | {"week": i % 2} for i, row in enumerate(generate_rows(1, signal=0.6))]
    ]
    corpus = create_corpus(rows, label_separator="")
    (pair,) = to_tuples(corpus.train("nb").suggest_merges(1), "class_a", "class_b")
    assert pair == ("tech", "tech, other")
    assert corpus.merge_classes(pair, into="billing, tech") == 40
    classes = to_tuples(corpus.sql("SELECT class, docs FROM classes"))
    assert classes == [("billing", 25), ("billing, tech", 40), ("sales", 15)]
    with pytest.raises(fsel_sql.UsageError, match="Unknown class 'tech'"):
        corpus.merge_classes(["tech"], into="sales")


def test_merge_keeps_the_other_labels_of_a_document(create_corpus):
    corpus = create_corpus({"text": ["x", "y"], "label": [["a", "b", "c"], ["b"]]})
    assert corpus.merge_classes(["a", "b"], into="a") == 2
    assert to_tuples(corpus.sql("SELECT class, docs FROM classes")) == [("a", 2), ("c", 1)]


def test_selection_for_labeling_is_uncertain_in_scope_and_diverse(create_corpus):
    unlabelled = {
        "clear": "sales0 sales1 sales2 sales3",
        "novel": "zebra volcano quartz lantern violin word1",
        "unclear": "sales0 tech0",
        "unclear again": "tech0 sales0",
        "other": "billing1 tech1",
    }
    corpus = create_corpus(
        generate_rows(1, dict.fromkeys(["billing", "sales", "tech"], 60), signal=0.6)
    )
    corpus.load({"id": list(unlabelled), "text": list(unlabelled.values())})
    model = corpus.train("acs")
    assert set(model.select_for_labeling(2)["id"].to_pylist()) == {"unclear", "other"}
    assert set(model.select_for_labeling(9)["id"].to_pylist()) == set(unlabelled) - {"novel"}


def test_repeated_sweep_gives_corrected_intervals_and_paired_tests(create_corpus, tmp_path):
    corpus = create_corpus(TRAINING_ROWS)
    chart = tmp_path / "sweep.svg"
    best, other = corpus.sweep(
        classifier="nb", k=[3, 40], folds=3, seed=[0, 1], chart=chart
    ).to_pylist()
    query = "SELECT macro_f1 FROM sweeps WHERE k = ? ORDER BY seed, fold"
    best_f1, other_f1 = (corpus.sql(query, [row["k"]])[0].to_numpy() for row in (best, other))
    assert len(best_f1) == 6
    correction = np.sqrt(1 / 6 + 1 / 2)
    interval = stats.t.interval(0.95, 5, other_f1.mean(), other_f1.std(ddof=1) * correction)
    assert (other["macro_f1_low"], other["macro_f1_high"]) == pytest.approx(interval)
    t_statistic = stats.ttest_rel(best_f1, other_f1).statistic / np.sqrt(6) / correction
    assert (best["p_value"], other["p_value"]) == pytest.approx((1, 2 * stats.t.sf(t_statistic, 5)))
    assert "Terms selected (k)" in chart.read_text()
