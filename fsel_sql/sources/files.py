"""Resolve paths, globs, directories, archives and standard input to files that can be opened."""

import glob
import io
import os
import re
import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator
from compression import bz2, gzip, lzma, zstd
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO, Any

from fsel_sql.core.errors import SourceError, format_values
from fsel_sql.core.files import is_database_file, read_header
from fsel_sql.sources.context import SPOOL_MEMORY_BYTES, ReadContext
from fsel_sql.sources.encoding import detect_encoding, get_unicode_encoding

# Text shrinks 3 to 10 times. A limit by ratio stops a runaway file within seconds.
MAX_EXPANSION = 100
ALWAYS_ALLOWED_BYTES = 500_000_000
MAX_DECOMPRESSED_BYTES = 50_000_000_000
DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
    rb"\x28\xb5\x2f\xfd": zstd.open,
}
COMPRESSED_SUFFIX = re.compile(r"\.(gz|bz2|xz|zst)$")
SIDE_FILE = re.compile(r"(?i)(readme|licen[cs]e|class(es)?|labels)(\.txt|\.md)?|sample.?subm.*")
HIDDEN_NAME = re.compile(  # of operating systems, office programs and Spark
    r"(\.|~\$|_committed_|_started_).*|__MACOSX|Thumbs\.db|desktop\.ini|_SUCCESS|_temporary"
    r"|_(common_|spark_)?metadata"
)
WORKBOOK_MEMBERS = {"[Content_Types].xml", "META-INF/manifest.xml"}


@dataclass(frozen=True)
class File:
    name: PurePath  # relative to the directory, archive or glob that it was found in
    open_raw: Callable[[], IO[bytes]]
    path: Path | None = None  # where DuckDB can read it

    @property
    def suffix(self) -> str:
        return PurePath(COMPRESSED_SUFFIX.sub("", self.name.name.lower())).suffix

    @contextmanager
    def open(self) -> Iterator[tuple[IO[bytes], Path | None]]:
        """The decompressed bytes as a seekable stream, and a path if it holds those same bytes."""
        with self.open_raw() as raw:
            start = raw.read(10)
            raw.seek(0)
            decompress = next((d for m, d in DECOMPRESSORS.items() if re.match(m, start)), None)
            if decompress is None:
                yield raw, self.path
                return
            compressed_size = raw.seek(0, os.SEEK_END)
            raw.seek(0)
            with decompress(raw) as stream, SpooledTemporaryFile(SPOOL_MEMORY_BYTES) as plain:
                while block := stream.read(1 << 20):
                    _check_size(plain.tell() + len(block), compressed_size)
                    plain.write(block)
                plain.seek(0)
                yield plain, None

    def read(self) -> bytes:
        with self.open() as (stream, _):
            return stream.read()


def find_files(paths: list[str], context: ReadContext, stack: ExitStack) -> list[File]:
    matches = list(dict.fromkeys(match for path in paths for match in _expand_path(path)))
    directories = [path.absolute() if path.is_dir() else path.absolute().parent for path in matches]
    root = PurePath(os.path.commonpath(directories))
    files = []
    for path in matches:
        if path.is_dir():
            files += [_get_disk_file(inner, root) for inner in _walk_directory(path)]
            continue
        is_regular = path.is_file() and path != Path("-")
        file = _get_disk_file(path, root) if is_regular else _copy_pipe(path, stack)
        may_be_archive = len(matches) == 1 or file.suffix == ".zip"
        files += _list_members(file, context, stack) if may_be_archive else [file]
    if any("_delta_log" in file.name.parts for file in files):
        raise SourceError("it is a Delta table, whose files include deleted rows: export it first.")
    side_files = [f for f in files if SIDE_FILE.fullmatch(str(f.name)) and len(files) > len(paths)]
    context.notes += describe_skipped(side_files)
    if not (files := [file for file in files if file not in side_files]):
        raise SourceError("it holds no files.")
    return files


def describe_skipped(files: list[File]) -> list[str]:
    names = format_values(file.name.as_posix() for file in files[:5])
    return [f"Skipped {len(files):,} file(s) that hold no documents: {names}."] * bool(files)


def check_archive(archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    _check_size(sum(m.file_size for m in members), sum(m.compress_size for m in members))
    if any(member.flag_bits & 1 for member in members):
        raise SourceError("it is protected by a password: extract it first.")


def _check_size(size: int, compressed_size: int) -> None:
    limit = min(max(ALWAYS_ALLOWED_BYTES, compressed_size * MAX_EXPANSION), MAX_DECOMPRESSED_BYTES)
    if size > limit:
        problem = f"it decompresses to more than {limit / 1e6:,.0f} MB, the limit for its size."
        raise SourceError(f"{problem} If that is expected, decompress it first.")


def _expand_path(pattern: str) -> list[Path]:
    if re.match(r"[A-Za-z][\w+.-]+://", pattern):
        raise SourceError("nothing is ever downloaded: save the file and pass its path.")
    path = Path(pattern).expanduser()
    if pattern == "-" or (pattern and os.path.exists(path)):  # noqa: PTH110 (allows long names)
        return [path]
    start = next((i for i, part in enumerate(path.parts) if glob.has_magic(part)), 0)
    matches = [*map(Path, sorted(glob.glob(str(path), recursive=True)))]  # noqa: PTH207
    matches = [m for m in matches if not any(map(HIDDEN_NAME.fullmatch, m.parts[start:]))]
    if not pattern or not matches:
        raise SourceError(f"there is no such file or directory: {pattern!r}.")
    return [m for m in matches if "**" not in pattern or m.is_file()]  # `**` lists directories too


def _walk_directory(directory: Path) -> Iterator[Path]:
    for path in sorted(directory.iterdir()):
        if not HIDDEN_NAME.fullmatch(path.name):
            yield from _walk_directory(path) if path.info.is_dir() else [path]


def _get_disk_file(path: Path, root: PurePath) -> File:
    name = PurePath(*(path := path.absolute()).parts[len(root.parts) :])
    if is_database_file(path):  # opening it would release this process's lock
        return File(name, lambda: io.BytesIO(read_header(path, 4096)), path)
    return File(name, lambda: path.open("rb"), path)


def _copy_pipe(path: Path, stack: ExitStack) -> File:
    """A pipe can be read only once, and readers look ahead."""
    copy = stack.enter_context(TemporaryFile())  # noqa: SIM115 (the stack closes it)
    pipe = sys.stdin.buffer if path == Path("-") else stack.enter_context(path.open("rb"))
    shutil.copyfileobj(pipe, copy)
    copy.flush()

    def reopen() -> IO[bytes]:
        os.lseek(copy.fileno(), 0, os.SEEK_SET)
        return open(copy.fileno(), "rb", closefd=False)

    return File(PurePath(path.name), reopen)


def _list_members(file: File, context: ReadContext, stack: ExitStack) -> list[File]:
    """Return the files in a zip archive, or else the file itself."""
    with file.open_raw() as raw:
        is_zip = raw.read(2) == b"PK" and zipfile.is_zipfile(raw)
        if not is_zip or WORKBOOK_MEMBERS & {*(archive := zipfile.ZipFile(raw)).namelist()}:
            return [file]
    check_archive(archive)
    # Without the UTF-8 flag, names are in the encoding of the system that wrote the archive.
    unflagged = "\n".join(m.filename for m in archive.infolist() if not m.flag_bits & 0x800)
    raw_names = unflagged.encode("cp437")
    encoding = get_unicode_encoding(raw_names) or context.options.encoding
    encoding = detect_encoding([raw_names], encoding, context.notes)
    archive = zipfile.ZipFile(stack.enter_context(file.open_raw()), metadata_encoding=encoding)
    names = {PurePath(m.filename): m for m in archive.infolist() if not m.is_dir()}
    names = {n: m for n, m in names.items() if not any(map(HIDDEN_NAME.fullmatch, n.parts))}
    # An archive often wraps everything in one directory.
    root = os.path.commonpath([re.sub(r"[^/]*=.*", "", n.parent.as_posix()) for n in names] or [""])
    return [File(n.relative_to(root), partial(archive.open, names[n])) for n in sorted(names)]
