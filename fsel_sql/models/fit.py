"""The input and the result of fitting some configs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
lazy from scipy.sparse import csr_array

from fsel_sql.db.database import TempTables, to_reader
from fsel_sql.db.sql_files import SqlText
from fsel_sql.models.config import TrainingConfig
from fsel_sql.numeric.matrices import IntArray, SparseMatrix
from fsel_sql.storage.store import Store


@dataclass(frozen=True)
class TrainingSet:
    docs: pa.Table  # (doc)
    source: SqlText | None  # the subset with their counts; None if they are all training documents
    is_multi_label: bool


@dataclass(frozen=True)
class Fit:
    """Models in temporary tables like the fsel_saved ones. A model_id is an index in `configs`."""

    store: Store
    tables: TempTables
    configs: Sequence[TrainingConfig]
    training_set: TrainingSet
    # For `per_class`, by weight_metric: the arguments of models/steps/read_class_scales.
    class_scores: dict[str | None, dict[str, SqlText]] = field(default_factory=dict)

    def read_model_rows(self, part: str, model_id: int) -> pa.Table:
        """Run models/steps/read_<part>, for terms, classes, members or weights."""
        step = f"models/steps/read_{part}"
        return self.store.run(step, table_prefix=self.tables, model_id=model_id)

    def store_solution(
        self,
        model_id: int,
        term_ids: IntArray,
        class_ids: IntArray,
        weights: NDArray[np.floating] | SparseMatrix,
        intercepts: NDArray[np.floating],
    ) -> None:
        """Store a solver's `weights`, of shape (classes, terms), and intercepts."""
        by_term = csr_array(weights.T)
        columns = {
            "term_id": np.repeat(term_ids, np.diff(by_term.indptr)),
            "class_id": class_ids[by_term.indices],
            "weight": by_term.data,
        }
        self.store.run(
            "models/steps/store_solution",
            fit=self.tables,
            model_id=model_id,
            weights=to_reader(pa.table(columns)),
            intercepts=pa.table({"class_id": class_ids, "intercept": intercepts}),
        )


def read_training_set(store: Store, is_multi_label: bool) -> TrainingSet:
    """Return the set of all training documents."""
    return TrainingSet(store.run("models/steps/read_training_docs"), None, is_multi_label)
