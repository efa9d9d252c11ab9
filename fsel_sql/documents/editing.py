"""Remove and relabel stored documents, keeping the cube consistent."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from fsel_sql.core.errors import SourceError, UsageError, format_values
from fsel_sql.db.database import log
from fsel_sql.db.sql_files import SqlText, identifier
from fsel_sql.documents.labels import LabelFormat, normalize_labels
from fsel_sql.documents.staging import read_class_names
from fsel_sql.sources import Source
from fsel_sql.sources.columns import find_columns
from fsel_sql.sources.context import format_value
from fsel_sql.storage.store import Store

MAX_CLASS_COUNT = 10_000
# The apostrophe that the report and the CSV output put before what a spreadsheet would alter.
SPREADSHEET_ESCAPE = re.compile(r"^'(?='*(\s*[-+=@]|[\t\r]|0\d|\d{16}))")

type Labels = str | int | Iterable[str | int] | None


def remove_documents(store: Store, ids: Iterable[object]) -> int:
    with _find_documents(store, {id_: [] for id_ in ids}) as changed:
        delete_documents(store, changed)
        store.run("storage/steps/prune_names")
        return store.count_rows(changed)


def read_label_changes(source: Source) -> dict[str, list[str]]:
    """Return each id's labels, from a table with one row for each id and label."""
    names = source.rows.columns
    roles = find_columns(names, source.options)
    if not roles["id"] or not roles["label"]:
        raise SourceError(
            f"{source.name}: it needs the columns id and label, and has {format_values(names)}."
        )
    labels = defaultdict[str, set[str]](set)
    columns = ", ".join(map(identifier, [*roles["id"], *roles["label"]]))
    for id_, *cells in source.rows.select(columns).fetchall():
        id_, *cells = [format_value(id_) or "", *_list_label_names(cells)]
        labels[SPREADSHEET_ESCAPE.sub("", id_)] |= {SPREADSHEET_ESCAPE.sub("", c) for c in cells}
    return {id_: sorted(cells) for id_, cells in labels.items()}


def relabel_documents(store: Store, labels: Mapping[Any, Labels], separator: str | None) -> int:
    notes: list[str] = []
    rows = [*map(_list_label_names, labels.values())]
    rows = normalize_labels(rows, LabelFormat(separator=separator), read_class_names(store), notes)
    for note in notes:
        log.warning(note)
    with _find_documents(store, dict(zip(labels, rows, strict=True))) as changed:
        _delete_labels(store, changed)
        store_labels(store, changed)
        store.run("documents/steps/update_cube", changed=changed, sign=1)
        return store.count_rows(changed)


def delete_documents(store: Store, changed: SqlText) -> None:
    """Delete the documents of a table with the column `doc`."""
    if store.settings.stem:
        texts = store.run("documents/steps/read_changed_texts", changed=changed)
        for batch in texts.to_batches(1000):
            spellings = store.tokeniser.count(batch["text"]).spellings
            assert spellings is not None
            negated = spellings.set_column(2, "occurrences", pc.negate(spellings[2]))
            store.append("fsel_spellings", negated)
    _delete_labels(store, changed)
    store.run("documents/steps/delete_documents", changed=changed)


def store_labels(store: Store, changed: SqlText) -> int:
    """Store the labels of a table of (doc, labels, is_test), and return the class count."""
    row = store.fetch_row("documents/steps/store_labels", changed=changed)
    check_class_count(row["class_count"])
    return int(row["class_count"])


def check_class_count(class_count: int) -> None:
    if class_count > MAX_CLASS_COUNT:
        raise SourceError(
            f"Class count {class_count:,} exceeds the maximum {MAX_CLASS_COUNT:,}. "
            "Check the label column."
        )


def _delete_labels(store: Store, changed: SqlText) -> None:
    store.run("documents/steps/update_cube", changed=changed, sign=-1)
    store.run("documents/steps/delete_labels", changed=changed)


@contextmanager
def _find_documents(store: Store, labels: Mapping[Any, list[str]]) -> Iterator[SqlText]:
    """Yield a table of the documents with these ids, and their new labels."""
    rows = {str(id_).strip(): names for id_, names in labels.items()}
    schema = pa.schema({"id": pa.string(), "labels": pa.list_(pa.string())})
    requested = pa.table([list(rows), list(rows.values())], schema=schema)
    with store.create_temp_table(
        "changed", "documents/steps/find_ids", requested=requested
    ) as changed:
        summary = store.fetch_row("documents/steps/count_unknown_ids", changed=changed)
        if summary["unknown_count"]:
            raise UsageError(
                f"{summary['unknown_count']:,} of the ids name no document, such as "
                f"{format_values(summary['unknown_ids'])}. The documents view lists the ids."
            )
        yield changed


def _list_label_names(labels: object) -> list[str]:
    """None, NaN and pandas' missing values are no label; 1.0 is the label 1, as in a load."""
    if isinstance(labels, str):
        return [labels]
    if isinstance(labels, Iterable) and not isinstance(labels, Mapping | bytes):
        return [name for label in labels for name in _list_label_names(label)]
    with suppress(pa.ArrowException):
        if not (scalar := pa.scalar(labels, from_pandas=True)).is_valid:
            return []
        return [scalar.cast(pa.string()).as_py()]
    raise UsageError(f"A label must be a string, a number or None, not {labels!r:.60}.")
