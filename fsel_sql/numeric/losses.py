"""The losses of `svm` and `logistic`, by their derivatives at each document's scores."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fsel_sql.numeric.matrices import Float32Array, IndexArray, IntArray


@dataclass(frozen=True)
class LossDerivatives:
    negative_gradient: Float32Array
    curvature: Float32Array
    probabilities: Float32Array | None = None  # softmax only: of each class

    def multiply_hessian(self, score_change: Float32Array) -> Float32Array:
        if self.probabilities is not None:
            mean_change = np.einsum("dc,dc->d", self.probabilities, score_change)
            score_change = score_change - mean_change[:, None]
        return self.curvature * score_change

    def find_active_rows(self) -> NDArray[np.bool_] | None:
        """Return a mask of the documents with non-zero derivatives; None stands for all."""
        if self.probabilities is not None:
            return None
        return (self.curvature > 0) | (self.negative_gradient != 0)

    def select_rows(self, rows: IndexArray) -> Self:
        return type(self)(self.negative_gradient[rows], self.curvature[rows], self.probabilities)


type Loss = Callable[[Float32Array], LossDerivatives]
type BinaryLoss = Callable[[Float32Array, Float32Array, Float32Array], LossDerivatives]


def differentiate_squared_hinge(
    signs: Float32Array, costs: Float32Array, scores: Float32Array
) -> LossDerivatives:
    margin_violation = 1 - signs * scores
    curvature = 2 * costs * (margin_violation > 0)
    return LossDerivatives(curvature * margin_violation * signs, curvature)


def differentiate_logistic(
    signs: Float32Array, costs: Float32Array, scores: Float32Array
) -> LossDerivatives:
    error_probability = 1 / (1 + np.exp(np.clip(signs * scores, -15, 50)))
    weighted_error = costs * error_probability
    return LossDerivatives(weighted_error * signs, weighted_error * (1 - error_probability))


def differentiate_softmax(
    classes: IntArray, costs: Float32Array, scores: Float32Array
) -> LossDerivatives:
    probabilities = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -50))
    probabilities /= probabilities.sum(axis=1, keepdims=True)
    curvature = costs[:, None] * probabilities
    negative_gradient = -curvature
    negative_gradient[np.arange(len(classes)), classes] += costs
    return LossDerivatives(negative_gradient, curvature, probabilities)
