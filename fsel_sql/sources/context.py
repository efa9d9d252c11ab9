"""The state of one read, and the conversion of Python records and Arrow batches to a relation.

Readers finish before anything is loaded, so every error and note is known by then. Meanwhile rows
are spooled: in memory up to 64 MB, then in an unnamed file, which cannot outlive the process.
"""

import io
import json
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from functools import partial
from itertools import chain, groupby
from typing import IO, Any

import duckdb
import pyarrow as pa

from fsel_sql.core.errors import SourceError
from fsel_sql.db.sql_files import identifier
from fsel_sql.sources.columns import deduplicate_names
from fsel_sql.sources.contract import FILE_SPLIT_COLUMN, SourceOptions
from fsel_sql.sources.encoding import UTF8, decode_stream

type Record = Mapping[Any, Any]
Relation = duckdb.DuckDBPyRelation

SPOOL_MEMORY_BYTES = 64 << 20
BATCH_ROWS = 20_000
BATCH_CHARACTERS = 8_000_000
LIST_TYPES = ("list", "tuple", "set", "frozenset", "ndarray")


@dataclass
class RepeatableStream:
    """An Arrow stream that DuckDB can scan more than once."""

    schema: pa.Schema
    read_batches: Callable[[], Iterable[pa.RecordBatch]]

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        reader = pa.RecordBatchReader.from_batches(self.schema, self.read_batches())
        return reader.__arrow_c_stream__()


@dataclass
class ReadContext:
    connection: duckdb.DuckDBPyConnection
    options: SourceOptions
    spool: IO[bytes]
    notes: list[str] = field(default_factory=list)
    splits: set[str] = field(default_factory=set)
    encodings: set[str] = field(default_factory=set)
    features: dict[str, Any] | None = None  # Hugging Face's, from the first Arrow metadata
    spool_lock: threading.Lock = field(default_factory=threading.Lock)

    def decode(self, stream: IO[bytes]) -> io.TextIOWrapper:
        text = decode_stream(stream, self.options.encoding, self.notes)
        self.encodings |= {text.encoding} - {UTF8}
        return text

    def add_features(self, metadata: Mapping[bytes, bytes] | None) -> None:
        description = json.loads((metadata or {}).get(b"huggingface", "{}"))
        self.features = self.features or description.get("info", {}).get("features") or {}

    def mark_split(self, split: str | None) -> dict[str, str]:
        """Record a split, and return the field that assigns a row to it."""
        self.splits.update(filter(None, [split]))
        return {FILE_SPLIT_COLUMN: split} if split else {}

    def spool_records(self, records: Iterable[Record], names: Sequence[str] = ()) -> Relation:
        """Every column is text, or a list of texts if any record has a list there."""
        return self.spool_batches(_build_batches(records, dict.fromkeys(names)))

    def spool_relation(self, rows: Relation) -> Relation:
        reader = rows.to_arrow_reader(BATCH_ROWS // 4)  # which has no batch if there are no rows
        return self.spool_batches(chain([pa.RecordBatch.from_pylist([], reader.schema)], reader))

    def spool_batches(self, batches: Iterable[pa.RecordBatch]) -> Relation:
        """The batches may differ in their columns."""
        extents: list[tuple[pa.Schema, int, int]] = []
        for batch in batches:
            batch = batch.rename_columns(deduplicate_names(batch.schema.names))
            offset = self.spool.seek(0, io.SEEK_END)
            with pa.ipc.new_stream(self.spool, batch.schema) as writer:
                writer.write_batch(batch)
            extents.append((batch.schema, offset, self.spool.tell() - offset))
        if not extents or not extents[-1][0]:
            raise SourceError("it is empty.")
        runs = groupby(extents, key=lambda extent: extent[0])
        streams = [RepeatableStream(s, partial(map, self._read_batch, [*run])) for s, run in runs]
        return union_by_name([*map(self.connection.from_arrow, streams)])

    def _read_batch(self, extent: tuple[pa.Schema, int, int]) -> pa.RecordBatch:
        with self.spool_lock:  # DuckDB scans several relations at once
            self.spool.seek(extent[1])
            return pa.ipc.open_stream(self.spool.read(extent[2])).read_next_batch()


def union_by_name(parts: list[Relation]) -> Relation:
    """Append relations as a balanced tree, since a chain of a thousand is too deep for DuckDB."""
    if len(parts) == 1:
        return parts[0]
    halves = union_by_name(parts[: len(parts) // 2]), union_by_name(parts[len(parts) // 2 :])
    types = [{c.lower(): str(t) for c, t in zip(h.columns, h.types, strict=True)} for h in halves]
    if [*types[0].items()] == [*types[1].items()]:
        return halves[0].union(halves[1])
    # Each column is spelled as in the first relation that has it.
    names = {c.lower(): c for c in [*halves[0].columns, *halves[1].columns, *halves[0].columns]}

    def select_column(key: str, side: int) -> str:
        sql = identifier(names[key]) if key in types[side] else "NULL"
        if types[1 - side].get(key, "").endswith("]") and types[side].get(key, "]")[-1] != "]":
            sql = f"if({sql} IS NULL, NULL, [{sql}])"  # a scalar here and a list there
        return f"{sql} AS {identifier(names[key])}"

    left, right = (halves[i].select(", ".join(select_column(k, i) for k in names)) for i in (0, 1))
    return left.union(right)


def format_value(value: object) -> str | None:
    """Return a value as a person would have typed it."""
    match value:
        case None | str():
            return value
        case bool() | dict() | list():
            return json.dumps(value, ensure_ascii=False, default=str)
        case float() if value != value:
            return None
        case float() if value.is_integer() and abs(value) < 1e16:
            return str(int(value))
        case _ if type(value).__name__ in ("NAType", "NaTType"):  # pandas' missing values
            return None
        case datetime() if value.time() == time():
            return str(value.date())
        case bytes():
            return value.decode(errors="replace")
    return str(value)


def _build_batches(records: Iterable[Record], names: dict[str, None]) -> Iterator[pa.RecordBatch]:
    def build_batch() -> pa.RecordBatch:
        names.update(dict.fromkeys(chain.from_iterable(chunk)))
        columns = [_build_array([record.get(name) for record in chunk]) for name in names]
        return pa.record_batch(columns, names=[str(name) for name in names])

    chunk: list[Record] = []
    character_count = 0
    for record in records:
        chunk.append(record)
        for value in record.values():
            if type(value) is str:
                character_count += len(value)
        if len(chunk) == BATCH_ROWS or character_count > BATCH_CHARACTERS:
            yield build_batch()
            chunk, character_count = [], 0
    yield build_batch()


def _build_array(values: list[Any]) -> pa.Array:
    types = set(map(type, values))
    if lists := {each for each in types if each.__name__ in LIST_TYPES}:
        items = [v if v is None or type(v) in lists else [v] for v in values]
        items = [None if item is None else [*map(format_value, item)] for item in items]
        return pa.array(items, pa.list_(pa.string()))
    texts = values if types <= {str, type(None)} else [*map(format_value, values)]
    try:
        return pa.array(texts, pa.string())
    except UnicodeEncodeError:  # a lone surrogate, which JSON holds when a text was truncated
        encoded = [text and text.encode("utf-16", "surrogatepass") for text in texts]
        return pa.array([data and data.decode("utf-16", "replace") for data in encoded])
