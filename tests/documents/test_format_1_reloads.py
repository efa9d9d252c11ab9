"""Reloading a file that a format 1 database holds never duplicates its rows."""

import gzip
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import fsel_sql
from fsel_sql.core.errors import SourceError

# Written by the release of format 1, which loaded each of `write_sources` with html=True.
DATABASE = Path(__file__).parents[1] / "formats/format_1_misread.duckdb.gz"
RUSSIAN = ["Верните деньги за этот заказ", "Приложение не открывается после обновления"]
CSV_FILES = {
    "russian.csv": f"text,label\n{RUSSIAN[0]},a\n{RUSSIAN[1]},b\n".encode("cp1251"),
    "hidden.csv": b"text,label\nshown<b style='display:none'> hidden</b>,a\n",
    "lists.csv": b"text,label\nfirst,\"['a', 'b']\"\nsecond,a#b\nthird,1.0\n",
    "indicators.csv": b"text,a,b\nthe invoice shows a double charge again,1,0\n"
    b"the application crashes after the update,0,1\n",
    "test.csv": b"text,label\nshort,a\n",
}


def write_sources(directory):
    for name, content in CSV_FILES.items():
        (directory / name).write_bytes(content)
    pq.write_table(pa.table({"text": ["café".encode()], "label": ["a"]}), directory / "a.parquet")


@pytest.fixture
def corpus(tmp_path):
    write_sources(tmp_path)
    (path := tmp_path / "old.duckdb").write_bytes(gzip.decompress(DATABASE.read_bytes()))
    with fsel_sql.connect(path, threads=1) as corpus:
        yield corpus


def test_reloads_are_skipped_or_replace_the_misread_documents(corpus, tmp_path):
    assert corpus.load(tmp_path / "lists.csv").skipped == 3
    assert corpus.load(tmp_path / "test.csv").skipped == 1
    replaced_counts = {"russian.csv": 2, "hidden.csv": 1, "a.parquet": 1, "indicators.csv": 2}
    for name, replaced_count in replaced_counts.items():
        with pytest.raises(SourceError, match="Pass replace=True"):
            corpus.load(tmp_path / name)
        report = corpus.load(tmp_path / name, replace=True)
        assert (report.added, report.replaced) == (replaced_count, replaced_count)
    texts = corpus.sql("SELECT text FROM documents WHERE split = 'train'")["text"].to_pylist()
    assert len(texts) == 10
    assert {*RUSSIAN, "shown", "café"} <= {*texts}
