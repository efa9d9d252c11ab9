"""Read one sheet of a workbook, every cell as text."""

import zipfile
from itertools import islice
from typing import IO

lazy from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from fsel_sql.core.errors import SourceError, format_option
from fsel_sql.sources import grid
from fsel_sql.sources.columns import count_roles, match_names
from fsel_sql.sources.context import ReadContext, Relation, format_value
from fsel_sql.sources.files import check_archive


def read_workbook(stream: IO[bytes], context: ReadContext) -> Relation:
    if zipfile.is_zipfile(stream):
        check_archive(zipfile.ZipFile(stream))
    stream.seek(0)
    requested = context.options.sheet
    try:
        workbook = CalamineWorkbook.from_filelike(stream)
        names = workbook.sheet_names
        selected = names if requested is None else match_names(str(requested), names)
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=True) for name in selected]
    except CalamineError as error:
        raise SourceError(f"it is not a complete workbook or zip archive ({error}).") from None
    sheets = [sheet for sheet in sheets if sheet.height] or sheets[:1]
    if len(sheets) > 1:
        heads = [(sheet, _read_rows(sheet, grid.MAX_HEADER_ROW)) for sheet in sheets]
        sheets = [s for s, head in heads if any(count_roles(row, context.options) for row in head)]
        context.notes += [f"Inferred {format_option('sheet', sheet.name)}." for sheet in sheets]
    if len(sheets) != 1:
        raise SourceError(f"pass {format_option('sheet')} with one of {names}.")
    rows, (top, left) = _read_rows(sheets[0]), sheets[0].start or (0, 0)
    for (first, column), (last, _) in sheets[0].merged_cell_ranges or ():
        # A cell merged downwards, often a label, belongs to each of its rows.
        for row in rows[first + 1 : last + 1] if 0 <= column - left < sheets[0].width else ():
            row[column - left] = rows[first][column - left]
    del rows[:top]
    layout = grid.find_layout(rows[: grid.HEAD_ROWS], context.options)
    records = ({n: cell for n, cell in zip(layout.names, row, strict=True) if cell} for row in rows)
    relation = context.spool_records(records, layout.names)
    is_data, counts = grid.build_filter(layout)
    columns = grid.select_columns(layout, relation.aggregate(counts).fetchall()[0], context)
    return relation.filter(is_data).select(columns)


def _read_rows(sheet: CalamineSheet, limit: int | None = None) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        for row in islice(sheet.iter_rows(), limit) if sheet.height else ():
            rows.append([format_value(cell) or "" for cell in row])
    except OverflowError:
        message = f"row {len(rows) + 1} has a number that is too large for its date or time format."
        raise SourceError(f"sheet {sheet.name!r}, {message}") from None
    return rows
