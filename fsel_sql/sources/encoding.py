"""Decode bytes to text."""

import codecs
import io
from collections.abc import Iterable, Iterator
from typing import IO

lazy import chardet

from fsel_sql.core.errors import SourceError, format_option

UTF8 = "utf-8-sig"  # with or without a byte-order mark
SAMPLE_BYTES = 64_000
MIN_CONFIDENCE = 0.1  # below it, chardet's answers on short or damaged text are often wrong
# Files that are declared to have these encodings hold characters that only the superset has.
SUPERSETS = {"utf-8": UTF8, "gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}


def get_unicode_encoding(data: bytes) -> str | None:
    """Return the encoding of data that needs no detection: marked UTF-16, or valid UTF-8."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    is_utf16 = data[:8].count(0) >= 3  # ASCII in unmarked UTF-16 is also valid UTF-8
    return None if is_utf16 or check_decoding([data], UTF8) else UTF8


def detect_encoding(blocks: Iterable[bytes], requested: str | None, notes: list[str]) -> str:
    """Return the encoding of those blocks (whole lines, or files) that are not UTF-8."""
    if requested:
        return resolve_codec(requested)
    sample = b""
    for block in blocks:
        if get_unicode_encoding(block) != UTF8 and len(sample := sample + block) > SAMPLE_BYTES:
            break
    if not sample:
        return UTF8
    # chardet takes stray NULs for binary data.
    sample = sample if sample.count(0) > len(sample) / 20 else sample.replace(b"\0", b"")
    result = chardet.detect(sample, prefer_superset=True)
    if not result["encoding"] or result["confidence"] < MIN_CONFIDENCE:
        hint = f"Pass {format_option('encoding', 'cp1252')}, or gb18030, big5, utf-8 or another."
        raise SourceError(f"it is not valid UTF-8, and its encoding cannot be detected. {hint}")
    notes.append(f"Detected {format_option('encoding', result['encoding'])}.")
    return resolve_codec(result["encoding"])


def resolve_codec(encoding: str) -> str:
    try:
        "".encode(encoding)
    except LookupError:
        raise SourceError(f"there is no encoding {encoding!r}: name a Python codec.") from None
    name = codecs.lookup(encoding).name
    return SUPERSETS.get(name, name)


def check_decoding(blocks: Iterable[bytes], encoding: str) -> list[str]:
    """Return a note if decoding will replace any bytes."""
    try:
        for _ in codecs.iterdecode(blocks, encoding):
            pass
    except UnicodeDecodeError:
        return [f"Bytes that are not valid {encoding.removesuffix('-sig')} became U+FFFD."]
    return []


def decode_stream(stream: IO[bytes], requested: str | None, notes: list[str]) -> io.TextIOWrapper:
    def read_blocks() -> Iterator[bytes]:
        stream.seek(0)
        while block := stream.read(SAMPLE_BYTES):
            yield block + stream.readline()

    encoding = detect_encoding(read_blocks(), requested, notes)
    notes += check_decoding(read_blocks(), encoding)
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding, errors="replace", newline="")
