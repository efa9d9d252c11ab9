"""What differs between the engines: how they load tables, and where sqlglot needs help."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
from sqlglot import ErrorLevel, exp

from fsel_sql.core.hadoop import escape_hadoop_glob
from fsel_sql.outputs.exporting.inlining import parse


@dataclass(frozen=True)
class Engine:
    name: str
    loading_instructions: str  # for tables.sql
    escape: str = ""  # a code point in a regular expression


ENGINES = {
    "duckdb": Engine("DuckDB", "run it in that directory"),
    "spark": Engine(
        "Spark SQL", "its paths must be ones that the executors can read", r"\x{{{:x}}}"
    ),
    "postgres": Engine("PostgreSQL", "run it with psql in that directory", r"\U{:08x}"),
}
POSTGRES_TYPES = {pa.string(): "TEXT", pa.float64(): "DOUBLE PRECISION", pa.int32(): "INTEGER"}


def write_tables(
    dialect: str,
    names: Mapping[str, str],
    tables: Mapping[str, pa.Table],
    temporary_directory: Path,
    output_directory: Path,
) -> str:
    """Write the tables, and return the script that loads them from `output_directory`."""
    script = []
    for part, rows in tables.items():
        name = names[part]
        if dialect == "postgres":
            pyarrow.csv.write_csv(rows, temporary_directory / f"{part}.csv")
            columns = ", ".join(
                f"{field.name} {POSTGRES_TYPES[field.type]}" for field in rows.schema
            )
            script += [
                f"CREATE TABLE IF NOT EXISTS {name} ({columns});",
                f"TRUNCATE {name};",  # views of the user's may depend on it
                f"\\copy {name} FROM '{part}.csv' (FORMAT csv, HEADER, ENCODING 'UTF8')",
                f"ANALYZE {name};",
            ]
            continue
        pyarrow.parquet.write_table(rows, temporary_directory / f"{part}.parquet")
        if dialect == "duckdb":
            script.append(f"CREATE OR REPLACE TABLE {name} AS SELECT * FROM '{part}.parquet';")
        else:
            pattern = escape_hadoop_glob((output_directory / f"{part}.parquet").as_posix())
            path = exp.Literal.string(pattern).sql("spark")
            script.append(
                f"CREATE OR REPLACE TEMP VIEW {name} USING parquet OPTIONS (path {path});"
            )
    return "\n".join(script if dialect == "spark" else ["BEGIN;", *script, "COMMIT;"])


def translate_query(query: exp.Expr, dialect: str) -> str:
    if dialect != "duckdb":
        for clause in list(query.find_all(exp.Qualify)):
            _rewrite_qualify(clause)
    if dialect == "postgres":
        for node in reversed(list(query.find_all(exp.Exp, exp.RegexpSplit, exp.GenerateSeries))):
            node.replace(_rewrite_for_postgres(node))
    sql = query.sql(dialect, pretty=True, comments=False, unsupported_level=ErrorLevel.RAISE)
    return sql + ";"


def _rewrite_qualify(clause: Any) -> None:
    """sqlglot's own rewriting of QUALIFY leaves columns qualified by tables out of their scope."""
    inner = clause.parent
    outer = exp.select(*inner.named_selects).where("is_kept")
    inner.replace(outer)
    inner.select(clause.pop().this.as_("is_kept"), copy=False)
    outer.from_(inner.subquery("ranked"), copy=False)


def _rewrite_for_postgres(node: Any) -> Any:
    if isinstance(node, exp.RegexpSplit):
        return exp.Anonymous(this="regexp_split_to_array", expressions=[node.this, node.expression])
    if isinstance(node, exp.GenerateSeries):  # it returns rows there, and a list in DuckDB
        return exp.Array(expressions=[exp.select(node.copy())])
    # Its exp raises an error where the others give 0 or infinity.
    bounded = parse("exp(CASE WHEN $x < -600 THEN -600 WHEN $x > 600 THEN 600 ELSE $x END)")
    return exp.replace_placeholders(bounded, x=node.this)
