"""Parse the SQL files that each create one table, view or macro, and order them by dependency."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from graphlib import TopologicalSorter

from fsel_sql.db import sql_files

CREATE_CLAUSE = re.compile(r"CREATE (TABLE|MACRO|VIEW) main\.(\w+)")
OTHER_DIRECTORIES = re.compile("/(steps|metrics|templates|migrations)/")


@dataclass(frozen=True)
class Definition:
    kind: str
    name: str
    comment: str
    statement: str
    post_create_sql: str  # replaces the object once the views exist

    @cached_property
    def digest(self) -> str:
        """Changes with any definition file, as a view's columns depend on the macros it calls."""
        text = compute_schema_digest() + self.statement + self.post_create_sql
        return hashlib.sha1(text.encode()).hexdigest()

    @property
    def temporary_statements(self) -> list[str]:
        """The statements that create the object for one connection only."""
        return [
            re.sub(r"(TABLE|MACRO|VIEW) main\.", r"TEMP \1 ", statement, count=1)
            for statement in (self.statement, self.post_create_sql)
            if statement
        ]


@cache
def read_definition_files() -> dict[str, str]:
    names = sql_files.list_files("**/*.sql")
    return {name: sql_files.read(name) for name in names if not OTHER_DIRECTORIES.search(name)}


@cache
def compute_schema_digest() -> str:
    return hashlib.sha1("".join(read_definition_files().values()).encode()).hexdigest()


def list_tables() -> list[Definition]:
    files = read_definition_files().items()
    return [render_definition(name, {}) for name, text in files if "CREATE TABLE" in text]


def list_macros(*files: str) -> list[Definition]:
    """Return these macros, which have no placeholders, after those that they call."""
    return [render_definition(name, {}) for name in sort_by_dependency(files)]


def render_definition(file: str, values: Mapping[str, str]) -> Definition:
    text = sql_files.read(file)
    return _parse_definition(sql_files.fill(text, values) if "{{" in text else text)


@cache
def sort_by_dependency(files: tuple[str, ...]) -> list[str]:
    """Return `files` and their dependencies, each after those that it reads as main.<name>."""
    texts = read_definition_files()
    file_by_object = {
        clause[2]: name for name, text in texts.items() if (clause := CREATE_CLAUSE.search(text))
    }
    dependencies: dict[str, list[str]] = {}
    pending = list(files)
    while pending:
        if (name := pending.pop()) not in dependencies:
            objects = re.findall(r"\bmain\.(\w+)", texts[name])
            dependencies[name] = [
                file for each in objects if (file := file_by_object.get(each, name)) != name
            ]
            pending += dependencies[name]
    return list(TopologicalSorter(dependencies).static_order())


@lru_cache(maxsize=1024)
def _parse_definition(text: str) -> Definition:
    """A file's leading comment becomes the object's comment."""
    comment, keyword, body = text.partition("\nCREATE ")
    statement, replace_keyword, replacement = (keyword.lstrip() + body).partition(
        "\nCREATE OR REPLACE MACRO main."
    )
    clause = CREATE_CLAUSE.match(statement)
    assert clause, text
    kind = "MACRO TABLE" if clause[1] == "MACRO" and ") AS TABLE\n" in body else clause[1]
    comment = comment.removeprefix("-- ").replace("\n-- ", " ")
    return Definition(kind, clause[2], comment, statement, replace_keyword + replacement)
