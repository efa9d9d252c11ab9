"""Keep the predictions of the stored test and unlabelled documents up to date."""

from fsel_sql.models.metadata import ModelMetadata, read_models
from fsel_sql.prediction.scoring import BatchScorer
from fsel_sql.storage.store import Store


def refresh_predictions(store: Store, first_doc: int = 0) -> None:
    """Store each saved model's missing predictions, for the documents from `first_doc` on."""
    for model in read_models(store):
        store_predictions(store, model, first_doc)


def store_predictions(store: Store, model: ModelMetadata, first_doc: int = 0) -> None:
    missing = store.run(
        "prediction/steps/find_unpredicted",
        first_doc=first_doc,
        has_features=model.config.has_features,
        **model.key,
    )
    scorer = BatchScorer(store, [model])
    for docs in scorer.split_batches(missing["doc"].to_numpy()):
        with scorer.score_stored(docs, best_only=not model.is_calibrated) as scores:
            store.run("prediction/steps/store_predictions", model=model.name, scores=scores)
