"""Validate `X` and `y` as scikit-learn's own estimators do."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import coo_array, issparse
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_non_negative, validate_data

from fsel_sql.core.errors import UsageError


def encode_labels(estimator: Any, y: Any) -> tuple[NDArray[Any], NDArray[np.integer]]:
    """Return the sorted classes, and each sample's index in them."""
    if y is None:
        name = type(estimator).__name__
        raise UsageError(f"{name} requires y to be passed, but the target y is None.")
    y = validate_data(estimator, y=y, reset=False)
    check_classification_targets(y)
    classes, class_indices = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise UsageError("y has 1 class, and at least 2 are required.")
    return classes, class_indices


def validate_matrix(estimator: Any, X: Any, *, reset: bool) -> coo_array:
    """Return the positive entries of a finite, non-negative matrix."""
    X = validate_data(estimator, X, accept_sparse="csr", dtype=np.float64, reset=reset)
    check_non_negative(X, type(estimator).__name__)
    if issparse(X) and not X.has_canonical_format:
        (X := X.copy()).sum_duplicates()
    matrix = coo_array(X, copy=True)
    matrix.eliminate_zeros()
    return matrix


def extract_texts(X: Any) -> pa.Array | None:
    """Return the texts of a sequence or a one-column table, or None if `X` is a numeric matrix."""
    if isinstance(X, str | bytes):
        raise UsageError("X must be a sequence of texts, not one text. Pass [text].")
    if issparse(X):
        return None
    if isinstance(X, Iterator):
        X = list(X)
    # Without dtype=object, every string of a list would be padded to the length of the longest.
    values = np.asarray(X, dtype=object if isinstance(X, list | tuple) else None)
    if values.dtype.kind not in "OUT" or not any(isinstance(each, str) for each in values.flat):
        return None
    if values.shape[1:] not in ((), (1,)):
        raise UsageError(f"X must have one column of texts, but has the shape {values.shape}.")
    try:
        return pa.array(values.ravel().tolist(), pa.large_string(), from_pandas=True).fill_null("")
    except (pa.ArrowException, UnicodeError) as error:
        raise UsageError(f"X holds a value that is not a valid text: {error}") from error


def format_indices(indices: NDArray[np.integer], count: int) -> pa.Array:
    """Return indices below `count` as strings, zero-padded so that they sort as numbers."""
    return pc.ascii_lpad(pa.array(indices).cast(pa.string()), len(str(count - 1)), "0")
