import csv
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.feature_selection import chi2
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from fsel_sql.estimators import TermSelector, TextClassifier

with (Path(__file__).parents[2] / "examples/tickets.csv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))
# Without punctuation, our tokeniser and CountVectorizer find the same terms.
TEXTS = [re.sub(r"[\W_]+", " ", row["text"]) for row in ROWS]
LABELS = np.array([row["label"] for row in ROWS])
COUNTS = CountVectorizer(token_pattern=r"[^\W_]+").fit_transform([*TEXTS, ""])


def test_selector_matches_scikit_learn_chi2():
    labels = [*LABELS, "bug"]  # the empty row counts too
    selector = TermSelector("chi2_counts", k=15).fit(COUNTS, labels)
    expected = chi2(COUNTS, labels)[0]
    assert selector.scores_ == pytest.approx(expected)
    assert expected[selector.columns_] == pytest.approx(np.sort(expected)[::-1][:15])
    assert (selector.transform(COUNTS) != COUNTS[:, np.sort(selector.columns_)]).nnz == 0


def test_selector_supports_grid_search_in_pipeline():
    pipeline = make_pipeline(CountVectorizer(), TermSelector(), MultinomialNB())
    search = GridSearchCV(pipeline, {"termselector__k": [2, 200]}, cv=2).fit(TEXTS, LABELS)
    assert search.best_params_ == {"termselector__k": 200}


@pytest.mark.parametrize("input_type", ["texts", "counts"])
@pytest.mark.parametrize("class_count", [2, 5])
def test_classifier_matches_scikit_learn(input_type, class_count):
    labels = np.unique(LABELS, return_inverse=True)[1][:200] % class_count * 7
    training_columns = COUNTS[:200].getnnz(axis=0) > 0
    reference_pipeline = make_pipeline(
        TfidfTransformer(sublinear_tf=True), LinearSVC(class_weight="balanced")
    )
    reference_pipeline.fit(COUNTS[:200, training_columns], labels)
    inputs = [*TEXTS, ""] if input_type == "texts" else COUNTS
    classifier = TextClassifier(weighting="log_tfidf").fit(inputs[:200], labels)
    expected = reference_pipeline.decision_function(COUNTS[200:, training_columns])
    assert classifier.decision_function(inputs[200:]) == pytest.approx(expected, abs=2e-3)
    assert list(classifier.predict(inputs[200:])) == list(
        reference_pipeline.predict(COUNTS[200:, training_columns])
    )


def test_pickled_classifier_predicts_identically_and_contains_no_text():
    fitted = TextClassifier("nb", calibrate=True).fit(TEXTS, LABELS)
    pickled = pickle.dumps(fitted)
    probabilities = pickle.loads(pickled).predict_proba(TEXTS[:20])
    assert probabilities == pytest.approx(fitted.predict_proba(TEXTS[:20]))
    assert probabilities.sum(axis=1) == pytest.approx(np.ones(20))
    assert TEXTS[0].encode() not in pickled


@pytest.mark.parametrize("power", [1, 2])
def test_per_class_weights_match_definition(power):
    counts = COUNTS[:-1].toarray()
    membership = np.unique(LABELS)[:, None] == LABELS
    a, sizes = membership @ (counts > 0).astype(float), membership.sum(axis=1, keepdims=True)
    df, document_count = a.sum(axis=0), len(LABELS)
    odds = np.log(
        (a + 0.5) * (document_count - sizes - df + a + 0.5) / ((df - a + 0.5) * (sizes - a + 0.5))
    )
    max_odds = odds.max(axis=0)
    vectors = np.log(np.maximum(counts, 1)) + (counts > 0)
    vectors *= np.sqrt((1 + np.log((1 + document_count) / (1 + df))) * max_odds**power)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    expected = []
    for is_member, class_odds in zip(membership, odds, strict=True):
        scaled = vectors * (abs(class_odds) / max_odds) ** (power / 2)
        svm = LinearSVC(
            class_weight={True: document_count / len(membership) / is_member.sum(), False: 1}
        )
        expected.append(svm.fit(scaled, is_member).decision_function(scaled))
    classifier = TextClassifier(settings={"weight_power": power}).fit(TEXTS, LABELS)
    actual_scores = classifier.decision_function(TEXTS)
    assert actual_scores == pytest.approx(np.transpose(expected), abs=2e-3)
