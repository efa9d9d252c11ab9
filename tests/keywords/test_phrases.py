"""Phrases in `concordance` and `exclude`, and `class` in `where`."""

import pytest
from conftest import to_tuples

ROWS = [
    {"id": "1", "label": "a", "text": "The Feedback form, a feedback-form feedback form."},
    {"id": "2", "label": "a", "text": "feedback forms and no other form"},
    {"id": "3", "label": "b", "text": "我想取消自动续费了"},
    {"id": "4", "label": "c", "text": "form feedback"},
]


@pytest.mark.parametrize(
    "settings", [{}, {"stop_words": "english"}, {"tokenizer": "chars"}, {"ngrams": (1, 2)}], ids=str
)
@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("feedback form", [("1", 3, "The ", "Feedback form", ", a ")]),
        ("and no other", [("2", 1, "rms ", "and no other", " for")]),
        ("取消自动续费", [("3", 1, "我想", "取消自动续费", "了")]),
        ("back form", []),
        ("(*", []),
    ],
)
def test_concordance_finds_phrase(create_corpus, settings, phrase, expected):
    result_table = create_corpus(ROWS, **settings).concordance(phrase, width=4)
    assert to_tuples(result_table, "id", "tf", "before", "hit", "after") == expected


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [("Feedback form", {"feedback", "form"}), ("自动续费", {"自动", "续费"})],
)
def test_excluded_phrase_removes_its_terms(create_corpus, phrase, expected):
    corpus = create_corpus(ROWS)
    before, after = (set(corpus.scores(exclude=each)["term"].to_pylist()) for each in ([], phrase))
    assert before - after == expected


def test_where_names_class(create_corpus):
    actual = create_corpus(ROWS).scores(where="class IN ('a', 'c')")
    assert to_tuples(actual) == to_tuples(create_corpus([*ROWS[:2], ROWS[3]]).scores())


def test_source_column_named_class_takes_precedence_in_where(create_corpus):
    rows = [{**row, "class": "economy" if row["id"] > "2" else "first"} for row in ROWS]
    actual = create_corpus(rows, label="label").scores(where="class = 'economy'")
    assert set(actual["class"].to_pylist()) == {"b", "c"}


@pytest.mark.parametrize(
    ("term", "before", "hit"),
    [
        ("won't", "it ", "won’t"),
        ("c++", "or ", "C++"),
        ("c", "in ", "C"),
        ("3.5", "35 ", "3.5"),
        ("😡", "5, ", "😡"),
        ("won't build", "it ", "won’t build"),
    ],
)
def test_concordance_finds_term_with_symbols(create_corpus, term, before, hit):
    text = "I won, it won’t build in C# or C++ or in C, 35 3.5, 😡"
    result_table = create_corpus([{"label": "a", "text": text}]).concordance(term, width=3)
    assert to_tuples(result_table, "before", "hit") == [(before, hit)]
