"""The report's data, checked against the texts and the public views."""

import random
import re
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest
from report_data import read_report

import fsel_sql
from fsel_sql.outputs.report import contents, contributions, examples, terms, vocabulary

EXAMPLES_DIRECTORY = Path(__file__).parents[2] / "examples"
SPLIT_ROWS = [
    {"id": f"{label}{index}", "label": label, "split": "train", "text": text}
    for label, texts in {
        "billing": ["refund late", "refund invoice", "invoice wrong", "Refunds, refunded!"],
        "tech": ["crash login", "crash again", "login fails", "app crash"],
    }.items()
    for index, text in enumerate(texts)
] + [
    {"id": "correct", "label": "tech", "split": "test", "text": "login crash"},
    {"id": "mistake", "label": "tech", "split": "test", "text": "refund my invoice, app"},
]


def get_confusion_counts(report):
    names = report["class_names"]
    return {
        (names[cell["actual"]], names[cell["predicted"]]): cell["docs"]
        for cell in report["confusion_cells"]
    }


def get_contributions(example):
    return dict(zip(example["terms"], example["contributions"], strict=True))


def get_quotations(report, term):
    return {row["text"] for row in report["quotations"] if row["term"] == term}


def decode_term_counts(report):
    """Return document counts by (term, n, class), where the class None stands for the total."""
    counts = Counter()
    for block in report["vocabulary"]:
        columns = (block[name] for name in ("class_ids", "frequencies", "docs", "repeated_docs"))
        rows = zip(*columns, strict=True)
        for term, row_count in zip(block["terms"], block["row_counts"], strict=True):
            for class_id, frequency, docs, repeated_docs in islice(rows, row_count):
                for n in (n for n in report["thresholds"] if n <= frequency):
                    counts[term, n, report["class_names"][class_id]] += docs
                    counts[term, n, None] += docs - repeated_docs
    return counts


@pytest.fixture
def create_report(tmp_path):
    def write_and_read(corpus, **options):
        corpus.report(tmp_path / "report.html", **options)
        return read_report(tmp_path / "report.html")

    return write_and_read


@pytest.fixture(scope="module")
def corpus_and_report(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "tickets.html"
    with fsel_sql.connect() as corpus:
        corpus.load(EXAMPLES_DIRECTORY / "tickets.csv")
        corpus.add_metric("gap", "tpr - 2 * fpr")
        corpus.train("nb")
        corpus.report(path)
        yield corpus, read_report(path)


@pytest.mark.parametrize(("metric", "n"), [("chi2", 1), ("mi", 1), ("ig", 2), ("gap", 1)])
def test_rankings_equal_top_terms(corpus_and_report, metric, n):
    corpus, report = corpus_and_report
    actual = {
        (report["class_names"][row["class_id"]], rank, term): score
        for row in report["rankings"]
        if (row["metric"], row["n"]) == (metric, n)
        for rank, (term, score) in enumerate(zip(row["terms"], row["scores"], strict=True), 1)
    }
    top_terms = corpus.top_terms(metric, 20, n).to_pylist()
    expected = {(row["class"], row["rank"], row["term"]): row["score"] for row in top_terms}
    assert actual == pytest.approx(expected, rel=1e-3)


def test_counts_of_every_term_equal_those_in_texts(create_corpus, create_report, monkeypatch):
    monkeypatch.setattr(terms, "RANKED_TERM_COUNT", 0)
    monkeypatch.setattr(terms, "COMMON_TERM_COUNT", 10)
    monkeypatch.setattr(vocabulary, "BLOCK_TERM_COUNT", 100)
    generator = random.Random(0)
    rows = [
        {
            "labels": generator.sample("abc", generator.randint(1, 2)),
            "text": " ".join(f"w{int(2000 ** generator.random())}" for _ in range(40)),
        }
        for _ in range(100)
    ]
    expected = Counter(
        (word, n, label)
        for row in rows
        for word, frequency in Counter(row["text"].split()).items()
        for n in (1, 2, 3, 5)
        for label in (*row["labels"], None)
        if frequency >= n
    )
    report = create_report(create_corpus(rows))
    assert len(report["vocabulary"]) > 3
    assert decode_term_counts(report) == expected


def test_every_plotted_term_is_quoted_as_whole_word(corpus_and_report):
    _, report = corpus_and_report
    assert {row["term"] for row in report["quotations"]} == set(report["plotted_terms"]["terms"])
    for row in report["quotations"]:
        assert re.search(rf"(?i)(?<![^\W_]){re.escape(row['term'])}(?![^\W_])", row["text"])


def test_confusion_and_suspects_equal_views(corpus_and_report):
    corpus, report = corpus_and_report
    confusion = corpus.sql("FROM confusion").to_pylist()
    expected_counts = {(row["actual"], row["predicted"]): row["docs"] for row in confusion}
    assert get_confusion_counts(report) == expected_counts
    suspect_ids = [row["id"] for row in report["examples"] if row["confidence"] is not None]
    expected_ids = corpus.model().suspect_labels(examples.MAX_SUSPECT_COUNT)["id"].to_pylist()
    assert suspect_ids == expected_ids != []


def test_held_out_mistake_is_explained_by_its_fold(corpus_and_report, create_corpus):
    corpus, report = corpus_and_report
    example = report["examples"][0]
    fold_corpus = create_corpus(
        corpus.sql(
            """WITH folds AS (FROM fsel_folds(5, 0) JOIN documents USING (doc))
            SELECT text, class AS label FROM folds JOIN labels USING (doc)
            WHERE fold <> (SELECT fold FROM folds WHERE id = ?)""",
            [example["id"]],
        )
    )
    explanation = fold_corpus.train("nb").explain(example["excerpt"], top=5).to_pylist()
    by_class = {(row["term"], row["class"]): row["contribution"] for row in explanation}
    predicted, actual = (report["class_names"][example[side]] for side in ("predicted", "actual"))
    assert example["terms"]
    expected = {
        term: by_class[term, predicted] - by_class[term, actual] for term in example["terms"]
    }
    assert get_contributions(example) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("classifier", ["svm", "knn"])
def test_mistake_has_text_and_deciding_terms(create_corpus, create_report, classifier):
    corpus = create_corpus(SPLIT_ROWS)
    corpus.train(classifier, name="only")
    report = create_report(corpus)
    assert get_confusion_counts(report) == {("tech", "tech"): 1, ("tech", "billing"): 1}
    example = report["examples"][0]
    assert (example["id"], example["excerpt"]) == ("mistake", "refund my invoice, app")
    positive_terms = {term for term, value in get_contributions(example).items() if value > 0}
    assert positive_terms - {"my"} == ({"refund", "invoice"} if classifier == "svm" else set())


def test_excerpts_contain_every_deciding_term(create_corpus, create_report):
    generator = random.Random(0)
    rows = [
        {
            "label": generator.choice("ab"),
            "split": "train" if index < 60 else "test",
            "text": "".join(
                f"w{int(3000 ** generator.random())}{generator.choice([' ', ', ', '\n', '-'])}"
                for _ in range(generator.randint(1, 1500))
            ),
        }
        for index in range(100)
    ]
    corpus = create_corpus(rows)
    corpus.train("nb")
    report = create_report(corpus)
    assert sum(len(example["terms"]) for example in report["examples"]) > 100
    for example in report["examples"]:
        assert set(example["terms"]) <= set(re.findall(r"\w+", example["excerpt"]))
        assert len(example["excerpt"]) < 700


def test_every_class_has_example_when_quota_is_small(create_corpus, create_report, monkeypatch):
    rows = [{"label": label, "split": "train", "text": f"word{label}"} for label in "abcde"]
    pairs = ["ab", "ba", "ac", "ca", "bc", "cb"] * 2 + ["de"]
    rows += [{"label": label, "split": "test", "text": f"word{other}"} for label, other in pairs]
    corpus = create_corpus(rows)
    corpus.train("nb")
    monkeypatch.setattr(examples, "MAX_MISTAKE_COUNT", 6)
    report = create_report(corpus)
    mistakes = [row for row in report["examples"] if row["confidence"] is None]
    assert {row["labels"][0] for row in mistakes} == set("abcd")


def test_missed_and_wrong_labels_are_paired(create_corpus, create_report):
    words = {"a": "apple", "b": "berry", "c": "cherry"}
    rows = [
        {
            "labels": list(labels),
            "split": "train",
            "text": f"{' '.join(map(words.get, labels))} {index}",
        }
        for labels in ("a", "b", "c", "ab")
        for index in range(10)
    ]
    tests = [("ab", "apple"), ("a", "apple berry"), ("c", "berry")]
    rows += [{"labels": list(labels), "split": "test", "text": text} for labels, text in tests]
    corpus = create_corpus(rows)
    corpus.train("svm", k=100)
    expected = {("a", "a"): 2, ("b", None): 1, (None, "b"): 1, ("c", "b"): 1}
    assert get_confusion_counts(create_report(corpus)) == expected


def test_stems_are_spelled_and_quoted_in_every_form(create_corpus, create_report):
    report = create_report(create_corpus(SPLIT_ROWS, stem=True, ngrams=(1, 2)))
    assert report["model"] is None
    expected = {"refund late", "refund invoice", "Refunds, refunded!"}
    assert get_quotations(report, "refund") == expected
    assert get_quotations(report, "invoice wrong") == {"invoice wrong"}


def test_long_chinese_text_is_quoted_around_term(create_corpus, create_report):
    rows = [
        {"label": "账单", "text": "你好。" * 200 + "请给我开发票" + "。谢谢" * 200},
        {"label": "物流", "text": "快递没到"},
    ]
    report = create_report(create_corpus(rows))
    assert get_quotations(report, "快递") == {"快递没到"}
    (text,) = get_quotations(report, "请")
    assert re.fullmatch("…[你好。]{20,35}请给我开发票[。谢]{20,35}…", text)


def test_ready_counts_have_no_text(create_corpus, create_report):
    rows = [
        {"doc": row["id"], "label": row["label"], "split": row["split"], "term": word, "tf": 1}
        for row in SPLIT_ROWS
        for word in row["text"].split()
    ]
    corpus = create_corpus(rows)
    corpus.train()
    report = create_report(corpus)
    assert not report["corpus"]["has_text"]
    assert report["quotations"] == []
    assert {(row["excerpt"], row["text"]) for row in report["examples"]} == {(None, None)}


def test_read_only_corpus_shows_stored_results(create_corpus, create_report, tmp_path):
    path = tmp_path / "corpus.duckdb"
    with create_corpus([row | {"split": "train"} for row in SPLIT_ROWS], path) as corpus:
        corpus.train()
    with fsel_sql.connect(path, read_only=True) as corpus:
        assert create_report(corpus)["quality"] is None
    with fsel_sql.connect(path) as corpus:
        expected = create_report(corpus)
    with fsel_sql.connect(path, read_only=True) as corpus:
        assert create_report(corpus) == expected
    assert expected["quality"]["method"] == "cross-validation"


def test_large_corpus_with_test_split_is_not_cross_validated(
    create_corpus, create_report, monkeypatch
):
    monkeypatch.setattr(contributions, "MAX_SMALL_CORPUS_TOKEN_COUNT", 1)
    corpus = create_corpus(SPLIT_ROWS)
    corpus.train("nb")
    report = create_report(corpus)
    assert (report["quality"]["method"], report["model"]["calibrated"]) == ("test", False)


def test_only_largest_classes_are_shown(create_corpus, create_report):
    rows = [{"label": f"c{i}", "text": f"word{i} common"} for i in [*range(2000), *range(200)]]
    report = create_report(create_corpus(rows))
    assert report["corpus"]["classes"] == 2000
    assert {row["class"] for row in report["classes"]} == {f"c{i}" for i in range(200)}


def test_mistake_into_omitted_class_is_shown(create_corpus, create_report, monkeypatch):
    monkeypatch.setattr(contents, "MAX_CLASS_COUNT", 1)
    extra_row = {"id": "extra", "label": "tech", "split": "train", "text": "crash"}
    corpus = create_corpus([*SPLIT_ROWS, extra_row])
    corpus.train("nb")
    report = create_report(corpus)
    assert [row["class"] for row in report["classes"]] == ["tech"]
    assert get_confusion_counts(report) == {("tech", "tech"): 1, ("tech", "billing"): 1}


def test_sweep_baseline_uses_method_of_cells(create_corpus, create_report):
    cross_validated_model = create_corpus(SPLIT_ROWS[:-2]).train("nb")
    corpus = create_corpus(SPLIT_ROWS)
    corpus.train("nb")
    corpus.sweep(classifier="nb", k=[2, 4], folds=2)
    chart = create_report(corpus)["sweep_charts"]["wide"]
    expected = f"{100 * cross_validated_model.evaluate().macro_f1:.1f} (cross-validation)"
    assert re.findall("Model “default”: ([^<]*)", chart) == [expected]


NGRAM_CASES = {
    "english": (
        ["refund my invoice", "invoices refunded", "app crashes", "login crash"],
        "my refunds crashed",
    ),
    "chinese": (["申请退款发票", "发票没有退款", "登录时闪退", "应用总是闪退"], "发票退款闪退"),
}


def train_ngram_model(create_corpus, language):
    """Return the corpus, and the contribution of each word of its one mistake from `explain`."""
    texts, test_text = NGRAM_CASES[language]
    rows = [
        {"label": "billing" if index < 2 else "tech", "split": "train", "text": text}
        for index, text in enumerate(texts)
    ]
    rows += [{"label": label, "split": "test", "text": test_text} for label in ("billing", "tech")]
    corpus = create_corpus(rows)
    model = corpus.train(features="auto")
    predicted = model.predict([test_text])["class"][0].as_py()
    expected = Counter()
    for row in model.explain(test_text, top=2).to_pylist():
        expected[row["term"]] += row["contribution"] * (1 if row["class"] == predicted else -1)
    return corpus, expected


@pytest.mark.parametrize("language", NGRAM_CASES)
def test_ngrams_are_attributed_to_words_as_in_explain(create_corpus, create_report, language):
    corpus, expected = train_ngram_model(create_corpus, language)
    report = create_report(corpus)
    assert report["model"]["inputs"].endswith("word and character n-grams")
    example = report["examples"][0]
    assert len(example["terms"]) >= 2
    assert all(term in example["excerpt"] for term in example["terms"])
    expected = {term: expected[term] for term in example["terms"]}
    assert get_contributions(example) == pytest.approx(expected, abs=1e-3)


def test_words_of_long_texts_get_their_inner_ngrams(create_corpus, create_report, monkeypatch):
    monkeypatch.setattr(contributions, "MAX_EXACT_CHARACTER_COUNT", 0)
    corpus, expected = train_ngram_model(create_corpus, "english")
    actual = get_contributions(create_report(corpus)["examples"][0])
    # Training has no pair with these words, so all their known n-grams lie inside them.
    for word in ("refunds", "crashed"):
        assert actual[word] == pytest.approx(expected[word], abs=1e-3)


def test_file_without_documents_has_rankings(create_corpus, create_report, tmp_path):
    with create_corpus(SPLIT_ROWS, path := tmp_path / "corpus.duckdb") as corpus:
        corpus.train("nb")
        # The state of a file that was counted on Spark.
        for table in ("documents", "labels", "lengths", "postings", "predictions", "saved_docs"):
            corpus.sql(f"DELETE FROM fsel_{table}")
        corpus.sql("UPDATE fsel_database SET documents_at = 'on Spark'")
        corpus.add_metric("gap", "tpr - fpr")  # a write updates the stored macros
    with fsel_sql.connect(path) as corpus:
        with pytest.raises(fsel_sql.Error, match="on Spark"):
            corpus.sql("FROM documents")
        report = create_report(corpus)
    assert {row["terms"][0] for row in report["rankings"] if row["metric"] == "chi2"} >= {"crash"}
    assert (report["quality"], report["quotations"], report["examples"]) == (None, [], [])
