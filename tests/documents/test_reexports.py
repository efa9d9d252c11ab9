"""A source without ids is recognised by its texts when it is exported again."""

import pytest
from conftest import FOUR_DOCUMENTS, read_example_tickets, to_tuples

import fsel_sql

ROWS = [
    {"text": row["text"], "label": row["label"], "status": "open"}
    for row in read_example_tickets()[:40]
]
THANKS = {"text": "thanks", "label": "billing", "status": "open"}
QUERY = "SELECT text, class, status FROM documents JOIN labels USING (doc)"


def assert_holds(corpus, rows):
    assert sorted(to_tuples(corpus.sql(QUERY))) == sorted(tuple(row.values()) for row in rows)


@pytest.mark.parametrize(
    ("changed_rows", "changed_count"),
    [
        ([row | {"status": "closed"} for row in [*ROWS, THANKS]], 41),
        ([ROWS[0] | {"label": "other"}, *ROWS[1:], THANKS], 1),
        ([*ROWS, THANKS | {"label": "other"}], 1),
    ],
    ids=["column", "label", "label of a short text"],
)
def test_changed_rows_are_refused_or_replaced(create_corpus, changed_rows, changed_count):
    corpus = create_corpus([*ROWS, THANKS])
    longer_export = [*changed_rows, {"text": "a new ticket", "label": "tech", "status": "open"}]
    with pytest.raises(fsel_sql.SourceError, match=f"{changed_count} texts.*replace=True"):
        corpus.load(longer_export)
    assert_holds(corpus, [*ROWS, THANKS])
    report = corpus.load(longer_export, replace=True)
    assert (report.replaced, report.added) == (changed_count, changed_count + 1)
    assert_holds(corpus, longer_export)
    assert corpus.load(longer_export).skipped == len(longer_export)


def test_reexport_of_only_short_texts_is_recognised(create_corpus):
    rows = [
        {"text": row["text"], "label": row["label"], "status": "open"} for row in FOUR_DOCUMENTS
    ]
    corpus, changed_rows = create_corpus(rows), [row | {"status": "closed"} for row in rows]
    assert corpus.load(changed_rows, replace=True).replaced == 4
    assert_holds(corpus, changed_rows)


@pytest.mark.parametrize("replace", [False, True])
def test_recurring_short_text_is_added(create_corpus, replace):
    corpus = create_corpus([*ROWS[:20], THANKS])
    next_week = [*ROWS[20:], THANKS | {"status": "closed"}]
    assert corpus.load(next_week, replace=replace).replaced == 0
    assert_holds(corpus, [*ROWS[:20], THANKS, *next_week])


def test_test_file_may_share_a_text_with_training(create_corpus):
    corpus = create_corpus(ROWS[:20])
    report = corpus.load([row | {"split": "test"} for row in ROWS[19:]])
    assert (report.test, report.replaced) == (21, 0)


def test_replacing_a_row_keeps_its_corrected_label(create_corpus):
    corpus = create_corpus(ROWS)
    ((first_id,),) = to_tuples(
        corpus.sql("SELECT id FROM documents WHERE text = ?", [ROWS[0]["text"]])
    )
    corpus.relabel({first_id: "corrected"})
    for status in ("closed", "reopened"):
        changed_rows = [row | {"status": status} for row in ROWS]
        corpus.load(changed_rows, replace=True)
        assert_holds(corpus, [changed_rows[0] | {"label": "corrected"}, *changed_rows[1:]])
