"""The keywords and boilerplate views equal a new extraction, stored or not, after any update."""

import gzip
from pathlib import Path

import pytest
from conftest import approximate_rows, query_shell, to_tuples
from keywords.keyword_corpora import FOOTER, generate_tickets, rewrite_texts

import fsel_sql

ROWS = rewrite_texts(generate_tickets(docs_per_class=30), "cards", f"{{}}. {FOOTER}")
ADDED_ROWS = [{"id": f"new{i}", "label": "billing", "text": f"zebra {i}"} for i in range(9)]
VIEWS = ("keywords", "boilerplate")


def read_views(corpus):
    return [to_tuples(corpus.sql(f"FROM {view}")) for view in VIEWS]


def count_stored_rows(corpus):
    return [corpus.sql(f"FROM fsel_{view} WHERE class_id > 0").num_rows for view in VIEWS]


def test_views_are_equal_before_and_after_storing(create_corpus, tmp_path):
    path = tmp_path / "corpus.duckdb"
    create_corpus(ROWS, path).close()
    computed = [approximate_rows(query_shell(path, f"FROM {view}")) for view in VIEWS]
    with fsel_sql.connect(path, read_only=True) as corpus:
        assert to_tuples(corpus.extract_keywords(k=20)) == computed[0]
        assert count_stored_rows(corpus) == [0, 0]
    with fsel_sql.connect(path) as corpus:
        corpus.extract_keywords()
        assert count_stored_rows(corpus) == list(map(len, computed))
    assert all(computed)
    assert [query_shell(path, f"FROM {view}") for view in VIEWS] == computed


@pytest.mark.parametrize(
    ("update", "expected_rows"),
    [
        (lambda corpus: corpus.load(ADDED_ROWS), ROWS + ADDED_ROWS),
        (lambda corpus: corpus.remove([row["id"] for row in ROWS[20:50]]), ROWS[:20] + ROWS[50:]),
        (
            lambda corpus: corpus.relabel({row["id"]: "other" for row in ROWS[:40]}),
            [{**row, "label": "other"} for row in ROWS[:40]] + ROWS[40:],
        ),
        (
            lambda corpus: corpus.merge_classes(["cards"], into="payments"),
            [{**row, "label": row["label"].replace("cards", "payments")} for row in ROWS],
        ),
    ],
    ids=["load", "remove", "relabel", "merge_classes"],
)
def test_views_after_update_equal_those_of_a_new_database(create_corpus, update, expected_rows):
    corpus = create_corpus(ROWS)
    corpus.extract_keywords()
    before = read_views(corpus)
    update(corpus)
    assert read_views(corpus) == read_views(create_corpus(expected_rows)) != before


def test_remove_deletes_stored_examples_and_passages(create_corpus):
    corpus = create_corpus(ROWS)
    corpus.extract_keywords()
    corpus.remove([ROWS[0]["id"]])
    assert count_stored_rows(corpus) == [0, 0]


def test_loading_unlabelled_documents_keeps_stored_rows(create_corpus):
    corpus = create_corpus(ROWS)
    corpus.extract_keywords()
    corpus.load([{"id": "new", "text": "an unlabelled invoice"}])
    assert all(count_stored_rows(corpus))


def test_format_1_file_has_keywords(tmp_path):
    path = tmp_path / "format_1.duckdb"
    archive = Path(__file__).parents[1] / "formats" / "format_1.duckdb.gz"
    path.write_bytes(gzip.decompress(archive.read_bytes()))
    with fsel_sql.connect(path, read_only=True) as corpus:
        assert read_views(corpus) == [[], []]  # no word is in three texts of a class
    with fsel_sql.connect(path) as corpus:
        corpus.load(ROWS)
        assert "direct debit" in corpus.extract_keywords()["keyword"].to_pylist()


def test_file_with_counts_only_has_keywords_without_examples(create_corpus):
    corpus = create_corpus(generate_tickets(), stem="english")
    expected = to_tuples(corpus.extract_keywords(k=20), "class", "keyword", "class_docs")
    # The state that counting on Spark leaves.
    for table in ("documents", "labels", "postings", "lengths", "keywords"):
        corpus.sql(f"DELETE FROM fsel_{table}")
    corpus.sql("UPDATE fsel_database SET documents_at = 'on Spark'")
    corpus.add_metric("resynchronise", "A")
    keywords = corpus.extract_keywords(k=20)
    actual = to_tuples(keywords, "class", "keyword", "class_docs")
    words = {"receipt", "courier", "tracking", "contactless"}
    assert {row for row in actual if row[1] in words} == {
        row for row in expected if row[1] in words
    }
    assert words <= {row[1] for row in actual}
    assert keywords["example"].null_count == keywords.num_rows
