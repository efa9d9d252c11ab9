"""Choose the reader for a file."""

import glob
import re
from functools import partial

lazy import pyarrow.parquet

from fsel_sql.core.errors import SourceError, check_choice, format_option
from fsel_sql.sources.columns import find_split
from fsel_sql.sources.context import BATCH_ROWS, ReadContext, Record, Relation
from fsel_sql.sources.contract import SourceOptions
from fsel_sql.sources.database import read_database
from fsel_sql.sources.delimited import read_delimited
from fsel_sql.sources.directories import BINARY_SIGNATURE, HTML_SUFFIXES
from fsel_sql.sources.encoding import SAMPLE_BYTES
from fsel_sql.sources.files import File
from fsel_sql.sources.json_records import read_json
from fsel_sql.sources.workbook import read_workbook

# The values of `format` and the suffixes of files, and the format that each means.
FORMATS = {
    **dict.fromkeys(["csv", "tsv", "tab"], "csv"),
    **dict.fromkeys(["json", "jsonl", "ndjson"], "json"),
    **dict.fromkeys(["xlsx", "xlsm", "xls"], "xlsx"),
    **{name: name for name in ["parquet", "duckdb", "fasttext", "lines", "documents"]},
}
# A binary signature overrules the suffix; a text pattern counts only without a known suffix.
SIGNATURES = {rb"PAR1": "parquet", rb"(?s).{8}DUCK..\0": "duckdb", rb"PK\x03|\xd0\xcf\x11": "xlsx"}
UNSUPPORTED_SIGNATURES = {BINARY_SIGNATURE.pattern: "binary", rb"(?s).{257}ustar": "tar"}
TEXT_PATTERNS = {
    rb"\s*__label__|.*\s__label__": "fasttext",
    rb'\s*(\[\s*)?\{\s*"': "json",
    # Each line starts with a class number or `COARSE:fine`, and the first one recurs.
    rb"(?=(\S+ )(?s:.*)\n\1)((-?\d{1,3}|[A-Z]+:[a-z]+) [^\t\n]*\n\s*)++[^\n]*\Z": "lines",
    rb"(?i)(%.*\n|\s)*@relation\s": "Weka ARFF",
    rb"(---\s+|#.*\n)*(version: .*\s+)?nlu:\s": "Rasa YAML",
    rb"\s*<\?xml": "XML",
    rb"SQLite format": "SQLite",
}
FASTTEXT_LABEL = re.compile(r"__label__(\S+?),?(?:\s+|$|(?=__label__))")
FIRST_WORD = re.compile(r"^\s*(\S+)\s*")


def are_documents(files: list[File], options: SourceOptions) -> bool:
    """Return whether each file is one document, not a table of them."""
    if options.format:
        check_choice("format", options.format.lower(), FORMATS)
        return options.format.lower() == "documents"
    if len(files) == 1 and len(files[0].name.parts) == 1:
        return files[0].suffix in HTML_SUFFIXES
    table_count = sum(file.suffix[1:] in FORMATS for file in files)
    if options.header is not None or options.separator or 2 * table_count >= len(files):
        return False
    splits = [find_split(str(file.name)) for file in files if not file.name.parent.name]
    if splits.count("train") == 1 and 2 * splits.count(None) <= len(splits) > len(files) / 2:
        return False  # such as train.txt and test.txt
    with files[0].open() as (stream, _):
        return not stream.readline().startswith(b"__label__")


def read_file(file: File, context: ReadContext) -> Relation:
    with file.open() as (stream, path):
        file_format = _detect_format(file, stream.read(SAMPLE_BYTES), context.options)
        stream.seek(0)
        if file_format == "parquet" and path:
            pattern = glob.escape(str(path))  # DuckDB takes every path for a glob
            if context.features is None:
                metadata = context.connection.table_function("parquet_kv_metadata", [pattern])
                context.add_features({key: value for _, key, value in metadata.fetchall()})
            return context.connection.read_parquet(pattern, hive_partitioning=False)
        if file_format == "parquet":
            parquet = pyarrow.parquet.ParquetFile(stream)
            context.add_features(parquet.schema_arrow.metadata)
            return context.spool_batches(parquet.iter_batches(BATCH_ROWS))
        if file_format == "duckdb":
            if path is None:
                raise SourceError("a database must be an uncompressed file on disk.")
            return read_database(path, context)
        if file_format == "xlsx":
            return read_workbook(stream, context)
        if file_format == "csv":
            return read_delimited(stream, path, context)
        text = context.decode(stream)
        if file_format == "json":
            return read_json(text, context)
        if file_format == "lines" and not context.options.format:
            context.notes.append(f"Inferred {format_option('format', 'lines')} from the values.")
        parse_line = partial(_parse_line, FIRST_WORD if file_format == "lines" else FASTTEXT_LABEL)
        return context.spool_records(map(parse_line, filter(str.strip, text)))


def _parse_line(pattern: re.Pattern[str], line: str) -> Record:
    labels = pattern.findall(line)
    label = labels[0] if len(labels) == 1 else labels or None
    return {"label": label, "text": pattern.sub("", line).strip()}


def _detect_format(file: File, head: bytes, options: SourceOptions) -> str:
    if not head:
        raise SourceError("it is empty.")
    # Without byte-order marks and NULs, the start of UTF-16 looks like that of UTF-8.
    text = head.replace(b"\0", b"").replace(b"\r", b"\n").lstrip(b"\xef\xbb\xbf\xff\xfe")
    signature = _match_format(SIGNATURES, head)
    requested = None if signature == "duckdb" else FORMATS.get((options.format or "").lower())
    file_format = requested or signature or FORMATS.get(file.suffix[1:])
    file_format = file_format or _match_format(UNSUPPORTED_SIGNATURES, head)
    file_format = file_format or _match_format(TEXT_PATTERNS, text) or "csv"
    if file_format not in FORMATS:
        raise SourceError(f"the {file_format} format is not supported: convert the file to CSV.")
    for option, expected in {"sheet": "xlsx", "table": "duckdb", "query": "duckdb"}.items():
        if getattr(options, option) and file_format != expected:
            raise SourceError(f"{format_option(option)} is only for {expected} files.")
    return "csv" if file_format == "lines" and options.separator else file_format


def _match_format(formats: dict[bytes, str], head: bytes) -> str | None:
    return next((name for pattern, name in formats.items() if re.match(pattern, head)), None)
