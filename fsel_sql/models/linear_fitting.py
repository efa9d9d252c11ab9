"""Fit `svm` and `logistic` models in groups of classes, and store their weights."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy from scipy import sparse

from fsel_sql.models.class_scales import ClassScales
from fsel_sql.models.feature_matrix import select_features
from fsel_sql.models.fit import Fit
from fsel_sql.models.solvers import Solver
from fsel_sql.models.training_matrix import build_training_matrix
from fsel_sql.numeric.matrices import (
    Float32Array,
    IntArray,
    SparseMatrix,
    build_csr_matrix,
    find_indices,
)
from fsel_sql.numeric.naive_bayes import compute_blend_weights
from fsel_sql.numeric.threads import limit_blas_threads, map_in_threads

# Pruning drops the weights below this fraction of their class's largest, by `features`.
MIN_RELATIVE_WEIGHTS = {"auto": 0.01, "terms": 0.003}


def fit_by_solver(fit: Fit, model_ids: list[int]) -> None:
    members = fit.read_model_rows("members", 0)
    class_ids = fit.read_model_rows("classes", 0)["class_id"].to_numpy()
    docs, labels = members["doc"].to_numpy(), build_label_matrix(members["class_ids"], class_ids)
    shared_features = None
    for model_id in model_ids:
        config, features = fit.configs[model_id], None
        if config.has_features:
            features = shared_features = shared_features or select_features(fit.store, docs, labels)
            terms, step = features.terms, "models/steps/store_features"
            fit.store.run(step, fit=fit.tables, model_id=model_id, features=terms)
        else:
            terms = fit.read_model_rows("terms", model_id)
        if not terms:
            continue
        weighting = str(config.weighting)
        matrix, row_order = build_training_matrix(fit.store, terms, weighting, docs, features)
        solver = Solver(config, matrix, labels[row_order], fit.training_set.is_multi_label)
        is_blended = bool(features and features.suits_naive_bayes and not solver.is_multi_label)
        weights, intercepts = _solve(fit, model_id, solver, class_ids, is_blended)
        fit.store_solution(model_id, terms["term_id"].to_numpy(), class_ids, weights, intercepts)


def build_label_matrix(class_lists: pa.ChunkedArray, class_ids: IntArray) -> SparseMatrix:
    """Return a boolean matrix with a row for each list, and a column for each of `class_ids`."""
    rows = pc.list_parent_indices(class_lists).to_numpy()
    columns = find_indices(pc.list_flatten(class_lists), class_ids)
    shape = len(class_lists), len(class_ids)
    return build_csr_matrix(np.ones(len(rows), bool), (rows, columns), shape)


def _solve(
    fit: Fit, model_id: int, solver: Solver, class_ids: IntArray, is_blended: bool
) -> tuple[SparseMatrix, Float32Array]:
    """Return the weights, of shape (classes, terms), and the intercepts."""
    scales = None
    if solver.config.weighting == "per_class":
        scales = ClassScales(fit, model_id, class_ids, solver.matrix.vectors.shape[1] - 1)
    if is_blended:
        blend_weights, mean_blend_weights = compute_blend_weights(solver.matrix, solver.labels)

    def finish(indices: IntArray, solutions: Float32Array) -> tuple[SparseMatrix, Float32Array]:
        weights = solutions[:, :-1]
        if is_blended:
            weights += blend_weights[indices].toarray() - mean_blend_weights
        if solver.config.prunes_weights(solver.class_count):
            magnitudes = abs(weights)
            fraction = MIN_RELATIVE_WEIGHTS[solver.config.features or "terms"]
            weights *= magnitudes >= fraction * magnitudes.max(axis=1, keepdims=True)
        return sparse.csr_array(weights), solutions[:, -1].copy()

    def solve_group(indices: IntArray) -> tuple[SparseMatrix, Float32Array]:
        solutions = solver.fit_classes(indices, scales.compute_rows(indices) if scales else None)
        if solver.is_binary:
            return finish(np.arange(2), np.vstack([-solutions, solutions]))
        return finish(indices, solutions)

    if solver.is_joint:
        with limit_blas_threads():
            return finish(np.arange(len(class_ids)), solver.fit_softmax())
    groups, store = solver.group_classes(fit.store.threads), fit.store
    results = map_in_threads(solve_group, groups, store.threads, store.cores)
    weights, intercepts = zip(*results, strict=True)
    return sparse.vstack(weights), np.concatenate(intercepts)
