"""Stored rows and the load report of `Corpus.load`."""

import datetime

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from conftest import to_tuples

import fsel_sql

DOCUMENT_COLUMNS = {
    "id": ["1", "2", "3", "4"],
    "label": ["billing", "billing", "tech", "tech"],
    "text": ["refund late please", "refund refund", "crash please", "crash login"],
}
SPECIAL_STRINGS = [
    "'; DROP TABLE x; --",
    "<script>",
    "=1+1",
    'a "b" c',
    "{{ text }}",
    "$1 ?",
    "类别",
]


@pytest.fixture
def corpus():
    with fsel_sql.connect() as corpus:
        yield corpus


@pytest.fixture(scope="module")
def loaded_corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(pa.table(DOCUMENT_COLUMNS))
        yield corpus


@pytest.fixture
def write_csv(tmp_path):
    def write_lines(*lines):
        path = tmp_path / "rows.csv"
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return path

    return write_lines


def fetch_documents(corpus, columns="id, class, text"):
    query = f"SELECT {columns} FROM documents LEFT JOIN labels USING (doc) ORDER BY ALL"
    return to_tuples(corpus.sql(query))


EXPECTED_ROWS = list(zip(*DOCUMENT_COLUMNS.values(), strict=True))


@pytest.mark.parametrize(
    "table", [pa.table, pd.DataFrame, pl.DataFrame], ids=["arrow", "pandas", "polars"]
)
def test_load_tables_with_numeric_ids_and_missing_values(corpus, table):
    columns = {
        "id": [1, 2, 3, 4, 5],
        "label": [*DOCUMENT_COLUMNS["label"], None],
        "text": [*DOCUMENT_COLUMNS["text"], None],
    }
    corpus.load(table(columns))
    assert fetch_documents(corpus) == [*EXPECTED_ROWS, ("5", None, "")]
    assert to_tuples(corpus.sql("SELECT score FROM score_chi2() WHERE term = 'refund'")) == [(4,)]


def test_rows_without_ids_are_deduplicated_by_content(corpus, write_csv):
    first = ["billing,refund late", "tech,crash", "tech,crash"]
    for lines, added, skipped in [
        (first, 3, 0),
        (["billing,wrong invoice", "billing,crash"], 2, 0),  # a second file
        (first, 0, 3),
        (["sales,a quote", *first[::-1], "tech,crash"], 2, 3),  # a longer export, in another order
    ]:
        report = corpus.load(write_csv("label,text", *lines))
        assert (report.rows, report.added, report.skipped) == (len(lines), added, skipped)
    assert len(set(fetch_documents(corpus, "id"))) == 7
    assert fetch_documents(corpus, "class, text") == [
        *[("billing", text) for text in ("crash", "refund late", "wrong invoice")],
        ("sales", "a quote"),
        *[("tech", "crash")] * 3,
    ]


@pytest.mark.parametrize(
    "change",
    [{"text": "other"}, {"label": "tech"}, {"split": "test"}, {"region": "north"}],
    ids=str,
)
def test_conflicting_id_rejects_entire_load(loaded_corpus, change):
    existing_row = {"id": "2", "label": "billing", "text": "refund refund"}
    with pytest.raises(fsel_sql.SourceError, match=r"'2'.*replace"):
        loaded_corpus.load([{**existing_row, **change}, {**existing_row, **change, "id": "new"}])
    assert fetch_documents(loaded_corpus) == EXPECTED_ROWS
    assert "region" not in loaded_corpus.sql("FROM documents").column_names


@pytest.mark.parametrize("replace", [False, True])
def test_duplicate_id_within_source_is_rejected(loaded_corpus, replace):
    with pytest.raises(fsel_sql.SourceError, match=r"share an id.*'9'"):
        loaded_corpus.load([{"id": "9", "label": "tech", "text": t} for t in "ab"], replace=replace)
    assert fetch_documents(loaded_corpus) == EXPECTED_ROWS


def test_replace_updates_changed_documents(corpus, write_csv):
    corpus.load(pa.table(DOCUMENT_COLUMNS))
    lines = ["id,label,text", "1,billing,refund late please", "2,sales,quote", "5,tech,slow"]
    report = corpus.load(write_csv(*lines), replace=True)
    assert (report.added, report.replaced, report.skipped, report.classes) == (2, 1, 1, 3)
    assert fetch_documents(corpus) == [
        EXPECTED_ROWS[0],
        ("2", "sales", "quote"),
        *EXPECTED_ROWS[2:],
        ("5", "tech", "slow"),
    ]


def test_load_report_counts_every_row(corpus, write_csv):
    lines = ["1,a,train,same", "2,b,train,same", "3,b,train,", "4,c,test,?!", "5,,train,new"]
    report = corpus.load(write_csv("id,label,split,text", *lines, lines[0]))
    expected = {"rows": 6, "added": 5, "skipped": 1, "replaced": 0, "train": 3, "test": 1}
    expected |= {"unlabelled": 1, "empty": 2, "duplicates": 1, "classes": 3}
    assert {name: getattr(report, name) for name in expected} == expected
    for substring in ("rows.csv", "added 5", "3 train", "1 unlabelled", "skipped 1", "3 classes"):
        assert substring in str(report)


@pytest.mark.parametrize(
    ("labels", "separator"),
    [([["b", "a", "b"], ["a,b"], [], None], None), (["b| a |b|", "a,b", "|", None], "|")],
    ids=["lists", "separator"],
)
def test_multiple_labels_from_lists_and_separator(corpus, labels, separator):
    corpus.load(pa.table({**DOCUMENT_COLUMNS, "label": labels}), label_separator=separator)
    assert fetch_documents(corpus, "id, class, split") == [
        ("1", "a", "train"),
        ("1", "b", "train"),
        ("2", "a,b", "train"),
        ("3", None, "unlabelled"),
        ("4", None, "unlabelled"),
    ]


def test_split_values_are_normalized(corpus):
    splits = {"train": "train", " Training": "train", "训练": "train", "": "train", None: "train"}
    splits |= {"TEST": "test", "testing": "test", "测试集": "test"}
    corpus.load(
        [
            {"id": i, "label": "a", "text": split, "split": raw_split}
            for i, (raw_split, split) in enumerate(splits.items())
        ]
    )
    assert fetch_documents(corpus, "id, split") == [
        (str(i), split) for i, split in enumerate(splits.values())
    ]
    assert to_tuples(corpus.sql("SELECT term, docs FROM vocabulary")) == [("train", 5)]

    invalid_split_rows = [{"id": "x", "label": "a", "text": "x", "split": "holdout"}]
    with pytest.raises(fsel_sql.Error, match=r"holdout.*train, validation or test"):
        corpus.load(invalid_split_rows)
    assert corpus.load(invalid_split_rows, split="").train == 1


def test_extra_columns_use_narrowest_lossless_type(corpus, write_csv):
    header = "id,label,text,stars,price,paid,day,seen,zip,local,tokens"
    corpus.load(
        write_csv(header, "1,a,x y,4,2,true,2024-01-02,2024-01-02 03:04:05,007,01/02/2024,many")
    )
    corpus.load(write_csv("id,label,text,price,zip", "2,b,z,2.5,12"))
    first, second = corpus.sql("SELECT * EXCLUDE (doc) FROM documents ORDER BY id").to_pylist()
    expected = {"stars": 4, "price": 2.0, "paid": True, "zip": "007", "local": "01/02/2024"}
    expected |= {"day": datetime.date(2024, 1, 2), "seen": datetime.datetime(2024, 1, 2, 3, 4, 5)}
    expected |= {"tokens": 2, "source_tokens": "many"}
    assert repr({name: first[name] for name in expected}) == repr(expected)
    assert (second["price"], second["zip"], second["stars"]) == (2.5, "12", None)

    corpus.load(write_csv("id,label,text,stars", "3,b,z,n/a"))
    assert fetch_documents(corpus, "id, stars") == [("1", "4"), ("2", None), ("3", "n/a")]


def test_ids_and_labels_are_stored_verbatim(corpus, write_csv):
    rows = [("007", "NA"), ("07", "None"), ("7", "1"), ("7.0", "01"), ("NA", "null"), ("na", "na")]
    corpus.load(write_csv("id,label,text", *(f"{id_},{label},word" for id_, label in rows)))
    assert fetch_documents(corpus, "id, class") == rows
    assert corpus.remove([7]) == 1
    assert fetch_documents(corpus, "id, class") == rows[:2] + rows[3:]


def test_special_characters_in_names_are_preserved(corpus):
    text, label, id_, *extra_columns = SPECIAL_STRINGS
    words = [f"word{i}" for i in range(len(SPECIAL_STRINGS))]
    table = {text: words, label: SPECIAL_STRINGS, id_: SPECIAL_STRINGS} | dict.fromkeys(
        extra_columns, SPECIAL_STRINGS
    )
    corpus.load(pa.table(table), text=text, label=label, id=id_)
    corpus.load(
        pa.table({"text": ["more"], **{name: [name] for name in SPECIAL_STRINGS}}), label="", id=""
    )
    documents = corpus.sql("FROM documents ORDER BY doc")
    assert documents["id"].to_pylist()[:-1] == SPECIAL_STRINGS
    for name in SPECIAL_STRINGS:
        assert documents[name].to_pylist() == [
            *(SPECIAL_STRINGS if name in extra_columns else [None] * 7),
            name,
        ]
    assert corpus.train("nb", name=text).predict(words)["class"].to_pylist() == SPECIAL_STRINGS


def test_class_count_limit_is_10000(corpus):
    corpus.load(pa.table({"label": range(10_000), "text": ["word"] * 10_000}))
    with pytest.raises(fsel_sql.SourceError, match=r"Class count 10,001.*10,000"):
        corpus.load([{"label": "one more", "text": "word"}])
    assert len(corpus.sql("FROM classes")) == len(corpus.sql("FROM documents")) == 10_000


def test_failed_first_load_does_not_persist_settings(corpus):
    with pytest.raises(fsel_sql.SourceError):
        corpus.load(pa.table({**DOCUMENT_COLUMNS, "id": ["1"] * 4}), tokenizer="chars")
    corpus.load(pa.table(DOCUMENT_COLUMNS))
    assert to_tuples(corpus.sql("SELECT docs FROM vocabulary WHERE term = 'refund'")) == [(2,)]


@pytest.mark.parametrize("labels", [["a"] * 4, [None] * 4], ids=["one class", "no labels"])
def test_fewer_than_two_classes_load_but_cannot_score_or_train(corpus, labels):
    assert (
        corpus.load(pa.table({**DOCUMENT_COLUMNS, "label": pa.array(labels, pa.string())})).added
        == 4
    )
    for method in (corpus.top_terms, corpus.train):
        with pytest.raises(fsel_sql.UsageError, match=r"class|label"):
            method()


def test_load_report_warns_of_missing_label_column_and_case_variants():
    with fsel_sql.connect() as corpus:
        assert "'text' ('late'), 'dept' ('billing')" in str(
            corpus.load([{"text": "late", "dept": "billing"}])
        )
        report = corpus.load({"text": ["late", "refund"], "label": ["Billing", "billing"]})
        assert report.classes == 2
        assert "'Billing', 'billing' differ only in letter case" in str(report)
