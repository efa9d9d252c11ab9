"""Run the steps in sql/outputs/report."""

import pyarrow as pa

from fsel_sql.storage.store import Store


def run_step(store: Store, name: str, /, **arguments: object) -> pa.Table:
    return store.run(f"outputs/report/steps/{name}", **arguments)
