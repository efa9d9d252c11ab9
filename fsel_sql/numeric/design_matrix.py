"""The matrix that a solver multiplies by, with its squared entries; in memory or memory-mapped."""

import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from scipy.sparse import csr_array

from fsel_sql.numeric.matrices import IndexArray, SparseMatrix, find_indices

MAX_COPY_FRACTION = 0.6  # of the entries; above it, a copy of some rows saves too little
MAX_ENTRIES_PER_COLUMN = 4  # above it, too few columns are empty for their removal to pay


class Submatrix(NamedTuple):
    rows: IndexArray
    columns: IndexArray
    vectors: SparseMatrix
    squares: SparseMatrix


@dataclass(frozen=True)
class DesignMatrix:
    """A row for each document; a column for each feature, and a last column of ones."""

    vectors: SparseMatrix
    squares: SparseMatrix
    max_copy_entries: int

    @property
    def row_count(self) -> int:
        return int(self.vectors.shape[0])

    def select_rows(self, row_mask: NDArray[np.bool_] | None) -> Submatrix:
        """Return a submatrix with all entries of the masked rows, which may be the whole matrix."""
        if row_mask is not None:
            rows, offsets = np.flatnonzero(row_mask), self.vectors.indptr
            entry_count = (offsets[rows + 1] - offsets[rows]).sum()
            if entry_count <= min(MAX_COPY_FRACTION * self.vectors.nnz, self.max_copy_entries):
                columns, submatrix = _drop_empty_columns(self.vectors[rows])
                return Submatrix(rows, columns, submatrix, square_entries(submatrix))
        return Submatrix(slice(None), slice(None), self.vectors, self.squares)


def square_entries(matrix: SparseMatrix) -> SparseMatrix:
    return csr_array((np.square(matrix.data), matrix.indices, matrix.indptr), matrix.shape)


def map_blocks_to_disk(
    blocks: Iterable[SparseMatrix], max_entries: int, column_count: int, directory: Path | None
) -> tuple[SparseMatrix, SparseMatrix]:
    """Return the blocks as one matrix, and its squares, backed by anonymous files."""
    index_type: Any = np.int32 if max_entries < 2**31 else np.int64
    row_lengths = [np.zeros(1, index_type)]
    with ExitStack() as stack:
        files = [stack.enter_context(tempfile.TemporaryFile(dir=directory)) for _ in range(3)]
        for block in blocks:
            arrays = block.data, np.square(block.data), block.indices.astype(index_type)
            for file, array in zip(files, arrays, strict=True):
                file.write(array.data)
                file.flush()
            row_lengths.append(np.diff(block.indptr))
        values, squares, indices = (
            np.memmap(file, dtype, "r")
            for file, dtype in zip(files, (np.float32, np.float32, index_type), strict=True)
        )
    offsets = np.cumsum(np.concatenate(row_lengths), dtype=index_type)
    shape = len(offsets) - 1, column_count
    return csr_array((values, indices, offsets), shape), csr_array(
        (squares, indices, offsets), shape
    )


def _drop_empty_columns(matrix: SparseMatrix) -> tuple[IndexArray, SparseMatrix]:
    if not 0 < matrix.nnz <= MAX_ENTRIES_PER_COLUMN * matrix.shape[1]:
        return slice(None), matrix
    is_used = np.zeros(matrix.shape[1], bool)
    is_used[matrix.indices] = True
    columns = np.flatnonzero(is_used)
    arrays = matrix.data, find_indices(matrix.indices, columns), matrix.indptr
    return columns, csr_array(arrays, (matrix.shape[0], len(columns)))
