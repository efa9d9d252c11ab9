"""Find the header in rows of cells, from delimited text or a sheet, and drop what is not data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from statistics import median

from fsel_sql.core.errors import SourceError, format_option
from fsel_sql.db.sql_files import identifier, literal
from fsel_sql.sources.columns import count_roles, deduplicate_names
from fsel_sql.sources.context import ReadContext
from fsel_sql.sources.contract import SourceOptions

type Row = Sequence[str]

MAX_HEADER_ROW = 30
HEAD_ROWS = 200
NUMBER = re.compile(r"-?[\d.]+")
ORANGE_TYPES = {"", "c", "continuous", "d", "discrete", "s", "string", "t", "time", "text"}


@dataclass(frozen=True)
class Layout:
    header: Row  # empty if there is none
    preamble: list[Row]  # the rows above the data
    names: list[str]
    notes: list[str]


def count_cells(row: Row) -> int:
    """Return the length without trailing blanks, which spreadsheets leave."""
    return next((length for length in range(len(row), 0, -1) if row[length - 1].strip()), 0)


def find_layout(head: Sequence[Row], options: SourceOptions) -> Layout:
    if not (rows := [*filter(count_cells, head)]):
        raise SourceError("it is empty.")
    has_no_title = options.header is False or count_roles(rows[0], options) > 1
    start = 0 if has_no_title else _find_first_row(rows, options)
    notes = [f"Skipped {start} title row(s) above the table."] * bool(start)
    has_header = options.header
    if has_header is None:
        has_header = _is_header(rows[start], rows[start + 1 :], options)
        if not has_header or not count_roles(rows[start], options):
            notes.append(f"Inferred {format_option('header', has_header)} from the first row.")
    data_start = start + has_header
    types, flags, *_ = [*rows[data_start : data_start + 2], (), ()]
    if has_header and {*types} <= ORANGE_TYPES and {"class", "meta"} & {*" ".join(flags).split()}:
        notes.append("Skipped Orange's two rows of column types and flags.")
        data_start += 2
    header = rows[start] if has_header else ()
    width = max(count_cells(header), min(map(len, rows[start:])) if header else len(rows[start]))
    names = deduplicate_names([*header, *[""] * width][:width])
    return Layout(header, rows[:data_start], names, notes)


def _find_first_row(rows: Sequence[Row], options: SourceOptions) -> int:
    """Return the index of the row that names several roles, or else of the first full one."""
    role_counts = [count_roles(row, options) for row in rows[:MAX_HEADER_ROW]]
    if max(role_counts) > 1:
        return role_counts.index(max(role_counts))
    min_cells, width = min(2, median(map(count_cells, rows))), median(map(len, rows))
    is_full = [count_cells(row) >= min_cells and len(row) >= width for row in rows]
    first = is_full.index(True) if any(is_full[:MAX_HEADER_ROW]) else 0
    return 0 if role_counts[0] and not role_counts[first] else first


def _is_header(first: Row, rows: Sequence[Row], options: SourceOptions) -> bool:
    """Compare each cell of `first` with the cells below it."""
    cells = [*filter(str.strip, first)]
    is_numbered = cells == [*map(str, range(len(cells)))]  # as by pandas
    if (role_count := count_roles(first, options)) > 1 or is_numbered:
        return True
    rows = [row for row in rows if len(row) >= count_cells(first) and row != first]
    pairs = [(cell, [row[i] for row in rows]) for i, cell in enumerate(first) if cell.strip()]
    if any(cell in column for cell, column in pairs):
        return False
    if role_count or any(0 < 10 * len({*column}) <= len(column) for _, column in pairs):
        return True  # a column of labels would have repeated its first
    numeric = [cell for cell, column in pairs if all(map(NUMBER.fullmatch, column or [cell]))]
    if numeric:
        return not any(map(NUMBER.fullmatch, numeric))
    return not any(len(cell.encode()) > 25 or cell.count(" ") > 2 for cell, _ in pairs)


def build_filter(layout: Layout) -> tuple[str, str]:
    """Return an SQL filter for the rows of data, and the aggregates that `select_columns` needs."""
    cells = [f"coalesce({identifier(name)}, '')" for name in layout.names]
    is_blank = " AND ".join(rf"regexp_matches({cell}, '^[\s\pZ]*$')" for cell in cells)
    preamble = [[*row, *[""] * len(cells)][: len(cells)] for row in layout.preamble]
    equalities = [map("{} = {}".format, cells, map(literal, row), strict=True) for row in preamble]
    is_preamble = " OR ".join(map(" AND ".join, equalities)) or "false"
    is_data = f"NOT ({is_blank} OR {is_preamble})"
    unnamed = cells[count_cells(layout.header) or len(cells) :]
    conditions = [is_blank, is_preamble, *(f"{cell} <> '' AND {is_data}" for cell in unnamed)]
    return is_data, ", ".join(f"count(*) FILTER ({condition})" for condition in conditions)


def select_columns(layout: Layout, totals: Sequence[int], context: ReadContext) -> str:
    """Return a select list without the unnamed, empty columns, and note what was skipped."""
    blank_count, preamble_count, *value_counts = totals
    context.notes += layout.notes + [f"Skipped {blank_count:,} blank row(s)."] * bool(blank_count)
    context.notes += ["Skipped repeats of the header."] * (preamble_count > len(layout.preamble))
    is_kept = [1] * (len(layout.names) - len(value_counts)) + value_counts
    return ", ".join(map(identifier, compress(layout.names, is_kept)))
