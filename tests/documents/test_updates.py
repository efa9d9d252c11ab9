"""After any update, stored counts equal a recount and existing models predict the same."""

import random
from collections import Counter

import pytest
from conftest import to_tuples
from reference_models import CLASSIFIERS, generate_rows, get_column

import fsel_sql

TRAINING_ROWS, TEST_ROWS = generate_rows(1), generate_rows(2, split="test")


@pytest.fixture
def corpus():
    with fsel_sql.connect() as corpus:
        yield corpus


def assert_equals_recount(corpus, rows):
    def count_rows(query):
        return Counter(to_tuples(corpus.sql(query)))

    assert count_rows("SELECT id, split, text, tokens FROM documents") == Counter(
        (r["id"], r["split"] if r["label"] else "unlabelled", r["text"], len(r["text"].split()))
        for r in rows
    )
    assert count_rows("SELECT id, class FROM labels LEFT JOIN documents USING (doc)") == Counter(
        (row["id"], name) for row in rows for name in row["label"]
    )
    docs = [
        (r["label"], Counter(r["text"].split()))
        for r in rows
        if r["split"] == "train" and r["label"]
    ]
    sizes = Counter(name for labels, _ in docs for name in labels)
    assert count_rows("SELECT class, docs, tokens FROM classes WHERE docs > 0") == Counter(
        (name, size, sum(tf.total() for labels, tf in docs if name in labels))
        for name, size in sizes.items()
    )
    terms = {
        term: [tf[term] for _, tf in docs if term in tf]
        for _, term_counts in docs
        for term in term_counts
    }
    assert count_rows("SELECT term, docs, occurrences, max_tf FROM vocabulary") == Counter(
        (term, len(tfs), sum(tfs), max(tfs)) for term, tfs in terms.items()
    )
    expected = {}
    for n, term, name in ((n, term, name) for n in (1, 2) for term in terms for name in sizes):
        cells = Counter((tf[term] >= n, name in labels) for labels, tf in docs)
        a, b, c, d = (
            cells[has_term, is_member] for has_term in (True, False) for is_member in (True, False)
        )
        if a:
            margins = (a + b) * (c + d) * (a + c) * (b + d)
            expected[n, term, name] = margins and len(docs) * (a * d - b * c) ** 2 / margins
    scores = to_tuples(corpus.sql("SELECT n, term, class, score FROM score_chi2 WHERE n <= 2"))
    assert {row[:3]: row[3] for row in scores} == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(2))
def test_random_update_sequence_matches_recount(tmp_path, seed):
    rng = random.Random(seed)

    def generate_labels():
        return sorted(rng.sample("abcde", rng.choice([0, 1, 1, 1, 2])))

    def generate_row(id_):
        words = [f"w{int(25 * rng.random() ** 3)}" for _ in range(rng.randrange(7))]
        split = rng.choice(["train", "train", "train", "test"])
        return {"id": id_, "label": generate_labels(), "text": " ".join(words), "split": split}

    # These two documents are never removed, because scoring requires two classes.
    fixed_rows = [{"id": name, "label": [name], "text": "w0", "split": "train"} for name in "ab"]
    rows, candidate_ids = {}, [str(i) for i in range(30)]
    actions = ["add", "add", "replace", "remove", "relabel", "refuse"] * 2
    rng.shuffle(actions)
    with fsel_sql.connect(tmp_path / "changed.duckdb") as corpus:
        corpus.load(fixed_rows)
        for action in ["add", *actions]:
            existing_ids = rng.sample(sorted(rows), min(len(rows), rng.randint(1, 4)))
            if action in ("add", "replace"):
                new_ids = [id_ for id_ in rng.sample(candidate_ids, 8) if id_ not in rows]
                new_rows = {
                    id_: generate_row(id_) for id_ in new_ids + existing_ids * (action == "replace")
                }
                corpus.load([*fixed_rows, *new_rows.values()], replace=action == "replace")
                rows |= new_rows
            elif action == "remove":
                assert corpus.remove(existing_ids) == len(existing_ids)
                rows = {id_: row for id_, row in rows.items() if id_ not in existing_ids}
            elif action == "relabel":
                labels = {id_: generate_labels() for id_ in existing_ids}
                assert corpus.relabel(labels) == len(existing_ids)
                rows |= {
                    id_: {**rows[id_], "label": document_labels}
                    for id_, document_labels in labels.items()
                }
            else:
                with pytest.raises(fsel_sql.SourceError):
                    corpus.load([generate_row("new"), {**fixed_rows[0], "text": "other"}])
            assert_equals_recount(corpus, [*fixed_rows, *rows.values()])
    with fsel_sql.connect(tmp_path / "changed.duckdb", read_only=True) as corpus:
        assert_equals_recount(corpus, [*fixed_rows, *rows.values()])


def test_unknown_id_rolls_back_update(corpus):
    rows = [{**row, "label": [row["label"]]} for row in TRAINING_ROWS[:10]]
    corpus.load(rows)
    with pytest.raises(fsel_sql.UsageError, match="absent"):
        corpus.remove([rows[0]["id"], "absent"])
    with pytest.raises(fsel_sql.UsageError, match="absent"):
        corpus.relabel({rows[0]["id"]: "legal", "absent": "legal"})
    assert_equals_recount(corpus, rows)


def test_reload_preserves_corrected_labels_until_the_source_label_changes(corpus):
    corpus.load(TRAINING_ROWS)
    corpus.relabel({TRAINING_ROWS[0]["id"]: "legal"})
    assert corpus.load(TRAINING_ROWS).skipped == len(TRAINING_ROWS)
    assert "legal" in corpus.sql("FROM classes")["class"].to_pylist()
    assert corpus.load(TRAINING_ROWS, replace=True).replaced == 0
    assert corpus.load([TRAINING_ROWS[0] | {"status": "closed"}], replace=True).replaced == 1
    assert "legal" in corpus.sql("FROM classes")["class"].to_pylist()
    assert corpus.load([TRAINING_ROWS[0] | {"label": "sales"}], replace=True).replaced == 1
    assert "legal" not in corpus.sql("FROM classes")["class"].to_pylist()


def test_model_predictions_are_unaffected_by_corpus_updates(corpus):
    corpus.load(TRAINING_ROWS)
    names = ["svm", "nb", "centroid", "knn", "knn_dynamic"]
    models = [corpus.train(name, name=name, k=60, **CLASSIFIERS[name]) for name in names]
    texts = [*get_column(TEST_ROWS[:10], "text"), "novel", ""]

    def predict_scores():
        tables = [model.predict(texts, top=3) for model in models]
        tables.append(models[3].predict(texts[:2], top=3))  # a small batch uses another code path
        rows = [(i, row) for i, table in enumerate(tables) for row in table.to_pylist()]
        return {
            (i, r["id"], r["class"], r["rank"], r["matched_terms"]): r["score"] for i, r in rows
        }

    before = predict_scores()
    corpus.load([{"label": "legal", "text": "novel tech0 word0"}] * 50)
    corpus.load([{**row, "text": "novel"} for row in TRAINING_ROWS[:10]], replace=True)
    corpus.relabel(dict.fromkeys(get_column(TRAINING_ROWS[10:30], "id"), "billing"))
    corpus.remove([row["id"] for row in TRAINING_ROWS if row["label"] == "sales"])
    assert predict_scores() == pytest.approx(before, abs=1e-6)
    corpus.remove(corpus.sql("SELECT id FROM documents")["id"].to_pylist())
    corpus.load(generate_rows(3, {"legal": 5, "press": 5}))
    assert predict_scores() == pytest.approx(before, abs=1e-6)


def test_model_is_stale_after_training_data_changes(corpus):
    corpus.load(TRAINING_ROWS[:70])
    corpus.train("nb")
    for apply_update, is_stale in [
        (lambda: corpus.load(TRAINING_ROWS[:70]), False),
        (lambda: corpus.load([*TEST_ROWS, {**TEST_ROWS[0], "id": "new", "label": None}]), False),
        (lambda: corpus.relabel({TEST_ROWS[0]["id"]: "legal"}), False),
        (lambda: corpus.remove(TEST_ROWS[1]["id"]), False),
        (lambda: corpus.load(TRAINING_ROWS[70:]), True),
        (lambda: corpus.load([{**TRAINING_ROWS[0], "text": "other"}], replace=True), True),
        (lambda: corpus.relabel({TRAINING_ROWS[1]["id"]: "legal"}), True),
        (lambda: corpus.remove(TRAINING_ROWS[2]["id"]), True),
    ]:
        apply_update()
        assert to_tuples(corpus.sql("SELECT stale FROM models")) == [(is_stale,)]
        if is_stale:
            corpus.train("nb")
            assert to_tuples(corpus.sql("SELECT stale FROM models")) == [(False,)]


def test_stored_predictions_track_unlabelled_documents(corpus):
    corpus.load(TRAINING_ROWS)
    corpus.train("nb")
    query = "SELECT id, class FROM predictions WHERE method = 'unlabelled' ORDER BY id"
    corpus.load([{"id": id_, "text": "sales0 sales1 sales2"} for id_ in "abcd"])
    assert to_tuples(corpus.sql(query)) == [(id_, "sales") for id_ in "abcd"]
    corpus.load([{"id": "a", "text": "billing0 billing1"}], replace=True)
    corpus.remove("b")
    corpus.relabel({"c": "tech"})
    assert to_tuples(corpus.sql(query)) == [("a", "billing"), ("d", "sales")]
