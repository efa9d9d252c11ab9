"""features='auto': the n-gram features, when they apply, and the model that reads them."""

import random
from collections import Counter
from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from conftest import approximate_rows, query_shell, to_tuples
from reference_features import compute_default_scores, count_features
from reference_models import CLASS_SIZES, build_score_matrix, generate_rows, get_column
from scipy.sparse import csr_array

import fsel_sql
from fsel_sql.models import config, feature_matrix, linear_fitting
from fsel_sql.models.features import FeatureCounter
from fsel_sql.storage.snapshot import restore_snapshot, take_snapshot

EXAMPLES = Path(__file__).parents[2] / "examples"
CHINESE_TEXTS = ["快递一直没有送到", "App 打不开，iPhone 15 也不行！", "退款"]
PIECES = [*"ab退款快递かな𠀀^$_<>[]* ！\n", " card ", " I ", " Refund ", " é ", "x" * 40]


def generate_texts(seed):
    rng = random.Random(seed)
    sizes = [0, 1, 1, 2, 3, 5, 10, 20, 40]
    texts = ["".join(rng.choices(PIECES, k=size)).replace("！", "!") for size in sizes * 3]
    return [*texts, *(unit * count for unit in ("好", "ok ") for count in (500, 501))]


@pytest.fixture(scope="module")
def chinese_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("chinese") / "corpus.duckdb"
    with fsel_sql.connect(path) as corpus:
        corpus.load(EXAMPLES / "tickets_zh.csv")
        corpus.train()
        corpus.train(name="terms", features="terms")
    return path


@pytest.fixture
def chinese_corpus(chinese_path):
    with fsel_sql.connect(chinese_path, read_only=True) as corpus:
        yield corpus


def test_feature_spelling(tickets):
    counter = FeatureCounter(tickets._store.settings)
    assert set(counter.count_text("My app")) == {
        *("my", "app", "^ my", "my app", "app $", "^ * app", "my * $"),
        *("[<my]", "[my>]", "[<my>]", "[<ap]", "[app]", "[pp>]", "[<app]", "[app>]"),
    }
    assert set(counter.count_text("退款")) == {
        *("[退]", "[款]", "[^退]", "[退款]", "[款$]", "[^_款]", "[退_$]")
    }


@pytest.mark.parametrize("seed", range(3))
def test_sql_batch_and_single_text_features_match_reference(tickets, seed):
    texts = generate_texts(seed)
    expected = [count_features(text) for text in texts]
    counter = FeatureCounter(tickets._store.settings)
    assert [counter.count_text(text) for text in texts] == expected

    counts = counter.count(pa.array(texts))
    batch_rows = zip(
        counts.text_indices, counts.terms.take(counts.codes).to_pylist(), counts.tf, strict=True
    )
    sql_rows = tickets._store.query(
        "WITH texts AS (SELECT unnest(range($count)) AS doc, unnest($texts) AS text), "
        "units AS (FROM fsel_list_units('texts')) FROM fsel_count_features('units')",
        {"count": len(texts), "texts": texts},
    )
    for rows in (batch_rows, to_tuples(sql_rows)):
        actual = [Counter() for _ in texts]
        for doc, term, tf in rows:
            assert term not in actual[doc]
            actual[doc][term] = tf
        assert actual == expected


def test_default_scores_match_reference(create_corpus, monkeypatch):
    rows, texts = generate_rows(1), get_column(generate_rows(2), "text")
    expected = compute_default_scores(rows, texts)
    corpus = create_corpus(rows)
    for min_relative_weight, tolerance in ((0.01, 0.03), (0, 0.003)):
        monkeypatch.setitem(linear_fitting.MIN_RELATIVE_WEIGHTS, "auto", min_relative_weight)
        predictions = corpus.train().predict(texts, top=3)
        scores = build_score_matrix(predictions, range(1, len(texts) + 1), sorted(CLASS_SIZES))
        assert scores == pytest.approx(expected, abs=tolerance)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "auto"),
        ({"classifier": "logistic", "c": 3, "balanced": False}, "auto"),
        ({"features": "terms"}, "terms"),
        ({"classifier": "nb"}, "terms"),
        ({"k": 10}, "terms"),
        ({"exclude": "refund", "features": "auto"}, "terms"),
        ({"weighting": "supervised"}, "terms"),
    ],
    ids=str,
)
def test_features_depend_on_settings(tickets, settings, expected):
    resolved = config.resolve_config(tickets._store, settings)
    assert resolved.features == expected
    assert config.resolve_config(tickets._store, resolved.to_settings()) == resolved


@pytest.mark.parametrize(
    ("word", "repeats", "options", "expected"),
    [
        ("refund ", 200, {}, "terms"),
        ("退款", 200, {}, "auto"),
        ("refund ", 1, {"stop_words": "english"}, "terms"),
        ("refund ", 1, {"stem": "english"}, "terms"),
    ],
    ids=str,
)
def test_features_depend_on_corpus(create_corpus, word, repeats, options, expected):
    rows = [{"text": word * repeats + label, "label": label} for label in ("x", "y")]
    assert config.resolve_config(create_corpus(rows, **options)._store, {}).features == expected


def test_unknown_features_value_is_rejected(tickets):
    with pytest.raises(fsel_sql.UsageError, match="auto, terms"):
        config.resolve_config(tickets._store, {"features": "bigrams"})


def test_misspelled_words_are_classified_and_explained(create_corpus):
    model = create_corpus(EXAMPLES / "tickets.csv").train()
    (prediction,) = model.predict(["refundd invoise"]).to_pylist()
    contributions = dict(to_tuples(model.explain("refundd invoise"), "term", "contribution"))
    assert prediction["class"] == "billing"
    assert contributions.keys() == {"refundd", "invoise", "(intercept)"}
    assert sum(contributions.values()) == pytest.approx(prediction["score"])
    with pytest.raises(fsel_sql.UsageError, match="features='terms'"):
        model.predict([{"doc": "1", "term": "refund", "tf": 1}])


def test_shell_classifies_and_explains_chinese(chinese_corpus, chinese_path):
    model = chinese_corpus.model()
    shell_rows = query_shell(
        chinese_path,
        f"WITH t AS (SELECT unnest([1, 2, 3]) AS id, unnest({CHINESE_TEXTS}) AS text) "
        "SELECT id::VARCHAR, class, score, matched_terms FROM classify('t')",
    )
    expected = to_tuples(model.predict(CHINESE_TEXTS), "id", "class", "score", "matched_terms")
    assert shell_rows == approximate_rows(expected)

    explanation = to_tuples(model.explain(CHINESE_TEXTS[0]))
    assert {row[0] for row in explanation} == {"快递", "一直", "没有", "送到", "(intercept)"}
    assert sum(row[2] for row in explanation) == pytest.approx(expected[0][2])
    shell_rows = query_shell(chinese_path, f"FROM explain_text('{CHINESE_TEXTS[0]}')")
    assert shell_rows == approximate_rows(explanation)


def test_snapshot_explains_chinese_as_original(chinese_corpus):
    with closing(restore_snapshot(take_snapshot(chinese_corpus._store))) as store:
        explanation = fsel_sql.Model(store, "default").explain(CHINESE_TEXTS[0])
    expected = chinese_corpus.model().explain(CHINESE_TEXTS[0])
    assert to_tuples(explanation) == approximate_rows(to_tuples(expected))


def test_text_that_sql_cannot_tokenise_gets_problem_row(chinese_corpus, chinese_path):
    first, *others = query_shell(
        chinese_path,
        "WITH t (id, text) AS (VALUES (1, '退款'), (2, 'app')) "
        "SELECT id::VARCHAR, class, score, problem FROM classify('t', model := 'terms', top := 2)",
    )
    assert first[:3] == ("1", None, None)
    assert "cannot segment Chinese" in first[3]
    expected = to_tuples(chinese_corpus.model("terms").predict(["app"], top=2), "class", "score")
    assert others == approximate_rows(("2", *row, None) for row in expected)


def test_similar_compares_corpus_terms(chinese_corpus):
    text = chinese_corpus.sql("SELECT min(text) AS text FROM documents")["text"][0].as_py()
    (nearest,) = chinese_corpus.model().similar(text, 1).to_pylist()
    assert (nearest["text"], nearest["cosine"]) == (text, pytest.approx(1))


def test_sweep_cells_are_independent_of_their_batch(create_corpus):
    rows = [*generate_rows(3), *generate_rows(4, split="test")]
    corpus = create_corpus(rows)
    expected = corpus.train().evaluate().macro_f1
    # kNN makes a batch use the join, and not the matrix product.
    for classifiers, cell_count in ((["svm"], 2), (["svm", "knn"], 3)):
        cells = create_corpus(rows).sweep(
            test=True, classifier=classifiers, features=["auto", "terms"]
        )
        assert len(cells) == cell_count
        results = to_tuples(cells, "settings", "macro_f1")
        assert [f1 for text, f1 in results if "features=auto" in text] == [pytest.approx(expected)]


def test_large_corpus_chooses_features_on_sample(create_corpus, monkeypatch):
    rows = generate_rows(5, signal=0.6)
    texts = get_column(rows, "text")
    monkeypatch.setattr(feature_matrix, "MAX_BATCH_BYTES", 1000)
    monkeypatch.setattr(feature_matrix, "MIN_CLASS_SAMPLE_SIZE", 0)
    monkeypatch.setattr(feature_matrix, "MAX_SAMPLE_BYTES", sum(map(len, texts)) - 1)
    corpus = create_corpus(rows)
    predicted = corpus.train().predict(texts)["class"].to_numpy()
    assert np.mean(predicted == get_column(rows, "label")) > 0.95
    features = set(corpus.sql("SELECT term FROM model_terms")["term"].to_pylist())
    assert features <= {feature for text in texts[::2] for feature in count_features(text)}


def test_long_texts_keep_the_best_features_of_each_class(create_corpus, monkeypatch):
    rng = random.Random(0)
    markers = ["甲"] * 20 + ["乙"] * 20 + ["丙"] * 2
    rows = [
        {"label": marker, "text": "".join(rng.choices("一二三", k=600)) + marker + "。"}
        for marker in markers
    ]
    monkeypatch.setattr(feature_matrix, "DEFAULT_TERM_COUNT", 6)
    corpus = create_corpus(rows)
    assert corpus.train().predict(get_column(rows, "text"))["class"].to_pylist() == markers
    features = corpus.sql("SELECT DISTINCT term FROM model_terms")["term"].to_pylist()
    assert set(features) == {f"[{marker}{end}]" for marker in markers for end in ("", "。")}


@pytest.mark.parametrize(
    ("text_bytes", "class_sizes", "expected"),
    [
        (100, (20, 1, 1), True),
        (300, (3, 3, 3), True),
        (300, (20, 1, 1), False),
        (600, (3, 3), False),
    ],
)
def test_naive_bayes_is_omitted_for_long_or_skewed_corpora(
    create_corpus, text_bytes, class_sizes, expected
):
    labels = np.repeat(np.arange(len(class_sizes)), class_sizes)
    corpus = create_corpus([{"label": str(label), "text": "x" * text_bytes} for label in labels])
    docs = corpus.sql("SELECT doc FROM documents")["doc"].to_numpy()
    label_matrix = csr_array(np.eye(len(class_sizes), dtype=bool)[labels])
    features = feature_matrix.select_features(corpus._store, docs, label_matrix)
    assert features.suits_naive_bayes == expected
