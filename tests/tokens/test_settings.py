"""The tokeniser's options. The texts are model-written."""

import random
from collections import Counter

import pytest
from reference_tokens import create_rows, read_stored_counts

import fsel_sql
from fsel_sql.tokens.stop_words import get_stop_words, list_languages


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({"tokenizer": "chars"}, "退款，慢 Ab", "退|款|退款|慢|a|b|ab"),
        (
            {"stop_words": "english,chinese"},
            "It’s the bill, I'm not in, don't 我的发票 我們的發票",
            "bill|not|don't|发票|發票",
        ),
        (
            {"stop_words": "German, french"},
            "Daß die Rechnung, c'est la facture",
            "rechnung|facture",
        ),
        (
            {"stem": True, "stop_words": ["Does"], "ngrams": (2, 2)},
            "Billing's does crashes 申请退款",
            "bill crash|crash 申请|申请 退款",
        ),
        (
            {"html": True},
            "<style>p {}</style><p>Caf&eacute;</p><p><b>re</b>fund</p><script>run()</script>",
            "café|refund",
        ),
        (
            {"user_dict": ["C++", "C#语言", "雲小蜜"]},
            "用C++和C#语言问雲小蜜",
            "用|c++|和|c#语言|问|雲小蜜",
        ),
    ],
    ids=["chars", "bundled stop words", "library stop words", "stems", "html", "user_dict"],
)
def test_options_persist_in_file(create_corpus, tmp_path, options, text, expected):
    path = tmp_path / "corpus.duckdb"
    create_corpus(create_rows([text]), path, **options).close()
    corpus = create_corpus(create_rows([text], 1), path)
    corpus.load(create_rows([text], 2), **options)
    assert read_stored_counts(corpus) == {key: Counter(expected.split("|")) for key in "012"}


def test_every_language_has_stop_words():
    languages = list_languages()
    assert {"english", "chinese", "spanish", "russian", "arabic"} <= set(languages)
    assert min(len(get_stop_words(language)) for language in languages) > 30


def test_word_list_files_are_copied_into_database(create_corpus, tmp_path):
    stop_words, user_dict = tmp_path / "stop.txt", tmp_path / "dict.txt"
    stop_words.write_text("Please\n请\n", encoding="utf-8")
    user_dict.write_text("闪退款 1000 n\n\n云小蜜\n", encoding="utf-8")
    rows = create_rows(["please 请 云小蜜", "闪退款"])
    corpus = create_corpus(rows[:1], stop_words=stop_words, user_dict=user_dict, tokenizer="jieba")
    stop_words.unlink()
    user_dict.unlink()
    corpus.load(rows[1:])
    assert read_stored_counts(corpus) == {"0": {"云小蜜": 1}, "1": {"闪退款": 1}}


def test_gb18030_four_byte_characters_are_counted(create_corpus, tmp_path):
    path = tmp_path / "names.csv"
    texts = ["陶喆的演唱会门票什么时候可以退款", "𠮷野家的订单一直没有送到，请尽快处理"]
    path.write_text(f"id,label,text\n0,a,{texts[0]}\n1,b,{texts[1]}\n", encoding="gb18030")
    counts = read_stored_counts(create_corpus(path, tokenizer="chars", ngrams=(1, 1)))
    assert counts == {str(i): Counter(text.replace("，", "")) for i, text in enumerate(texts)}


def test_user_dict_applies_in_workers_and_after_reopening(tmp_path, monkeypatch):
    """The home and temporary directories do not exist, so no cache can be written."""
    for variable in ("HOME", "TMPDIR"):
        monkeypatch.setenv(variable, str(tmp_path / "absent"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "absent"))
    rng = random.Random(0)
    vocabulary = ["云小蜜", "申请", "发票", "快递", "密码", "订单", "电脑", "天气"]
    documents = [rng.choices(vocabulary, k=400) for _ in range(900)]
    texts = ["".join(w + "，" * (i % 10 == 9) for i, w in enumerate(words)) for words in documents]
    assert sum(len(text.encode()) for text in texts) > 2_000_000
    user_dict = ["云小蜜", *(f"{word} 999999" for word in vocabulary[1:])]
    with fsel_sql.connect(tmp_path / "first.duckdb", threads=2) as corpus:
        corpus.load(create_rows(texts), user_dict=user_dict)
    with fsel_sql.connect((tmp_path / "first.duckdb").rename(tmp_path / "moved.duckdb")) as corpus:
        corpus.load(create_rows(["云小蜜发票"], len(texts)))
        documents.append(["云小蜜", "发票"])
        assert read_stored_counts(corpus) == {str(i): Counter(d) for i, d in enumerate(documents)}
        assert "云小蜜" in corpus.train("nb").explain("我问了云小蜜")["term"].to_pylist()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tokenizer": "bert"}, "bert.*words, jieba, chars"),
        ({"ngrams": (2, 1)}, "ngrams"),
        ({"ngrams": 0}, "ngrams"),
        ({"stem": "klingon"}, "klingon.*english"),
        ({"stop_words": "klingon"}, "klingon.*english, chinese, arabic"),
        ({"user_dict": "absent.txt"}, "absent.txt"),
        ({"user_dict": ["AT&T"]}, "AT&T.*letters and digits"),
        ({"user_dict": [".NET"]}, "NET.*letters and digits"),
        ({"tokenizer": "chars", "stem": True}, "chars"),
    ],
    ids=str,
)
def test_invalid_options_are_rejected(create_corpus, options, message):
    with pytest.raises(fsel_sql.Error, match=message):
        create_corpus(create_rows(["x"]), **options)


def test_database_file_is_rejected_as_word_list(create_corpus, tmp_path):
    path = tmp_path / "corpus.duckdb"
    create_corpus(create_rows(["x"]), path).close()
    with pytest.raises(fsel_sql.SourceError, match="is a DuckDB database"):
        create_corpus(create_rows(["x"]), stop_words=path)


def test_word_list_of_undetectable_encoding_is_rejected(create_corpus, tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("云小蜜 100\n闪退款\n申请发票\n快递单号\n", encoding="gb18030")
    with pytest.raises(fsel_sql.SourceError, match="Save it as UTF-8"):
        create_corpus(create_rows(["x"]), user_dict=path)
