"""Minimise the squared hinge loss of several small classes at once, in the dual.

Few documents are near a small class's margin. Each round takes those as the class's working set,
solves the dual there by a primal-dual active-set method, and scores all documents to check the
result. The working sets form one block-diagonal matrix, so a product serves all classes.

A class's weights are the sum of its documents' vectors times their `coefficients`. At the optimum,
a document has either a zero residual `sign - score - coefficient / (2 * cost)` and a coefficient
of its own sign, or a zero coefficient and a score beyond the margin.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy from scipy.sparse import csr_array

from fsel_sql.numeric.matrices import Float32Array, IntArray, SparseMatrix

MAX_ROUNDS = 12
INITIAL_ROWS_PER_POSITIVE, MIN_ADDED_ROWS = 3, 64
MARGIN_SLACK = 0.05  # a document this far beyond the margin may enter it within a round
DIAGONAL_WEIGHT = np.float32(0.7)  # in the preconditioner; the rest of a row is shared with others


def solve_small_classes(
    vectors: SparseMatrix,
    signs: Float32Array,
    costs: Float32Array,
    scales: Float32Array | None,
    tolerance: float,
) -> Iterator[tuple[int, Float32Array]]:
    """Yield the index and the weights of each class whose residuals fall below `tolerance`.

    The method has no line search, so a class may fail to converge. The last column of `vectors`
    is ones. `signs` and `costs` have the shape (classes, documents), and `scales`, which multiply
    the columns, (classes, columns). A class's result does not depend on the other classes.
    """
    class_indices, is_positive = np.arange(len(signs)), signs > 0
    centroids = (csr_array(is_positive, dtype=np.float32) @ vectors).toarray()
    centroids[:, -1] = 0
    similarities = _score_documents(vectors, centroids if scales is None else centroids * scales**2)
    is_working = _extend_working_sets(
        is_positive, similarities, INITIAL_ROWS_PER_POSITIVE * is_positive.sum(axis=1)
    )
    coefficients, scores = np.zeros_like(signs), np.zeros_like(signs)
    for round_index in range(MAX_ROUNDS):
        cells = np.flatnonzero(is_working)
        ridges, initial = 0.5 / costs, coefficients.take(cells)
        problem = _WorkingSets(vectors, is_working.sum(axis=1), cells, ridges.take(cells), scales)
        solved = problem.solve(signs.take(cells), initial, scores.take(cells), round_index)
        weights = problem.compute_weights(solved)
        scores, coefficients = _score_documents(vectors, weights), np.zeros_like(signs)
        coefficients.put(cells, solved)
        violations, multipliers = 1 - signs * scores, signs * coefficients
        errors = abs(np.minimum(ridges * multipliers - violations, multipliers)).max(axis=1)
        is_pending = ~(errors <= tolerance)
        yield from zip(class_indices[~is_pending], weights[~is_pending], strict=True)
        if not is_pending.any():
            return
        class_indices = class_indices[is_pending]
        signs, costs, coefficients, scores, violations = (
            array[is_pending] for array in (signs, costs, coefficients, scores, violations)
        )
        scales = None if scales is None else scales[is_pending]
        is_support = coefficients != 0
        is_working = _extend_working_sets(is_support, violations, is_support.sum(axis=1) // 2)


def _score_documents(vectors: SparseMatrix, weights: Float32Array) -> Float32Array:
    return np.ascontiguousarray((vectors @ weights.T).T)


def _extend_working_sets(
    is_kept: NDArray[np.bool_], priorities: Float32Array, added_counts: IntArray
) -> NDArray[np.bool_]:
    """Return `is_kept`, and for each class the other rows of the highest priority."""
    is_working = is_kept.copy()
    for index, count in enumerate(added_counts + MIN_ADDED_ROWS):
        rows = np.flatnonzero((priorities[index] > -MARGIN_SLACK) & ~is_kept[index])
        if len(rows) > count:
            rows = rows[np.argpartition(priorities[index, rows], -count)[-count:]]
        is_working[index, rows] = True
    return is_working


class _WorkingSets:
    """The dual problems of some classes. Each vector holds their working sets end to end."""

    def __init__(
        self,
        vectors: SparseMatrix,
        row_counts: IntArray,
        cells: IntArray,
        ridges: Float32Array,
        scales: Float32Array | None,
    ) -> None:
        self._row_counts, self._ridges, self._scales = row_counts, ridges, scales
        self._offsets = np.cumsum(row_counts) - row_counts
        rows, column_count = vectors[cells % vectors.shape[0]], vectors.shape[1]
        entry_offsets = rows.indptr[[*self._offsets, len(cells)]]
        for index in range(1, len(row_counts)):
            rows.indices[entry_offsets[index] : entry_offsets[index + 1]] += index * column_count
        squared_norms: Any = 1  # without the column of ones
        if scales is not None:
            rows.data *= scales.take(rows.indices)
            squared_norms = np.add.reduceat(np.square(rows.data), rows.indptr[:-1]) - 1
        shape = len(cells), len(row_counts) * column_count
        self._matrix = csr_array((rows.data, rows.indices, rows.indptr), shape)
        self._transposed = self._matrix.T
        self._diagonal = ridges + DIAGONAL_WEIGHT * squared_norms

    def solve(
        self, signs: Float32Array, coefficients: Float32Array, scores: Float32Array, effort: int
    ) -> Float32Array:
        """Improve `coefficients`, whose scores are `scores`. Early rounds need little `effort`."""
        residuals = signs - scores - self._ridges * coefficients
        for restart in range(3 if effort else 2):
            is_free = signs * np.where(coefficients != 0, coefficients, residuals) > 0
            if effort or restart:  # at first, all coefficients are 0
                coefficients *= is_free
                residuals = signs - self._multiply(coefficients)
            self._iterate_conjugate_gradients(coefficients, residuals, is_free, 3 + effort)
        return coefficients

    def compute_weights(self, coefficients: Float32Array) -> Float32Array:
        weights: Float32Array = (self._transposed @ coefficients).reshape(len(self._offsets), -1)
        return weights if self._scales is None else weights * self._scales

    def _iterate_conjugate_gradients(
        self,
        coefficients: Float32Array,
        residuals: Float32Array,
        is_free: NDArray[np.bool_],
        iteration_count: int,
    ) -> None:
        """Update the free coefficients and all residuals in place."""
        # The preconditioner is the diagonal plus the column of ones, by Sherman and Morrison.
        inverse = is_free / self._diagonal
        denominators = 1 + self._sum(inverse)
        step, previous_norms = np.zeros_like(residuals), np.ones_like(denominators)
        for _ in range(iteration_count):
            preconditioned = inverse * residuals
            preconditioned -= inverse * self._divide(self._sum(preconditioned), denominators)
            norms = self._sum(residuals * preconditioned)
            step = preconditioned + self._divide(norms, previous_norms) * step
            product, previous_norms = self._multiply(step), norms
            step_sizes = self._divide(norms, self._sum(step * product))
            coefficients += step_sizes * step
            residuals -= step_sizes * product

    def _multiply(self, coefficients: Float32Array) -> Float32Array:
        scores: Float32Array = self._matrix @ (self._transposed @ coefficients)
        return scores + self._ridges * coefficients

    def _sum(self, values: Float32Array) -> Float32Array:
        return np.add.reduceat(values, self._offsets)

    def _divide(self, numerators: Float32Array, denominators: Float32Array) -> Float32Array:
        """Return each class's quotient for each of its rows; 0 once the class has converged."""
        quotients = numerators / np.where(denominators > 1e-20, denominators, np.inf)
        return np.repeat(quotients, self._row_counts)
