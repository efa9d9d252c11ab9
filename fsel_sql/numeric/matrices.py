"""Build sparse matrices from coordinates."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy from scipy.sparse import coo_array

type SparseMatrix = Any  # SciPy has no type annotations
type Float32Array = NDArray[np.float32]
type IntArray = NDArray[np.integer]
type IndexArray = NDArray[np.intp] | slice


def build_csr_matrix(
    values: NDArray[Any], coordinates: tuple[IntArray, IntArray], shape: tuple[int, int]
) -> SparseMatrix:
    """The coordinates must be distinct, which spares SciPy a sort to find duplicates."""
    indices = tuple(axis.astype(np.int32, copy=False) for axis in coordinates)
    matrix = coo_array((values, indices), shape)
    matrix.has_canonical_format = True
    return matrix.tocsr()


def find_indices(values: ArrayLike, keys: IntArray) -> NDArray[np.int32]:
    """Return the index in `keys` of each value."""
    offset, last = (keys.min(), keys.max()) if len(keys) else (0, 0)
    lookup = np.empty(last - offset + 1, np.int32)
    lookup[keys - offset] = np.arange(len(keys))
    indices: NDArray[np.int32] = lookup[np.asarray(values) - offset]
    return indices
