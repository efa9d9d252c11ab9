"""The input layer: files and Python objects, opened as a DuckDB relation."""

from fsel_sql.sources.contract import Source, SourceOptions
from fsel_sql.sources.html import visible_text
from fsel_sql.sources.opening import open_source

__all__ = ["Source", "SourceOptions", "open_source", "visible_text"]
