"""Bring the tables of an earlier format to the current one.

The files in sql/storage/migrations/<version> alter and update existing tables, in name order.
Tables that are new need no file. For a read-only database, the same statements run on temporary
copies of the tables that they write.
"""

import re

from fsel_sql.db import definitions, sql_files
from fsel_sql.db.database import Database
from fsel_sql.db.sql_files import SqlText
from fsel_sql.storage import installer

FORMAT_VERSION = 2
WRITTEN_TABLE = re.compile(r"(?:ALTER TABLE|UPDATE|INSERT INTO|DELETE FROM)\s+main\.(\w+)")


def migrate_tables(database: Database, stored_version: int) -> None:
    steps = [
        step
        for version in range(stored_version + 1, FORMAT_VERSION + 1)
        for step in sql_files.list_files(f"storage/migrations/{version}/*.sql")
    ]
    existing = installer.list_relation_names(database)
    new_tables = [table for table in definitions.list_tables() if table.name not in existing]
    if database.read_only:
        written = {*WRITTEN_TABLE.findall(sql_files.read(step)) for step in steps}
        for name in written & existing:
            database.run("storage/steps/shadow_table", table_name=SqlText(name))
        installer.create_temporary_objects(database, new_tables)
    elif new_tables:
        installer.create_objects(database, new_tables)
    for step in steps:
        database.run(step)
