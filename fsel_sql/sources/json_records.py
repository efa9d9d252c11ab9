"""Read JSON and JSON Lines, with numbers kept as they were typed."""

import json
from collections.abc import Iterable
from itertools import islice
from typing import IO, Any

from fsel_sql.core.errors import SourceError
from fsel_sql.sources.columns import count_roles, find_split
from fsel_sql.sources.context import ReadContext, Record, Relation
from fsel_sql.sources.objects import check_records, transpose_columns

DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)


def read_json(text: IO[str], context: ReadContext) -> Relation:
    ends = [line.strip()[0] + line.strip()[-1] for line in islice(filter(str.strip, text), 2)]
    text.seek(0)
    if len(ends) == 2 and ends[0] in ("{}", "[]"):
        items: Any = (_parse_json(line, n) for n, line in enumerate(text, 1) if not line.isspace())
    else:
        items = _find_records(_parse_json(text.read(), 1), context) if ends else []
    return context.spool_records(map(_flatten_record, check_records(items)))


def _parse_json(document: str, first_line: int) -> Any:
    try:
        return DECODER.decode(document.rstrip().lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        cause = f"{error.msg.removesuffix(' at')}, column {error.colno}"
        raise SourceError(f"line {line} is not valid JSON: {cause}.") from None


def _find_records(document: Any, context: ReadContext) -> Iterable[Any]:
    """Accept an array, an object of arrays or of columns, or one record."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    arrays = {key: value for key, value in document.items() if value and isinstance(value, list)}
    if splits := [key for key in arrays if find_split(key) and not isinstance(arrays[key][0], str)]:
        records = ((key, record) for key in splits for record in check_records(arrays[key]))
        return ({**record, **context.mark_split(find_split(key))} for key, record in records)
    tables = [key for key, array in arrays.items() if isinstance(array[0], dict)]
    role_count = count_roles(document, context.options)
    if len(tables) == 1 and count_roles(arrays[tables[0]][0], context.options) >= role_count:
        context.notes.append(f"Read the array {tables[0]!r}.")
        return list(arrays[tables[0]])
    types = set(map(type, document.values()))
    if types == {dict}:  # columns by row number, as pandas writes them
        keys = dict.fromkeys(key for column in document.values() for key in column)
        return ({name: column.get(key) for name, column in document.items()} for key in keys)
    return transpose_columns(document) if types == {list} and not tables else [document]


def _flatten_record(record: Record) -> Record:
    """The fields of a nested object become columns named `outer.inner`."""
    if dict not in map(type, record.values()):
        return record
    flat: dict[str, Any] = {}
    for name, value in record.items():
        if isinstance(value, dict):
            flat |= {f"{name}.{inner}": item for inner, item in _flatten_record(value).items()}
        else:
            flat[name] = value
    return flat
