"""Print results so that users' text stays text, in a terminal and in a spreadsheet."""

import csv
import json
import math
import re
import sys
from collections.abc import Sequence

import click
import pyarrow as pa
lazy from rich.cells import cell_len

from fsel_sql.core.spreadsheets import escape_formula

FORMATS = ("table", "csv", "json")
MAX_CELL_WIDTH = 70
# Control characters, and those that reverse the direction of a line.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def print_table(rows: pa.Table, output_format: str = "table") -> None:
    for index, field in enumerate(rows.schema):
        if getattr(field.type, "unit", None) == "ns":  # finer than Python's datetime
            rows = rows.set_column(index, field.name, rows[index].cast(pa.string()))
    {"table": _print_aligned, "csv": _print_csv, "json": _print_json}[output_format](rows)


def print_note(message: object) -> None:
    click.echo("\n".join(map(escape_unprintable, str(message).split("\n"))), err=True)


def escape_unprintable(text: str) -> str:
    return UNPRINTABLE.sub(lambda match: repr(match[0])[1:-1], text)


def print_columns(columns: Sequence[Sequence[str]], right_aligned: Sequence[bool]) -> None:
    """Pad by display width, so that Chinese lines up. rich.Table is too slow for long results."""
    padded = []
    for cells, is_right_aligned in zip(columns, right_aligned, strict=True):
        widths = [len(cell) if cell.isascii() else cell_len(cell) for cell in cells]
        max_width = max(widths)
        pad = str.rjust if is_right_aligned else str.ljust
        padded.append([pad(c, max_width + len(c) - w) for c, w in zip(cells, widths, strict=True)])
    click.echo("\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True)))


def _print_aligned(rows: pa.Table) -> None:
    is_number = [pa.types.is_integer(t) or pa.types.is_floating(t) for t in rows.schema.types]
    columns = [
        [escape_unprintable(name), *map(_format_cell, column.to_pylist())]
        for name, column in zip(rows.column_names, rows.columns, strict=True)
    ]
    print_columns(columns, is_number)


def _format_cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 0.001 else f"{value:.4f}"
    text = "" if value is None else str(value)
    return escape_unprintable(
        text if len(text) <= MAX_CELL_WIDTH else text[: MAX_CELL_WIDTH - 1] + "…"
    )


def _print_csv(rows: pa.Table) -> None:
    def escape_cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        return escape_unprintable(escape_formula(value)) if is_terminal else escape_formula(value)

    is_terminal = sys.stdout.isatty()
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(escape_cell, rows.column_names))
    for batch in rows.to_batches(10_000):
        columns = (map(escape_cell, column.to_pylist()) for column in batch)
        writer.writerows(zip(*columns, strict=True))


def _print_json(rows: pa.Table) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    records = (record for batch in rows.to_batches(10_000) for record in batch.to_pylist())
    sys.stdout.write("[")
    for index, record in enumerate(records):
        line = encode(_replace_non_finite(record))
        escaped = UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
        sys.stdout.write(f"{',' * bool(index)}\n{escaped}")
    sys.stdout.write("\n]\n")


def _replace_non_finite(value: object) -> object:
    """JSON has no NaN or infinity, so they become null."""
    match value:
        case float() if not math.isfinite(value):
            return None
        case dict():
            return {key: _replace_non_finite(item) for key, item in value.items()}
        case list() | tuple():
            return list(map(_replace_non_finite, value))
    return value
