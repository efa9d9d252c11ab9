"""The options of `open_source`, and its result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import duckdb

FILE_SPLIT_COLUMN = "fsel_file_split"  # the split that a file, a directory or a JSON key names
TEST_OPTION = "test option"  # that column's value for the rows of `test`


@dataclass(frozen=True)
class SourceOptions:
    """None means "infer". For label, id and split, "" means "there is no such column"."""

    text: str | Sequence[str] | None = None
    label: str | Sequence[str] | None = None
    id: str | None = None
    split: str | None = None
    test: object = None  # a second source, all of whose rows are test rows
    encoding: str | None = None
    header: bool | None = None
    separator: str | None = None
    sheet: str | None = None
    table: str | None = None
    query: str | None = None
    format: str | None = None


@dataclass(frozen=True)
class Source:
    rows: duckdb.DuckDBPyRelation  # in file order; can be scanned more than once
    name: str
    options: SourceOptions
    named_splits: frozenset[str]  # the values of FILE_SPLIT_COLUMN, apart from `test`'s
    encodings: set[str]  # of its files, other than UTF-8
    features: Mapping[str, Any]  # Hugging Face's column descriptions, which hold class names
    notes: list[str]
