"""The exported token rules give the reference's runs, on a real Spark and a real PostgreSQL."""

import pyarrow as pa
import pytest
import reference_tokens as reference
import sqlglot

from fsel_sql.outputs.exporting import alphabet
from fsel_sql.tokens import TokenSettings

ORDINARY_TEXTS = [
    "退款，好，iPhone１２",
    "It won't load, I didn’t pay $1,000.50 for C++ or C#.",
    "“Great” 👍🏽 ❤\ufe0f 👩\u200d💻 🇬🇧 1\ufe0f\u20e3 in\xadvoice ﬁle Straße",
    "it's 3.5, " * 300,
    "é" + "a" * 5000,
]


@pytest.mark.parametrize("dialect", ["spark", "postgres"])
def test_exported_runs_equal_reference(dialect, request):
    rules = TokenSettings().rules
    fragments = [fragment for fragment in reference.FRAGMENTS if fragment != "\0"]
    texts = ORDINARY_TEXTS + reference.generate_texts(fragments, 1500, max_length=10)
    unsupported = alphabet.build_unsupported_pattern(rules, dialect, needs_words=False)
    [query] = sqlglot.transpile(
        f"SELECT text, {alphabet.render_normalised_text(rules, dialect)},"
        f" {alphabet.render_spaced_runs(rules, dialect)}"
        f" FROM texts WHERE NOT regexp_matches(text, '{unsupported}')",
        read="duckdb",
        write=dialect,
    )
    engine = request.getfixturevalue(dialect)
    if dialect == "spark":
        engine.createDataFrame(pa.table({"text": texts})).createOrReplaceTempView("texts")
        rows = engine.sql(query).collect()
    else:
        engine.execute("CREATE TEMP TABLE texts AS SELECT unnest(%s::TEXT[]) AS text", [texts])
        rows = engine.execute(query).fetchall()

    assert set(ORDINARY_TEXTS) <= {row[0] for row in rows}
    assert len(rows) > len(texts) / 2
    for text, normalised_text, spaced_runs in rows:
        assert normalised_text == reference.normalise(text), ascii(text)
        assert spaced_runs.split() == reference.split_runs(text), ascii(text)
