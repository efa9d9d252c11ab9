"""Labelled documents with the predictions of one or two models: from a source, or stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsel_sql.core.errors import SourceError, UsageError, format_option
from fsel_sql.db.database import log
from fsel_sql.documents import staging
from fsel_sql.evaluation.duplicates import count_copies
from fsel_sql.evaluation.figures import compute_figures
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.prediction.inputs import count_texts
from fsel_sql.prediction.predictor import Predictor
from fsel_sql.sources import SourceOptions, open_source
from fsel_sql.storage.store import Store


@dataclass(frozen=True)
class Sample:
    models: Sequence[ModelMetadata]
    method: str
    docs: pa.Table  # (doc, id)
    actual: pa.Table  # (doc, class)
    predicted: Sequence[pa.Table]  # (doc, class), for each model
    copy_counts: Sequence[int]  # the documents that are near copies of each model's training ones

    def evaluate(self, store: Store, index: int) -> dict[str, Any]:
        """Return the fields of EvaluationResult for one of the models."""
        is_multi_label = self.models[index].is_multi_label
        figures = compute_figures(
            store, self.predicted[index], self.actual, is_multi_label, self.method
        )
        return figures | {"also_in_training": self.copy_counts[index]}

    def compare(self, store: Store) -> tuple[pa.Table, float]:
        """Return the documents on which two models differ, and the p-value of McNemar's test."""
        a, b = self.predicted
        step = "evaluation/steps/list_changed_predictions"
        changed = store.run(step, docs=self.docs, actual=self.actual, a=a, b=b)
        row = store.fetch_row("evaluation/steps/compute_mcnemar_p_value", changed=changed)
        return changed, row["p_value"]


def read_stored_sample(store: Store, a: ModelMetadata, b: ModelMetadata) -> Sample:
    """Return the test or cross-validated documents that evaluate both models."""
    outcomes = [
        store.run(
            "evaluation/steps/read_outcomes", model_id=model.model_id, other_id=other.model_id
        )
        for model, other in ((a, b), (b, a))
    ]
    if not outcomes[0]:
        raise UsageError(
            f"No stored document evaluates both {a.name!r} and {b.name!r}. Pass a labelled source."
        )
    method = outcomes[0]["method"][0].as_py()
    actual = outcomes[0].filter(pc.field("is_actual")).select(["doc", "class"])
    docs = np.unique(actual["doc"]) if method == "test" else np.empty(0, np.int32)
    model_ids = np.unique([a.model_id, b.model_id])
    tested = {"model_id": model_ids.repeat(len(docs)), "doc": np.tile(docs, len(model_ids))}
    copy_counts = dict(
        zip(*count_copies(store, pa.table(tested)).to_pydict().values(), strict=True)
    )
    return Sample(
        models=(a, b),
        method=method,
        docs=outcomes[0].group_by(["doc", "id"]).aggregate([]),
        actual=actual,
        predicted=[each.filter(pc.field("is_predicted")) for each in outcomes],
        copy_counts=[copy_counts.get(model.model_id, 0) for model in (a, b)],
    )


def read_source_sample(
    store: Store,
    predictors: Sequence[Predictor],
    source: object,
    options: SourceOptions,
    label_separator: str | None,
) -> Sample:
    """Return the source's labelled rows, less those that trained any of the models."""
    models = [predictor.model for predictor in predictors]
    rows = _read_labelled_rows(store, models, source, options, label_separator)
    docs = rows.append_column("doc", pa.array(np.arange(len(rows), dtype=np.int32)))
    labels, texts = docs["labels"].combine_chunks(), docs["text"].combine_chunks()
    counts = count_texts(store.tokeniser, texts)
    step = "evaluation/steps/count_source_copies"
    return Sample(
        models=models,
        method="test",
        docs=docs,
        actual=pa.table({"doc": pc.list_parent_indices(labels), "class": labels.flatten()}),
        predicted=[predictor.predict_visible_texts(texts) for predictor in predictors],
        copy_counts=[
            store.fetch_row(step, docs=docs, counts=counts, **model.key)["copy_count"]
            for model in models
        ],
    )


def _read_labelled_rows(
    store: Store,
    models: Sequence[ModelMetadata],
    source: object,
    options: SourceOptions,
    label_separator: str | None,
) -> pa.Table:
    with (
        staging.register_html_parser(store, store.settings.html),
        open_source(store.connection, source, replace(options, split="")) as opened,
        staging.stage_source(store, opened, label_separator=label_separator) as staged,
    ):
        if staged.counts_table:
            raise SourceError(
                f"{opened.name}: ready counts are evaluated by loading them as test rows."
            )
        rows = store.run(
            "evaluation/steps/read_labelled_rows",
            staged=staged.table,
            first_row=staged.first_row,
            model_ids=[model.model_id for model in models],
        )
    if not rows:
        raise SourceError(
            f"{opened.name}: no row has a label. Name the column with {format_option('label')}."
        )
    new_rows = rows.filter(~pc.field("has_trained"))
    if not new_rows:
        raise SourceError(f"{opened.name}: all {len(rows):,} labelled rows trained the model.")
    if len(new_rows) < len(rows):
        log.warning(
            "%s rows that trained the model are left out.", f"{len(rows) - len(new_rows):,}"
        )
    return new_rows
