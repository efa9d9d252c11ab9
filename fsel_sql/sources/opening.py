"""Open any source as one relation."""

import os
import re
import zipfile
from collections.abc import Iterator
from compression import lzma, zlib, zstd
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from tempfile import SpooledTemporaryFile
from urllib.parse import unquote

import duckdb
import pyarrow as pa

from fsel_sql.core.errors import SourceError
from fsel_sql.db.sql_files import identifier, literal
from fsel_sql.sources.columns import find_split, match_role, normalize_name
from fsel_sql.sources.context import SPOOL_MEMORY_BYTES, ReadContext, Relation, union_by_name
from fsel_sql.sources.contract import FILE_SPLIT_COLUMN, TEST_OPTION, Source, SourceOptions
from fsel_sql.sources.directories import read_documents
from fsel_sql.sources.files import File, describe_skipped, find_files
from fsel_sql.sources.formats import are_documents, read_file
from fsel_sql.sources.objects import read_object

DECOMPRESSION_ERRORS = (EOFError, lzma.LZMAError, zlib.error, zstd.ZstdError, zipfile.BadZipFile)
READ_ERRORS = (duckdb.Error, pa.ArrowException, OSError, UnicodeError, *DECOMPRESSION_ERRORS)
NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


@contextmanager
def open_source(
    connection: duckdb.DuckDBPyConnection, source: object, options: SourceOptions
) -> Iterator[Source]:
    """Yield the source's rows. Every failure to read them is a SourceError."""
    with ExitStack() as stack, SpooledTemporaryFile(SPOOL_MEMORY_BYTES) as spool:
        context = ReadContext(connection, options, spool)
        name, rows = _read_source(source, context, stack)
        splits, encodings, notes = frozenset(context.splits), context.encodings, context.notes
        if options.test is not None:
            test_name, test_rows = _read_source(options.test, context, stack)
            if not _has_same_roles(test_rows, rows, options):
                raise SourceError(f"{test_name}: its text or label column differs from {name}'s.")
            test_rows = _add_constants(test_rows, {FILE_SPLIT_COLUMN: TEST_OPTION})
            rows = union_by_name([rows, test_rows])
        try:
            yield Source(rows, name, options, splits, encodings, context.features or {}, notes)
        except duckdb.InterruptException, duckdb.OutOfMemoryException:
            raise
        except READ_ERRORS:
            # The caller's own statements raise the same classes, so a scan tells them apart.
            with add_source_context(name), suppress(duckdb.TransactionException):
                rows.aggregate("max(hash(COLUMNS(*)))").fetchall()
            raise


@contextmanager
def add_source_context(name: str) -> Iterator[None]:
    """Raise any failure to read as a SourceError that starts with `name`."""
    try:
        yield
    except SourceError as error:
        raise SourceError(f"{name}: {error}") from error.__cause__
    except duckdb.InterruptException, duckdb.OutOfMemoryException:
        raise
    except READ_ERRORS as error:
        cause = str(error).partition("\n")[0].partition(". Detail: Python")[0]
        cause = re.sub(r"^(\[Errno \d+\] |[\w ]+ (Error|failed): )+", "", cause)
        raise SourceError(f"{name}: it cannot be read: {cause:.300}") from error


def _read_source(source: object, context: ReadContext, stack: ExitStack) -> tuple[str, Relation]:
    items = source if isinstance(source, list | tuple) else [source]
    paths = [os.fspath(item) for item in items if isinstance(item, str | os.PathLike)]
    if not paths or len(paths) < len(items):
        with add_source_context(name := f"the {type(source).__name__}"):
            return name, read_object(source, context)
    name = "standard input" if paths[0] == "-" else paths[0]
    with add_source_context(name := name + f" and {len(paths) - 1} more" * (len(paths) > 1)):
        files = find_files(paths, context, stack)
        read = read_documents if are_documents(files, context.options) else _read_tables
        return name, read(files, context)


def _read_tables(files: list[File], context: ReadContext) -> Relation:
    """Append the files, with the splits and Hive partitions that their relative paths give."""
    splits = {file: find_split(str(file.name)) for file in files if "=" not in str(file.name)}
    train_file = next((file for file, split in splits.items() if split == "train"), None)
    tables: dict[File, Relation] = {}
    for file in dict.fromkeys([train_file or files[0], *files]):
        note_count = len(context.notes)
        # Beside the files of splits there are often others, with class names or a description.
        is_optional = train_file and not splits.get(file)
        may_fail = train_file and is_optional and file.suffix != train_file.suffix
        with (
            suppress(SourceError) if may_fail else nullcontext(),
            add_source_context(str(file.name)) if len(files) > 1 else nullcontext(),
        ):
            rows = read_file(file, context)
            if _has_same_roles(rows, next(iter(tables.values()), rows), context.options):
                split = splits.get(file) if train_file or all(splits.values()) else None
                tables[file] = _add_constants(rows, _parse_path(file) | context.mark_split(split))
            elif not is_optional or match_role("text", rows.columns):
                raise SourceError("its text or label column differs: load it separately.")
        notes = context.notes[note_count:] * (file in tables)
        context.notes[note_count:] = [f"{file.name}: {n}" if files[1:] else n for n in notes]
    context.notes += describe_skipped([file for file in files if file not in tables])
    return union_by_name([*tables.values()])


def _has_same_roles(rows: Relation, first: Relation, options: SourceOptions) -> bool:
    names, first_names = ([*map(normalize_name, each.columns)] for each in (rows, first))
    labels = [match_role("label", each) for each in (names, first_names)]
    is_same_text = options.text or match_role("text", names) == match_role("text", first_names)
    is_same_label = options.label is not None or labels[0] == labels[1] or not all(labels)
    return bool(is_same_text and is_same_label and {*names} & {*first_names})


def _parse_path(file: File) -> dict[str, str]:
    partitions = [map(unquote, part.split("=", 1)) for part in file.name.parts[:-1] if "=" in part]
    return {name: value.replace(NULL_PARTITION, "") for name, value in partitions}


def _add_constants(rows: Relation, values: dict[str, str]) -> Relation:
    columns = {c: identifier(c) for c in rows.columns} | {c: literal(v) for c, v in values.items()}
    select_list = ", ".join(f"{sql} AS {identifier(name)}" for name, sql in columns.items())
    return rows.select(select_list) if values else rows
