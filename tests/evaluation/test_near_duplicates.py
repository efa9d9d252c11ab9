"""No figure is measured on a near copy of a document that trained the model, unless counted."""

import random

import pytest
from conftest import query_shell, read_example_tickets, to_tuples

import fsel_sql


def generate_text(rng, length):
    return rng.sample([f"w{index}" for index in range(3000)], length)


def generate_pairs(seed, pair_count):
    """Yield two word lists with a Jaccard similarity of 0.8 or more, or of 0.6 or less."""
    rng = random.Random(seed)
    for index in range(pair_count):
        words = generate_text(rng, rng.choice([9, 18, 45, 270]))
        changed_count = len(words) // (9 if index % 2 else 3)
        other_words = words[changed_count:] + [f"x{index}x{i}" for i in range(changed_count)]
        jaccard = len({*words} & {*other_words}) / len({*words, *other_words})
        yield " ".join(words), " ".join(other_words), jaccard >= 0.8


def test_replies_do_not_raise_cross_validated_accuracy(create_corpus):
    rng = random.Random(0)
    rows = [{"text": row["text"], "label": rng.choice("ab")} for row in read_example_tickets()]
    corpus = create_corpus(rows + [row | {"text": f"Re: {row['text']}"} for row in rows])
    assert corpus.train("nb").evaluate().accuracy < 0.6  # chance is 0.5
    assert corpus.sweep(classifier="acs")["accuracy"][0].as_py() < 0.6


@pytest.mark.parametrize("seed", [1, 2])
def test_near_copies_in_the_test_split_are_counted(create_corpus, tmp_path, seed):
    pairs = list(generate_pairs(seed, 200))
    rows = [
        {"text": text, "label": "ab"[index % 3 == 0], "split": split}
        for index, (*texts, _) in enumerate(pairs)
        for text, split in zip(texts, ["train", "test"], strict=True)
    ]
    with create_corpus(rows, path := tmp_path / "corpus.duckdb") as corpus:
        copy_count = corpus.train("nb").evaluate().also_in_training
    assert sum(is_near for *_, is_near in pairs) == 100
    assert 98 <= copy_count <= 100  # MinHash may miss a pair at the threshold
    assert query_shell(path, "SELECT also_in_training FROM model_quality") == [(copy_count,)]


@pytest.mark.parametrize("footer_class", [None, "billing"])
def test_shared_footer_does_not_merge_distinct_texts(create_corpus, footer_class):
    footer = " ".join(generate_text(random.Random(0), 150))
    rows = [
        row | {"text": f"{row['text']} {footer}"} if footer_class in (None, row["label"]) else row
        for row in read_example_tickets()
    ]
    evaluation = create_corpus(rows).train().evaluate()
    assert min(evaluation.per_class["recall"].to_pylist()) > 0.7


def test_folds_do_not_depend_on_load_order():
    rows = [
        {"id": f"{index}{side}", "text": text, "label": "ab"[index % 3 == 0]}
        for index, (*texts, _) in enumerate(generate_pairs(3, 40))
        for side, text in enumerate(texts)
    ]
    predictions = []
    for ordered_rows in (rows, rows[::-1]):
        with fsel_sql.connect() as corpus:
            corpus.load(ordered_rows)
            corpus.train("nb", calibrate=True)
            query = "SELECT id, class, matched_terms FROM predictions ORDER BY id"
            predictions.append(to_tuples(corpus.sql(query)))
    assert predictions[0] == predictions[1]


def test_steps_find_the_same_copies_as_one_query(create_corpus, monkeypatch):
    rows = [
        {"text": text, "label": "ab"[index % 3 == 0], "split": split}
        for index, (*texts, _) in enumerate(generate_pairs(4, 100))
        for text, split in zip(texts, ["train", "test"], strict=True)
    ]
    monkeypatch.setattr("fsel_sql.evaluation.duplicates.MAX_SKETCHED_DOCS", 70)
    monkeypatch.setattr("fsel_sql.evaluation.duplicates.MAX_SORTED_ROWS", 500)
    corpus = create_corpus(rows)
    copy_count = corpus.train("nb").evaluate().also_in_training
    assert 49 <= copy_count <= 50
    assert to_tuples(corpus.sql("SELECT also_in_training FROM model_quality")) == [(copy_count,)]
