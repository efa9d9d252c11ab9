"""The methods that every kind of corpus has."""

from typing import Self

import pyarrow as pa

from fsel_sql.api.methods import StoreHandle, public_method
from fsel_sql.db.errors import translate_duckdb_errors


class BaseCorpus(StoreHandle):
    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the database, which lets other processes open it."""
        with self._store.lock, translate_duckdb_errors():
            self._store.close()

    @public_method
    def sql(self, query: str, parameters: object = None) -> pa.Table:
        """Run SQL on the database.

        Args:
            query: One or more statements.
            parameters: A list of values for its ?, or a dict of values for its $names.

        Returns:
            The rows of the last statement.
        """
        with translate_duckdb_errors(is_user_sql=True):
            return self._store.query(query, parameters)
