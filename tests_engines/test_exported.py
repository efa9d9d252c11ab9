"""Exported queries match `Model.predict`, on a real Spark and a real PostgreSQL."""

import pytest
from export_cases import (
    EXPORT_CASES,
    OPTIONAL_TEXTS,
    UNSEGMENTED_CASES,
    assert_predictions_match,
    build_term_counts,
    train_export_case,
)

POSTGRES_COLUMNS = {"new_texts": "id TEXT, text TEXT", "new_counts": "doc TEXT, term TEXT, tf INT"}


def run_in_spark(spark, directory, query, name, rows):
    spark.createDataFrame(rows).createOrReplaceTempView(name)
    for statement in (directory / "tables.sql").read_text(encoding="utf-8").splitlines():
        spark.sql(statement)
    return [
        tuple(row) for row in spark.sql((directory / query).read_text(encoding="utf-8")).collect()
    ]


def run_in_postgres(postgres, directory, query, name, rows):
    postgres.execute(f"DROP TABLE IF EXISTS {name}; CREATE TABLE {name} ({POSTGRES_COLUMNS[name]})")
    with postgres.cursor().copy(f"COPY {name} FROM STDIN") as copy:
        for row in rows.to_pylist():
            copy.write_row(list(row.values()))
    postgres.execute(f"ANALYZE {name}")
    postgres.psql(directory / "tables.sql")
    return postgres.execute((directory / query).read_text(encoding="utf-8")).fetchall()


@pytest.fixture(scope="module", params=EXPORT_CASES)
def case(request):
    corpus, model, texts = train_export_case(request.param)
    with corpus:
        yield request.param, corpus, model, texts


@pytest.mark.parametrize(
    ("dialect", "run_query"), [("spark", run_in_spark), ("postgres", run_in_postgres)]
)
def test_exported_queries_match_model(case, dialect, run_query, request, tmp_path):
    name, corpus, model, texts = case
    engine = request.getfixturevalue(dialect)
    model.export(tmp_path, dialect=dialect)
    # Both queries share the prediction SQL and Spark is slow, so it runs one query per case.
    if dialect == "postgres" or name != "several labels":
        result_rows = run_query(engine, tmp_path, "classify_texts.sql", "new_texts", texts)
        rejected = assert_predictions_match(result_rows, model, texts)
        assert rejected == set(OPTIONAL_TEXTS[:-1] if name in UNSEGMENTED_CASES else OPTIONAL_TEXTS)
    if dialect == "postgres" or name == "several labels":
        result_rows = run_query(
            engine, tmp_path, "classify_counts.sql", "new_counts", build_term_counts(corpus, texts)
        )
        assert not assert_predictions_match(result_rows, model, texts)
