"""The methods that find, compare and drop saved models."""

import pyarrow as pa

from fsel_sql.api.methods import StoreHandle, public_method
from fsel_sql.api.model import Model
from fsel_sql.models.metadata import find_saved_model
from fsel_sql.models.saving import delete_model


class SavedModelMethods(StoreHandle):
    @public_method
    def model(self, name: str = "default") -> Model:
        """Look up a saved model.

        Returns:
            A handle that is valid until the model is replaced or dropped.
        """
        self._store.require_corpus()
        return Model(self._store, name)

    @public_method
    def list_models(self) -> pa.Table:
        """The saved models.

        Returns:
            model, trained_at, classifier, docs, terms, calibrated, stale and settings.
        """
        self._store.require_corpus()
        return self._store.run("api/steps/list_models")

    @public_method
    def drop_model(self, name: str) -> None:
        """Delete a saved model and its predictions."""
        with self._store.transaction():
            delete_model(self._store, find_saved_model(self._store, name))
