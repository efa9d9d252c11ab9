"""Recursive feature elimination with a linear SVM, by the saliency of each term."""

from collections.abc import Collection, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fsel_sql.models.config import TrainingConfig
from fsel_sql.models.linear_fitting import build_label_matrix
from fsel_sql.models.selectors.problem import Selection, SelectionProblem
from fsel_sql.models.solvers import Solver
from fsel_sql.models.training_matrix import build_training_matrix
from fsel_sql.numeric.matrices import Float32Array, IntArray
from fsel_sql.numeric.threads import map_in_threads

SVM_CONFIG = TrainingConfig("svm", weighting="log_tfidf", c=0.3, balanced=True)
RETAINED_FRACTION = 0.7
BLOCK_ENTRIES = 200_000  # of the matrix, which may be memory-mapped


def select_by_elimination(
    problem: SelectionProblem, sizes: Collection[int]
) -> Iterator[tuple[int, Selection]]:
    """The rounds do not depend on `sizes`, so a sweep selects what `train` selects."""
    remaining: IntArray = np.arange(len(problem.candidates))
    while len(remaining) >= min(sizes):
        indices, saliencies = _rank_by_saliency(problem, remaining)
        retained_count = int(RETAINED_FRACTION * len(remaining))
        for k in sizes:
            if retained_count < k <= len(remaining):
                yield k, Selection(indices[:k], saliencies[:k])
        remaining = np.sort(indices[:retained_count])


def _rank_by_saliency(problem: SelectionProblem, remaining: IntArray) -> Selection:
    store, terms = problem.store, problem.candidates.take(remaining)
    matrix, row_order = build_training_matrix(store, terms, str(SVM_CONFIG.weighting), problem.docs)
    class_count = pc.max(pc.list_flatten(problem.class_lists)).as_py() + 1
    labels = build_label_matrix(problem.class_lists.take(row_order), np.arange(class_count))
    solver = Solver(SVM_CONFIG, matrix, labels, problem.is_multi_label)

    def list_weights(class_index: int, weights: Float32Array) -> pa.Table:
        loss_increases = _compute_loss_increases(solver, class_index, weights)
        columns = np.flatnonzero(weights[:-1])
        return pa.table(
            [remaining[columns], weights[columns], loss_increases[columns]],
            names=["candidate_index", "weight", "loss_increase"],
        )

    def fit_group(class_indices: IntArray) -> pa.Table:
        weights = solver.fit_classes(class_indices, None)
        return pa.concat_tables(map(list_weights, class_indices, weights, strict=True))

    groups = solver.group_classes(store.threads)
    solutions = map_in_threads(fit_group, groups, store.threads, store.cores)
    ranking = store.run(
        "models/selectors/steps/rank_by_saliency",
        remaining=pa.table({"candidate_index": remaining}),
        solutions=pa.concat_tables(solutions),
    )
    return Selection(ranking["candidate_index"].to_numpy(), ranking["saliency"].to_numpy())


def _compute_loss_increases(
    solver: Solver, class_index: int, weights: Float32Array
) -> NDArray[np.float64]:
    """Return for each weight the increase in squared hinge loss if it alone were 0.

    Unlike an estimate from the Hessian, this counts the documents that would enter the margin.
    """
    vectors, (signs, costs) = solver.matrix.vectors, solver.compute_targets(class_index)
    violations = 1 - signs * (vectors @ weights)
    losses, increases = np.maximum(violations, 0) ** 2, np.zeros(len(weights))
    block_rows = max(1, len(signs) * BLOCK_ENTRIES // vectors.nnz)
    for start in range(0, len(signs), block_rows):
        offsets = vectors.indptr[start : start + block_rows + 1]
        entries = slice(offsets[0], offsets[-1])
        rows = np.repeat(np.arange(start, start + len(offsets) - 1), np.diff(offsets))
        columns = vectors.indices[entries]
        contributions = signs.take(rows) * weights.take(columns) * vectors.data[entries]
        new_losses = np.maximum(violations.take(rows) + contributions, 0) ** 2
        changes = costs.take(rows) * (new_losses - losses.take(rows))
        increases += np.bincount(columns, changes, len(weights))
    return increases
