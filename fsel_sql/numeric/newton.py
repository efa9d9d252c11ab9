"""Minimise a convex loss of a linear model's scores plus half its squared weights.

This is Newton's method with conjugate gradients, which needs only products with the matrix. So the
matrix is never copied whole, and may be memory-mapped.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fsel_sql.numeric.design_matrix import DesignMatrix
from fsel_sql.numeric.losses import Loss
from fsel_sql.numeric.matrices import Float32Array, IndexArray

MAX_NEWTON_STEPS = 200
MAX_CG_ITERATIONS = 500
# Stop after the step that decreases the objective by less than this fraction of the squared norm.
TOLERANCE, WARM_START_TOLERANCE = 1e-5, 1e-1
NEIGHBOURS_PER_POSITIVE, SAMPLE_STRIDE = 6, 20
CG_RELATIVE_RESIDUAL = 0.2
# The weight of the Hessian's diagonal in the preconditioner. A weight of 1 is slower on most text.
DIAGONAL_WEIGHT = 0.01


def minimise_loss(
    matrix: DesignMatrix,
    loss: Loss,
    scale: Float32Array,
    penalty: Float32Array,
    initial_intercept: float = 0,
) -> Float32Array:
    """Return the optimal weights for the matrix with its columns multiplied by `scale`.

    `scale` has the shape of the weights. `penalty` is 1 for a regularised weight, else 0.
    """
    weights = np.zeros_like(scale)
    weights[-1] = initial_intercept
    scores = np.full((matrix.row_count, *scale.shape[1:]), initial_intercept, np.float32)
    return _iterate_newton(matrix, loss, scores, weights, scale, penalty, TOLERANCE) * scale


def approximate_minimum(
    matrix: DesignMatrix,
    select_loss: Callable[[IndexArray], Loss],
    scale: Float32Array,
    penalty: Float32Array,
    is_positive: NDArray[np.bool_],
    tolerance: float,
) -> Float32Array:
    """Approximate `minimise_loss` for a small class against the rest, in under half the time.

    From zero, the first steps involve every row. So start from the solution for the positive rows,
    the rows nearest to their sum, and a sample. `select_loss(rows)` is the loss of those rows.
    """
    centroid = matrix.vectors[np.flatnonzero(is_positive)].sum(axis=0)
    centroid[-1] = 0
    similarities = matrix.vectors @ centroid
    neighbour_count = min(NEIGHBOURS_PER_POSITIVE * int(is_positive.sum()), matrix.row_count)
    is_sampled = is_positive.copy()
    is_sampled[np.argpartition(similarities, -neighbour_count)[-neighbour_count:]] = True
    is_sampled[::SAMPLE_STRIDE] = True
    rows, columns, vectors, squares = matrix.select_rows(is_sampled)
    weights = np.zeros_like(scale)
    weights[-1] = -1
    weights[columns] = _iterate_newton(
        DesignMatrix(vectors, squares, matrix.max_copy_entries),
        select_loss(rows),
        np.full(vectors.shape[0], -1, np.float32),
        weights[columns],
        scale[columns],
        penalty[columns],
        WARM_START_TOLERANCE,
    )
    scores, loss = matrix.vectors @ (scale * weights), select_loss(slice(None))
    return scale * _iterate_newton(matrix, loss, scores, weights, scale, penalty, tolerance)


def _iterate_newton(
    matrix: DesignMatrix,
    loss: Loss,
    scores: Float32Array,
    weights: Float32Array,
    scale: Float32Array,
    penalty: Float32Array,
    tolerance: float,
) -> Float32Array:
    """Update `weights`, which are unscaled, and their `scores` in place; return `weights`."""
    for _ in range(MAX_NEWTON_STEPS):
        direction, decrement = _compute_direction(matrix, loss, scores, weights, scale, penalty)
        if not decrement > 0:
            break
        score_change = matrix.vectors @ (scale * direction)
        step_size = _search_line(loss, scores, score_change, penalty * weights, penalty * direction)
        weights += step_size * direction
        scores += step_size * score_change
        if decrement <= tolerance * _dot(weights, weights):
            break
    return weights


def _compute_direction(
    matrix: DesignMatrix,
    loss: Loss,
    scores: Float32Array,
    weights: Float32Array,
    scale: Float32Array,
    penalty: Float32Array,
) -> tuple[Float32Array, float]:
    """Return the Newton direction, and the first-order decrease of the objective along it."""
    derivatives = loss(scores)
    rows, columns, vectors, squares = matrix.select_rows(derivatives.find_active_rows())
    derivatives, transposed = derivatives.select_rows(rows), vectors.T
    descent = -penalty * weights
    scale, penalty = scale[columns], penalty[columns]

    def multiply_hessian(step: Float32Array) -> Float32Array:
        product: Float32Array = transposed @ derivatives.multiply_hessian(vectors @ (scale * step))
        product *= scale
        product += penalty * step
        return product

    descent[columns] += scale * (transposed @ derivatives.negative_gradient)
    diagonal = 1 + DIAGONAL_WEIGHT * scale * scale * (squares.T @ derivatives.curvature)
    direction = descent.copy()  # the Newton direction of the columns where only the penalty acts
    direction[columns] = _solve_linear_system(multiply_hessian, descent[columns], 1 / diagonal)
    return direction, _dot(descent, direction)


def _solve_linear_system(
    multiply: Callable[[Float32Array], Float32Array],
    target: Float32Array,
    preconditioner: Float32Array,
) -> Float32Array:
    """Conjugate gradients. SciPy's `cg` works in double precision, and on vectors only."""
    solution, residual = np.zeros_like(target), target.copy()
    step = preconditioner * residual
    residual_norm = _dot(residual, step)
    tolerance = CG_RELATIVE_RESIDUAL**2 * _dot(target, target)
    for _ in range(MAX_CG_ITERATIONS):
        product = multiply(step)
        if not (curvature := _dot(step, product)) > 0:
            break
        solution += residual_norm / curvature * step
        residual -= residual_norm / curvature * product
        if _dot(residual, residual) <= tolerance:
            break
        preconditioned = preconditioner * residual
        previous_norm, residual_norm = residual_norm, _dot(residual, preconditioned)
        step *= residual_norm / previous_norm
        step += preconditioned
    return solution


def _search_line(
    loss: Loss,
    scores: Float32Array,
    score_change: Float32Array,
    weights: Float32Array,
    direction: Float32Array,
) -> float:
    """Return the step size that minimises the objective along `direction`, within 1%."""
    penalty_slope, penalty_curvature = _dot(weights, direction), _dot(direction, direction)
    lower_bound, step_size, upper_bound = 0.0, 1.0, 16.0
    for _ in range(30):
        derivatives = loss(scores + step_size * score_change)
        descent = _dot(derivatives.negative_gradient, score_change)
        descent = descent - penalty_slope - step_size * penalty_curvature
        if descent > 0:
            lower_bound = step_size
        else:
            upper_bound = step_size
        previous_size = step_size
        loss_curvature = _dot(score_change, derivatives.multiply_hessian(score_change))
        step_size += descent / max(penalty_curvature + loss_curvature, 1e-30)
        if not lower_bound <= step_size <= upper_bound:
            step_size = (lower_bound + upper_bound) / 2
        if abs(step_size - previous_size) < 0.01 * step_size:
            break
    return step_size


def _dot(left: NDArray[Any], right: NDArray[Any]) -> float:
    return float(np.vdot(left, right))
