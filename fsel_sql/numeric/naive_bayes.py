"""Naive Bayes on unit vectors, whose weights are added to those of a discriminative model.

The solver gives weight only to what separates the documents near a margin. Naive Bayes also
credits the rare features of the others, and the sum makes fewer errors than either.
"""

import numpy as np

from fsel_sql.numeric.design_matrix import DesignMatrix
from fsel_sql.numeric.matrices import Float32Array, SparseMatrix

SMOOTHING = 0.01
BLEND_WEIGHT = 0.05


def compute_blend_weights(
    matrix: DesignMatrix, labels: SparseMatrix
) -> tuple[SparseMatrix, Float32Array]:
    """Return weights of shape (classes, features), and their mean over classes, to subtract.

    Each class's sum of vectors is scaled to the same total. The denominators of the probabilities
    are then equal and can be omitted, which leaves a weight of 0 where a class lacks a feature.
    """
    sums = (labels.T.tocsr().astype(np.float32) @ matrix.vectors)[:, :-1]
    totals = sums.sum(axis=1)
    sums.data *= totals.mean() / np.repeat(totals, np.diff(sums.indptr))
    sums.data = np.float32(BLEND_WEIGHT) * np.log1p(sums.data / np.float32(SMOOTHING))
    return sums, sums.sum(axis=0) / sums.shape[0]
