"""Labels, columns and splits in the layouts that public data sets and tools use."""

import json
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import fsel_sql
from fsel_sql.core.errors import SourceError, is_command_line
from fsel_sql.documents.labels import LabelFormat, normalize_labels

TEXTS = [f"ticket {number} is about {topic}" for number, topic in enumerate(["fees", "apps"] * 3)]
SINGLE = [["billing"], ["tech"]] * 3
MULTIPLE = [*SINGLE[:5], ["billing", "tech"]]


@pytest.fixture
def corpus():
    with fsel_sql.connect(threads=1) as corpus:
        yield corpus


@pytest.fixture
def write_files(tmp_path):
    """Write {name: content} and return the path of the one file, or of their directory."""

    def write_files(contents):
        for name, content in contents.items():
            (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path if len(contents) == 1 else tmp_path

    return write_files


def read_documents(corpus, column="labels"):
    """Return a column of the documents, in the order of their texts."""
    query = """SELECT d.id, d.text, d.split, list_sort(list_distinct(list(l.class))) AS labels
        FROM documents d LEFT JOIN labels l USING (doc) GROUP BY ALL ORDER BY d.text, d.split"""
    return corpus.sql(query)[column].to_pylist()


def format_lines(header, template, labels=MULTIPLE, separator="#"):
    """Fill {text}, {labels}, {list} and the indicators {billing} and {tech} for each document."""
    lines = [
        template.format(
            text=text,
            number=number,
            labels=separator.join(names),
            list=names,
            first=names[0],
            second="".join(names[1:]),
            billing=int("billing" in names),
            tech=int("tech" in names),
        )
        for number, (text, names) in enumerate(zip(TEXTS, labels, strict=True))
    ]
    return "\n".join([*header.splitlines(), *lines, ""])


MULTI_LABEL_FILES = {
    "hash.csv": format_lines("text,label", "{text},{labels}"),
    "comma.tsv": format_lines("", "{text}\t{labels}\tk{number}", separator=","),
    "pandas_list.csv": format_lines("text,labels", '{text},"{list}"'),
    "one_hot.csv": format_lines("id,text,billing,tech", "{number},{text},{billing},{tech}"),
    "jira.csv": format_lines("Description,Labels,Labels", "{text},{first},{second}"),
    "spacy.jsonl": format_lines(
        "", '{{"text": "{text}", "cats": {{"billing": {billing}.0, "tech": {tech}.0}}}}'
    ),
    "fasttext.txt": format_lines("", "__label__{labels} {text}", separator=", __label__"),
    "label_studio.json": json.dumps(
        [
            {
                "id": number,
                "annotations": [{"id": 50 + number, "result": [{"value": {"choices": names}}]}],
                "data": {"text": text},
            }
            for number, (text, names) in enumerate(zip(TEXTS, MULTIPLE, strict=True))
        ]
    ),
}


@pytest.mark.parametrize("name", MULTI_LABEL_FILES)
def test_multi_label_file_loads_without_options(corpus, write_files, name):
    path = write_files({name: MULTI_LABEL_FILES[name]})
    corpus.load(path)
    assert read_documents(corpus) == MULTIPLE
    assert read_documents(corpus, "text") == TEXTS
    assert corpus.load(path).skipped == len(TEXTS)


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("one_hot.csv", ["billing", "tech"]),
        ("jira.csv", "Labels"),
        ("spacy.jsonl", "cats"),
        ("label_studio.json", "annotations.result.value.choices"),
    ],
)
def test_label_option_names_several_or_nested_columns(corpus, write_files, name, label):
    corpus.load(write_files({name: MULTI_LABEL_FILES[name]}), label=label)
    assert read_documents(corpus) == MULTIPLE


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["a", "b", "b|a", "Billing, refunds"], [["a"], ["b"], ["a", "b"], ["Billing, refunds"]]),
        (["4", "27", "4,27", "4,16"], [["4"], ["27"], ["27", "4"], ["16", "4"]]),
        (["a", "b", "a b", "a c", "c d"], [["a"], ["b"], ["a b"], ["a c"], ["c d"]]),
        (["a", "b", "a|b", "a|c", "c|d"], [["a"], ["b"], ["a", "b"], ["a", "c"], ["c", "d"]]),
        (["c", "c#", "Sci/Tech"], [["c"], ["c#"], ["Sci/Tech"]]),
        (["['a' 'b']", "{'b'}", "('a',)", "set()", "[]"], [["a", "b"], ["b"], ["a"], [], []]),
        (['["caf\\u00e9", "x, y"]', "[3]"], [["café", "x, y"], ["3"]]),
        (["[a, b]", "[a]"], [["a", "b"], ["a"]]),
        (["[URGENT]", "(1)", "late"], [["[URGENT]"], ["(1)"], ["late"]]),
        (["[1, 0, 0]", "[0. 1. 1.]", "[0, 0, 0]"], [["0"], ["1", "2"], []]),
        (["[0, 1]", "[1]"], [["0", "1"], ["1"]]),
        (["1", "1.0", "01", "2.0"], [["1"], ["1"], ["01"], ["2"]]),
        (["1.0", "1.5"], [["1.0"], ["1.5"]]),
        (["café", "cafe\u0301", "caf\u200bé", "Café"], [["café"], ["café"], ["café"], ["Café"]]),
        (["ＩＴ", "IT", "账单（退款）"], [["IT"], ["IT"], ["账单（退款）"]]),
    ],
)
def test_normalize_labels(cells, expected):
    assert normalize_labels([[cell] for cell in cells], LabelFormat(), [], []) == expected


@pytest.mark.parametrize("seed", range(10))
def test_every_notation_of_random_label_sets_gives_the_same_classes(seed):
    generator = random.Random(seed)
    classes = ["a b", "it's", "账单", "7", "x-1"]
    sets = [[name] for name in classes]
    sets += [generator.sample(classes, generator.randint(2, 4)) for _ in range(10)]
    for notation in (str, json.dumps, ";".join, " | ".join, lambda names: str(set(names))):
        rows = [[notation(names)] for names in sets]
        assert normalize_labels(rows, LabelFormat(), [], []) == [sorted(each) for each in sets]
    vectors = [[str(int(name in names)) for name in classes] for names in sets]
    assert normalize_labels(vectors, LabelFormat(classes), [], []) == [*map(sorted, sets)]


def test_vectors_give_a_class_for_each_index(corpus):
    corpus.load({"text": ["a", "b", "c"], "labels": [[1, 0, 0], [0, 1, 0], [1, 1, 0]]})
    assert read_documents(corpus) == [["0"], ["1"], ["0", "1"]]


def test_label_separator_is_reported_and_can_be_disabled(corpus, write_files):
    path = write_files({"a.csv": MULTI_LABEL_FILES["hash.csv"]})
    with fsel_sql.connect() as other:
        assert "label_separator='#'" in str(other.load(path))
    corpus.load(path, label_separator="")
    corpus.load([{"text": "z", "label": "billing#tech"}])  # a class of the corpus stays whole
    assert read_documents(corpus)[-2:] == [["billing#tech"]] * 2


def test_later_loads_and_relabel_use_the_spelling_of_the_corpus(corpus):
    corpus.load({"id": ["a", "b", "c"], "text": ["a", "b", "c"], "label": ["1", "café", "x"]})
    corpus.load({"text": ["d", "e"], "label": ["1.0", "cafe\u0301"]})
    corpus.relabel({"a": "['x', 1.0]", "b": {"ｘ"}})
    corpus.relabel({"c": "x;1"})
    assert read_documents(corpus) == [["1", "x"], ["x"], ["1", "x"], ["1"], ["café"]]


@pytest.mark.parametrize("convert", [list, pa.Table.from_pylist])
def test_an_object_is_never_a_class(corpus, convert):
    fields = [
        {"team": names[0], "tone": "calm" if i else "angry"} for i, names in enumerate(SINGLE)
    ]
    rows = [{"text": text, "label": each} for text, each in zip(TEXTS, fields, strict=True)]
    report = corpus.load(convert(rows))
    assert report.classes == 0
    assert "label='label.team' or label='label.tone'" in str(report)
    with pytest.raises(SourceError, match=r"label='label\.team' or"):
        corpus.load(convert(rows), label="label")
    corpus.load(convert(rows), label="label.team", replace=True)
    assert read_documents(corpus) == SINGLE
    with pytest.raises(SourceError, match="not an object"):
        corpus.relabel({read_documents(corpus, "id")[0]: '{"team": "tech"}'})


def test_scores_are_not_classes(corpus):
    with pytest.raises(SourceError, match="scores"):
        corpus.load({"text": ["a", "b"], "labels": [[0.9, 0.1], [0.3, 0.7]]})


def test_class_names_come_from_parquet_metadata(corpus, tmp_path):
    features = {"label": {"names": ["billing", "tech"], "_type": "ClassLabel"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    for split, texts, labels in [("train", ["a", "b"], [1, 0]), ("test", ["c"], [-1])]:
        table = pa.table({"sentence": texts, "label": labels}, metadata=metadata)
        pq.write_table(table, tmp_path / f"{split}-00000-of-00001.parquet")
    corpus.load(tmp_path)
    assert read_documents(corpus) == [["tech"], ["billing"], []]


def test_rejected_annotations_are_skipped(corpus):
    answers = [
        ("a", "x", "accept"),
        ("a", "y", "reject"),
        ("b", "y", "accept"),
        ("c", "x", "ignore"),
    ]
    report = corpus.load([dict(zip(["text", "label", "answer"], a, strict=True)) for a in answers])
    assert read_documents(corpus) == [["x"], ["y"]]
    assert "Skipped 2 row(s) whose answer" in str(report)


def test_binary_columns_are_decoded(corpus):
    cafe = "café".encode()
    corpus.load(pa.table({"text": [cafe], "label": [[cafe]], "note": [cafe], "image": [b"\xff"]}))
    row = corpus.sql("SELECT text, class, note FROM documents JOIN labels USING (doc)").to_pylist()
    assert row == [dict.fromkeys(["text", "class", "note"], "café")]
    with pytest.raises(fsel_sql.Error, match="does not hold UTF-8"):
        corpus.load(pa.table({"text": [b"\xff"]}))


@pytest.mark.parametrize(
    ("name", "header", "template", "note"),
    [
        ("a.csv", "v1,v2,,,", "{first},{text},,,", "label='v1'"),
        ("a.tsv", "", "{first}\t{text}", "header=False"),
        ("a.csv", "key,kind,day,words", "k{number},{first},2024-01-0{tech},{text}", "text='words'"),
    ],
)
def test_text_and_label_are_inferred_from_values(corpus, write_files, name, header, template, note):
    report = corpus.load(write_files({name: format_lines(header, template, SINGLE)}))
    assert (read_documents(corpus, "text"), read_documents(corpus)) == (TEXTS, SINGLE)
    assert note in str(report)


def test_identifiers_and_numbers_are_not_inferred_as_text(corpus):
    with pytest.raises(SourceError, match="no column holds text"):
        corpus.load({"key": ["T1", "T2"], "day": ["2024-01-01 10:00", "2024-01-02 10:00"]})


def test_label_is_inferred_in_a_file_sorted_by_it(corpus):
    texts = [f"a ticket with the number {number}" for number in range(6000)]
    assert corpus.load({"words": texts, "kind": ["a"] * 3000 + ["b"] * 3000}).classes == 2


def test_inferred_label_must_agree_with_the_classes_of_the_corpus(corpus):
    corpus.load({"text": ["a", "b"], "label": ["billing", "tech"]})
    assert corpus.load({"text": TEXTS, "priority": ["low", "high"] * 3}).unlabelled == 6
    assert corpus.load({"text": ["c"], "priority": ["low"], "team": ["tech"]}).train == 1


@pytest.mark.parametrize(
    ("is_command", "option"), [(False, "text=['one', 'two']"), (True, "--text one --text two")]
)
def test_ambiguity_error_shows_samples_and_the_exact_option(corpus, is_command, option):
    with is_command_line.set(is_command), pytest.raises(SourceError) as error:
        corpus.load({"one": TEXTS, "two": TEXTS[::-1]})
    assert option in str(error.value)
    assert f"'two' ('{TEXTS[-1]}')" in str(error.value)


TRAIN, TEST = "text,category\na,x\nb,y\n", "text,category\nc,x\n"
SPLIT_LAYOUTS = {
    "file names": (
        {"train.csv": TRAIN, "test.csv": TEST, "categories.json": '["x", "y"]'},
        ["train", "train", "test"],
    ),
    "text files": (
        {"train.txt": "a a\t0\nb b\t1\nb b b\t0\n", "dev.txt": "c c\t0\n", "class.txt": "x\ny\n"},
        ["train", "train", "train", "validation"],
    ),
    "kaggle": (
        {
            "train.csv": "id,text,target\n1,a,0\n3,b,1\n",
            "test.csv": "id,text\n2,c\n",
            "sample_submission.csv": "id,target\n2,0\n",
        },
        ["train", "train", "unlabelled"],
    ),
    "keys": (
        {"a.json": '{"val": [["c c c", "x"]], "train": [["a a a", "x"], ["b b b", "y"]]}'},
        ["train", "train", "validation"],
    ),
    "column": (
        {"test.csv": "text,label,split\na,x,\nb,y,Test\nc,x,validation\nd,x,val\ne,x,valid\n"},
        ["train", "test", *["validation"] * 3],
    ),
    "imdb": (
        {"train/neg/1.txt": "a", "train/pos/1.txt": "b", "test/neg/1.txt": "c"}
        | {"train/unsup/1.txt": "d", "train/urls_pos.txt": "u", "imdb.vocab": "v", "README": "r"},
        ["train", "train", "test", "unlabelled"],
    ),
}


@pytest.mark.parametrize("layout", SPLIT_LAYOUTS)
def test_splits_are_found_and_side_files_skipped(corpus, write_files, layout):
    contents, expected = SPLIT_LAYOUTS[layout]
    report = corpus.load(write_files(contents))
    assert (read_documents(corpus, "split"), report.classes) == (expected, 2)
    assert (report.test, report.validation) == (
        expected.count("test"),
        expected.count("validation"),
    )


def test_empty_split_option_trains_on_all_files(corpus, write_files):
    assert corpus.load(write_files({"train.csv": TRAIN, "test.csv": TEST}), split="").train == 3


def test_test_option_with_ids_that_restart(corpus, write_files):
    first = write_files({"a.csv": "id,text,label\n1,a,x\n2,b,y\n"})
    second = write_files({"b.jsonl": '{"id": 1, "text": "c", "label": "x"}'})
    corpus.load(first, test=second)
    assert read_documents(corpus, "id") == ["1", "2", "test/1"]
    assert read_documents(corpus, "split") == ["train", "train", "test"]
    assert corpus.load(first, test=second).skipped == 3


def test_test_source_with_another_text_column_is_refused(corpus):
    with pytest.raises(SourceError, match="text or label column differs"):
        corpus.load([{"text": "a", "label": "x"}], test=[{"body": "b", "label": "x"}])


def test_a_lone_test_file_trains_only_in_an_empty_corpus(corpus, write_files):
    first = write_files({"test.csv": TRAIN})
    assert "but trains" in str(corpus.load(first))
    assert corpus.load(write_files({"test-2.csv": TEST})).test == 1
    assert corpus.load(first).skipped == 2
    assert read_documents(corpus, "split") == ["train", "train", "test"]


def test_validation_rows_neither_train_nor_test(corpus):
    splits = ["train", "train", "test", "test", "dev", "dev"]
    labels = [names[0] for names in SINGLE]
    corpus.load({"id": range(6), "text": TEXTS, "label": labels, "split": splits})
    corpus.relabel({4: "tech"})
    assert read_documents(corpus, "split")[4:] == ["validation"] * 2
    counts = corpus.sql("SELECT docs, test_docs FROM classes").to_pylist()
    assert counts == [{"docs": 1, "test_docs": 1}] * 2
    corpus.train().evaluate()
    assert corpus.sql("SELECT sum(docs)::INTEGER FROM confusion")[0].to_pylist() == [2]


def test_relabel_from_the_csv_file_that_the_report_writes(corpus, write_files):
    ids = ["007", "-1", "c", "d"]
    corpus.load({"id": ids, "text": ["a", "b", "c", "d"], "label": ["a,b", "a", "b", "=x"]})
    rows = [("id", "label"), ("'007", "NA"), ("'-1", "a,b"), ("c", ""), ("d", "'tis"), ("d", "'=x")]
    content = "\ufeff" + "".join(f'"{id_}","{label}"\r\n' for id_, label in rows)
    assert corpus.relabel(write_files({"changes.csv": content})) == 4
    assert read_documents(corpus) == [["NA"], ["a,b"], [], ["'tis", "=x"]]
    with pytest.raises(SourceError, match="needs the columns id and label"):
        corpus.relabel(write_files({"other.csv": "text,label\na,b\n"}))
