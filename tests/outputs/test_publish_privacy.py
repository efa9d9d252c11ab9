"""No relation and no byte of a published copy holds a rare or removed term."""

import re

import duckdb
import pyarrow.parquet as pq
import pytest

import fsel_sql
from fsel_sql.outputs.publishing import privacy, public_terms

CARD, PASSWORD, NAME = "4929173650281147", "hunterqzx", "zebulonia"
REMOVED, EXCLUDED, REPEATED = "quokkaberg", "vexillomar", "thricecopied"
SECRETS = (CARD, PASSWORD, NAME, REMOVED, EXCLUDED, REPEATED)
TOPICS = {
    "billing": ["refund", "invoice", "charged", "payment"],
    "tech": ["crash", "error", "login", "update"],
}
FILLERS = ["today", "again", "please", "urgent", "thanks"]


def generate_rows():
    texts = [
        (label, f"{words[index % 4]} {words[index % 3]} {FILLERS[index % 5]}")
        for label, words in TOPICS.items()
        for index in range(20)
    ]
    texts += [
        ("billing", f"refund card {CARD} password {PASSWORD} {PASSWORD} for {NAME}"),
        ("billing", f"invoice for {NAME} {EXCLUDED}"),
        *[("tech", text) for text in (f"{REPEATED} a", f"{REPEATED} a", f" {REPEATED} A")],
        *[("tech", f"borderline {word}") for word in ("crash", "error", "login")],
    ]
    rows = [
        {"id": f"kept{index}", "label": label, "text": text}
        for index, (label, text) in enumerate(texts)
    ]
    return rows + [
        {"id": f"removed{index}", "label": "tech", "text": f"{REMOVED} {word}"}
        for index, word in enumerate(TOPICS["tech"])
    ]


@pytest.fixture(scope="module")
def corpus():
    """Every model is stale, and was trained on documents that have been removed since."""
    with fsel_sql.connect() as corpus:
        corpus.load(generate_rows(), ngrams=(1, 2))
        corpus.train(features="auto").evaluate()
        corpus.train("knn", name="knn", where=f"text NOT LIKE '%{EXCLUDED}%'")
        corpus.train("nb", name="nb", exclude=[EXCLUDED.upper(), REMOVED, "please"])
        corpus.sweep(classifier="nb", folds=2, exclude=[EXCLUDED])
        corpus.remove([f"removed{index}" for index in range(4)])
        yield corpus


def query_copy(path, query):
    with duckdb.connect(path, read_only=True) as connection:
        return connection.execute(query).fetchall()


def find_words(path, words):
    """Return (word, relation) for each word in a table, a view or the bytes of the database."""
    contents = {"bytes": path.read_bytes().decode("latin-1")}
    with duckdb.connect(path, read_only=True) as connection:
        for (name,) in connection.execute("SELECT name FROM (SHOW ALL TABLES)").fetchall():
            contents[name] = str(connection.execute(f"FROM {name}").fetchall())
    lowered = {name: content.lower() for name, content in contents.items()}
    return {(word, name) for name, content in lowered.items() for word in words if word in content}


def test_default_copy_holds_no_rare_or_removed_term(corpus, tmp_path):
    corpus.publish(path := tmp_path / "copy.duckdb")
    assert find_words(path, SECRETS) == set()
    relations = {name for _, name in find_words(path, ["borderline"])}
    assert relations >= {"bytes", "vocabulary", "scores", "term_scores", "top_terms", "model_terms"}


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_data_files_hold_no_rare_or_removed_term(corpus, tmp_path, format):
    corpus.publish(tmp_path, format=format)
    content = "".join(
        path.read_text() if format == "csv" else str(pq.read_table(path).to_pylist())
        for path in tmp_path.glob(f"*.{format}")
    ).lower()
    assert [word for word in (*SECRETS, "borderline") if word in content] == ["borderline"]


@pytest.mark.parametrize("min_df", [1, 2, 4])
def test_vocabulary_counts_distinct_texts(corpus, tmp_path, min_df):
    texts = {row["text"].lower().strip() for row in generate_rows() if "kept" in row["id"]}
    words = {word for text in texts for word in text.split()}
    expected = {word for word in words if sum(word in text.split() for text in texts) >= min_df}
    corpus.publish(path := tmp_path / "copy.duckdb", min_df=min_df)
    rows = query_copy(path, "SELECT term FROM vocabulary WHERE NOT contains(term, ' ')")
    assert {term for (term,) in rows} == expected
    assert find_words(path, [REMOVED]) == set()


def test_text_copy_holds_present_documents_whole_and_no_removed_one(corpus, tmp_path):
    corpus.publish(path := tmp_path / "copy.duckdb", text=True)
    assert find_words(path, [REMOVED]) == set()
    relations = {name for _, name in find_words(path, [PASSWORD])}
    assert relations >= {"documents", "term_counts", "tfidf"}
    assert not relations & {"vocabulary", "scores", "model_terms"}


def test_settings_keep_only_public_excluded_words(corpus, tmp_path):
    corpus.publish(path := tmp_path / "copy.duckdb")
    [(settings,)] = query_copy(path, "SELECT settings FROM models WHERE model = 'nb'")
    excluded = re.search(r"exclude=\[(.*?)\]", settings)[1].split(",")
    assert sorted(excluded) == ['"<omitted>"', '"<omitted>"', '"please"']
    assert "classifier=nb" in settings


def test_ranks_have_no_gaps(corpus, tmp_path):
    corpus.publish(path := tmp_path / "copy.duckdb")
    for view, key in (("scores", "metric, n, class"), ("term_scores", "metric, n")):
        query = f"SELECT DISTINCT max(rank) - count(*) FROM {view} GROUP BY {key}"
        assert query_copy(path, query) == [(0,)]


def test_ready_counts_are_distinct_by_their_counts(tmp_path):
    vectors = [{"copied": 1}] * 3 + [{"varied": tf} for tf in (1, 2, 3)]
    rows = [
        {"doc": doc, "class": "ab"[doc % 2], "term": term, "tf": tf}
        for doc, vector in enumerate(vectors)
        for term, tf in vector.items()
    ]
    with fsel_sql.connect() as corpus:
        corpus.load(rows)
        corpus.publish(path := tmp_path / "copy.duckdb")
    assert query_copy(path, "SELECT term FROM vocabulary") == [("varied",)]


def test_stale_model_is_reported(corpus, tmp_path, caplog):
    corpus.publish(tmp_path / "copy.duckdb", k=1)
    assert re.search(r"'knn' is stale", caplog.text)


def test_every_string_column_of_a_view_is_classified(corpus, tmp_path):
    """An unlisted column is published as NULL, which is safe but rarely what a new view wants."""
    from_text = {"text", "example", "passage", "settings"}
    corpus.publish(path := tmp_path / "copy.duckdb", text=True, k=1)
    rows = query_copy(
        path,
        "SELECT column_name FROM duckdb_columns WHERE NOT internal AND data_type LIKE '%VARCHAR%'",
    )
    known = privacy.METADATA_COLUMNS | privacy.TERM_COLUMNS | from_text
    assert {name for (name,) in rows} - known == set()


@pytest.mark.parametrize("min_df", [3, 5])
def test_keywords_follow_min_df_and_quote_no_text(tmp_path, min_df):
    fillers = [first + second + "ing" for first in "bcdfg" for second in "aeiou"]
    signature = f"Regards, your friend {NAME} from the north office"
    phrases = {"billing": ["gift voucher"] * 4 + ["late invoice"] * 8, "tech": ["crash"] * 12}
    rows = [
        {"label": label, "text": f"{phrase}. {fillers.pop()}. {signature * (index % 2)}"}
        for label, class_phrases in phrases.items()
        for index, phrase in enumerate(class_phrases)
    ]
    with fsel_sql.connect() as corpus:
        corpus.load(rows + rows[:4])  # copies, which must not count
        source_keywords = corpus.sql("FROM keywords WHERE class = 'billing'")["keyword"].to_pylist()
        corpus.publish(path := tmp_path / "copy.duckdb", min_df=min_df, k=1)
    assert {"gift voucher", "late invoice"} <= set(source_keywords)
    expected = [each for each in source_keywords if min_df <= 4 or each != "gift voucher"]
    query = "SELECT rank, keyword, example FROM keywords WHERE class = 'billing'"
    assert query_copy(path, query) == [(rank, each, None) for rank, each in enumerate(expected, 1)]
    assert find_words(path, ["regards, your"]) == set()


def test_model_features_follow_min_df(corpus, tmp_path):
    """'thri' is in three documents, but in one text; 'quok' was in four texts that are removed."""
    query = "SELECT DISTINCT term FROM model_terms WHERE model = 'default' AND weight > 0"
    public, private = {"[<bor]", "^ borderline"}, {"[thri]", "[quok]"}
    assert public | private <= set(corpus.sql(query)["term"].to_pylist())
    corpus.publish(path := tmp_path / "copy.duckdb")
    assert {term for (term,) in query_copy(path, query)} & (public | private) == public


def test_counting_features_in_batches_gives_the_same_result(corpus, tmp_path, monkeypatch):
    corpus.publish(whole_path := tmp_path / "whole.duckdb")
    monkeypatch.setattr(public_terms, "MIN_BATCH_DOCS", 1)
    corpus.publish(path := tmp_path / "batched.duckdb", k=2)
    query = "FROM model_terms WHERE model = 'default'"
    top_rows = " QUALIFY row_number() OVER (PARTITION BY class ORDER BY weight DESC, rank) <= 2"
    assert sorted(query_copy(path, query)) == sorted(query_copy(whole_path, query + top_rows)) != []
