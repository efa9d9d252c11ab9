"""Evaluate a saved model, without giving a figure that is true of no model."""

from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from fsel_sql.core.errors import UsageError
from fsel_sql.evaluation.duplicates import count_test_copies
from fsel_sql.models.fit import TrainingSet
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.storage.store import Store


@dataclass(frozen=True)
class EvaluationResult:
    """Figures from 0 to 1, on documents that did not train the model."""

    method: str  # "test" or "cross-validation"
    docs: int
    accuracy: float
    micro_f1: float
    macro_f1: float
    also_in_training: int  # test documents that are copies or near copies of training ones
    per_class: pa.Table = field(repr=False)
    confusion: pa.Table = field(repr=False)

    def __str__(self) -> str:
        documents = "test documents" if self.method == "test" else "documents, cross-validated"
        line = (
            f"Macro-F1 {100 * self.macro_f1:.1f}, micro-F1 {100 * self.micro_f1:.1f}, "
            f"accuracy {100 * self.accuracy:.1f} on {self.docs:,} {documents}."
        )
        if self.also_in_training:
            line += (
                f" {self.also_in_training:,} of their texts, or near copies, are also in training."
            )
        return line


def is_evaluated(store: Store, model: ModelMetadata) -> bool:
    return bool(store.fetch_row("evaluation/steps/is_evaluated", **model.key)["is_evaluated"])


def read_evaluation(store: Store, model: ModelMetadata) -> dict[str, Any]:
    """Return the fields of EvaluationResult for a model that `is_evaluated`."""
    inputs = {"model": model.name, "copy_counts": count_test_copies(store, model.model_id)}
    return store.fetch_row("evaluation/steps/read_quality", **inputs) | {
        "per_class": read_model_view(store, "evaluation", model),
        "confusion": read_model_view(store, "confusion", model),
    }


def read_model_view(store: Store, view: str, model: ModelMetadata) -> pa.Table:
    return store.run("evaluation/steps/read_model_view", view=view, model=model.name)


def read_original_training_set(store: Store, model: ModelMetadata) -> TrainingSet:
    """Return the documents that trained `model`, provided that a fit would repeat its training."""
    if model.is_stale:
        changes = store.fetch_row("evaluation/steps/count_changed_docs", **model.key)
        cause = "a user metric in its settings has been redefined"
        if changed_count := changes["changed_count"]:
            cause = (
                f"{changed_count:,} of its training documents were relabelled, replaced or removed"
            )
        if changed_count or changes["has_redefined_metric"]:
            raise UsageError(
                f"The model {model.name!r} is stale and cannot be cross-validated: {cause}. "
                "Train it again."
            )
    docs = store.run("models/steps/read_members", **model.key).select(["doc"])
    return TrainingSet(docs, None, model.is_multi_label)
