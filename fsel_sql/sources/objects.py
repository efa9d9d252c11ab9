"""Read tables in Python: Arrow, pandas, polars, lists of rows and dicts of columns."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any

import pyarrow as pa

from fsel_sql.core.errors import SourceError
from fsel_sql.sources.columns import deduplicate_names
from fsel_sql.sources.context import ReadContext, Record, Relation, RepeatableStream


def read_object(source: Any, context: ReadContext) -> Relation:
    # Recognised by their methods, so that neither pandas nor polars has to be imported.
    if hasattr(source, "reset_index"):
        frame = source.to_frame() if source.ndim == 1 else source
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        frame = frame.set_axis(deduplicate_names(frame.columns), axis=1)
        unsupported = ("period", "interval", "category", "complex", "Sparse")  # by DuckDB
        names = [name for name, dtype in frame.dtypes.items() if str(dtype).startswith(unsupported)]
        return context.connection.from_df(frame.astype(dict.fromkeys(names, "string")))
    if hasattr(source, "collect_batches"):
        return context.spool_batches(pa.RecordBatchReader.from_stream(source.collect_batches()))
    if isinstance(source, Relation):  # its stream would end with the connection's next query
        return context.spool_relation(source)
    if hasattr(source, "__arrow_c_stream__"):
        reader = pa.RecordBatchReader.from_stream(source)
        context.add_features(reader.schema.metadata)
        if not isinstance(source, Sized):  # a stream, which can be read only once
            return context.spool_batches(reader)
        table = reader.read_all().rename_columns(deduplicate_names(reader.schema.names))
        return context.connection.from_arrow(RepeatableStream(table.schema, table.to_batches))
    if isinstance(source, Mapping):
        return context.spool_records(transpose_columns(source), list(source))
    if isinstance(source, Iterable):
        return context.spool_records(check_records(source))
    raise SourceError("pass a path, a data frame, an Arrow table, or a list of dicts.")


def transpose_columns(columns: Mapping[Any, Any]) -> Iterator[Record]:
    lengths = {
        len(values) if isinstance(values, Sized) and not isinstance(values, str | Mapping) else None
        for values in columns.values()
    }
    if None in lengths or len(lengths) > 1:
        raise SourceError("its columns must be lists of the same length.")
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def check_records(items: Iterable[object]) -> Iterator[Record]:
    for number, item in enumerate(items, 1):
        if isinstance(item, list | tuple):
            item = {f"column{position}": value for position, value in enumerate(item, 1)}
        if not isinstance(item, dict | Mapping):
            raise SourceError(f"row {number} has no fields: {item!r:.60}")
        yield item
