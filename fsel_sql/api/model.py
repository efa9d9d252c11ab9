"""A trained model."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from fsel_sql.api.documents import select_source_options
from fsel_sql.api.methods import StoreHandle, public_method
from fsel_sql.core.errors import UsageError
from fsel_sql.db.database import log
from fsel_sql.evaluation import saved_models
from fsel_sql.evaluation.folds import DEFAULT_FOLD_COUNT
from fsel_sql.evaluation.samples import read_source_sample
from fsel_sql.models.metadata import ModelMetadata, find_saved_model, read_models
from fsel_sql.models.vectors import read_training_vectors
from fsel_sql.numeric.matrices import SparseMatrix
from fsel_sql.outputs import notebook
from fsel_sql.prediction.inputs import read_inputs
from fsel_sql.prediction.kept_columns import attach_columns
from fsel_sql.prediction.labeling import select_for_labeling
from fsel_sql.prediction.predictor import Predictor
from fsel_sql.storage.store import Store
from fsel_sql.training.trainer import calibrate_model
lazy from fsel_sql.outputs import exporting


class Evaluation(saved_models.EvaluationResult):
    """Figures from 0 to 1, on documents that did not train the model."""

    def _repr_html_(self) -> str | None:
        return notebook.render_evaluation(self)


class Model(StoreHandle):
    """A handle on one saved model. It raises a UsageError once that is replaced or dropped."""

    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store)
        self.name = name
        self._transaction_count = Store.transaction_count
        self._predictor = Predictor(store, find_saved_model(store, name))
        self._has_warned = False

    def __repr__(self) -> str:
        return f"Model({self.name!r})"

    @property
    def settings(self) -> dict[str, Any]:
        """The arguments of `train` that give this model, with the defaults filled in."""
        return self._get_settings()

    @public_method
    def predict(
        self,
        source: object,
        *,
        top: int = 1,
        min_confidence: float | None = None,
        min_precision: float | None = None,
        keep: bool | str | Sequence[str] = False,
        text: str | Sequence[str] | None = None,
        id: str | None = None,
        encoding: str | None = None,
        header: bool | None = None,
        separator: str | None = None,
        sheet: str | None = None,
        table: str | None = None,
        query: str | None = None,
        format: str | None = None,
    ) -> pa.Table:
        """Classify texts, without storing them.

        Args:
            source: A list of texts, or any source that `load` takes.

        Returns:
            id and the kept columns, then class, score, matched_terms, confidence, rank and novelty.
            Rows without an id are numbered from 1. The class is None where the model abstains.
        """
        predictor = self._get_predictor()
        cutoff = predictor.find_cutoff(min_confidence, min_precision)
        match source:
            case [str(only_text)] if top == 1 and not keep and predictor.single_text_scorer:
                return predictor.single_text_scorer.predict(only_text, cutoff)
        options = replace(select_source_options(locals()), label="", split="")
        kept = [keep] if isinstance(keep, str) else keep
        with read_inputs(self._store, source, options, predictor.model.config, kept) as inputs:
            return attach_columns(inputs.columns, predictor.predict(inputs.batches, top, cutoff))

    @public_method
    def explain(self, text: str, *, top: int = 1) -> pa.Table:
        """Classify one text, and show what each term adds to the score.

        Args:
            text: The text to classify.

        Returns:
            term, class and contribution. With the row (intercept) they add up to the score.
        """
        return self._get_predictor().explain(text, top)

    @public_method
    def similar(self, text: str, k: int = 5) -> pa.Table:
        """The training documents most similar to a text.

        Args:
            text: The text to compare.
            k: How many documents.

        Returns:
            id, class, cosine, rank and text.
        """
        return self._get_predictor().find_similar(text, k)

    @public_method
    def evaluate(
        self,
        source: object = None,
        *,
        text: str | Sequence[str] | None = None,
        label: str | Sequence[str] | None = None,
        id: str | None = None,
        label_separator: str | None = None,
        encoding: str | None = None,
        header: bool | None = None,
        separator: str | None = None,
        sheet: str | None = None,
        table: str | None = None,
        query: str | None = None,
        format: str | None = None,
    ) -> Evaluation:
        """Evaluate the model on a source, else on the test documents, else by cross-validation.

        Args:
            source: Labelled rows, which are not stored. Those that trained the model are left out.
        Returns:
            The overall figures, those of each class, and the confusion matrix.
        """
        options, store = select_source_options(locals()), self._store
        if source is None:
            return Evaluation(**saved_models.read_evaluation(store, self._get_evaluated_metadata()))
        sample = read_source_sample(
            store, [self._get_predictor()], source, options, label_separator
        )
        return Evaluation(**sample.evaluate(store, 0))

    @public_method
    def suggest_merges(self, k: int = 10) -> pa.Table:
        """The pairs of classes that the model confuses most.

        Args:
            k: How many pairs.

        Returns:
            class_a, class_b, confused_docs and confusion_rate.
        """
        self._check_count(k)
        self._get_evaluated_metadata()
        return self._read_view("merge_suggestions").slice(0, k)

    @public_method
    def select_for_labeling(self, k: int = 20) -> pa.Table:
        """The unlabelled documents to label next: uncertain, not novel, and unlike each other.

        Args:
            k: How many documents.

        Returns:
            id, class, second_class, confidence, novelty and text.
        """
        if not self._get_metadata().is_calibrated:
            self.calibrate()
        return select_for_labeling(self._store, self._get_predictor(), k)

    @public_method
    def calibrate(self, folds: int = DEFAULT_FOLD_COUNT, seed: int = 0) -> None:
        """Cross-validate the model, store those predictions, and fit its confidence to them."""
        metadata = self._get_metadata()
        with self._store.transaction():
            calibrate_model(self._store, metadata, folds, seed)

    @public_method
    def suspect_labels(self, k: int = 20) -> pa.Table:
        """The training documents that cross-validation most confidently puts in another class.

        Args:
            k: How many documents.

        Returns:
            id, actual, predicted, confidence and text.
        """
        self._check_count(k)
        if not self._get_metadata().is_calibrated:
            self.calibrate()
        return self._read_view("suspect_labels").slice(0, k)

    @public_method
    def density(self) -> pa.Table:
        """Each class's mean cosine over its pairs of training documents.

        Returns:
            class and density.
        """
        return self._read_view("density").sort_by("class")

    @public_method
    def tfidf_matrix(self) -> tuple[SparseMatrix, list[str], list[str]]:
        """The model's rows of the `tfidf` view as a matrix.

        Returns:
            A SciPy CSR array, the ids of its rows, and the terms of its columns.
        """
        return read_training_vectors(self._store, self._get_metadata())

    @public_method
    def export(self, folder: str | os.PathLike[str], *, dialect: str = "duckdb") -> str:
        """Write a linear model as plain tables and one query.

        Args:
            folder: The directory to create or replace.
            dialect: duckdb, spark or postgres.

        Returns:
            Instructions for using the files.
        """
        return exporting.export(self._store, self._get_metadata(), Path(folder), dialect)

    @public_method
    def _get_settings(self) -> dict[str, Any]:
        return self._get_metadata().config.to_settings()

    def _get_metadata(self) -> ModelMetadata:
        return self._get_predictor().model

    def _check_count(self, k: int) -> None:
        name = self._get_metadata().name
        self._store.run("models/steps/validate_model", model=name, parameter_name="k", max_count=k)

    def _get_evaluated_metadata(self) -> ModelMetadata:
        """Cross-validate the model if no stored predictions evaluate it."""
        if not saved_models.is_evaluated(self._store, self._get_metadata()):
            self.calibrate()
        return self._get_metadata()

    def _get_predictor(self) -> Predictor:
        """Read the metadata again after any transaction, which may have changed the model."""
        if (transaction_count := Store.transaction_count) != self._transaction_count:
            previous = self._predictor.model
            current = {model.name: model for model in read_models(self._store)}.get(previous.name)
            if current is None or current.trained_at != previous.trained_at:
                raise UsageError(
                    f"The model {self.name!r} has been replaced or dropped since this handle was "
                    f"created. Call corpus.model({self.name!r}) for the current one."
                )
            if current != previous:
                self._predictor = Predictor(self._store, current)
            self._transaction_count = transaction_count
        if self._predictor.model.is_stale and not self._has_warned:
            self._has_warned = True
            log.warning(
                "The model %r is stale: its training documents or metric have changed. "
                "It answers as it was trained; train it again to update it.",
                self.name,
            )
        return self._predictor

    def _read_view(self, view: str) -> pa.Table:
        return saved_models.read_model_view(self._store, view, self._get_metadata())
