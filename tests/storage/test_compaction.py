"""After `remove` and retraining no relation holds a trace, and after compaction no byte does."""

import pytest
from command_line import run_fsel
from conftest import to_tuples
from reference_models import generate_rows

import fsel_sql

ROWS = generate_rows(1)
SECRET = "zqxjkvwy"
PRIVATE_ROWS = [
    {
        "id": f"{SECRET}{split}",
        "label": f"{SECRET}class",
        "text": f"{SECRET}ing {SECRET}{split}",
        "split": split,
    }
    for split in ("train", "test")
]


def find_tables_with_secret(corpus):
    names = corpus.sql("SELECT table_name FROM duckdb_tables()")["table_name"].to_pylist()
    query = "FROM {} AS t WHERE contains(t::VARCHAR, ?)"
    return [name for name in names if corpus.sql(query.format(name), [SECRET[:4]])]


@pytest.mark.parametrize(("classifier", "stem"), [("svm", False), ("knn", True)])
def test_removed_documents_leave_no_trace(create_corpus, tmp_path, classifier, stem):
    path = tmp_path / "corpus.duckdb"
    with create_corpus(ROWS + PRIVATE_ROWS, path, stem=stem) as corpus:
        corpus.sql("CREATE TABLE notes AS SELECT 1 AS note; CREATE MACRO twice(x) AS 2 * x")
        corpus.train(classifier, calibrate=True)
    with fsel_sql.connect(path) as corpus:
        corpus.remove([row["id"] for row in PRIVATE_ROWS])
        assert "fsel_saved_terms" in find_tables_with_secret(corpus)
        model = corpus.train(classifier)
        assert find_tables_with_secret(corpus) == []
        scores, predictions = corpus.scores(), model.predict(["sales0 tech1"])
        corpus.compact_database()
        assert (corpus.scores(), model.predict(["sales0 tech1"])) == (scores, predictions)
        assert to_tuples(corpus.sql("SELECT twice(note) FROM notes")) == [(2,)]
        assert corpus.sql("SELECT comment FROM duckdb_views() WHERE view_name = 'models'")[0][
            0
        ].as_py()
        corpus.load([{"id": "new", "label": "legal", "text": "brand new words"}])
    assert list(tmp_path.iterdir()) == [path]
    assert SECRET.encode() not in path.read_bytes()
    query = "SELECT term FROM term_counts WHERE class = 'legal' ORDER BY term LIMIT 2"
    assert run_fsel("sql", path, query).stdout.split() == ["term", "brand", "new"]


def test_compaction_refuses_while_another_connection_is_open(create_corpus, tmp_path):
    corpus = create_corpus(ROWS, path := tmp_path / "corpus.duckdb")
    with fsel_sql.connect(path), pytest.raises(fsel_sql.UsageError, match="other open connections"):
        corpus.compact_database()
    corpus.close()
    run_fsel("compact-database", path)


def test_model_keeps_its_terms_when_a_removed_text_is_loaded_again(create_corpus):
    corpus = create_corpus([*ROWS, PRIVATE_ROWS[0]])
    expected = corpus.train("nb").predict([PRIVATE_ROWS[0]["text"]])["score"]
    corpus.remove([PRIVATE_ROWS[0]["id"]])
    corpus.load([{"id": "again", "text": PRIVATE_ROWS[0]["text"]}])
    assert corpus.sql("SELECT score FROM predictions")["score"] == expected
