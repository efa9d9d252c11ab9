"""Classify and explain texts that are not stored."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pyarrow as pa

from fsel_sql.models.features import get_term_counter
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.prediction.inputs import InputBatch, count_texts, to_visible_texts
from fsel_sql.prediction.scoring import BatchScorer
from fsel_sql.prediction.single_text import SingleTextScorer, supports_single_text
from fsel_sql.storage.store import Store

TEXT_BATCH_SIZE = 10_000


class Predictor:
    """One saved model, with the weights that earlier calls have read."""

    def __init__(self, store: Store, model: ModelMetadata) -> None:
        self._store, self.model = store, model
        self._scorer = BatchScorer(store, [model])

    @cached_property
    def single_text_scorer(self) -> SingleTextScorer | None:
        is_supported = supports_single_text(self._store, self.model)
        return SingleTextScorer(self._store, self.model) if is_supported else None

    def find_cutoff(
        self, min_confidence: float | None, min_precision: float | None
    ) -> float | None:
        """Return the confidence below which the model abstains, or None if it never does."""
        if min_confidence is None and min_precision is None:
            return None
        limits = {"min_confidence": min_confidence, "min_precision": min_precision}
        store, name = self._store, self.model.name
        row = store.get_cached(
            f"cutoff {name}",
            (self.model, limits),
            lambda: store.fetch_row("prediction/steps/find_cutoff", model=name, **limits),
        )
        return float(row["cutoff"])

    def predict(
        self, batches: Iterable[InputBatch], top: int = 1, cutoff: float | None = None
    ) -> pa.Table:
        """Return the predictions. Their `id` is the index of the input row."""
        best_only = top == 1 and not self.model.is_calibrated
        arguments = {"model": self.model.name, "top": top, "cutoff": cutoff}
        results = []
        for first_index, doc_count, counts in batches:
            indices = np.arange(doc_count, dtype=np.int32)
            term_counts = np.bincount(counts["doc"].to_numpy(), minlength=doc_count)
            all_docs = pa.table(
                {"doc": indices, "id": indices + first_index, "term_count": term_counts}
            )
            for start in range(0, max(1, len(all_docs)), self._scorer.batch_size):
                docs = all_docs.slice(start, self._scorer.batch_size)
                with self._scorer.score_counts(docs["doc"].to_numpy(), counts, best_only) as scores:
                    step = "prediction/steps/format_predictions"
                    results.append(self._store.run(step, docs=docs, scores=scores, **arguments))
        return pa.concat_tables(results)

    def predict_visible_texts(self, texts: pa.Array, top: int = 1) -> pa.Table:
        """Classify texts from which any HTML has been removed. `doc` is a text's index."""
        counter, size = get_term_counter(self._store, self.model.config), TEXT_BATCH_SIZE
        chunks = ((start, texts[start : start + size]) for start in range(0, len(texts), size))
        batches = (
            InputBatch(start, len(chunk), count_texts(counter, pa.concat_arrays([chunk])))
            for start, chunk in chunks
        )
        return self.predict(batches, top).rename_columns({"id": "doc"})

    def explain(self, text: str, top: int) -> pa.Table:
        texts = to_visible_texts(self._store, pa.array([text]))
        return self._store.run(
            "prediction/steps/explain",
            counts=count_texts(get_term_counter(self._store, self.model.config), texts),
            texts=pa.table({"doc": [0], "text": texts}),
            model=self.model.name,
            top=top,
        )

    def find_similar(self, text: str, k: int) -> pa.Table:
        counts = count_texts(self._store.tokeniser, to_visible_texts(self._store, pa.array([text])))
        step = "prediction/steps/find_similar"
        return self._store.run(step, counts=counts, model=self.model.name, k=k)
