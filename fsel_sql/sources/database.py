"""Read a table, a view or a query in a DuckDB database file."""

from pathlib import Path

import duckdb

from fsel_sql.core.errors import SourceError, format_option
from fsel_sql.db.connection import read_limit_settings
from fsel_sql.sources.columns import match_names
from fsel_sql.sources.context import ReadContext, Relation

NO_DOWNLOADS = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
DATABASE_PATH = "SELECT path FROM duckdb_databases() WHERE database_name = current_database()"
TABLES = """
SELECT if(table_schema = 'main', table_name, table_schema || '.' || table_name),
       format('"{}"."{}"', replace(table_schema, '"', '""'), replace(table_name, '"', '""'))
FROM information_schema.tables WHERE table_catalog = current_database() ORDER BY ALL
"""


def read_database(path: Path, context: ReadContext) -> Relation:
    connection, table, query = context.connection, context.options.table, context.options.query
    [(current_path,)] = connection.execute(DATABASE_PATH).fetchall()
    is_current = current_path and Path(current_path).exists() and path.samefile(current_path)
    config = NO_DOWNLOADS | read_limit_settings(connection)
    with connection.cursor() if is_current else duckdb.connect(path, True, config) as database:
        if not query:
            return context.spool_relation(_find_table(database, table or ""))
        types = [statement.type for statement in database.extract_statements(query)]
        if table or types != [duckdb.StatementType.SELECT]:
            raise SourceError(f"the query must be one SELECT, without {format_option('table')}.")
        return context.spool_relation(database.sql(query))


def _find_table(database: duckdb.DuckDBPyConnection, requested: str) -> Relation:
    tables = dict(database.execute(TABLES).fetchall())
    matches = match_names(requested, tables) if requested else [*tables]
    if len(matches) != 1:
        raise SourceError(f"pass {format_option('table')} with one of {[*tables]}.")
    return database.table_function("query_table", [tables[matches[0]]])
