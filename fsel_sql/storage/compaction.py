"""Rewrite a database file, whose free blocks may still hold deleted rows."""

import secrets

from fsel_sql.core.atomic import write_atomically
from fsel_sql.core.errors import UsageError
from fsel_sql.db.sql_files import identifier, literal
from fsel_sql.storage.store import Store


def compact_database(store: Store) -> None:
    with store.transaction():
        store.run("storage/steps/prune_names")
    if store.path is None:
        return

    def check_is_only_connection(_: object) -> None:
        # Another connection would go on writing to the replaced file.
        if store.count_connections() > 1:
            raise UsageError(
                f"{store.path} has other open connections in this program. Close them first."
            )

    store.query("CHECKPOINT")
    target_name = identifier(f"fsel_{secrets.token_hex(8)}")
    # The connection keeps the old file locked until the new one is in place.
    with write_atomically(store.path, check_is_only_connection) as temporary_path:
        try:
            store.run(
                "storage/steps/copy_database",
                file=literal(str(temporary_path)),
                source_name=store.read_name(),
                target_name=target_name,
            )
        finally:
            store.query(f"DETACH DATABASE IF EXISTS {target_name}")
    store.reconnect()
