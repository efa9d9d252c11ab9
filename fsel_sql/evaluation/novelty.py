"""Record what held-out documents look like to a model, as the baseline of `novelty`."""

import numpy as np

from fsel_sql.evaluation.held_out import HeldOutScores
from fsel_sql.models.features import get_term_counter
from fsel_sql.models.metadata import ModelMetadata

MAX_SAMPLE_DOCS = 4000  # enough to place the 99th percentile


def store_novelty_baseline(held_out: HeldOutScores, model: ModelMetadata) -> None:
    store, has_features = held_out.store, model.config.has_features
    sample = store.run(
        "evaluation/steps/sample_calibration_docs",
        scores=held_out.table,
        max_docs=MAX_SAMPLE_DOCS,
        with_text=has_features,
    )
    if has_features:
        counts = get_term_counter(store, model.config).count(sample["text"].combine_chunks())
        term_counts = np.bincount(counts.text_indices, minlength=len(sample))
        sample = sample.drop_columns("term_count").append_column("term_count", [term_counts])
    store.run("evaluation/steps/store_novelty_baseline", sample_docs=sample, **model.key)
