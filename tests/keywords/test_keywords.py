"""Which words and phrases become keywords, and their counts."""

import random
import re

import pytest
from conftest import approximate_rows, to_tuples
from keywords.keyword_corpora import TOPICS, generate_tickets, list_keywords
from scipy.stats import chi2_contingency

import fsel_sql

PATTERNS = {
    "billing": ["direct debit", "invoices?", "refund(ed)?", "receipt", "tax"],
    "cards": ["top[ -]up", "chip", "wallet", "limits?", "contactless"],
    "delivery": ["courier", "parcels?", "tracking", "depot", "doorstep", "postcode"],
}
CHINESE_TOPICS = {
    "物流": ["快递", "包裹", "驿站", "配送速度"],
    "账单": ["发票", "退款", "账单", "自动续费"],
}


@pytest.fixture(scope="module")
def corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(generate_tickets())
        yield corpus


@pytest.mark.parametrize("seed", [1, 2])
def test_counts_and_scores_match_regular_expression_reference(create_corpus, seed):
    rows = generate_tickets(seed)
    keywords = create_corpus(rows).extract_keywords(k=6).to_pylist()
    for label, patterns in PATTERNS.items():
        expected = []
        for pattern in patterns:
            labels = [row["label"] for row in rows if re.search(rf"\b{pattern}\b", row["text"])]
            cells = [[len(labels), 0], [60 - len(labels), 120]]
            expected.append((chi2_contingency(cells, correction=False)[0], len(labels), 0))
        actual = [row for row in keywords if row["class"] == label][: len(patterns)]
        assert [(row["score"], row["class_docs"], row["other_docs"]) for row in actual] == (
            approximate_rows(sorted(expected, reverse=True))
        )
        for pattern in patterns:
            [row] = [row for row in actual if re.fullmatch(pattern, row["keyword"])]
            assert re.search(pattern, row["example"])
            assert row["example"] in [each["text"] for each in rows if each["label"] == label]


def test_phrases_replace_their_fragments(corpus):
    keywords = list_keywords(corpus.extract_keywords(k=20))
    assert {"direct debit", "top up"} <= set(keywords)
    assert not {"direct", "debit", "top", "up"} & set(keywords)


def test_shorter_list_is_prefix_of_longer_list(corpus):
    longer = [row for row in to_tuples(corpus.extract_keywords(k=30)) if row[1] <= 3]
    assert to_tuples(corpus.extract_keywords(k=3)) == longer


@pytest.mark.parametrize(
    "settings",
    [
        {"ngrams": (1, 3)},
        {"ngrams": (2, 2)},
        {"stop_words": "english"},
        {"stem": "english"},
        {"tokenizer": "chars"},
    ],
    ids=str,
)
def test_keywords_do_not_depend_on_token_settings(create_corpus, corpus, settings):
    columns = ("class", "keyword", "class_docs", "other_docs", "example")
    actual = create_corpus(generate_tickets(), **settings).extract_keywords(k=5)
    assert to_tuples(actual, *columns) == to_tuples(corpus.extract_keywords(k=5), *columns)


def test_keywords_do_not_depend_on_row_order(create_corpus, corpus):
    actual = create_corpus(generate_tickets()[::-1]).extract_keywords(k=20)
    assert to_tuples(actual) == to_tuples(corpus.extract_keywords(k=20))


@pytest.mark.parametrize(
    ("noise", "fragments"),
    [
        ("&amp; &#128545; &nbsp;", {"amp", "128545", "nbsp"}),
        ('<br /><span class="zebra">', {"br", "span", "class", "zebra"}),
        ("&lt;font color=red&gt;", {"lt", "gt", "font", "color", "red"}),
        ("<script>var zebra;</script>", {"script", "var", "zebra"}),
        ("https://shop.example.com/basket", {"https", "shop", "example", "com", "basket"}),
        ("sales@example.org", {"sales", "example", "org"}),
        ("hasn't I'm ourselves", {"hasn't", "hasn", "i'm", "ourselves"}),
        ("4711", {"4711"}),
    ],
)
def test_markup_and_function_words_give_no_keyword(create_corpus, noise, fragments):
    rows = generate_tickets()
    for row in rows[:50]:
        row["text"] = row["text"].replace(" ", f" {noise} ", 1)
    keywords = list_keywords(create_corpus(rows).extract_keywords(k=20))
    assert "direct debit" in keywords
    assert not fragments & {word for keyword in keywords for word in keyword.split()}


def test_keyword_requires_three_distinct_texts(create_corpus):
    texts = ["zebra one", "zebra two"] + ["quokka again"] * 9 + ["okapi a", "an okapi", "okapi!"]
    rows = [{"id": str(i), "label": "billing", "text": text} for i, text in enumerate(texts)]
    keywords = list_keywords(create_corpus(generate_tickets() + rows).extract_keywords(k=20))
    assert {"zebra", "quokka", "okapi"} & set(keywords) == {"okapi"}


def test_function_words_of_the_corpus_language_are_removed(create_corpus):
    german = ["und", "der", "die", "das", "nicht", "ist", "mit", "eine", "aber", "auch"]
    generator = random.Random(0)
    rows = [
        {"label": label, "text": " ".join(generator.sample([*words, noun], 5))}
        for label, noun, words in [("a", "rechnung", german[:5]), ("b", "paket", german[5:])]
        for _ in range(20)
    ]
    assert list_keywords(create_corpus(rows).extract_keywords()) == ["rechnung", "paket"]


def test_stop_word_of_another_language_stays_an_english_keyword(create_corpus):
    rows = [{**row, "text": row["text"].replace("wallet", "war")} for row in generate_tickets()]
    assert "war" in list_keywords(create_corpus(rows).extract_keywords())


@pytest.mark.parametrize("tokenizer", ["words", "chars"])
def test_chinese_keywords_are_words_and_phrases(create_corpus, tokenizer):
    generator = random.Random(0)
    fillers = ["今天", "问题", "客服", "朋友", "时间", "手机", "周末", "早上"]
    rows = []
    for label, topics in CHINESE_TOPICS.items():
        for _ in range(60):
            words = generator.sample(topics, 2) + generator.sample(fillers, 3)
            generator.shuffle(words)
            separators = generator.choices(["的", "了，", "，", "，我的", "是"], k=5)
            rows.append(
                {"label": label, "text": "".join(map(str.__add__, words, separators, strict=True))}
            )
    keywords = create_corpus(rows, tokenizer=tokenizer).extract_keywords(k=4)
    expected = {
        (label, word, sum(word in row["text"] for row in rows))
        for label, topics in CHINESE_TOPICS.items()
        for word in topics
    }
    assert set(to_tuples(keywords, "class", "keyword", "class_docs")) == expected


@pytest.mark.parametrize(
    "inflections",
    [
        "charge charges charged charging",
        "verify verifies verified verifying",
        "top tops topped topping",
        "rate rates rated rating",
        "use uses used using",
        "cancel cancels cancelled canceled cancelling",
        "address addresses addressed",
        "box boxes",
        "need needs needed",
        "bank bank's banks",
    ],
)
def test_inflections_share_a_key(corpus, inflections):
    query = "SELECT DISTINCT fsel_inflection_key(unnest(?))"
    assert corpus.sql(query, [inflections.split()]).num_rows == 1


def test_different_words_have_different_keys(corpus):
    words = "new news car care plan plane rat rate string str bus status universe university"
    assert (
        corpus.sql("SELECT DISTINCT fsel_inflection_key(unnest(?))", [words.split()]).num_rows == 14
    )


@pytest.mark.parametrize(
    ("excluded", "removed"),
    [
        ("Direct Debit", {"direct debit"}),
        ("debit", {"direct debit"}),
        ("invoice", {"invoice", "invoices"}),
    ],
)
def test_exclude_removes_word_or_phrase(corpus, excluded, removed):
    before = set(list_keywords(corpus.extract_keywords(k=5), "billing"))
    after = set(list_keywords(corpus.extract_keywords(k=20, exclude=[excluded]), "billing"))
    assert before - after == removed & before != set()
    assert "debit" not in after


def test_metric_and_min_df_apply_to_keywords(corpus):
    rows = generate_tickets()
    keywords = corpus.extract_keywords(k=1, metric="tf").to_pylist()
    occurrences = sum(len(re.findall("top[ -]up", row["text"])) for row in rows)
    limit_occurrences = sum(len(re.findall("limit", row["text"])) for row in rows)
    assert keywords[1]["score"] == max(occurrences, limit_occurrences)
    totals = to_tuples(corpus.extract_keywords(min_df=25), "class_docs", "other_docs")
    assert totals
    assert min(map(sum, totals)) >= 25


def test_where_equals_loading_only_those_documents(create_corpus, corpus):
    rows = [row for row in generate_tickets() if row["label"] != "cards" and row["id"][-1] < "7"]
    actual = corpus.extract_keywords(where="class <> 'cards' AND id[-1] < '7'")
    assert to_tuples(actual) == approximate_rows(to_tuples(create_corpus(rows).extract_keywords()))


def test_test_split_and_unlabelled_documents_do_not_count(create_corpus, corpus):
    rows = [{**row, "split": "train"} for row in generate_tickets()]
    for index in range(20):
        label, split = ("cards", "test") if index % 2 else (None, None)
        rows.append(
            {"id": str(index), "label": label, "split": split, "text": f"zebra tax {index}"}
        )
    assert to_tuples(create_corpus(rows).extract_keywords()) == to_tuples(corpus.extract_keywords())


def test_document_with_two_labels_counts_once_in_other_docs(create_corpus):
    rows = [{"label": ["a", "b"], "text": f"zebra {word}"} for word in TOPICS["billing"][1:5]]
    rows += [{"label": ["c"], "text": f"okapi {index}"} for index in range(4)]
    keywords = create_corpus(rows).extract_keywords(k=1)
    assert to_tuples(keywords, "class", "keyword", "class_docs", "other_docs") == [
        ("a", "zebra", 4, 0),
        ("b", "zebra", 4, 0),
        ("c", "okapi", 4, 0),
    ]


def test_ready_counts_give_keywords_without_examples(create_corpus):
    rows = [
        {"doc": f"{label}{index}", "class": label, "term": term, "tf": 2}
        for label, terms in [("a", ["the", "invoice"]), ("b", ["and", "parcels"])]
        for index in range(4)
        for term in [*terms, f"rare{index}"]
    ]
    keywords = create_corpus(rows).extract_keywords()
    assert to_tuples(keywords, "keyword", "class_docs", "example") == [
        ("invoice", 4, None),
        ("parcels", 4, None),
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"k": 0}, "k must be"),
        ({"metric": "chi3"}, "chi3"),
        ({"min_df": -1}, "min_df must be"),
        ({"where": "class = 'cards'"}, "one class"),
    ],
)
def test_invalid_argument_raises_usage_error(corpus, arguments, message):
    with pytest.raises(fsel_sql.UsageError, match=message):
        corpus.extract_keywords(**arguments)
