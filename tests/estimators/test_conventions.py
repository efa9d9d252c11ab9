"""The estimators follow scikit-learn's conventions."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.utils.estimator_checks import parametrize_with_checks

from fsel_sql.estimators import TermSelector, TextClassifier

TEXTS = [
    "refund invoice",
    "refund refund card",
    "invoice card",
    "crash error",
    "crash",
    "login error",
]
LABELS = np.array(["billing"] * 3 + ["tech"] * 3)
COUNTS = CountVectorizer().fit_transform(TEXTS)


@parametrize_with_checks([TermSelector(k=2), TextClassifier()])
def test_scikit_learn_check_passes(estimator, check):
    check(estimator)


@pytest.fixture(scope="module")
def text_classifier():
    return TextClassifier().fit(TEXTS, LABELS)


@pytest.mark.parametrize("create_table", [pd.DataFrame, pl.DataFrame, pa.table])
def test_one_column_table_is_classified_by_its_values(create_table, text_classifier):
    classifier = TextClassifier().fit(create_table({"refund": TEXTS}), LABELS)
    table = create_table({"refund": ["crash", "invoice", "error"]})
    assert list(classifier.predict(table)) == ["tech", "billing", "tech"]
    assert list(text_classifier.predict(table)) == ["tech", "billing", "tech"]


def test_missing_text_is_empty(text_classifier):
    scores = text_classifier.decision_function(pd.Series([None, "", "crash"], index=[7, 3, 5]))
    assert scores[0] == scores[1] < scores[2]


@pytest.mark.parametrize("vectorizer", [CountVectorizer(), TfidfVectorizer()])
def test_scores_match_select_k_best_for_each_feature(vectorizer):
    matrix = np.pad(vectorizer.fit_transform(TEXTS).toarray(), ((0, 0), (1, 0)))
    with np.errstate(invalid="ignore"):
        expected = SelectKBest(chi2, k=2).fit(matrix, LABELS)
    selector = TermSelector("chi2_counts", k=2).fit(matrix, LABELS)
    assert selector.scores_ == pytest.approx(expected.scores_, nan_ok=True)
    assert selector.scores_[selector.columns_] == pytest.approx(
        np.sort(expected.scores_[1:])[:-3:-1]
    )


def test_document_frequency_metric_ignores_tfidf_weights():
    weights = TfidfVectorizer().fit_transform(TEXTS)
    expected = TermSelector().fit(COUNTS, LABELS).scores_
    assert TermSelector().fit(weights, LABELS).scores_ == pytest.approx(expected)
    assert list(TextClassifier().fit(weights, LABELS).predict(weights)) == list(LABELS)


def test_k_all_keeps_every_feature_that_passes_the_filters():
    matrix = np.pad(COUNTS.toarray(), ((0, 0), (0, 1)))
    assert TermSelector(k="all").fit(matrix, LABELS).get_support().all()
    for options, expected in [
        ({"min_df": 2}, (matrix > 0).sum(0) >= 2),
        ({"n": 2}, matrix.max(0) > 1),
    ]:
        selector = TermSelector(k="all", **options).fit(matrix, LABELS)
        assert list(selector.get_support()) == list(expected)
    classifier = TextClassifier(k="all").fit(TEXTS, LABELS)
    assert len(classifier.model_.tfidf_matrix()[2]) == COUNTS.shape[1]


@pytest.mark.parametrize("classes", [("billing", "tech"), (" a,b ", ""), (10, 9), (True, False)])
def test_model_uses_the_class_names(classes):
    classifier = TextClassifier().fit(TEXTS, np.repeat(classes, 3))
    for fitted in (classifier, pickle.loads(pickle.dumps(classifier))):
        assert set(fitted.model_.explain("refund")["class"].to_pylist()) == {str(classes[0])}
        assert list(fitted.predict(["refund", "crash"])) == list(classes)


@pytest.mark.parametrize("estimator", [TermSelector(), TextClassifier()])
def test_continuous_target_and_wrong_width_are_refused(estimator):
    with pytest.raises(ValueError, match="continuous"):
        estimator.fit(COUNTS, np.linspace(0, 1, 6))
    estimator.fit(COUNTS, LABELS)
    with pytest.raises(ValueError, match="expecting 6 features"):
        getattr(estimator, "predict", getattr(estimator, "transform", None))(COUNTS[:, :4])


@pytest.mark.parametrize(
    ("estimator", "X", "message"),
    [
        (TermSelector("chi3"), COUNTS, "Unknown metric 'chi3'"),
        (TermSelector(k="most"), COUNTS, "k must be"),
        (TermSelector(k=-1), COUNTS, "k must be"),
        (TermSelector(n=0), COUNTS, "n must be"),
        (TermSelector(policy="best"), COUNTS, "Unknown policy"),
        (TextClassifier("tree"), TEXTS, "Unknown classifier"),
        (TextClassifier(c=-1), TEXTS, "c must be"),
        (TextClassifier(settings={"alfa": 1}), TEXTS, "alfa"),
        (TextClassifier(), "one text", "not one text"),
        (TextClassifier(), TEXTS[:5], "inconsistent numbers"),
        (TextClassifier(), [*TEXTS[:5], 7], "not a valid text"),
        (TextClassifier(), pd.DataFrame({"subject": TEXTS, "body": TEXTS}), "one column"),
    ],
)
def test_invalid_argument_raises_value_error(estimator, X, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit(X, LABELS)


def test_matrix_is_refused_after_fitting_on_texts(text_classifier):
    with pytest.raises(ValueError, match="must be texts"):
        text_classifier.predict(COUNTS)


def test_threads_share_a_classifier(text_classifier):
    def predict_text(index):
        if index % 10 == 0:
            pickle.dumps(text_classifier)
        return text_classifier.predict([TEXTS[index % 6]])[0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(predict_text, range(60))) == list(LABELS) * 10


def test_missing_scikit_learn_names_the_extra():
    script = "import sys; sys.modules['sklearn'] = None; import fsel_sql.estimators"
    stderr = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "ImportError: fsel_sql.estimators requires scikit-learn" in stderr
    assert "fsel-sql[sklearn]" in stderr
