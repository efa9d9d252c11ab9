"""The copy of a saved model that executors receive."""

from fsel_sql.core.errors import UsageError
from fsel_sql.db.definitions import list_tables
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.storage.snapshot import Snapshot
from fsel_sql.storage.store import Store

DOCUMENT_PARTS = ("docs", "vectors")


def take_model_snapshot(store: Store, model: ModelMetadata) -> Snapshot:
    """Return this model alone, without the documents that trained it."""
    if model.max_neighbors:
        raise UsageError(
            f"{model.config.classifier} keeps its training documents, and does not predict "
            "on Spark. Train a linear model: acs is the closest."
        )
    tables = {"fsel_classes": store.query("FROM main.fsel_classes")}
    for table in list_tables():
        part = table.name.removeprefix(f"{model.table_prefix}_")
        if part not in (table.name, *DOCUMENT_PARTS):
            tables[table.name] = store.run("spark/steps/read_model_part", part=part, **model.key)
    return store.settings, tables
