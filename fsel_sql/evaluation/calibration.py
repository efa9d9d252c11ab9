"""Fit the curve that sql/prediction/fsel_add_confidence.sql applies, on held-out scores."""

import numpy as np
from numpy.typing import NDArray
lazy from scipy.optimize import minimize

from fsel_sql.evaluation.held_out import HeldOutScores
from fsel_sql.models.metadata import ModelMetadata

MAX_SAMPLE_SCORES = 1_000_000


def fit_calibration_curve(held_out: HeldOutScores, model: ModelMetadata) -> tuple[float, float]:
    """Return the slope and shift that maximise the likelihood of the labels."""
    sample = held_out.store.run(
        "evaluation/steps/read_held_scores",
        scores=held_out.table,
        max_docs=MAX_SAMPLE_SCORES // model.class_count,
    )
    scores, targets = sample["score"].to_numpy(), sample["is_actual"].to_numpy().astype(float)
    multiplicities = sample["multiplicity"].to_numpy().astype(float)
    _, offsets, docs = np.unique(
        sample["ordinal"].to_numpy(), return_index=True, return_inverse=True
    )
    if not model.is_multi_label:
        scores = scores - np.maximum.reduceat(scores, offsets)[docs]
        # A document counts only if its fold's model has its class. Smooth the targets by
        # 1 / (document count + 2), so that the slope stays finite on separable data.
        has_class = np.add.reduceat(targets, offsets)
        label_smoothing = 1 / (len(offsets) + 2)
        uniform_targets = multiplicities * (has_class / np.bincount(docs, multiplicities))[docs]
        targets = (1 - label_smoothing) * targets + label_smoothing * uniform_targets
    score_scale = scores.std() or 1.0

    def differentiate_loss(parameters: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        """Return the mean loss, and its gradient by the slope's logarithm and the shift."""
        scaled = np.exp(parameters[0]) / score_scale * scores
        if model.is_multi_label:
            logits = scaled + parameters[1]
            log_totals = np.maximum(logits, 0) + np.log1p(np.exp(-abs(logits)))
            loss = multiplicities @ log_totals - targets @ logits
            residuals = multiplicities * np.exp(logits - log_totals) - targets
        else:
            totals = np.add.reduceat(odds := multiplicities * np.exp(scaled), offsets)
            loss = has_class @ np.log(totals) - targets @ scaled
            residuals = odds * (has_class / totals)[docs] - targets
        gradient = np.array([residuals @ scaled, residuals.sum() * model.is_multi_label])
        return float(loss / len(offsets)), gradient / len(offsets)

    log_slope, shift = minimize(differentiate_loss, [0, 0], jac=True, bounds=[(-8, 8), (-20, 20)]).x
    return float(np.exp(log_slope) / score_scale), float(shift)
