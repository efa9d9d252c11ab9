"""Set up `svm` and `logistic` as scikit-learn's LinearSVC and LogisticRegression define them."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from fsel_sql.models.classifiers import CLASSIFIERS
from fsel_sql.models.config import MAX_CLASSES_FOR_EXACT_WEIGHTS, TrainingConfig
from fsel_sql.numeric import losses
from fsel_sql.numeric.active_set import solve_small_classes
from fsel_sql.numeric.design_matrix import DesignMatrix
from fsel_sql.numeric.matrices import Float32Array, IndexArray, IntArray, SparseMatrix
from fsel_sql.numeric.newton import approximate_minimum, minimise_loss

# The dual solver takes a class with at most this many matrix entries, and this fraction of all.
MAX_SMALL_CLASS_ENTRIES, MAX_SMALL_CLASS_FRACTION = 60_000, 1 / 8
EXACT_TOLERANCE, APPROXIMATE_TOLERANCE = 0.003, 0.1  # of its residuals
# A group of classes is solved at once, in arrays with a row for each class.
MAX_GROUP_SIZE, MAX_GROUP_CELLS, MAX_GROUP_MEMBER_ENTRIES = 32, 2_000_000, 300_000
# Where `TrainingConfig.prunes_weights`, and only there:
MIN_WORK_FOR_APPROXIMATION = 20_000_000  # matrix entries times classes
MAX_SOFTMAX_WEIGHTS = 10_000_000  # above it, logistic fits each class against the rest


@dataclass(frozen=True)
class Solver:
    """Each solution is a class's weights, followed by its intercept."""

    config: TrainingConfig
    matrix: DesignMatrix
    labels: SparseMatrix  # boolean, of shape (documents, classes)
    is_multi_label: bool

    @property
    def class_count(self) -> int:
        return int(self.labels.shape[1])

    @property
    def is_binary(self) -> bool:
        return self.class_count == 2 and not self.is_multi_label

    @property
    def is_joint(self) -> bool:
        """Whether `fit_softmax` applies, rather than `fit_classes`."""
        if self.is_multi_label or self.is_binary or self.config.weighting == "per_class":
            return False
        is_large = self.class_count * len(self._penalty) > MAX_SOFTMAX_WEIGHTS
        is_probabilistic = CLASSIFIERS[self.config.classifier].is_probabilistic
        return is_probabilistic and not (is_large and self.config.prunes_weights(self.class_count))

    def compute_targets(self, class_index: int) -> tuple[Float32Array, Float32Array]:
        """Return each document's sign and cost in the fit of one class against the rest."""
        doc_count = self.matrix.row_count
        members = self._class_members
        member_rows = members.indices[members.indptr[class_index] : members.indptr[class_index + 1]]
        member_count = len(member_rows)
        if not self.config.balanced or member_count == doc_count:
            class_weights = 1.0, 1.0
        elif self.is_multi_label or self.is_binary:
            class_weights = doc_count / 2 / member_count, doc_count / 2 / (doc_count - member_count)
        else:
            class_weights = doc_count / self.class_count / member_count, 1.0
        signs = np.full(doc_count, -1, np.float32)
        costs = np.full(doc_count, self._cost * np.float32(class_weights[1]))
        signs[member_rows], costs[member_rows] = 1, self._cost * np.float32(class_weights[0])
        return signs, costs

    def group_classes(self, thread_count: int) -> list[IntArray]:
        """Return the arguments of `fit_classes` for consecutive classes; of two, the second."""
        if self.is_binary:
            return [np.array([1])]
        max_size = max(1, min(MAX_GROUP_SIZE, MAX_GROUP_CELLS // max(self.matrix.vectors.shape)))
        fills = np.maximum(self._class_entries / MAX_GROUP_MEMBER_ENTRIES, 1 / max_size)
        fills[~self._is_small] = 1
        group_count = np.ceil(fills.sum() / thread_count) * thread_count
        group_numbers = (np.cumsum(fills) - fills / 2) * group_count // fills.sum()
        return np.split(np.arange(self.class_count), np.flatnonzero(np.diff(group_numbers)) + 1)

    def fit_classes(self, class_indices: IntArray, scales: Float32Array | None) -> Float32Array:
        """Fit each class against the rest. `scales` multiply the columns, with a row for each."""
        solutions = {}
        if len(rows := np.flatnonzero(self._is_small[class_indices])):
            signs, costs = np.stack([*map(self.compute_targets, class_indices[rows])], axis=1)
            tolerance = APPROXIMATE_TOLERANCE if self._is_approximate else EXACT_TOLERANCE
            small_scales = None if scales is None else scales[rows]
            solved = solve_small_classes(self.matrix.vectors, signs, costs, small_scales, tolerance)
            solutions = {int(rows[index]): weights for index, weights in solved}
        for row, class_index in enumerate(class_indices):
            if row not in solutions:
                scale = np.ones_like(self._penalty) if scales is None else scales[row]
                solutions[row] = self._fit_by_newton(class_index, scale)
        return np.vstack([solutions[row] for row in range(len(class_indices))])

    def _fit_by_newton(self, class_index: int, scale: Float32Array) -> Float32Array:
        binary_loss = CLASSIFIERS[self.config.classifier].binary_loss
        assert binary_loss
        doc_count, column_count = self.matrix.vectors.shape
        signs, costs = self.compute_targets(class_index)
        member_count = int((is_member := signs > 0).sum())
        if member_count == doc_count:
            return np.array(np.arange(column_count) == column_count - 1, np.float32)

        def select_loss(rows: IndexArray) -> losses.Loss:
            return partial(binary_loss, signs[rows], costs[rows])

        is_small_class = 4 * member_count < doc_count
        if is_small_class and self._is_approximate:
            # The intercept dominates the norm of a tiny class's weights, which loosens the test.
            tolerance = 1e-3 if self.class_count > MAX_CLASSES_FOR_EXACT_WEIGHTS else 1e-2
            return approximate_minimum(
                self.matrix, select_loss, scale, self._penalty, is_member, tolerance
            )
        loss = select_loss(slice(None))
        return minimise_loss(self.matrix, loss, scale, self._penalty, -1 if is_small_class else 0)

    def fit_softmax(self) -> Float32Array:
        """Return the solutions of all classes."""
        class_weights = np.ones(self.class_count)
        if self.config.balanced:
            class_sizes = np.diff(self._class_members.indptr)
            class_weights = self.matrix.row_count / self.class_count / class_sizes
        costs = self._cost * class_weights.astype(np.float32)[self.labels.indices]
        loss = partial(losses.differentiate_softmax, self.labels.indices, costs)
        scale = np.ones((len(self._penalty), self.class_count), np.float32)
        weights = minimise_loss(self.matrix, loss, scale, self._penalty[:, None])
        weights[-1] -= weights[-1].mean()  # only the differences between intercepts matter
        return weights.T

    @property
    def _cost(self) -> np.float32:
        return np.float32(self.config.c or 1)

    @property
    def _is_approximate(self) -> bool:
        is_large = self.matrix.vectors.nnz * self.class_count > MIN_WORK_FOR_APPROXIMATION
        return is_large and self.config.prunes_weights(self.class_count)

    @cached_property
    def _is_small(self) -> NDArray[np.bool_]:
        """Whether each class goes to the dual solver, which is for the squared hinge loss."""
        limit = min(MAX_SMALL_CLASS_ENTRIES, MAX_SMALL_CLASS_FRACTION * self.matrix.vectors.nnz)
        is_hinge = not CLASSIFIERS[self.config.classifier].is_probabilistic
        return (self._class_entries > 0) & (self._class_entries <= limit) & is_hinge

    @cached_property
    def _class_entries(self) -> NDArray[np.float64]:
        """Estimate each class's matrix entries from its size."""
        sizes: NDArray[np.float64] = np.diff(self._class_members.indptr).astype(float)
        return sizes * float(self.matrix.vectors.nnz / self.matrix.row_count)

    @cached_property
    def _class_members(self) -> SparseMatrix:
        return self.labels.T.tocsr()

    @cached_property
    def _penalty(self) -> Float32Array:
        penalty = np.ones(self.matrix.vectors.shape[1], np.float32)
        penalty[-1] = not CLASSIFIERS[self.config.classifier].is_probabilistic
        return penalty
