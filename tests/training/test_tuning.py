"""`tune` covers the features and the selectors."""

import random

from conftest import to_tuples

CLASS_COUNT = 4


def generate_redundant_rows():
    """Each class has two topics. Eight synonyms mark the common one, and one term the other."""
    rng, rows = random.Random(0), []
    for index in range(30 * CLASS_COUNT):
        label = "abcd"[index % CLASS_COUNT]
        is_rare_topic = index // CLASS_COUNT % 3 == 0
        terms = [f"{label}rare"] if is_rare_topic else [f"{label}common{i}" for i in range(8)]
        noise = [f"noise{rng.randrange(40)}" for _ in range(6)]
        rows.append({"label": label, "text": " ".join(terms + noise)})
    return rows


def test_max_loss_finds_a_smaller_model_than_the_filter(create_corpus, monkeypatch):
    changes = {"auto": [{"c": 3.0}], "terms": [{"c": 10.0}]}
    monkeypatch.setattr("fsel_sql.training.tuning.CHANGES", changes)
    corpus = create_corpus(generate_redundant_rows())
    settings = corpus.tune(seconds=3600, max_loss=0.05, folds=2).settings
    assert settings["selector"] in ("rfe", "cmim")
    assert settings["k"] < 8 * CLASS_COUNT  # the filter ranks all synonyms first
    cells = to_tuples(corpus.sql("SELECT features, c FROM sweeps"))
    assert {("auto", 3.0), ("terms", 1.0), ("terms", 10.0)} <= set(cells)
