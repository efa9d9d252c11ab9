"""Repeated passages give no keywords, and phrases that people write independently do."""

import random

import pytest
from conftest import to_tuples
from keywords.keyword_corpora import (
    FOOTER,
    TOPICS,
    generate_sentence,
    generate_tickets,
    list_keywords,
    rewrite_texts,
)

FOOTER_WORDS = {"sent", "mobile", "feedback", "form"}


def list_words(corpus):
    keywords = list_keywords(corpus.extract_keywords(k=20))
    assert "direct debit" in keywords
    return {word for keyword in keywords for word in keyword.split()}


@pytest.mark.parametrize(
    "template",
    [
        f"{{}}. {FOOTER}.",
        f"{{}}\n\n{FOOTER}",
        f"{{}} -- {FOOTER}",
        f"{{}} {FOOTER}",
        f"{{}} {FOOTER.lower()}",
        f"{FOOTER}: {{}}",
        f"{FOOTER.lower()} {{}}",
    ],
)
def test_footer_or_header_of_short_texts_is_boilerplate(create_corpus, template):
    corpus = create_corpus(rewrite_texts(generate_tickets(), "cards", template))
    assert not FOOTER_WORDS & list_words(corpus)
    [(passage, *counts)] = to_tuples(corpus.sql("FROM boilerplate"))
    assert FOOTER.lower() in passage.lower()
    assert counts == [24, "cards", 24]


def test_one_word_signature_is_boilerplate(create_corpus):
    corpus = create_corpus(rewrite_texts(generate_tickets(), "cards", "{}<br /><br />Zebra"))
    assert "zebra" not in list_words(corpus)


def test_footer_of_a_whole_class_is_boilerplate(create_corpus):
    corpus = create_corpus(rewrite_texts(generate_tickets(), "cards", f"{{}}. {FOOTER}", fifths=5))
    assert not FOOTER_WORDS & list_words(corpus)


def test_boilerplate_lists_class_distribution_and_masks_numbers(create_corpus):
    rows = generate_tickets()
    for index in [*range(10), *range(60, 90)]:
        rows[index]["text"] += f". {FOOTER}, reference {1000 + 7 * index}"
    assert to_tuples(create_corpus(rows).sql("FROM boilerplate")) == [
        (f"{FOOTER}, reference #", 40, "cards", 30),
        (f"{FOOTER}, reference #", 40, "billing", 10),
    ]


def test_word_of_a_footer_still_counts_outside_it(create_corpus):
    rows = generate_tickets()
    expected = sum("wallet" in row["text"] for row in rows)
    corpus = create_corpus(rewrite_texts(rows, "billing", "{}. Sent from my wallet application"))
    counts = to_tuples(corpus.extract_keywords(), "keyword", "class_docs", "other_docs")
    assert ("wallet", expected, 0) in counts
    assert corpus.sql("SELECT docs FROM vocabulary WHERE term = 'application'")[0][0].as_py() == 24


@pytest.mark.parametrize(
    "template", ["{sentence} {phrase}", "{phrase}. {sentence}", "{phrase}"], ids=str
)
def test_phrase_that_replaces_other_content_is_not_boilerplate(create_corpus, template):
    generator, rows = random.Random(1), generate_tickets()
    for index, row in enumerate(rows[120:150]):
        sentence = generate_sentence(generator, "delivery", filler_count=0)
        row["text"] = template.format(sentence=sentence, phrase="my new package has not arrived")
        row["text"] += "!" * (index % 3)
    corpus = create_corpus(rows)
    assert "arrived" in list_words(corpus)
    assert corpus.sql("FROM boilerplate").num_rows == 0


def test_signature_and_quotation_in_long_texts_are_boilerplate(create_corpus):
    generator = random.Random(2)
    rows = [
        {"label": label, "text": "\n".join(generate_sentence(generator, label) for _ in range(9))}
        for label in TOPICS
        for _ in range(20)
    ]
    for row, quotation_marks in zip(rows, ["", "> ", "> > ", ">>"], strict=False):
        row["text"] = f"{quotation_marks}The okapi is a kind of giraffe.\n{row['text']}"
    for row in rows[20:23]:
        row["text"] += "\n-- \nZebra Logistics | Quokka Street"
    corpus = create_corpus(rows)
    assert not {"okapi", "giraffe", "zebra", "logistics", "quokka"} & list_words(corpus)
    assert to_tuples(corpus.sql("FROM boilerplate"), "passage", "docs") == [
        ("The okapi is a kind of giraffe", 4),
        ("Quokka Street", 3),
        ("Zebra Logistics", 3),
    ]
