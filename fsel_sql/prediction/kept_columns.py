"""Return the user's own id and columns beside the predictions."""

from collections.abc import Sequence

import pyarrow as pa

from fsel_sql.core.errors import UsageError, check_choice, format_option
from fsel_sql.db.sql_files import identifier
from fsel_sql.documents.staging import StagedRows
from fsel_sql.sources.columns import deduplicate_names, match_names
from fsel_sql.sources.contract import FILE_SPLIT_COLUMN
from fsel_sql.storage.store import Store


def read_kept_columns(store: Store, staged: StagedRows, keep: bool | Sequence[str]) -> pa.Table:
    """Return `id`, unless the source's id column is kept, then the kept columns in source order."""
    rows, id_columns = staged.columns.rows, staged.columns.roles["id"]
    names = [name for name in rows.columns if name != FILE_SPLIT_COLUMN]
    kept = names * keep if isinstance(keep, bool) else _find_columns(keep, names)
    if kept and staged.counts_table:
        raise UsageError(f"{format_option('keep')} needs one row for each text, not ready counts.")
    table = rows.select(", ".join(map(identifier, kept))).to_arrow_table() if kept else None
    if table is not None and set(id_columns) & set(kept):
        return table
    if (
        id_columns
        and not staged.counts_table
        and staged.columns.get_type(id_columns[0]) != "VARCHAR"
    ):
        ids = rows.select(identifier(id_columns[0])).to_arrow_table()[0]
    else:
        step = "prediction/steps/read_staged_ids"
        ids = store.run(step, staged=staged.table, first_row=staged.first_row)["id"]
    if table is None:
        return pa.table({"id": ids})
    return _rename_clashes(table, ["id"]).add_column(0, "id", ids)


def attach_columns(columns: pa.Table, predictions: pa.Table) -> pa.Table:
    """Replace the predictions' `id`, which is a row index, by that row of `columns`."""
    result = _rename_clashes(columns.take(predictions["id"]), predictions.column_names[1:])
    for name in predictions.column_names[1:]:
        result = result.append_column(name, predictions[name])
    return result


def _find_columns(requested: Sequence[str], names: list[str]) -> list[str]:
    matches = {name: match_names(name, names) for name in requested}
    for name in requested:
        if not matches[name]:
            check_choice("column", name, names)
    return [name for name in names if any(name in each for each in matches.values())]


def _rename_clashes(table: pa.Table, reserved: list[str]) -> pa.Table:
    names = (f"source_{name}" if name.lower() in reserved else name for name in table.column_names)
    return table.rename_columns(deduplicate_names(names))
