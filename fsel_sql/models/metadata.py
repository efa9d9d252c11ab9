"""What is known of a fitted or saved model, apart from its terms and weights."""

from dataclasses import dataclass
from datetime import datetime

from fsel_sql.db.sql_files import SqlText
from fsel_sql.models.config import TrainingConfig
from fsel_sql.storage.store import Store

SAVED_TABLES = SqlText("fsel_saved")


@dataclass(frozen=True)
class ModelMetadata:
    table_prefix: SqlText  # SAVED_TABLES, or the handle of a fit
    model_id: int
    config: TrainingConfig
    is_multi_label: bool
    max_neighbors: int | None  # kNN only
    class_count: int
    term_count: int
    # The remaining fields apply to saved models.
    name: str
    slope: float | None
    shift: float | None
    trained_at: datetime | None
    is_stale: bool

    @property
    def is_calibrated(self) -> bool:
        return self.slope is not None

    @property
    def key(self) -> dict[str, object]:
        """The arguments by which a step reads this model's rows."""
        return {"table_prefix": self.table_prefix, "model_id": self.model_id}


def read_models(store: Store, table_prefix: SqlText = SAVED_TABLES) -> list[ModelMetadata]:
    rows = store.run("models/steps/read_models", table_prefix=table_prefix).to_pylist()
    return [
        ModelMetadata(table_prefix, **row | {"config": TrainingConfig.from_map(row["config"])})
        for row in rows
    ]


def find_saved_model(store: Store, name: str) -> ModelMetadata:
    """Raise a UsageError that lists the models if none has this name."""
    models = {model.name: model for model in read_models(store)}
    if name not in models:
        store.run("models/steps/validate_model", model=name, parameter_name="k", max_count=1)
    return models[name]
