"""The models of a saved model's default folds, which explain its held-out predictions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import pyarrow as pa

from fsel_sql.db.database import TempTables
from fsel_sql.evaluation.cross_validation import CrossValidator
from fsel_sql.evaluation.folds import DEFAULT_FOLD_COUNT
from fsel_sql.evaluation.saved_models import read_original_training_set
from fsel_sql.models.fit import Fit
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.numeric.matrices import IntArray
from fsel_sql.storage.store import Store

MAX_KEPT_WEIGHTS = 500_000  # of the saved model


@dataclass(frozen=True)
class FoldModel:
    held_out_docs: IntArray
    tables: dict[str, pa.Table]

    @contextmanager
    def restore(self, store: Store) -> Iterator[TempTables]:
        """Yield the prefix of temporary tables in which this is the model 0."""
        with store.reserve_temp_tables("fold") as tables:
            for part, rows in self.tables.items():
                tables.create_table(part, rows)
            yield tables


class FoldModels(list[FoldModel]):
    def add_fit(self, fit: Fit, held_out_docs: IntArray) -> None:
        parts = ("models", "terms", "weights")
        tables = {part: fit.store.query(f"FROM {fit.tables}_{part}") for part in parts}
        self.append(FoldModel(held_out_docs, tables))


def is_worth_keeping(model: ModelMetadata, fold_count: int, seed: int) -> bool:
    """Return whether a calibration should pass its folds' models to `keep_fold_models`."""
    is_small = model.term_count * model.class_count <= MAX_KEPT_WEIGHTS
    return is_small and (fold_count, seed) == (DEFAULT_FOLD_COUNT, 0)


def keep_fold_models(store: Store, model: ModelMetadata, fold_models: FoldModels) -> None:
    store.get_cached("fold_models", (model.name, model.trained_at), lambda: fold_models)


def get_fold_models(store: Store, model: ModelMetadata) -> FoldModels:
    """Fit the folds again, unless this connection has just calibrated `model`."""

    def fit_folds() -> FoldModels:
        training_set, fold_models = read_original_training_set(store, model), FoldModels()
        with (
            CrossValidator(store, training_set, DEFAULT_FOLD_COUNT, 0) as validator,
            validator.score_folds([model.config], on_fold_fitted=fold_models.add_fit),
        ):
            return fold_models

    return store.get_cached("fold_models", (model.name, model.trained_at), fit_folds)
