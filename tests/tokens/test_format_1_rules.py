"""A format 1 database keeps its token rules. The texts are model-written."""

import gzip
from collections import Counter
from pathlib import Path

import pytest
import reference_tokens as reference
from conftest import to_tuples
from reference_tokens import FRAGMENTS, create_rows, generate_texts, read_stored_counts

import fsel_sql

FORMAT_1_FILE = Path(__file__).parents[1] / "formats" / "format_1.duckdb.gz"
FIRST_ID = 100
# As the release that wrote format 1 counts them.
EXPECTED_CHINESE_WORDS = {
    "請問訂單什麼時候出貨": "請 問訂 單什麼 時候 出貨",
    "アプリが起動しません": "ア プ リ が 起動 し ま せ ん",
    "退款3.5元 café订单": "退款 3 5 元 caf é 订单",
}


@pytest.fixture
def database_path(tmp_path):
    path = tmp_path / "format_1.duckdb"
    path.write_bytes(gzip.decompress(FORMAT_1_FILE.read_bytes()))
    return path


def test_loaded_texts_get_format_1_terms(database_path):
    expected = {
        text: reference.split_words(text, is_format_1=True)
        for text in generate_texts(FRAGMENTS, 1000)
    } | {text: words.split() for text, words in EXPECTED_CHINESE_WORDS.items()}
    fsel_sql.connect(database_path).close()  # so that the load reads the stored rules
    with fsel_sql.connect(database_path) as corpus:
        corpus.load(create_rows(expected, FIRST_ID))
        counts = read_stored_counts(corpus)
    for document_id, (text, words) in enumerate(expected.items(), FIRST_ID):
        assert counts[str(document_id)] == Counter(words), ascii(text)


@pytest.mark.parametrize("read_only", [True, False], ids=["read-only", "writable"])
def test_sql_gives_format_1_words(database_path, read_only):
    texts = generate_texts(FRAGMENTS, 1000)
    with fsel_sql.connect(database_path, read_only=read_only) as corpus:
        rows = to_tuples(corpus.sql("SELECT fsel_words(unnest(?))", [texts]))
        # Under format 1 rules, the model's term `refund` occurs in "refund's".
        predictions = corpus.model().predict(["refund's"])
    assert rows == [(reference.split_words(text, is_format_1=True),) for text in texts]
    assert predictions["matched_terms"].to_pylist() == [1]
