"""The scikit-learn feature selector."""

from contextlib import closing
from typing import Any, Literal, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from fsel_sql.core.arguments import convert_argument
from fsel_sql.core.errors import UsageError
from fsel_sql.db.errors import translate_duckdb_errors
from fsel_sql.estimators.inputs import encode_labels, validate_matrix
from fsel_sql.storage.store import Store
from fsel_sql.tokens import TokenSettings

PARAMETER_TYPES = {
    "metric": str,
    "n": int,
    "policy": str | None,
    "basis": str,
    "min_df": int,
    "min_difference": float,
}


class TermSelector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keep the best columns of a non-negative matrix, as `select_terms` ranks them.

    Parameters
    ----------
    metric, n, policy, basis, min_df, min_difference
        As in `Corpus.select_terms`. At `n=1`, any positive entry counts as present.
    k : int or "all"
        The maximum number of columns to keep.

    Attributes
    ----------
    scores_ : ndarray of shape (n_features,)
        Each column's score. NaN if the column is present nowhere, or a filter omits it.
    columns_ : ndarray of shape (n_selected,)
        The indices of the selected columns, best first.
    """

    def __init__(
        self,
        metric: str = "chi2",
        k: int | Literal["all"] = 1000,
        n: int = 1,
        policy: str | None = None,
        basis: str = "df",
        min_df: int = 1,
        min_difference: float = 0,
    ) -> None:
        self.metric = metric
        self.k = k
        self.n = n
        self.policy = policy
        self.basis = basis
        self.min_df = min_df
        self.min_difference = min_difference

    def fit(self, X: Any, y: Any) -> Self:
        """Score the columns of `X`, of shape (n_samples, n_features), against the labels `y`."""
        k = None if self.k == "all" else convert_argument("k", self.k, int)
        if k is not None and k < 0:
            raise UsageError(f"k must be 'all' or a whole number, 0 or more, not {k}.")
        matrix = validate_matrix(self, X, reset=True)
        _, class_indices = encode_labels(self, y)
        check_consistent_length(matrix, class_indices)
        ranking = self._rank_columns(matrix, class_indices)
        columns = ranking["column_index"].to_numpy()
        scores = np.full(matrix.shape[1], np.nan)
        scores[columns] = ranking["score"].to_numpy()
        if self.n == 1 and self.min_df <= 1 and not self.min_difference:
            # Without a filter, empty columns fill up `k`, as they do in SelectKBest.
            columns = np.concatenate([columns, np.flatnonzero(np.isnan(scores))])
        self.scores_, self.columns_ = scores, columns[:k]
        return self

    def _rank_columns(self, matrix: Any, class_indices: NDArray[np.integer]) -> pa.Table:
        parameters = {
            name: convert_argument(name, getattr(self, name), annotation)
            for name, annotation in PARAMETER_TYPES.items()
        }
        entries = pa.table({"doc": matrix.row, "term_id": matrix.col, "tf": matrix.data})
        samples = pa.table({"doc": np.arange(len(class_indices)), "class_id": class_indices})
        with translate_duckdb_errors(), closing(Store(None)) as store:
            with store.transaction(TokenSettings()):
                pass  # creates the macros
            return store.run(
                "estimators/steps/rank_columns",
                entries=entries,
                samples=samples,
                column_count=matrix.shape[1],
                **parameters,
            )

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self, "columns_")
        return np.isin(np.arange(self.n_features_in_), self.columns_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
