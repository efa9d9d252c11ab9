"""Find the SQL files and fill their placeholders."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel has the directory inside the package; a checkout has it beside the package.
ROOT = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"


class SqlText(str):
    """SQL that may fill a {{ placeholder }}. A plain string can only be a bound $parameter."""


@cache
def read(name: str) -> str:
    return (ROOT / f"{name}.sql").read_text(encoding="utf-8")


@cache
def list_files(pattern: str) -> list[str]:
    """Return the names, relative to ROOT and without suffix, of the files that match a glob."""
    start = len(ROOT.as_posix()) + 1  # `relative_to` would take 30 ms of every command
    return sorted(path.as_posix()[start:].removesuffix(path.suffix) for path in ROOT.glob(pattern))


def fill(text: str, values: Mapping[str, str]) -> str:
    """Replace each {{ name }} with SQL, where a bound parameter is not allowed."""
    return re.sub(r"\{\{ (\w+) \}\}", lambda match: values[match[1]], text)


def identifier(name: str) -> SqlText:
    return SqlText('"' + name.replace('"', '""') + '"')


def literal(value: object) -> SqlText:
    """Return `value` as an SQL constant."""
    match value:
        case None:
            text = "NULL"
        case str():
            text = "'" + value.replace("'", "''") + "'"
        case list() | tuple():
            text = "[" + ", ".join(map(literal, value)) + "]"
        case dict():
            text = "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
        case _:
            text = repr(value)
    return SqlText(text)
