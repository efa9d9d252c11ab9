"""A store's models as Arrow tables, without its documents."""

import pyarrow as pa

from fsel_sql.db.definitions import list_tables
from fsel_sql.storage.store import Store
from fsel_sql.tokens import TokenSettings

type Snapshot = tuple[TokenSettings, dict[str, pa.Table]]


def take_snapshot(store: Store) -> Snapshot:
    names = [table.name for table in list_tables() if table.name.startswith("fsel_saved_")]
    with store.lock:
        tables = {name: store.query(f"FROM main.{name}") for name in [*names, "fsel_classes"]}
        tables["fsel_terms"] = store.run("storage/steps/read_segmented_terms")
    return store.settings, tables


def restore_snapshot(snapshot: Snapshot) -> Store:
    """Return a store in memory that predicts and explains as the original did."""
    settings, tables = snapshot
    store = Store(None)
    with store.transaction(settings):
        for name, rows in tables.items():
            store.append(name, rows)
        store.run("storage/steps/adopt_model_version")
    return store
