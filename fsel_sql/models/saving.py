"""Copy a fitted model to the saved tables, and delete it from them."""

from datetime import UTC, datetime

from fsel_sql.core.errors import UsageError
from fsel_sql.models.classifiers import FitMethod
from fsel_sql.models.fit import Fit
from fsel_sql.models.metadata import ModelMetadata, find_saved_model, read_models
from fsel_sql.storage.store import Store


def check_model_name(name: str) -> None:
    if not name.strip() or "\0" in name:
        raise UsageError(f"name must be a non-empty string without NUL characters, not {name!r}.")


def save_model(fit: Fit, name: str) -> ModelMetadata:
    """Save the one model of `fit`, replacing any model of that name."""
    store, (config,) = fit.store, fit.configs
    if not store.count_rows(f"{fit.tables}_terms"):
        raise UsageError(
            f"No terms selected with n={config.n}, min_df={config.min_df}. "
            "Decrease n, or relax the filters."
        )
    models = {model.name: model for model in read_models(store)}
    model_id = max((model.model_id for model in models.values()), default=0) + 1
    if name in models:
        model_id = models[name].model_id
        delete_model(store, models[name])
    trained_at = datetime.now(UTC).replace(tzinfo=None)
    inputs = {"fit": fit.tables, "model_id": model_id}
    store.run("models/steps/save_model", name=name, trained_at=trained_at, **inputs)
    if config.fit_method is FitMethod.NEIGHBOURS:
        store.run("models/steps/save_vectors", **inputs)
    store.sync_schema()  # the macros list the models
    return find_saved_model(store, name)


def delete_model(store: Store, model: ModelMetadata) -> None:
    store.run("models/steps/delete_model", **model.key)
    if model.is_stale:  # it may have been the last to refer to the terms of removed documents
        store.run("storage/steps/prune_names")
