"""Write docs/metrics.md and docs/reference.md from a new database's own catalogue and comments."""

from pathlib import Path

import fsel_sql

DOCS_DIRECTORY = Path(__file__).parent
NOTICE = "<!-- Written by docs/generate.py from the files in sql/. -->"
VIEWS_QUERY = """
    SELECT v.view_name, list(c.column_name ORDER BY c.column_index), v.comment
    FROM duckdb_views() AS v JOIN duckdb_columns() AS c ON v.view_oid = c.table_oid
    WHERE v.comment IS NOT NULL AND NOT regexp_matches(v.view_name, '^score_')
    GROUP BY ALL ORDER BY 1
"""
MACROS_QUERY = """
    SELECT function_name, parameters, comment FROM duckdb_functions()
    WHERE comment IS NOT NULL AND NOT regexp_matches(function_name, '^score_') ORDER BY 1
"""


def format_table_rows(corpus, query):
    rows = zip(*(column.to_pylist() for column in corpus.sql(query).columns), strict=True)
    return [
        f"| `{name}` | {', '.join(member_names)} | {comment} |"
        for name, member_names, comment in rows
    ]


def generate_metrics_page(corpus):
    yield from (NOTICE, "# Metrics", "")
    yield "[Scoring terms](terms.md#the-counts) defines the counts and the helper functions."
    yield "A division by zero gives 0. Each metric is a macro and a view, `score_<name>`."
    yield "A source says to whom a metric is usually credited; the formula is the one computed."
    for metric in corpus.sql("FROM metrics").to_pylist():
        basis = "Either basis." if metric["takes_basis"] else "No basis."
        yield from ("", f"## {metric['name']}", "", metric["description"], "")
        yield from ("```text", metric["formula"], "```", "")
        yield f"- When to choose it: {metric['advice']}"
        yield f"- Policy `{metric['policy']}`. {basis}"
        yield f"- Source: {metric['reference']}."


def generate_reference_page(corpus):
    yield from (NOTICE, "# Views and macros", "")
    yield "Each [metric](metrics.md) also has `score_<name>`: a view like `scores` and a macro like"
    yield "`scores()`. Every column has a comment in the database. Names with `fsel_` are"
    yield "internal, and may change."
    yield from (
        "",
        "| View | Columns | |",
        "|---|---|---|",
        *format_table_rows(corpus, VIEWS_QUERY),
    )
    yield from (
        "",
        "| Macro | Parameters | |",
        "|---|---|---|",
        *format_table_rows(corpus, MACROS_QUERY),
    )


if __name__ == "__main__":
    with fsel_sql.connect() as database:
        database.load({"label": ["a", "b"], "text": ["one", "two"]})
        for name, generate_page in (
            ("metrics", generate_metrics_page),
            ("reference", generate_reference_page),
        ):
            (DOCS_DIRECTORY / f"{name}.md").write_text(
                "\n".join(generate_page(database)) + "\n", encoding="utf-8"
            )
