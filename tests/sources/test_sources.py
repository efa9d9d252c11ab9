"""Each kind of source, as people really save it, against the rows that were written."""

import bz2
import csv
import gzip
import io
import json
import lzma
import random
import subprocess
import sys
import zipfile

import duckdb
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from fsel_sql.core.errors import SourceError
from fsel_sql.sources import SourceOptions, context, files, open_source
from fsel_sql.sources.columns import find_columns
from fsel_sql.sources.contract import FILE_SPLIT_COLUMN

CSV = 'id,label,text\n007,NA,"late, again"\n01,None,"say ""no"""\n1,1,crash\n'
ROWS = [("007", "NA", "late, again"), ("01", "None", 'say "no"'), ("1", "1", "crash")]
RECORDS = [dict(zip(["id", "label", "text"], row, strict=True)) for row in ROWS]
COLUMNS = {name: [record[name] for record in RECORDS] for name in RECORDS[0]}
JSON_LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
SIMPLIFIED = ["发票抬头写错了，能重新开一张吗？", "王喆说𠮷野家的订单还没有退款。"]
TRADITIONAL = ["發票抬頭寫錯了，可以重新開一張嗎？", "我的訂單到現在還沒有退款，請盡快處理。"]
WESTERN = [
    "The café charged me €5 twice for the same order",
    "My résumé won’t upload and it’s due today",
    "I think “Premium” should not cost £5 when the app does not even start",
]


def read_rows(source, connection=None, **options):
    """Return the (id, label, text, split) rows, without absent roles, and the notes."""
    with open_source(connection or duckdb.connect(), source, SourceOptions(**options)) as opened:
        names = opened.rows.columns
        roles = find_columns(names, opened.options)
        columns = [
            name for role in ("id", "label", "text", "split") for name in roles[role]
        ] or names
        columns += [FILE_SPLIT_COLUMN] * (FILE_SPLIT_COLUMN in {*names} - {*columns})
        rows = [tuple(row[names.index(name)] for name in columns) for row in opened.rows.fetchall()]
        return rows, " ".join(opened.notes)


@pytest.fixture
def write_file(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


def create_zip(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def create_workbook(merge=None, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def create_parquet():
    pq.write_table(pa.table(COLUMNS), buffer := io.BytesIO())
    return buffer.getvalue()


SAME_ROWS = {
    "clean [1].csv": CSV,
    "mark.CSV": "\ufeff" + CSV,
    "line-ends.csv": CSV.replace("\n", "\r\n", 2),
    "mac.csv": CSV.replace("\n", "\r"),
    "semicolons.csv": 'ID ;Label;TEXT\n007;NA;late, again\n01;None;"say ""no"""\n1;1;crash',
    "pipes.txt": 'id|label|text\n007|NA|late, again\n01|None|say "no"\n1|1|crash\n',
    "tabs.tsv": 'id\tlabel\ttext\n007\tNA\tlate, again\n01\tNone\t"say ""no"""\n1\t1\tcrash\n',
    "spaces.csv": 'id, label, text\n007, NA, "late, again"\n01, None, say "no"\n1, 1, crash\n',
    "title.csv": "Comments,,\nExported,today\n\n" + CSV,
    "joined.csv": CSV.replace("\n1,", "\nid,label,text\n1,"),
    "hint.csv": "sep=,\n" + CSV,
    "blanks.csv": CSV.replace("\n1,", "\n,,\n  \n\n1,") + ",,\n",
    "last-column.csv": CSV.replace("\n", ",\n"),
    "wide.csv": CSV.encode("utf-16"),
    "unmarked.csv": CSV.encode("utf-16-le"),
    "lines.json": JSON_LINES + "\n",
    "lines": JSON_LINES,
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"total": 3, "data": RECORDS}),
    "columns.json": json.dumps(COLUMNS),
    "pandas.json": pd.DataFrame(COLUMNS).to_json(),
    "data [1].parquet": create_parquet(),
    "book.xlsx": create_workbook(
        About=[["Exported today"]], Data=[["Title"], [], [*COLUMNS], *ROWS]
    ),
    "a.csv.gz": gzip.compress(CSV.encode()),
    "a.jsonl.bz2": bz2.compress(JSON_LINES.encode()),
    "a.parquet.xz": lzma.compress(create_parquet()),
    "a.csv.zst": pa.compress(CSV.encode(), "zstd", asbytes=True),
    "a.zip": create_zip({"out/a.csv": CSV, "out/README.md": "Tickets", "__MACOSX/._a.csv": "x"}),
}


@pytest.mark.parametrize("name", SAME_ROWS)
def test_file_variants_give_the_same_rows(write_file, name):
    assert read_rows(write_file(name, SAME_ROWS[name]))[0] == ROWS


@pytest.mark.parametrize("name", ["title.csv", "lines", "book.xlsx", "a.csv.gz", "a.zip"])
def test_standard_input(monkeypatch, write_file, name):
    with write_file(name, SAME_ROWS[name]).open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert read_rows("-")[0] == ROWS


@pytest.mark.parametrize(
    "convert",
    [
        dict,
        pa.table,
        pd.DataFrame,
        pl.DataFrame,
        pl.LazyFrame,
        lambda columns: pa.table(columns).to_reader(),
        lambda columns: pd.DataFrame(columns).set_index("id"),
        lambda columns: pa.table(columns).to_pylist(),
        lambda columns: duckdb.connect().from_arrow(pa.table(columns)),
    ],
)
def test_python_object(convert):
    assert read_rows(convert(COLUMNS))[0] == ROWS


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", 'text,label\n"a\0b\nc",x\n', [("x", "a\0b\nc")]),
        ("a.csv", "text\nlate, again\nslow, too\n", [("late, again",), ("slow, too",)]),
        ("a.csv", ",text\n0,a\n1,b\n", [("a",), ("b",)]),
        ("a.tsv", 'label\ttext\nx\t"open\ny\tshut"\n', [("x", '"open'), ("y", 'shut"')]),
        ("a.tsv", 'label\ttext\nx\t"two\nlines"\n', [("x", "two\nlines")]),
        (
            "a.json",
            '{"id": 1.50, "label": true, "text": "2024-01-31"}',
            [("1.50", "true", "2024-01-31")],
        ),
        ("a.jsonl", '{"text": "a\\u0000b \\ud83d"}', [("a\0b \ufffd",)]),
        (
            "a.txt",
            "__label__a __label__b one\n__label__c two\n",
            [(["a", "b"], "one"), (["c"], "two")],
        ),
        (
            "a.xlsx",
            create_workbook("A2:A3", S=[["label", "text"], [1, "a"], [None, 2.5]]),
            [("1", "a"), ("1", "2.5")],
        ),
    ],
)
def test_values_stay_as_typed(write_file, name, content, expected):
    assert read_rows(write_file(name, content))[0] == expected


def test_json_fields_may_differ_between_rows(monkeypatch, write_file):
    monkeypatch.setattr(context, "BATCH_ROWS", 1)
    lines = '{"m": {"body": "a"}}\n{"m": {"body": "b"}, "label": 1}\n{"label": ["x", 2]}\n'
    rows, _ = read_rows(write_file("a.jsonl", lines), text="m.body")
    assert rows == [(None, "a"), (["1"], "b"), (["x", "2"], None)]


def test_skipped_rows_are_noted(write_file):
    _, notes = read_rows(write_file("a.csv", "Tickets\n" + CSV + ",,\n,,\n"))
    assert notes == "Skipped 1 title row(s) above the table. Skipped 2 blank row(s)."
    assert read_rows(write_file("b.csv", CSV + CSV))[1] == "Skipped repeats of the header."
    assert read_rows(write_file("c.csv", CSV))[1] == ""


@pytest.mark.parametrize(
    ("content", "has_header"),
    [
        ("late, again, and again\t8\ncrash, again\t5\n", False),
        ("bill\tlate\ntech\tcrash\nbill\trefund\n", False),
        ("question\tlate\ntech\tcrash\nquestion\trefund\n", False),
        ("bill,my refund is late\ntech,the app is slow\n", False),
        ("v1,v2\nbill,my refund is late\nbill,the app is slow\n", True),
        ("0,1\n0,my refund is late\n1,the app is slow\n", True),
        ("What did you think of our service?,Stars\nfine,4\nslow,2\n", True),
        ("What did you think of our service?,Team\n" + "fine,bill\nslow,tech\n" * 10, True),
    ],
)
def test_header_is_inferred_from_values(write_file, content, has_header):
    rows, notes = read_rows(path := write_file("a.txt", content))
    assert len(rows) == content.count("\n") - has_header
    assert {len(row) for row in rows} == {2}
    assert f"header={has_header}" in notes
    assert len(read_rows(path, header=not has_header)[0]) == content.count("\n") - (not has_header)


def test_multi_line_texts_in_a_file_without_known_column_names(write_file):
    texts = ['one\ntwo, "three"\nfour', "five\r\nsix\r\nseven"]
    content = "".join('x;"{}"\r\n'.format(text.replace('"', '""')) for text in texts)
    assert read_rows(write_file("a.csv", content))[0] == [("x", text) for text in texts]


def test_single_quotes_and_semicolons_are_sniffed(write_file):
    content = """a;'say "no"; twice'\nb;late, again\na;"Gold" costs more\nb;'one, two'\n"""
    expected = [("a", 'say "no"; twice'), ("b", "late, again"), ("a", '"Gold" costs more')]
    assert read_rows(write_file("a.csv", content))[0] == [*expected, ("b", "one, two")]


def test_orange_type_and_flag_rows_are_skipped(write_file):
    content = "Topic\tText\nd\tstring\nclass\tinclude=True\nbill\tlate\n"
    assert read_rows(write_file("a.tab", content))[0] == [("bill", "late")]


def test_first_word_is_the_label_only_if_it_repeats(write_file):
    expected = [("0", "late, again"), ("1", "crash"), ("0", "refund")]
    assert read_rows(write_file("a.txt", "0 late, again\n1 crash\n0 refund\n"))[0] == expected
    numbered = read_rows(write_file("b.txt", "1 is late\n2 is slow\n"), header=False)[0]
    assert numbered == [("1 is late",), ("2 is slow",)]
    assert read_rows(write_file("c.txt", "bill is late\n"), format="lines")[0] == [
        ("bill", "is late")
    ]


@pytest.mark.parametrize("seed", range(20))
def test_random_csv_equals_what_the_csv_module_wrote(write_file, seed):
    generator = random.Random(seed)
    pieces = ["a", "退", " ", ",", ";", "\t", "|", '"', "'", "\n", "\r\n", "\\", "#", "NA"]
    rows = [
        (str(index), "x", "a" + "".join(generator.choices(pieces, k=generator.randrange(12))))
        for index in range(30)
    ]
    writer = csv.writer(
        buffer := io.StringIO(),
        delimiter=generator.choice(",;\t|"),
        lineterminator=generator.choice(["\n", "\r\n"]),
        quoting=generator.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    writer.writerows([["id", "label", "text"], *rows])
    encoding = generator.choice(["utf-8", "utf-8-sig", "utf-16"])
    assert read_rows(write_file("a.csv", buffer.getvalue().encode(encoding)))[0] == rows


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("gb18030", SIMPLIFIED),
        ("big5", TRADITIONAL),
        ("cp1252", WESTERN),
        ("cp1251", ["Верните деньги за этот заказ", "Приложение не открывается после обновления"]),
        ("cp949", ["환불을 요청합니다", "로그인이 되지 않습니다", "결제 금액이 다릅니다"]),
        ("cp932", ["請求書の金額が違います", "アプリが起動しません", "返金をお願いします"]),
    ],
)
@pytest.mark.parametrize("ascii_rows", [0, 30_000])
def test_encoding_is_detected_wherever_it_shows(write_file, encoding, texts, ascii_rows):
    texts = ["plain text of a ticket that shows no encoding"] * ascii_rows + texts
    rows, notes = read_rows(write_file("a.csv", "\n".join(["text", *texts]).encode(encoding)))
    assert rows == [(text,) for text in texts]
    assert "Detected encoding=" in notes


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_invalid_byte_needs_the_encoding_and_spoils_one_character(write_file, encoding):
    content = "\n".join(["text", *SIMPLIFIED * 3]).encode(encoding) + b"\nx\xff y\n"
    with pytest.raises(SourceError, match=r"cannot be detected.*encoding="):
        read_rows(write_file("a.csv", content))
    rows, notes = read_rows(write_file("a.csv", content), encoding=encoding)
    assert [text for (text,) in rows] == [*SIMPLIFIED * 3, "x\ufffd y"]
    assert "U+FFFD" in notes


def test_big5_with_a_euro_sign_is_never_garbled(write_file):
    texts = [*TRADITIONAL, "退款是€5"]
    path = write_file("a.csv", "\n".join(["text", *texts]).encode("cp950"))
    with pytest.raises(SourceError, match="encoding="):
        read_rows(path)
    assert read_rows(path, encoding="big5")[0] == [(text,) for text in texts]


def test_requested_encoding(write_file):
    assert read_rows(write_file("a.csv", "text\nвозврат".encode("cp1251")), encoding="cp1251")[
        0
    ] == [("возврат",)]
    assert read_rows(write_file("b.csv", "text\n喆𠮷".encode("gb18030")), encoding="GB2312")[0] == [
        ("喆𠮷",)
    ]


def test_directory_per_class(write_file, tmp_path):
    members = {
        "test/tech/1.html": b"Server: x\n\n<p>app</p><p>crash</p><script>x()</script>",
        "train/账单/1.txt": SIMPLIFIED[0].encode("gbk"),
        "train/账单/2.txt": SIMPLIFIED[1].encode(),
        "train/账单/3.txt": "wide".encode("utf-16"),
        "train/账单/scan.pdf": b"%PDF-1.4",
        "train/.DS_Store": b"\0",
    }
    for name, content in members.items():
        write_file(f"data/{name}", content)
    for source in (tmp_path / "data", write_file("data.zip", create_zip(members))):
        rows, notes = read_rows(source)
        assert rows == [
            ("test/tech/1.html", "tech", "app crash", "test"),
            ("train/账单/1.txt", "账单", SIMPLIFIED[0], "train"),
            ("train/账单/2.txt", "账单", SIMPLIFIED[1], "train"),
            ("train/账单/3.txt", "账单", "wide", "train"),
        ]
        assert "scan.pdf" in notes


def test_a_class_may_be_called_train(write_file, tmp_path):
    write_file("bus/1", "late"), write_file("train/1", "full")
    assert read_rows(tmp_path)[0] == [("bus/1", "bus", "late"), ("train/1", "train", "full")]


def test_several_files_are_matched_by_column_name(write_file, tmp_path):
    paths = [write_file("a.csv", CSV), write_file("b.jsonl", '{"TEXT": "new", "id": 9}')]
    for source in (paths, tmp_path / "*", tmp_path):
        assert read_rows(source)[0] == [*ROWS, ("9", None, "new")]
    with pytest.raises(SourceError, match=r"c\.csv: its text or label column differs"):
        read_rows([*paths, write_file("c.csv", "body\nx\n")])


@pytest.mark.parametrize("is_open", [False, True])
def test_database(tmp_path, is_open):
    path = tmp_path / "a.db"
    with duckdb.connect(path) as database:
        database.from_arrow(pa.table(COLUMNS)).create("t")
        database.execute('CREATE VIEW "My ""v"".1" AS FROM t')
    with duckdb.connect(path, read_only=True) if is_open else duckdb.connect() as connection:
        assert read_rows(path, connection, table='my "v".1')[0] == ROWS
        assert read_rows(path, connection, query="FROM t WHERE id = '1'")[0] == ROWS[2:]
        for options, cause in [
            ({}, "table with one of .*My .*, .t."),
            ({"query": "DROP TABLE t"}, "one SELECT"),
            ({"query": "SELECT nothing FROM t"}, "nothing"),
        ]:
            with pytest.raises(SourceError, match=cause):
                read_rows(path, connection, **options)


def test_parquet_partitioned_by_label(tmp_path):
    pq.write_to_dataset(pa.table({"label": ["01", "1"], "text": ["a", "b"]}), tmp_path, ["label"])
    assert read_rows(tmp_path)[0] == [("01", "a"), ("1", "b")]


def test_records_from_pandas():
    records = [{"id": pd.NA, "label": pd.Series(["x", "y"]).to_numpy(), "text": float("nan")}]
    assert read_rows(records)[0] == [(None, ["x", "y"], None)]


def test_hive_partitions_come_from_the_relative_path(write_file, tmp_path):
    pq.write_table(pa.table({"id": ["1"], "text": ["a"]}), buffer := io.BytesIO())
    members = {"label=2024-1-1/part-0.parquet": buffer.getvalue()}
    members |= {"_temporary/0/label=x/part-0.parquet": buffer.getvalue()}
    members |= dict.fromkeys(["_metadata", "_common_metadata", "_committed_1", "_SUCCESS"], b"x")
    for name, content in members.items():
        write_file(f"id=5/data/{name}", content)
    archive = write_file(
        "a.zip", create_zip({f"data/{name}": data for name, data in members.items()})
    )
    for source in (tmp_path / "id=5/data", archive):
        assert read_rows(source)[0] == [("1", "2024-1-1", "a")]
    write_file("id=5/data/label=a%2Fb/part-0.parquet", buffer.getvalue())
    assert [row[1] for row in read_rows(tmp_path / "id=5/data/**/*.parquet")[0]] == [
        "2024-1-1",
        "a/b",
    ]


def test_pandas_types_that_duckdb_lacks_do_not_refuse_the_load():
    months = pd.period_range("2024-01", periods=3, freq="M")
    frame = pd.DataFrame(COLUMNS | {"month": months, "size": pd.cut([1, 5, 9], 2)})
    assert read_rows(frame)[0] == ROWS
    assert read_rows(frame, label="month")[0][0] == ("007", "2024-01", "late, again")


def test_list_labels_in_one_of_two_files(write_file):
    paths = [write_file("a.jsonl", '{"text": "a", "label": "x"}\n{"text": "b"}')]
    paths += [write_file("b.jsonl", '{"text": "c", "label": ["x", "y"]}')]
    assert read_rows(paths)[0] == [(["x"], "a"), (None, "b"), (["x", "y"], "c")]


def test_workbook_duration_overflow_names_the_row(write_file):
    book = openpyxl.Workbook()
    book.active["A2"], book.active["A3"], book.active["B3"] = "text", "late", 1e12
    book.active["B3"].number_format = "[h]:mm"
    book.save(path := write_file("a.xlsx", b""))
    with pytest.raises(SourceError, match="row 3 has a number that is too large"):
        read_rows(path)


def test_merged_cells_in_a_sheet_that_starts_below_and_right_of_a1(write_file):
    rows = [[], [None, "label", "text"], [None, "x", "a"], [None, None, "b"]]
    assert read_rows(write_file("a.xlsx", create_workbook("B3:B4", S=rows)))[0] == [
        ("x", "a"),
        ("x", "b"),
    ]


def test_zip_names_in_a_legacy_encoding(write_file):
    archive = create_zip({"ABCD/1.txt": "a", "tech/1.txt": "b"}).replace(
        b"ABCD", "账单".encode("gbk")
    )
    assert [row[1] for row in read_rows(write_file("a.zip", archive), encoding="gbk")[0]] == [
        "tech",
        "账单",
    ]


def test_reading_a_directory_keeps_the_lock_of_an_open_database(write_file, tmp_path):
    write_file("bill/1.txt", "late"), write_file("tech/1.txt", "crash")
    script = "import sys, duckdb; duckdb.connect(sys.argv[1])"
    with duckdb.connect(path := tmp_path / "a.duckdb") as connection:
        connection.execute("CREATE TABLE t AS SELECT 'a' AS text; CHECKPOINT")
        assert len(read_rows(tmp_path, connection)[0]) == 2
        assert read_rows(path, connection)[0] == [("a",)]
        other = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert "Conflicting lock" in other.stderr


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("a.csv", "", {}, "empty"),
        ("a.csv", "\n\n", {}, "empty"),
        ("a.json", "[]", {}, "empty"),
        ("a.csv", CSV + "2,x,late, again\n", {}, "line 5 has too many"),
        ("a.csv", CSV + "2,x\n", {}, "line 5 has missing"),
        ("a.csv", CSV + '2,x,"open\n3,y,z\n', {}, "line 5 has a quote"),
        ("a.csv", 'text,label\r\n"a\r\nb",x\r\n\r\nc\r\n', {}, "line 5 has missing"),
        ("a.csv", "text,label\na,x\r\nb\n", {}, "line 3 has missing"),
        ("a.arff", "% tickets\n@relation tickets\n@attribute a string\n", {}, "Weka ARFF"),
        ("a.yml", 'version: "2.0"\nnlu:\n- intent: billing\n', {}, "Rasa YAML"),
        ("a.csv", CSV, {"encoding": "utf-9"}, "no encoding 'utf-9'"),
        ("a.csv", CSV, {"separator": "::"}, "one character"),
        ("a.csv", CSV, {"sheet": "A"}, "sheet is only for xlsx"),
        ("a.jsonl", JSON_LINES + '{"text": \n', {}, "line 4 is not valid JSON"),
        ("a.json", '["late"]', {}, "row 1 has no fields"),
        (
            "a.xlsx",
            create_workbook(A=[["text"]], B=[["text"]]),
            {},
            "sheet with one of .'Sheet', 'A', 'B'",
        ),
        ("a.xlsx", create_workbook(A=[["text"]]), {"sheet": "C"}, "sheet with one of"),
        ("a.xlsx", CSV, {}, "workbook"),
        ("a.parquet", create_parquet()[:-9], {}, "cannot be read"),
        ("a.parquet", b"PAR1" + b"\xff" * 40 + create_parquet()[44:], {}, "cannot be read"),
        ("a.csv.gz", gzip.compress(CSV.encode())[:-9], {}, "cannot be read"),
        ("a.zip", create_zip({"a.csv": CSV})[:-30], {}, "zip"),
        ("a.pdf", b"%PDF-1.4", {}, "not supported"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_refusal_names_the_file_and_the_cause(write_file, name, content, options, cause):
    path = write_file(name, content)
    with pytest.raises(SourceError) as refusal:
        read_rows(path, **options)
    refusal.match(f"(?s){name}: .*{cause}")
    assert len(str(refusal.value).splitlines()) <= 2


def test_missing_sources_and_urls(tmp_path):
    for source, cause in [
        (tmp_path / "none.csv", "no such file"),
        ("", "no such file"),
        (tmp_path, "no files"),
        (f"file://{tmp_path}/a.csv", "downloaded"),
        ({"text": ["a"], "label": []}, "same length"),
    ]:
        with pytest.raises(SourceError, match=cause):
            read_rows(source)


def test_decompressed_size_is_limited(monkeypatch, write_file):
    monkeypatch.setattr(files, "ALWAYS_ALLOWED_BYTES", 1000)
    content = b"text\n" + b"a\n" * 500_000
    for path in (
        write_file("a.gz", gzip.compress(content)),
        write_file("a.zip", create_zip({"a": content})),
    ):
        with pytest.raises(SourceError, match="decompress it first"):
            read_rows(path)


def test_only_failures_of_the_scan_are_reworded():
    def generate_batches():
        yield pa.record_batch(COLUMNS)
        raise OSError("the share went away")

    with pytest.raises(SourceError, match="the share went away"):
        read_rows(pa.RecordBatchReader.from_batches(pa.table(COLUMNS).schema, generate_batches()))
    connection = duckdb.connect()
    with pytest.raises(duckdb.Error), open_source(connection, COLUMNS, SourceOptions()):
        connection.execute("SELECT error('bad label in tickets.parquet')").fetchall()


def test_document_longer_than_duckdb_reads_by_default(write_file):
    text = "a long line\r\n" * 2_600_000  # 34 MB, more than DuckDB's buffer
    assert read_rows(write_file("a.csv", f'label,text\nx,"{text}"\ny,b\n'))[0] == [
        ("x", text),
        ("y", "b"),
    ]


def test_clean_files_import_nothing_heavy(write_file):
    script = """
import sys, duckdb
from fsel_sql.sources import SourceOptions, open_source
for path in sys.argv[1:]:
    with open_source(duckdb.connect(), path, SourceOptions()) as source:
        source.rows.fetchall()
assert not {"chardet", "pandas", "python_calamine", "selectolax"} & set(sys.modules)
"""
    paths = [write_file("a.csv", CSV), write_file("a.parquet", create_parquet())]
    subprocess.run([sys.executable, "-c", script, *paths], check=True)
