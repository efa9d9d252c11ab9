"""Copy a source's rows to a temporary table in our columns, and tokenise them from there."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import duckdb
import numpy as np
import pyarrow as pa

from fsel_sql.core.errors import SourceError
from fsel_sql.core.progress import show_progress
from fsel_sql.db.database import TempTables
from fsel_sql.db.sql_files import SqlText, identifier, literal
from fsel_sql.documents.labels import BINARY_VALUES, LabelFormat, NestedLabelError, normalize_labels
from fsel_sql.documents.roles import Columns, assign_roles
from fsel_sql.schema.catalog import DOCUMENT_COLUMNS
from fsel_sql.sources import Source, visible_text
from fsel_sql.sources.contract import FILE_SPLIT_COLUMN, TEST_OPTION
from fsel_sql.storage.store import Store
from fsel_sql.tokens import Counts, Tokeniser

MAX_DOCUMENT_BYTES = 100_000_000
MIN_BATCH_BYTES, MAX_BATCH_BYTES = 1 << 20, 6 << 20
ROW_OVERHEAD_BYTES = 32  # the cost of a row beside its text
FLOAT_TYPES = ("FLOAT", "DOUBLE")


@dataclass(frozen=True)
class StagedRows:
    table: SqlText  # (id, labels, is_test, is_validation, text, extra, retained_labels)
    counts_table: SqlText | None  # (id, term, tf), if the source has ready counts
    extra_columns: list[str]
    columns: Columns
    row_count: int
    text_bytes: int
    first_row: int  # the rowid of the source's first row
    missing_id_count: int


@contextmanager
def stage_source(
    store: Store, source: Source, *, is_labelled: bool = True, label_separator: str | None = None
) -> Iterator[StagedRows]:
    """Yield the source's rows. Unless `is_labelled`, only ids and texts are read."""
    classes = read_class_names(store) if is_labelled else []
    if not is_labelled:
        source = replace(source, options=replace(source.options, label="", split=""))
    with store.reserve_temp_tables("staged") as tables:

        def stage_rows(is_label_nested: bool) -> tuple[Columns, dict[str, str], SqlText]:
            columns = assign_roles(source, classes, is_label_nested)
            has_extra_columns = is_labelled and "term" not in columns.roles
            extra_columns = _name_extra_columns(columns) if has_extra_columns else {}
            table = _copy_rows(tables, source, columns, extra_columns, store.settings.html)
            if names := columns.roles["label"]:
                label_format = LabelFormat(names, _get_class_names(source, names), label_separator)
                table = _normalize_staged_labels(tables, table, label_format, classes, source.notes)
            return columns, extra_columns, table

        try:  # looking for objects beforehand would cost every load another scan
            columns, extra_columns, table = stage_rows(is_label_nested=False)
        except NestedLabelError:
            columns, extra_columns, table = stage_rows(is_label_nested=True)
        counts_table = None
        if "term" in columns.roles:
            table, counts_table = _group_counts(tables, table)
        summary = store.fetch_row("documents/steps/inspect_staged", staged=table)
        max_text_bytes, longest_row = summary.pop("max_text_bytes"), summary.pop("longest_row")
        if max_text_bytes > MAX_DOCUMENT_BYTES:
            raise SourceError(
                f"{source.name}: row {longest_row} holds {max_text_bytes / 1e6:.0f} MB of text, "
                f"and the limit is {MAX_DOCUMENT_BYTES / 1e6:.0f} MB. Split it into several."
            )
        yield StagedRows(table, counts_table, list(extra_columns.values()), columns, **summary)


@contextmanager
def register_html_parser(store: Store, is_html: bool) -> Iterator[None]:
    """Let `stage_source` call the HTML parser. A function is registered outside transactions."""
    if not is_html:
        yield
        return
    text = duckdb.sqltypes.VARCHAR
    store.connection.create_function("fsel_visible_text", visible_text, [text], text, type="arrow")  # type: ignore[call-overload]
    try:
        yield
    finally:
        store.connection.remove_function("fsel_visible_text")


@contextmanager
def tokenise_staged(
    store: Store, staged: StagedRows, tokeniser: Tokeniser | None = None
) -> Iterator[Iterator[tuple[pa.Table, Counts]]]:
    """Yield batches of the staged rows (staged_row, id), each with its counts."""
    sizes = store.run("documents/steps/read_staged_sizes", staged=staged.table)
    row_ids = sizes["staged_row"].to_numpy()
    row_ends = np.cumsum(sizes["bytes"].to_numpy() + ROW_OVERHEAD_BYTES)
    total_bytes = int(row_ends[-1]) if len(row_ends) else 0
    batch_bytes = np.clip(total_bytes // (2 * store.threads) + 1, MIN_BATCH_BYTES, MAX_BATCH_BYTES)
    batch_starts = np.arange(0, total_bytes + batch_bytes, batch_bytes)
    boundaries = np.unique(np.searchsorted(row_ends, batch_starts, side="right"))
    pending_rows: deque[pa.Table] = deque()

    def read_texts() -> Iterator[pa.Array]:
        for first, last in zip(row_ids[boundaries[:-1]], row_ids[boundaries[1:] - 1], strict=True):
            rows = read_staged_rows(store, staged, int(first), int(last))
            pending_rows.append(rows.drop_columns("text"))
            yield rows["text"].combine_chunks()

    def pair_with_rows(results: Iterator[Counts]) -> Iterator[tuple[pa.Table, Counts]]:
        for counts in results:
            yield pending_rows.popleft(), counts
            advance(1)

    with (
        show_progress("Counting terms", len(boundaries) - 1) as advance,
        (tokeniser or store.tokeniser).count_batches(read_texts(), store.threads) as results,
    ):
        yield pair_with_rows(results)


def read_staged_rows(store: Store, staged: StagedRows, first_row: int, last_row: int) -> pa.Table:
    return store.run(
        "documents/steps/read_staged", staged=staged.table, first_row=first_row, last_row=last_row
    )


def read_class_names(store: Store) -> list[str]:
    return list(store.run("documents/steps/read_class_names")["class"].to_pylist())


def _get_class_names(source: Source, label_columns: list[str]) -> list[str]:
    """Return the names of Hugging Face's ClassLabel, or of a sequence of them."""
    feature = source.features.get("".join(label_columns), {})
    feature = feature[0] if isinstance(feature, list) else feature.get("feature", feature)
    return list(feature.get("names", ()))


def _name_extra_columns(columns: Columns) -> dict[str, str]:
    """Map each column without a role to a name that the `documents` view does not use itself."""
    return {c: f"source_{c}" if c.lower() in DOCUMENT_COLUMNS else c for c in columns.extra}


def _copy_rows(
    tables: TempTables, source: Source, columns: Columns, extra: dict[str, str], is_html: bool
) -> SqlText:
    expressions = {
        "id": _select_values(columns, "id")[0],
        "label": _select_label_cells(columns),
        "split": _select_split(source, columns),
    }
    if "term" in columns.roles:
        step = "documents/steps/stage_counts"
        expressions |= {role: _select_values(columns, role)[0] for role in ("term", "tf")}
    else:
        step = "documents/steps/stage_texts"
        expressions |= _select_content(columns, extra, is_html)
    fragments = {name: SqlText(expression) for name, expression in expressions.items()}
    return tables.create_table("source", step, source_rows=columns.rows, **fragments)


def _select_value(columns: Columns, name: str, is_required: bool = True) -> str:
    """Return SQL for a column, with bytes decoded: a cast to text would escape them."""
    column, column_type = identifier(name), columns.get_type(name)
    if not column_type.startswith("BLOB"):
        return column
    value = "fsel_item" if column_type.endswith("]") else column
    problem = literal(f"fsel: The binary column {name!r} does not hold UTF-8 text.")
    fallback = f"error({problem})" if is_required else f"{value}::VARCHAR"
    text = f"if({value} IS NULL, NULL, coalesce(try(decode({value})), {fallback}))"
    return text if value == column else f"list_transform({column}, lambda fsel_item: {text})"


def _select_values(columns: Columns, role: str) -> list[str]:
    return [_select_value(columns, name) for name in columns.roles[role]] or ["NULL::VARCHAR"]


def _select_label_cells(columns: Columns) -> str:
    """Return SQL for a row's label cells, in the order that vectors and indicators depend on."""
    names, values = columns.roles["label"], _select_values(columns, "label")
    lists = []
    for name, value in zip(names, values, strict=False):
        column_type = columns.get_type(name)
        cell = "fsel_cell" if column_type.endswith("]") else value
        # The normaliser trims text; the macro is slower, but knows a float's NaN.
        text = f"main.fsel_trim_value({cell})" if column_type.startswith(FLOAT_TYPES) else cell
        text = f"coalesce({text}::VARCHAR, '')"
        if cell != value:
            lists.append(f"coalesce(list_transform({value}, lambda fsel_cell: {text}), [])")
        else:
            lists.append(f"[{text}]" if len(names) > 1 else f"if({text} = '', [], [{text}])")
    cells = " || ".join(lists) or "[]::VARCHAR[]"
    if len(names) == 1 and columns.get_type(names[0]).endswith("]"):
        # Sorted names usually need no normalisation, which would copy the table.
        binary_values = literal(sorted(BINARY_VALUES))
        return f"if(list_has_all({binary_values}, {cells}), {cells}, list_sort({cells}))"
    return cells


def _select_split(source: Source, columns: Columns) -> str:
    split = FILE_SPLIT_COLUMN if columns.is_split_named else _select_values(columns, "split")[0]
    if source.options.test is None:
        return split
    return f"if({FILE_SPLIT_COLUMN} = {literal(TEST_OPTION)}, 'test', {split}::VARCHAR)"


def _select_content(
    columns: Columns, extra_columns: dict[str, str], is_html: bool
) -> dict[str, str]:
    parts = [f"coalesce({value}::VARCHAR, '')" for value in _select_values(columns, "text")]
    text = " || chr(10) || ".join(parts)
    keys = literal([name.lower() for name in extra_columns.values()])
    values = [f"{_select_value(columns, c, is_required=False)}::VARCHAR" for c in extra_columns]
    return {
        "text": f"fsel_visible_text({text})" if is_html else text,
        "extra": f"map({keys}, [{', '.join(values)}])",
    }


def _normalize_staged_labels(
    tables: TempTables,
    table: SqlText,
    label_format: LabelFormat,
    classes: list[str],
    notes: list[str],
) -> SqlText:
    """Return a table with normalised labels: `table` itself, unless any has to change."""
    cells = tables.database.run("documents/steps/read_distinct_labels", input_rows=table)["labels"]
    labels = normalize_labels(rows := cells.to_pylist(), label_format, classes, notes)
    if labels == rows:
        return table
    mapping = pa.table({"cells": cells, "labels": pa.array(labels, pa.list_(pa.string()))})
    step = "documents/steps/replace_labels"
    normalized = tables.create_table("normalized", step, input_rows=table, mapping=mapping)
    tables.database.query(f"DROP TABLE temp.{table}")  # it holds a copy of every text
    return normalized


def _group_counts(tables: TempTables, counts: SqlText) -> tuple[SqlText, SqlText]:
    """Return the documents of ready counts, and their counts summed by term."""
    summed = tables.create_table("counts", "documents/steps/sum_staged_counts", counts=counts)
    rows = tables.create_table(
        "rows", "documents/steps/stage_counted_documents", counts=counts, summed_counts=summed
    )
    return rows, summed
