"""Train a model, save it, and calibrate it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import numpy as np
import pyarrow as pa

from fsel_sql.core.progress import show_progress
from fsel_sql.documents.subsets import check_slice_classes, count_subset, find_documents
from fsel_sql.evaluation.calibration import fit_calibration_curve
from fsel_sql.evaluation.cross_validation import CrossValidator
from fsel_sql.evaluation.fold_models import FoldModels, is_worth_keeping, keep_fold_models
from fsel_sql.evaluation.folds import DEFAULT_FOLD_COUNT
from fsel_sql.evaluation.held_out import HeldOutScores
from fsel_sql.evaluation.novelty import store_novelty_baseline
from fsel_sql.evaluation.saved_models import read_original_training_set
from fsel_sql.models.config import TrainingConfig
from fsel_sql.models.fit import Fit, TrainingSet, read_training_set
from fsel_sql.models.fitting import fit_models
from fsel_sql.models.metadata import ModelMetadata, find_saved_model
from fsel_sql.models.saving import check_model_name, save_model
from fsel_sql.numeric.matrices import IntArray
from fsel_sql.prediction.stored import store_predictions
from fsel_sql.storage.store import Store


def train_model(
    store: Store, config: TrainingConfig, name: str, calibrate: bool, where: str | None
) -> None:
    check_model_name(name)
    is_multi_label = store.fetch_row("models/steps/inspect_labels")["is_multi_label"]
    training_set = read_training_set(store, is_multi_label)
    with ExitStack() as stack:
        if where is not None:
            # Evaluated once, as a condition such as random() < 0.5 differs between calls.
            docs = np.intersect1d(training_set.docs["doc"], find_documents(store, where))
            subset = stack.enter_context(count_subset(store, docs, is_majority=False))
            check_slice_classes(store, subset, where)
            training_set = TrainingSet(pa.table({"doc": docs}), subset, is_multi_label)
        held_out = None
        if calibrate or is_multi_label:
            scoring = _cross_validate(store, config, training_set, DEFAULT_FOLD_COUNT, 0)
            held_out = stack.enter_context(scoring)
        with fit_models(store, [config], training_set) as fit:
            if held_out and is_multi_label:
                held_out.set_thresholds(fit)
            model = save_model(fit, name)
        if held_out:
            model = _store_calibration(store, model, held_out)
    store_predictions(store, model)


def calibrate_model(store: Store, model: ModelMetadata, fold_count: int, seed: int) -> None:
    """Cross-validate a saved model's config on the documents that trained it."""
    training_set = read_original_training_set(store, model)
    fold_models = FoldModels()
    on_fitted = fold_models.add_fit if is_worth_keeping(model, fold_count, seed) else None
    with _cross_validate(
        store, model.config, training_set, fold_count, seed, on_fitted
    ) as held_out:
        model = _store_calibration(store, model, held_out)
    if fold_models:
        keep_fold_models(store, model, fold_models)
    store_predictions(store, model)


@contextmanager
def _cross_validate(
    store: Store,
    config: TrainingConfig,
    training_set: TrainingSet,
    fold_count: int,
    seed: int,
    on_fitted: Callable[[Fit, IntArray], None] | None = None,
) -> Iterator[HeldOutScores]:
    with ExitStack() as stack:
        with (
            CrossValidator(store, training_set, fold_count, seed) as validator,
            show_progress("Cross-validating", 1) as advance,
        ):
            scoring = validator.score_folds([config], advance=advance, on_fold_fitted=on_fitted)
            held_out = stack.enter_context(scoring)
        yield held_out


def _store_calibration(
    store: Store, model: ModelMetadata, held_out: HeldOutScores
) -> ModelMetadata:
    """Store the curve and the cross-validated predictions, and return the calibrated model."""
    slope, shift = fit_calibration_curve(held_out, model)
    store.run("evaluation/steps/store_calibration", slope=slope, shift=shift, **model.key)
    store_novelty_baseline(held_out, model)
    store.sync_schema()  # the macros list the calibrated models
    step = "evaluation/steps/store_cross_validated"
    store.run(step, scores=held_out.table, model=model.name, **model.key)
    return find_saved_model(store, model.name)
