"""Create and update the tables, views and macros of a database."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
import pyarrow as pa

from fsel_sql.core.errors import DatabaseError
from fsel_sql.db.database import Database
from fsel_sql.db.definitions import Definition
from fsel_sql.db.sql_files import SqlText, identifier, literal
from fsel_sql.schema.catalog import get_column_comment


def list_relation_names(database: Database) -> set[str]:
    return set(database.run("storage/steps/list_names")["name"].to_pylist())


def update_objects(
    database: Database, expected: list[Definition], installed: list[dict[str, str]]
) -> None:
    """Make the installed views and macros equal `expected`, replacing only those that differ."""
    expected_digests = {definition.digest for definition in expected}
    installed_digests = {row["digest"] for row in installed}
    if outdated := [row for row in installed if row["digest"] not in expected_digests]:
        database.query("".join(f"DROP {r['kind']} IF EXISTS main.{r['name']};" for r in outdated))
    if missing := [each for each in expected if each.digest not in installed_digests]:
        create_objects(database, missing)
        records = [{"kind": d.kind, "name": d.name, "digest": d.digest} for d in expected]
        database.run("storage/steps/record_objects", installed=pa.Table.from_pylist(records))


def create_objects(database: Database, definitions: list[Definition]) -> None:
    """Never OR REPLACE: an existing object that fsel_objects does not list is the user's."""
    with _translate_name_conflict(database):
        database.query("\n".join(definition.statement for definition in definitions))
    public = [each for each in definitions if not each.name.startswith("fsel_")]
    statements = [f"COMMENT ON {d.kind} main.{d.name} IS {literal(d.comment)};" for d in public]
    if views := [each.name for each in public if each.kind == "VIEW"]:
        for row in database.run("storage/steps/list_columns", views=views).to_pylist():
            view, column = row["name"], row["column_name"]
            comment = literal(get_column_comment(view, column))
            statements.append(f"COMMENT ON COLUMN main.{view}.{identifier(column)} IS {comment};")
    if script := "".join(statements + [each.post_create_sql for each in definitions]):
        database.query(script)


def copy_objects(database: Database, template: SqlText) -> None:
    with _translate_name_conflict(database):
        database.run(
            "storage/steps/copy_template", template=template, target_name=database.read_name()
        )


def create_temporary_objects(database: Database, definitions: list[Definition]) -> None:
    """For a read-only file. Temporary objects shadow the file's, also as main.<name>."""
    statements = [definition.temporary_statements for definition in definitions]
    # A replacement binds macros that it names in strings, so all must shadow the file's by then.
    for statement in [each[0] for each in statements] + [*each[1:] for each in statements]:
        database.query(statement)


@contextmanager
def _translate_name_conflict(database: Database) -> Iterator[None]:
    try:
        yield
    except duckdb.CatalogException as error:
        if not (conflict := re.search(r'"(\w+)" already exists', str(error))):
            raise
        raise DatabaseError(
            f"{database.path or 'The database'} has its own {conflict[1]}, a name that fsel-sql "
            "needs. Rename it, or use another file."
        ) from error
