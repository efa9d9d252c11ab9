"""The scikit-learn classifier."""

from collections.abc import Mapping
from typing import Any, Literal, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from fsel_sql.api.corpus import Corpus
from fsel_sql.core.errors import UsageError
from fsel_sql.estimators.inputs import (
    encode_labels,
    extract_texts,
    format_indices,
    validate_matrix,
)
from fsel_sql.storage.snapshot import restore_snapshot, take_snapshot
from fsel_sql.storage.store import Store


class TextClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`load` and `train` on texts, or on a matrix of counts, in which fractions are rounded up.

    Parameters
    ----------
    classifier, metric, n, policy, weighting, c
        As in `Corpus.train`.
    k : int, "all" or None
        The maximum number of terms. None is the default of `train`.
    calibrate : bool
        Whether to cross-validate in `fit`, which `predict_proba` requires.
    tokens : mapping or None
        Tokeniser options of `Corpus.load`.
    settings : mapping or None
        Further arguments of `Corpus.train`.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    model_ : Model
        The trained model. Its class names are `str` of each of `classes_`.
    """

    _is_fitted_on_texts: bool

    def __init__(
        self,
        classifier: str = "svm",
        metric: str | None = None,
        k: int | Literal["all"] | None = None,
        n: int = 1,
        policy: str | None = None,
        weighting: str | None = None,
        c: float | None = None,
        calibrate: bool = False,
        tokens: Mapping[str, Any] | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        self.classifier = classifier
        self.metric = metric
        self.k = k
        self.n = n
        self.policy = policy
        self.weighting = weighting
        self.c = c
        self.calibrate = calibrate
        self.tokens = tokens
        self.settings = settings

    def fit(self, X: Any, y: Any) -> Self:
        """Train on `X`: texts, a table with one column of texts, or a non-negative matrix."""
        for name in ("model_", "n_features_in_", "feature_names_in_"):
            self.__dict__.pop(name, None)
        source, sample_indices, sample_count = self._build_source(X, reset=True)
        classes, class_indices = encode_labels(self, y)
        check_consistent_length(range(sample_count), class_indices)
        labels = format_indices(class_indices[sample_indices], len(classes))
        corpus = Corpus(store := Store(None))
        corpus.load(source.append_column("label", labels), **self.tokens or {})
        with store.transaction():
            store.run("estimators/steps/rename_classes", class_names=list(map(str, classes)))
        model = corpus.train(**self._collect_training_arguments())
        self.classes_, self._store, self.model_ = classes, store, model
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """Return each sample's class, in an array of shape (n_samples,)."""
        predictions = self._predict_rows(X, is_all_classes=False)
        classes: NDArray[Any] = self.classes_[self._find_class_indices(predictions)]
        return classes

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """Return scores of shape (n_samples, n_classes), or (n_samples,) for two classes."""
        scores = self._predict_matrix(X, "score")
        return (scores[:, 1] - scores[:, 0]) / 2 if len(self.classes_) == 2 else scores

    @available_if(lambda self: self.calibrate)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Return calibrated probabilities of shape (n_samples, n_classes)."""
        return self._predict_matrix(X, "confidence")

    def _collect_training_arguments(self) -> dict[str, Any]:
        """Omit the defaults: `train` tells a setting that is passed from one that is not."""
        defaults = TextClassifier().get_params()
        arguments = {
            name: getattr(self, name)
            for name, default in defaults.items()
            if name not in ("tokens", "settings") and getattr(self, name) != default
        }
        if self.k == "all":
            arguments |= {"k": None, "share": 1}
        return arguments | dict(self.settings or {})

    def _predict_rows(self, X: Any, *, is_all_classes: bool) -> pa.Table:
        check_is_fitted(self)
        source = self._build_source(X, reset=False)[0]
        return self.model_.predict(source, top=len(self.classes_) if is_all_classes else 1)

    def _predict_matrix(self, X: Any, column: str) -> NDArray[np.float64]:
        predictions = self._predict_rows(X, is_all_classes=True)
        matrix = np.empty((len(predictions) // len(self.classes_), len(self.classes_)))
        sample_indices = predictions["id"].cast(pa.int64()).to_numpy()
        matrix[sample_indices, self._find_class_indices(predictions)] = predictions[column]
        return matrix

    def _find_class_indices(self, predictions: pa.Table) -> NDArray[np.integer]:
        class_names = pa.array(map(str, self.classes_), pa.string())
        indices: NDArray[np.integer] = pc.index_in(predictions["class"], class_names).to_numpy()
        return indices

    def _build_source(self, X: Any, *, reset: bool) -> tuple[pa.Table, NDArray[np.integer], int]:
        """Return `X` as a source for `load`, the sample index of each row, and the sample count."""
        texts = extract_texts(X)
        if not reset and (texts is not None) != self._is_fitted_on_texts:
            expected = "texts" if self._is_fitted_on_texts else "a numeric matrix"
            raise UsageError(f"X must be {expected}, as it was in fit.")
        if reset:
            self._is_fitted_on_texts = texts is not None
        if texts is not None:
            if hasattr(X, "columns") and (reset or hasattr(self, "n_features_in_")):
                validate_data(self, X, reset=reset, skip_check_array=True)
            sample_count, columns = len(texts), {"text": texts}
            sample_indices = np.arange(sample_count)
        else:
            matrix = validate_matrix(self, X, reset=reset)
            sample_count = matrix.shape[0]
            # Every sample also has a row without a term, so that the empty ones count.
            sample_indices = np.concatenate([matrix.row, np.arange(sample_count)])
            terms = [self._list_terms().take(matrix.col), pa.nulls(sample_count, pa.string())]
            counts = np.pad(np.ceil(matrix.data), (0, sample_count))
            columns = {"term": pa.concat_arrays(terms), "tf": counts}
        ids = format_indices(sample_indices, sample_count)
        return pa.table({"id": ids, **columns}), sample_indices, sample_count

    def _list_terms(self) -> pa.Array:
        """Return the model's name for each column of the matrix."""
        if hasattr(self, "feature_names_in_"):
            return pa.array(self.feature_names_in_, pa.string())
        indices = format_indices(np.arange(self.n_features_in_), self.n_features_in_)
        return pc.binary_join_element_wise("x", indices, "")

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = tags.input_tags.string = True
        tags.classifier_tags.poor_score = True  # on Gaussian blobs, as for MultinomialNB
        return tags

    def __getstate__(self) -> dict[str, Any]:
        """A connection cannot be pickled, so the state holds the model's rows."""
        state = dict(super().__getstate__())
        if model := state.pop("model_", None):
            return state | {"_store": take_snapshot(self._store), "_model_name": model.name}
        return {name: value for name, value in state.items() if name != "_store"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "_store" in state:
            self._store = restore_snapshot(state["_store"])
            self.model_ = Corpus(self._store).model(self.__dict__.pop("_model_name"))
