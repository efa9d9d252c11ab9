"""Read CSV and TSV with DuckDB: in place if possible, else from a UTF-8 copy."""

import glob
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO, Any

import duckdb

from fsel_sql.core.errors import SourceError, format_option
from fsel_sql.db.sql_files import literal
from fsel_sql.sources import grid
from fsel_sql.sources.columns import count_roles
from fsel_sql.sources.context import ReadContext, Relation
from fsel_sql.sources.encoding import SAMPLE_BYTES, UTF8, get_unicode_encoding

MAX_LINE_BYTES = 110_000_000  # above the limit for a document, which has its own message
MAX_REJECTS = 100_000
DESCRIPTOR_DIRECTORY = Path("/proc/self/fd")  # gives an unnamed file a path
CSV_ERRORS = (SourceError, duckdb.InvalidInputException, duckdb.NotImplementedException)
FIXED_OPTIONS = {"auto_detect": 0, "header": 0, "compression": "none", "hive_partitioning": 0}
UNQUOTE = """if(COLUMNS(*) ^@ '"' AND regexp_full_match(COLUMNS(*), '"([^"]|"")*"'),
    replace(COLUMNS(*)[2:-2], '""', '"'), COLUMNS(*))"""
SNIFF = """SELECT Delimiter, Quote, Escape FROM sniff_csv(?, new_line = ?, null_padding = ?,
    all_varchar = true, comment = '', sample_size = 2000, compression = 'none')"""
REJECTS = """SELECT DISTINCT ON (line) line_byte_position, error_type, csv_line
    FROM reject_errors ORDER BY line"""
PROBLEMS = {"UNQUOTED VALUE": "a quote that is not closed at the end of its field"}


def read_delimited(stream: IO[bytes], path: Path | None, context: ReadContext) -> Relation:
    if path and not context.options.encoding and get_unicode_encoding(stream.readline()) == UTF8:
        with suppress(*CSV_ERRORS):
            return _read_utf8(path, context, is_retry=False)
    text = context.decode(stream)
    create_file: Any = TemporaryFile if DESCRIPTOR_DIRECTORY.exists() else NamedTemporaryFile

    def read_copy(newline: str | None, is_retry: bool) -> Relation:
        with create_file("w", encoding="utf-8", newline="") as copy:
            text.seek(0)
            text.reconfigure(newline=newline)
            shutil.copyfileobj(text, copy)
            copy.flush()
            copy_path = DESCRIPTOR_DIRECTORY / str(copy.name)
            return context.spool_relation(_read_utf8(copy_path, context, is_retry))

    for is_retry in (False, True):
        with suppress(*CSV_ERRORS):
            return read_copy("", is_retry)
    return read_copy(None, is_retry=True)  # DuckDB rejects mixed line ends


def _read_utf8(path: Path, context: ReadContext, is_retry: bool) -> Relation:
    """A retry allows long lines, which need large buffers, and other quote characters."""
    pattern = glob.escape(str(path))  # DuckDB takes every path for a glob
    with path.open(encoding=UTF8, errors="replace", newline="") as file:
        text = re.sub(r'"[^"]*"?', lambda m: "" if "\n" in m[0] else m[0], file.read(SAMPLE_BYTES))
    lines = [*filter(str.strip, re.split("[\r\n]", text))][: grid.HEAD_ROWS] or [""]  # the rows
    # DuckDB would take the first line break for the line end, even one inside quotes.
    new_line = repr(re.findall(r"\r\n?|\n", f"{text}\n")[0]).strip("'")
    sniff = partial(_sniff, context, pattern, new_line)
    separator = _find_separator(lines, sniff, context)
    dialect: dict[str, Any] = {"sep": separator, "quote": '"', "escape": '"', "new_line": new_line}
    cell = "COLUMNS(*)"
    if lines[0].count(separator) == lines[0].count(f"{separator} ") > 0:
        cell = "ltrim(COLUMNS(*), ' ')"
    if separator == "\t" and _has_constant_tab_count(path):  # a quote may be unclosed text
        dialect, cell = dialect | {"quote": "", "escape": ""}, UNQUOTE
    elif is_retry or lines[0][:1] == lines[0][-1:] == "'":
        _, quote, escape = sniff(null_padding=False)
        quote = "'" if quote == "'" or lines[0].count(f"'{separator}'") else '"'
        dialect |= {"quote": quote, "escape": escape if escape == "\\" else quote}
    size = min(MAX_LINE_BYTES, path.stat().st_size + 1000)
    dialect |= {"max_line_size": size, "buffer_size": size + 1} if is_retry else {}

    def build_scan(names: list[str], **options: Any) -> str:
        options |= dialect | FIXED_OPTIONS | {"columns": dict.fromkeys(names, "VARCHAR")}
        arguments = "".join(f", {name} = {literal(value)}" for name, value in options.items())
        return rf"(SELECT {cell} AS '\0' FROM read_csv({literal(pattern)}{arguments}))"

    with context.connection.cursor() as cursor:  # which owns the table of rejected rows
        width = 1 + max(lines[0].count(separator), min(100, max(x.count(separator) for x in lines)))
        # No cell is NULL here, so that the padding shows each row's length.
        padding = {"null_padding": True, "nullstr": "\n", "parallel": False, "strict_mode": False}
        padded = build_scan([f"c{index}" for index in range(width)], buffer_size=4 << 20, **padding)
        records = cursor.execute(f"FROM {padded} LIMIT {grid.HEAD_ROWS}").fetchall()
        head = [[value for value in row if value is not None] for row in records]
        layout = grid.find_layout(head, context.options)
        names, (is_data, counts), rejects = layout.names, grid.build_filter(layout), []
        try:
            totals = cursor.execute(f"SELECT {counts} FROM {build_scan(names)}").fetchall()
        except duckdb.InvalidInputException:  # recording the rejected rows is slower
            checked = build_scan(names, store_rejects=True, rejects_limit=MAX_REJECTS)
            totals = cursor.execute(f"SELECT {counts} FROM {checked}").fetchall()
            rejects = cursor.execute(REJECTS).fetchall()
    title_count = sum(not grid.count_cells(r) <= len(names) <= len(r) for r in layout.preamble)
    errors = [reject for reject in rejects if reject[2].replace(separator, "").strip()]
    for offset, error_type, line in errors[title_count:] or rejects[MAX_REJECTS // len(names) :]:
        raise SourceError(_describe_reject(path, offset, error_type, line))
    columns = grid.select_columns(layout, totals[0], context)
    rows = build_scan(names, ignore_errors=True)
    return context.connection.sql(f"SELECT {columns} FROM {rows} WHERE {is_data}")


def _describe_reject(path: Path, offset: int, error_type: str, line: str) -> str:
    with path.open("rb") as file:  # `line` starts with the preceding line breaks, if any
        number = 1 + file.read(offset + len(line) - len(line.lstrip()) - 1).count(b"\n")
    return (
        f"line {number} has {PROBLEMS.get(error_type, error_type.lower())}: {line.strip()!r:.60}\n"
        f"Quote each field that has a separator or a quote, or pass {format_option('separator')}."
    )


def _has_constant_tab_count(path: Path) -> bool:
    with path.open("rb") as file:
        counts = (line.count(b"\t") for line in file if not line.isspace())
        first = next(counts, 0)
        return first > 0 and all(map(first.__eq__, counts))


def _sniff(context: ReadContext, pattern: str, new_line: str, null_padding: bool) -> Sequence[str]:
    with suppress(*CSV_ERRORS), context.connection.cursor() as cursor:
        return cursor.execute(SNIFF, [pattern, new_line, null_padding]).fetchall()[0]
    return ",", '"', '"'


def _find_separator(lines: list[str], sniff: partial[Sequence[str]], context: ReadContext) -> str:
    if (separator := context.options.separator) is not None:
        separator = "\t" if separator in ("tab", "\\t") else separator
        if len(separator) != 1 or separator in '"\r\n':
            raise SourceError(f"the separator must be one character, or tab, not {separator!r}.")
        return separator
    # Column names and tabs are better evidence than the sniffer's, which commas in text mislead.
    for index, line in enumerate(lines[: grid.MAX_HEADER_ROW]):
        cells = line.replace('"', "").replace("'", "")
        counts = {each: count_roles(cells.split(each), context.options) for each in "\t,;|"}
        if max(counts.values()) > bool(index):
            return max(counts, key=counts.__getitem__)
    if sum("\t" in line for line in lines) >= 0.9 * len(lines):
        return "\t"
    separator = sniff(null_padding=True)[0]
    is_table = 2 * sum(separator in line for line in lines) > len(lines) or '"' in lines[0]
    return separator if is_table else "\t"  # one column
