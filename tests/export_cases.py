"""Export test cases and assertions, shared by tests/ and tests_engines/."""

import csv
from pathlib import Path

import pyarrow as pa
import pytest

import fsel_sql
from fsel_sql.models.features import get_term_counter

EXAMPLES = Path(__file__).parents[1] / "examples"
EDGE_CASE_LABELS = ["007", "NA", 'it\'s, "odd"\n\\N', "类别"]
# Every engine must classify these texts.
SUPPORTED_TEXTS = [
    "007 1e3 null NaN true 007",
    "ＲＥＦＵＮＤ ４２ Refund-refund_REFUND",
    "İstanbul ΟΔΟΣ Straße ẞ ᾈ CAFÉ 𐐀𐐁 Ꟁ",
    "the of ❤️late❤️ ½ x² ½ a\u00a0b\u200bc\\d",
    "हिन्दी مَرحبا 한국어 𑼄𑼅",
    "It won’t load, I didn't pay $1,000.50 for C++ or C# 👍🏽 👩\u200d💻 in\xadvoice ﬁle",
    "",
    "?!",
    None,
]
# An engine may reject these texts; otherwise its prediction must match the model's.
OPTIONAL_TEXTS = [
    "cafe\u0301 refund",
    "\u1112\u1161\u11ab국어",
    "\u212a \u2126 a=\u0338b",
    "q\u0316\u0334 𝐀",
    "refund 退款 \uf900",
    "カタカナ ภาษาไทย",
]
EXPORT_CASES = {
    "svm": ("tickets.csv", {}, {"features": "terms"}),
    "features": ("tickets.csv", {}, {"calibrate": True}),
    "chinese features": ("tickets_zh.csv", {}, {}),
    "word pairs": (
        "tickets.csv",
        {"ngrams": 2, "stop_words": "english"},
        {"classifier": "nb", "calibrate": True},
    ),
    "several labels": ("tickets.csv", {"label_separator": ";"}, {"classifier": "acs", "k": 300}),
    "characters": ("tickets_zh.csv", {"tokenizer": "chars"}, {"classifier": "centroid"}),
}
UNSEGMENTED_CASES = {"characters", "features", "chinese features"}


def train_export_case(case):
    """Return the corpus, the model and the (id, text) table of EXPORT_CASES[case]."""
    name, load_options, train_options = EXPORT_CASES[case]
    with (EXAMPLES / name).open(encoding="utf-8") as file:
        tickets = list(csv.DictReader(file))[:150]
    edge_case_texts = SUPPORTED_TEXTS + OPTIONAL_TEXTS
    rows = [
        {"text": row["text"], "label": row["label"] + f";{row['channel']}" * ("labels" in case)}
        for row in tickets[:100]
    ] + [
        {"text": text, "label": EDGE_CASE_LABELS[index % 4]}
        for index, text in enumerate(edge_case_texts)
    ]
    corpus = fsel_sql.connect()
    corpus.load(rows, **load_options)
    # A long text gives naive Bayes scores whose exp underflows.
    texts = (
        [row["text"] for row in tickets[90:]] + edge_case_texts + ["invoice charged " * 2000] * 2
    )
    ids = [f"{index:03}" for index in range(len(texts))]
    return corpus, corpus.train(**train_options), pa.table({"id": ids, "text": texts})


def build_term_counts(corpus, texts):
    """Return (doc, term, tf) rows of `texts`, computed by the tokenizer of the model."""
    tokeniser = get_term_counter(corpus._store, corpus.model()._get_metadata().config)
    counts = tokeniser.count(texts["text"].fill_null("").combine_chunks())
    columns = {
        "doc": texts["id"].take(counts.text_indices),
        "term": counts.terms.take(counts.codes),
    }
    empty = pa.table({"doc": texts["id"].filter(counts.lengths == 0)})
    tables = [pa.table({**columns, "tf": counts.tf}), empty]
    return pa.concat_tables(tables, promote_options="default")


def assert_predictions_match(result_rows, model, texts):
    """Compare an exported query's `result_rows` with `model`; return the rejected texts."""
    texts_by_id = dict(zip(*texts.to_pydict().values(), strict=True))
    rejected = {row[0] for row in result_rows if row[7:] and row[6] and row[1] is None}
    expected = [tuple(row.values()) for row in model.predict(texts).to_pylist()]
    assert sorted((*row[:6], row[-1]) for row in result_rows if row[0] not in rejected) == [
        tuple(
            pytest.approx(value, rel=1e-9, abs=1e-9) if isinstance(value, float) else value
            for value in row
        )
        for row in sorted(expected)
        if row[0] not in rejected
    ]
    return {texts_by_id[document_id] for document_id in rejected}
