"""Write a published view as a Parquet or CSV file."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from fsel_sql.core.spreadsheets import escape_formula
from fsel_sql.storage.store import Store

CSV_BATCH_ROWS = 50_000


def write_data_file(store: Store, view_name: str, path: Path) -> None:
    relation = store.connection.sql(f"FROM {view_name}")
    if path.suffix == ".csv":
        _write_csv(relation.to_arrow_reader(CSV_BATCH_ROWS), path)
    else:
        relation.to_parquet(str(path))


def _write_csv(batches: pa.RecordBatchReader, path: Path) -> None:
    header = map(escape_formula, batches.schema.names)
    schema = pa.schema(zip(header, batches.schema.types, strict=True))
    with pyarrow.csv.CSVWriter(str(path), schema) as writer:
        for batch in batches:
            writer.write(pa.record_batch(list(map(_escape_formulas, batch.columns)), schema=schema))


def _escape_formulas(cells: pa.Array) -> pa.Array:
    if not pa.types.is_string(cells.type):
        return cells
    encoded = pc.dictionary_encode(cells)
    escaped = list(map(escape_formula, encoded.dictionary.to_pylist()))
    return pa.array(escaped, cells.type).take(encoded.indices)
