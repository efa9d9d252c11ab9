"""Predict the best class of one text without a query, as planning one takes milliseconds."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fsel_sql.models.features import get_term_counter
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.models.vectors import get_frequency_table
from fsel_sql.prediction.linear_scores import LinearScorer
from fsel_sql.prediction.scoring import should_multiply
from fsel_sql.storage.store import Store

SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "class": pa.string(),
        "score": pa.float64(),
        "matched_terms": pa.int32(),
        "confidence": pa.float64(),
        "rank": pa.int64(),
        "novelty": pa.float64(),
    }
)


def supports_single_text(store: Store, model: ModelMetadata) -> bool:
    """Label thresholds are applied only in SQL."""
    return should_multiply([model], 1) and not model.is_multi_label and not store.settings.html


class _Calibration:
    """The confidence and novelty of a best class, with the constants of their SQL macros."""

    def __init__(self, store: Store, model: ModelMetadata) -> None:
        self._row = store.fetch_row("prediction/steps/read_calibration", **model.key)
        self._quantiles = np.sort(np.array(self._row["quantiles"] or [], np.float32))

    def compute_confidence(self, scores: NDArray[np.float64], best: int) -> float:
        odds = np.exp(self._row["slope"] * (scores - scores.max()))
        return float(odds[best] / odds.sum())

    def compute_novelty(self, score: float, matched_fraction: float) -> tuple[float | None, bool]:
        """Return the novelty, and whether the model abstains at it."""
        if not len(self._quantiles):
            return None, False
        row = self._row
        outlier_score = (
            row["unmatched_weight"] * (1 - matched_fraction) - row["score_weight"] * score
        )
        lower_count = int(self._quantiles.searchsorted(np.float32(outlier_score)))
        return lower_count / len(self._quantiles), row["is_novel"][lower_count]


class SingleTextScorer(LinearScorer):
    def __init__(self, store: Store, model: ModelMetadata) -> None:
        super().__init__(store, [model])
        self._counter = get_term_counter(store, model.config)
        self._weighting = str(model.config.weighting)
        self._index_by_term = {term: i for i, term in enumerate(self._terms["term"].to_pylist())}
        self._term_weights = self._terms["weight"].to_numpy()
        self._intercepts = self._classes["intercept"].to_numpy()
        self._precedence_order = np.argsort(self._classes["precedence"].to_numpy())
        names = store.run("prediction/steps/read_class_names", **model.key)["class"]
        self._class_names = names.combine_chunks()
        first_row = pa.RecordBatch.from_pylist([{"id": "1", "rank": 1}], SCHEMA)
        self._constant_columns = first_row.columns
        self._calibration = _Calibration(store, model) if model.is_calibrated else None

    def predict(self, text: str, cutoff: float | None) -> pa.Table:
        index_by_term, counts = self._index_by_term, self._counter.count_text(text)
        entries = [
            (index_by_term[term], tf) for term, tf in counts.items() if term in index_by_term
        ]
        indices, tf = np.array(entries, np.intp).reshape(-1, 2).T
        inputs = get_frequency_table(self._store, self._weighting, int(tf.max(initial=1)))[tf - 1]
        if self._weighting != "counts":
            inputs *= self._term_weights[indices]
            inputs /= np.sqrt(inputs @ inputs) or 1
        scores = inputs @ self._weights[indices] + self._intercepts
        # Scores compare as FLOAT, and argmax takes the first of equal ones.
        best = self._precedence_order[scores[self._precedence_order].astype(np.float32).argmax()]
        columns = list(self._constant_columns)
        columns[1:4] = [
            self._class_names[best : best + 1],
            pa.array(scores[best : best + 1]),
            pa.array([len(entries)], pa.int32()),
        ]
        if calibration := self._calibration:
            confidence = calibration.compute_confidence(scores, best)
            matched_fraction = len(entries) / max(len(counts), 1)
            novelty, is_novel = calibration.compute_novelty(scores[best], matched_fraction)
            columns[4], columns[6] = (pa.array([x], pa.float64()) for x in (confidence, novelty))
            if cutoff is not None and (confidence < cutoff or is_novel):
                columns[1] = self._constant_columns[1]
        return pa.Table.from_arrays(columns, schema=SCHEMA)
