"""The token rules, in Python and in SQL. The texts are model-written."""

import csv
import re
from collections import Counter
from pathlib import Path

import jieba
import pyarrow as pa
import pytest
import reference_tokens as reference
from conftest import to_tuples
from reference_tokens import FRAGMENTS, create_rows, generate_texts, read_stored_counts

import fsel_sql
from fsel_sql.tokens import Tokeniser, TokenSettings, connectors, numbering, segmentation

CHINESE_TICKETS = Path(__file__).parents[2] / "examples" / "tickets_zh.csv"
DOCS = Path(__file__).parents[2] / "docs" / "tokens.md"
COUNT_TERMS_QUERY = (
    "WITH texts AS (SELECT id, 'a' AS label, text FROM documents) "
    "SELECT doc, term, tf FROM count_terms('texts')"
)
EXPECTED_WORDS = {
    "Refund, REFUND; a 7 x_y": "refund refund a 7 x y",
    "won't WON’T we won, it's o'clock": "won't won't we won it's o'clock",
    "'quoted' users' l'eau d’habitude": "quoted users l eau d habitude",
    "C, C++, C#; (F#) g++ c++11 Ｃ＋＋": "c c++ c# f# g++ c++11 c++",
    "ref#12 a+b 1++ #tag": "ref 12 a b 1 tag",
    "$3.50, 1,000. v1.2.3 end.2 3. 4": "3.50 1,000 v1.2.3 end 2 3 4",
    "late😡😡 👍🏽 ❤\ufe0f ❤ 1\ufe0f\u20e3": "late 😡 😡 👍 ❤ ❤ 1",
    "👩🏽\u200d💻 ❤\ufe0f\u200d🔥 🇬🇧🇫🇷": "👩\u200d💻 ❤\u200d🔥 🇬🇧 🇫🇷",
    "in\xadvoice re\u2060fund a\u200db می\u200cخواهم a\u200bb": "invoice refund ab میخواهم a b",
    "ΟΔΟΣ οδός Straße STRASSE": "οδοσ οδοσ strasse strasse",
    "كَتَبَ كتب كتـــب ﻛﺘﺐ": "كتب كتب كتب كتب",
    "ﬁle 𝐅𝐢𝐥𝐞 m² Acme™ 1½": "file file m2 acme 1½",
    "２０２４ 2024 ＡＢＣ": "2024 2024 abc",
    "café cafe\u0301 CAFÉ ... \u0301x": "café café café x",
    "before\0after é\0e\u0301 退款\0发票": "before after é é 退款 发票",
    "हिन्दी भाषा": "हिन्दी भाषा",
    "ありがとう ไทย": "あり りが がと とう ไท ทย",
    "ﾊﾟｽﾜｰﾄﾞ": "パス スワ ワー ード",
    "アプリが起動しません": "アプ プリ が 起動 しま ませ せん",
    "好": "好",
    "这件T恤很好，iPhone退款": "这件 t 恤 很 好 iphone 退款",
    "退款1,000.5元 学习F#语言 café订单 привет订单😡": (
        "退款 1,000.5 元 学习 f# 语言 café 订单 привет 订单 😡"
    ),
    "請問訂單什麼時候出貨": "請問 訂單 什麼 時候 出貨",
    "乾隆 ⼈⼝": "乾隆 人口",
    "<b>bold</b> &amp;": "b bold b amp",
    "": "",
}


def to_lists(tokens, text_count):
    words_by_text = [[] for _ in range(text_count)]
    words = tokens.vocabulary.take(tokens.codes).to_pylist()
    for text_index, word in zip(tokens.text_indices, words, strict=True):
        words_by_text[text_index].append(word)
    return words_by_text


@pytest.mark.parametrize(("text", "expected"), EXPECTED_WORDS.items(), ids=ascii)
def test_words_of_examples(text, expected):
    tokens = Tokeniser(TokenSettings()).split_words(pa.array([text]))
    assert to_lists(tokens, 1) == [expected.split()]


def test_documented_examples():
    rows = re.findall(r"^\| [^|]+\. \| (`.+`) \| (`.+`) \|$", DOCS.read_text("utf-8"), re.MULTILINE)
    texts = pa.array([text.replace("`", "") for text, _ in rows])
    assert len(rows) == 9
    assert to_lists(Tokeniser(TokenSettings()).split_words(texts), len(rows)) == [
        re.findall("`(.+?)`", terms) for _, terms in rows
    ]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"ngrams": (1, 3), "stop_words": ["the", "a", "é"]},
        {"tokenizer": "chars", "ngrams": (2, 3)},
    ],
    ids=["words", "n-grams and stop words", "chars"],
)
def test_stored_and_sql_counts_equal_reference(create_corpus, options):
    texts = generate_texts(FRAGMENTS + [*"退款𠮷"] * ("tokenizer" in options), 1500)
    corpus = create_corpus(create_rows(texts), **options)
    stored_counts = read_stored_counts(corpus)
    sql_counts = reference.group_counts(to_tuples(corpus.sql(COUNT_TERMS_QUERY)))
    for index, text in enumerate(texts):
        expected = reference.count_terms(text, **options)
        assert stored_counts[str(index)] == expected, ascii(text)
        assert sql_counts[str(index)] == expected, ascii(text)


def test_connectors_equal_reference_in_every_implementation(create_corpus, monkeypatch):
    monkeypatch.setattr(connectors, "BLOCK_BYTES", 7)
    texts = generate_texts([*"acCt1 _'.,++#", "c#", "++"], 4000, max_length=12)
    expected = list(map(reference.split_runs, texts))
    tokeniser = Tokeniser(TokenSettings())
    assert to_lists(tokeniser.split_runs(pa.array(texts)), len(texts)) == expected
    assert list(map(tokeniser.split_ascii_text, texts)) == expected
    rows = create_corpus(create_rows(["x"])).sql("SELECT fsel_runs(unnest(?)) AS runs", [texts])
    assert rows["runs"].to_pylist() == expected


def test_normalised_texts_equal_sql(create_corpus):
    texts = generate_texts([*FRAGMENTS, *"退款，！\u2adc"], 3000, max_length=6)
    corpus = create_corpus(create_rows(["x"]))
    rows = corpus.sql("SELECT fsel_normalise(unnest(?)) AS text", [texts])
    assert Tokeniser(TokenSettings()).normalise_texts(texts) == rows["text"].to_pylist()


@pytest.mark.parametrize("options", [{}, {"stop_words": ("the",)}, {"ngrams": (1, 2)}], ids=str)
def test_count_text_equals_reference(options):
    tokeniser = Tokeniser(TokenSettings(**options))
    for text in ["The card won't work, the C# app 3.5", "the café didn’t 😀😀", ""]:
        assert tokeniser.count_text(text) == reference.count_terms(text, **options)


def test_bulk_words_equal_sql_words_for_every_character(create_corpus):
    """Covers the lookup tables, for the code points of planes 0 and 1 that are not Han."""
    query = r"""
        SELECT concat('c', chr(code), '#1', chr(code), '2 ', chr(code), chr(code), 't') AS text,
            fsel_words(text) AS words
        FROM (SELECT range::INTEGER AS code FROM range(128, 131072))
        WHERE code NOT BETWEEN 44100 AND 57343  -- Hangul syllables, surrogates
            AND regexp_matches(chr(code), '[\pL\pM\pN\pP\pS\pZ\p{Cf}]')
            AND NOT regexp_matches(chr(code), '[\p{Han}\p{Tangut}\p{Yi}]')
    """
    rows = create_corpus(create_rows(["x"])).sql(query)
    tokens = Tokeniser(TokenSettings()).split_words(rows["text"].combine_chunks())
    assert len(rows) > 25_000
    assert to_lists(tokens, len(rows)) == rows["words"].to_pylist()


def test_chinese_words_equal_jieba(create_corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(segmentation, "RUNS_PER_BLOCK", 7)
    segmenter = jieba.Tokenizer()
    segmenter.tmp_dir = tmp_path
    with CHINESE_TICKETS.open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    texts = [text for text in texts if not re.search(r"\d[.,]\d", text)]
    expected = {
        str(index): Counter(w for run in reference.split_runs(text) for w in segmenter.cut(run))
        for index, text in enumerate(texts)
    }
    assert read_stored_counts(create_corpus(create_rows(texts))) == expected


def test_words_with_equal_first_eight_bytes_are_distinct(monkeypatch):
    monkeypatch.setattr(numbering, "BLOCK_BYTES", 64)
    words = [
        f"{'a' * length}{suffix} " for length in range(5, 10) for suffix in ("", "b", "é", "éb")
    ]
    texts = generate_texts(words, 120, max_length=12)
    tokens = Tokeniser(TokenSettings()).split_words(pa.array(texts))
    assert to_lists(tokens, len(texts)) == [text.split() for text in texts]


def test_connectors_and_emoji_separate_classes():
    labels = {"won't": "broken", "won": "prize", "C++": "cpp", "C#": "csharp", "😡": "angry"}
    with fsel_sql.connect() as corpus:
        corpus.load([{"text": f"it {text}", "label": label} for text, label in labels.items()])
        model = corpus.train("nb")
        for text, label in {**labels, "WON’T": "broken"}.items():
            assert model.predict([text])["class"].to_pylist() == [label]
            assert to_tuples(corpus.sql("SELECT class FROM classify_text(?)", [text])) == [(label,)]
