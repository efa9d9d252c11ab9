"""The methods that write a corpus out, after evaluating its models where needed."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from fsel_sql.api.methods import StoreHandle, public_method
from fsel_sql.api.model import Evaluation, Model
from fsel_sql.core.errors import UsageError
from fsel_sql.db.database import log
from fsel_sql.evaluation.saved_models import is_evaluated
from fsel_sql.keywords.extraction import store_keywords
from fsel_sql.models.metadata import find_saved_model, read_models
from fsel_sql.storage.store import Store
lazy from fsel_sql.outputs import publishing, report


class OutputMethods(StoreHandle):
    @public_method
    def report(self, path: str | os.PathLike[str], *, model: str | None = None) -> None:
        """Write one HTML page, which works offline, on the terms, a model and its mistakes.

        Args:
            path: The page. An existing file is replaced only if it is such a report.
            model: The model's name; by default "default", or else the first by name.
        """
        self._store.require_corpus()
        if model is None:
            names = sorted(each.name for each in read_models(self._store))
            model = "default" if "default" in names else next(iter(names), None)
        write_report(self._store, Path(path).expanduser(), model)

    @public_method
    def publish(
        self,
        path: str | os.PathLike[str],
        *,
        format: str = "duckdb",
        k: int = 1000,
        text: bool = False,
        columns: str | Sequence[str] = (),
        min_df: int = 3,
    ) -> None:
        """Write or replace a compact copy for dashboards.

        Args:
            path: A file; for parquet or csv, a directory with a file for each view.
            format: duckdb, parquet or csv.
            k: How many terms to keep of each list.
            text: Include the documents' text.
            columns: The extra columns of the documents to include.
            min_df: Omit terms that are in fewer distinct texts of the present corpus.
        """
        store = self._store
        store.require_corpus()
        columns = [columns] if isinstance(columns, str) else columns
        options: dict[str, Any] = {"format": format, "k": k, "columns": columns, "min_df": min_df}
        publishing.check_request(store, Path(path), **options)
        for metadata in read_models(store):
            if not is_evaluated(store, metadata):
                try:
                    Model(store, metadata.name).calibrate()
                except UsageError as error:
                    log.warning("Model %r is published without figures. %s", metadata.name, error)
        if not store.read_only:
            store_keywords(store)  # faster than the view's own extraction, and kept for next time
        publishing.publish(store, Path(path), text=text, **options)


def write_report(
    store: Store, path: Path, model_name: str | None, keywords: pa.Table | None = None
) -> Evaluation | None:
    """Cross-validate the model if that is needed or fast, and return any evaluation shown."""
    report.check_report_path(path)
    evaluation = None
    if model_name is not None:
        model, metadata = Model(store, model_name), find_saved_model(store, model_name)
        is_useful = report.is_small_corpus(store) or not is_evaluated(store, metadata)
        if is_useful and not metadata.is_calibrated and not store.read_only:
            try:
                model.calibrate()
            except UsageError as error:
                log.warning("The report has no cross-validated figures. %s", error)
        if is_evaluated(store, metadata):
            evaluation = model.evaluate()
    report.write_report(store, path, model_name, evaluation, keywords)
    return evaluation
