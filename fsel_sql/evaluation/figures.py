"""Compute the figures of predictions that are not stored."""

from typing import Any

import pyarrow as pa

from fsel_sql.storage.store import Store


def compute_figures(
    store: Store, predicted: pa.Table, actual: pa.Table, is_multi_label: bool, method: str = "test"
) -> dict[str, Any]:
    """Return the fields of EvaluationResult but also_in_training. Both tables are (doc, class)."""
    with store.create_temp_table(
        "outcomes",
        "evaluation/steps/list_outcomes",
        predicted=predicted,
        actual=actual,
        is_multi_label=is_multi_label,
    ) as outcomes:
        inputs = {"outcomes": outcomes, "method": method}
        return store.fetch_row("evaluation/steps/compute_quality", **inputs) | {
            "per_class": store.run("evaluation/steps/compute_class_quality", **inputs),
            "confusion": store.run("evaluation/steps/compute_confusion", **inputs),
        }
