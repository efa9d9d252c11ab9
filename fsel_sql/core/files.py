"""Read a file that may be an open database.

POSIX releases all of a process's locks on a file when it closes any descriptor of that file. So
opening and closing a database that DuckDB holds would let another process write to it.
"""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

DESCRIPTOR_DIRECTORY = Path("/dev/fd")
MIN_DATABASE_BYTES = 3 * 4096  # the three headers
COPY_CHUNK_BYTES = 1 << 20
DATABASE_SIGNATURE = re.compile(rb".{8}DUCK..\0", re.DOTALL)


def find_descriptor(path: Path) -> int | None:
    """Return a readable descriptor that this process holds on `path`, if there is one."""
    status = path.stat()
    for entry in DESCRIPTOR_DIRECTORY.glob("*"):
        with suppress(OSError):  # closed meanwhile, or write-only
            if os.path.samestat(os.fstat(descriptor := int(entry.name)), status):
                os.pread(descriptor, 1, 0)
                return descriptor
    return None


def read_header(path: Path, size: int) -> bytes:
    """Return the first `size` bytes, through an existing descriptor if the process has one."""
    if (descriptor := find_descriptor(path)) is not None:
        with suppress(OSError):  # closed meanwhile
            return os.pread(descriptor, size, 0)
    with path.open("rb") as file:
        return file.read(size)


def copy_file(path: Path, copy_path: Path) -> None:
    """Copy a file, through an existing descriptor if the process has one."""
    if (descriptor := find_descriptor(path)) is None:
        shutil.copyfile(path, copy_path)
        return
    with copy_path.open("wb") as copy:
        while chunk := os.pread(descriptor, COPY_CHUNK_BYTES, copy.tell()):
            copy.write(chunk)


def is_database_file(path: Path) -> bool:
    """Return whether `path` is a regular file with DuckDB's signature."""
    # The size test spares listing the descriptors for each file of a large directory.
    if not path.is_file() or path.stat().st_size < MIN_DATABASE_BYTES:
        return False
    return DATABASE_SIGNATURE.match(read_header(path, 15)) is not None
