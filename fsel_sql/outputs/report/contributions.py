"""Find the terms that decided each misclassified document."""

import pyarrow as pa
import pyarrow.compute as pc

from fsel_sql.evaluation.fold_models import get_fold_models
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.outputs.report.steps import run_step
from fsel_sql.storage.store import Store

# Within both limits, a cross-validation takes a few seconds.
MAX_SMALL_CORPUS_TOKEN_COUNT = 200_000
MAX_SMALL_CORPUS_SCORE_COUNT = 50_000  # documents times classes
# Limits on the text of all examples together, for a model with n-gram features.
MAX_EXPLAINED_CHARACTER_COUNT = 2_000_000
MAX_EXACT_CHARACTER_COUNT = 100_000

DECIDING_TERM_SCHEMA = pa.schema(
    {"example_index": pa.int32(), "term": pa.string(), "contribution": pa.float64()}
)


def is_small_corpus(store: Store) -> bool:
    """Return whether the report may cross-validate when the evaluation does not require it."""
    (sizes,) = run_step(store, "read_corpus").to_pylist()
    return bool(
        sizes["tokens"] <= MAX_SMALL_CORPUS_TOKEN_COUNT
        and sizes["docs"] * sizes["classes"] <= MAX_SMALL_CORPUS_SCORE_COUNT
    )


def can_refit_folds(store: Store, model: ModelMetadata | None) -> bool:
    """Return whether held-out documents are explained by their folds' models."""
    if model is None or model.is_stale or model.max_neighbors:
        return False
    return is_small_corpus(store)


def find_deciding_terms(store: Store, model: ModelMetadata | None, examples: pa.Table) -> pa.Table:
    """Return (example_index, term, contribution); above 0 favours the predicted class."""
    if model is None or not examples:
        return DECIDING_TERM_SCHEMA.empty_table()
    inputs = _count_model_terms(store, model, examples)
    held_out_examples = examples.filter(examples["is_held_out"])
    contributions = []
    if held_out_examples and can_refit_folds(store, model):
        contributions = _compute_held_out_contributions(store, model, held_out_examples, inputs)
        examples = examples.filter(pc.invert(examples["is_held_out"]))
    contributions.append(
        run_step(store, "compute_contributions", examples=examples, **inputs, **model.key)
    )
    return run_step(
        store,
        "select_deciding_terms",
        contributions=pa.concat_tables(contributions),
        final_examples=examples,
    )


def _count_model_terms(
    store: Store, model: ModelMetadata, examples: pa.Table
) -> dict[str, pa.Table]:
    """Return the `counts` and `shares` arguments of the step compute_contributions."""
    if not model.config.has_features:
        counts = run_step(store, "read_term_counts", examples=examples)
        return {"counts": counts, "shares": counts}
    texts = run_step(
        store,
        "read_example_texts",
        examples=examples,
        max_length=MAX_EXPLAINED_CHARACTER_COUNT // len(examples),
        exact_character_count=MAX_EXACT_CHARACTER_COUNT,
    )
    counts = run_step(store, "count_features", texts=texts, model=model.name)
    shares = run_step(store, "attribute_features", texts=texts, counts=counts, model=model.name)
    return {"counts": counts, "shares": shares}


def _compute_held_out_contributions(
    store: Store, model: ModelMetadata, examples: pa.Table, inputs: dict[str, pa.Table]
) -> list[pa.Table]:
    contributions = []
    for fold_model in get_fold_models(store, model):
        if held_out := examples.filter(
            pc.is_in(examples["doc"], pa.array(fold_model.held_out_docs))
        ):
            with fold_model.restore(store) as tables:
                key = {"table_prefix": tables, "model_id": 0}
                contributions.append(
                    run_step(store, "compute_contributions", examples=held_out, **key, **inputs)
                )
    return contributions
