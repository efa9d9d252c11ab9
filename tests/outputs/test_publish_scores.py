"""The published score lists equal the source's views, less the rare terms."""

import random
from collections import Counter

import duckdb
import pytest
from conftest import approximate_rows, to_tuples

import fsel_sql
from fsel_sql.db import appender
from fsel_sql.ranking import scoring

LIST_KEYS = {"scores": "metric, n, class", "term_scores": "metric, n", "top_terms": "class"}


def generate_rows(seed, max_label_count):
    generator = random.Random(seed)
    words = [f"w{index}" for index in range(60)]
    weights = [1 / (index + 1) ** 1.3 for index in range(60)]
    return [
        {
            "label": generator.sample("dbca", generator.randint(1, max_label_count)),
            "text": " ".join(generator.choices(words, weights, k=generator.randint(0, 15))),
        }
        for _ in range(40)
    ]


@pytest.mark.parametrize(("seed", "max_label_count", "k"), [(0, 1, 5), (1, 2, 1000)])
def test_score_lists_match_the_views(seed, max_label_count, k, tmp_path, monkeypatch):
    if seed:
        monkeypatch.setattr(scoring, "MAX_ABSENT_CELLS", 4 * 25)
        monkeypatch.setattr(appender, "ROW_GROUP_SIZE", 500)
    rows = generate_rows(seed, max_label_count)
    text_counts = Counter(
        word for text in {row["text"] for row in rows} for word in {*text.split()}
    )
    public_terms = [word for word, count in text_counts.items() if count >= 3]
    assert 5 < len(public_terms) < len(text_counts)
    with fsel_sql.connect() as corpus:
        corpus.load(rows)
        corpus.add_metric("signed", "A * D - B * C", policy="weighted")
        corpus.add_metric("absence", "C / (B + 1)", policy="mean")
        corpus.publish(path := tmp_path / "copy.duckdb", k=k)
        for view, key in LIST_KEYS.items():
            new_rank = f"row_number() OVER (PARTITION BY {key} ORDER BY rank)"
            expected = corpus.sql(
                f"FROM (SELECT * REPLACE ({new_rank} AS rank) FROM {view} WHERE term IN $terms) "
                f"WHERE rank <= {k} ORDER BY {key}, rank",
                {"terms": public_terms},
            )
            with duckdb.connect(path, read_only=True) as connection:
                actual = connection.execute(f"FROM {view}").fetchall()
            assert actual == approximate_rows(to_tuples(expected)), view


def test_copy_without_public_terms_has_empty_lists(tmp_path):
    with fsel_sql.connect() as corpus:
        corpus.load({"text": ["refund", "crash"], "label": ["billing", "tech"]})
        corpus.publish(path := tmp_path / "copy.duckdb")
    with duckdb.connect(path, read_only=True) as connection:
        counts = [connection.execute(f"FROM {view}").fetchall() for view in LIST_KEYS]
        assert counts == [[], [], []]
        assert connection.execute("SELECT count(*) FROM classes").fetchall() == [(2,)]
