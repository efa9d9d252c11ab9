"""A corpus whose documents are on Spark."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from fsel_sql.api.base import BaseCorpus
from fsel_sql.api.documents import WordList
from fsel_sql.api.methods import check_arguments, public_method
from fsel_sql.api.outputs import OutputMethods
from fsel_sql.api.saved_models import SavedModelMethods
from fsel_sql.api.terms import TermMethods
from fsel_sql.api.training import select_training_settings
from fsel_sql.core.errors import UsageError
from fsel_sql.documents.loading import LoadReport
from fsel_sql.models.config import resolve_config
from fsel_sql.sources import SourceOptions
from fsel_sql.spark.cluster import translate_spark_errors
from fsel_sql.spark.documents import CountedDocuments
from fsel_sql.spark.loading import load_frame
from fsel_sql.spark.model import SparkModel
from fsel_sql.spark.training import train_model
from fsel_sql.storage.store import Store
from fsel_sql.tokens import settings as token_settings


class SparkCorpus(TermMethods, SavedModelMethods, OutputMethods, BaseCorpus):
    """Documents on a Spark cluster, with their term scores and models in a file on the driver."""

    def __init__(self, store: Store, documents: CountedDocuments) -> None:
        super().__init__(store)
        self._documents = documents

    @public_method
    def load(
        self,
        source: object,
        *,
        text: str | Sequence[str] | None = None,
        label: str | Sequence[str] | None = None,
        id: str | None = None,
        split: str | None = None,
        label_separator: str | None = None,
        tokenizer: str | None = None,
        ngrams: int | Sequence[int] | None = None,
        stop_words: WordList | None = None,
        stem: bool | str | None = None,
        user_dict: WordList | None = None,
        html: bool | None = None,
    ) -> LoadReport:
        """Add the documents of a DataFrame: all of them, or after an error none.

        The first load fixes the tokeniser's settings.

        Args:
            source: A Spark DataFrame.

        Returns:
            The numbers of rows added and skipped.
        """
        self._reject_embedded_corpus("load")
        store, stored_settings = self._store, self._store.find_settings()
        settings = token_settings.resolve_settings(
            stored_settings, tokenizer, ngrams, stop_words, stem, user_dict, html
        )
        options = SourceOptions(text=text, label=label, id=id, split=split)
        with translate_spark_errors(), store.transaction(None if stored_settings else settings):
            return load_frame(store, self._documents, source, options, label_separator)

    @public_method
    def train(
        self,
        classifier: str = "logistic",
        *,
        name: str = "default",
        metric: str | None = None,
        k: int | None = None,
        n: int = 1,
        basis: str = "df",
        policy: str | None = None,
        share: float | None = None,
        fdr: float | None = None,
        min_df: int = 1,
        exclude: str | Iterable[str] | None = None,
        min_difference: float = 0,
        weighting: str | None = None,
        weight_metric: str | None = None,
        weight_power: float | None = None,
        c: float | None = None,
        balanced: bool | None = None,
        alpha: float | None = None,
    ) -> SparkModel:
        """Select terms, fit a classifier and store it, replacing any model of that name.

        Args:
            classifier: logistic, acs, centroid, nb or complement_nb.
            weighting: tfidf, log_tfidf or supervised.

        Returns:
            The model.
        """
        settings = select_training_settings(locals()) | {"features": "terms"}
        self._reject_embedded_corpus("train")
        with translate_spark_errors(), self._store.transaction():
            train_model(self._store, self._documents, resolve_config(self._store, settings), name)
        return self.model(name)

    @public_method
    def model(self, name: str = "default") -> SparkModel:
        """Look up a saved model, also one that was trained without Spark.

        Returns:
            A handle that is valid until the model is replaced or dropped.
        """
        self._store.require_corpus()
        return SparkModel(self._store, name, self._documents)

    def _reject_embedded_corpus(self, method_name: str) -> None:
        if self._store.find_settings() and not self._documents.is_on_spark:
            raise UsageError(
                f"{self._store.path} holds its own documents, so {method_name} cannot run on "
                "Spark. Open it with fsel_sql.connect, or load into a new file."
            )


@check_arguments
def connect(
    spark: object,
    path: str | os.PathLike[str] | None = None,
    *,
    location: str | os.PathLike[str] | None = None,
    read_only: bool = False,
    threads: int | None = None,
    memory_limit: str | None = None,
) -> SparkCorpus:
    """Open or create a database on the driver.

    Args:
        spark: The SparkSession.
        path: The DuckDB file. Without one, the database is in memory.
        location: A directory or URI that every executor can reach, where loads store their
            counted documents. Without one, these last as long as the session.
        read_only: Open it for reading, which several processes can do at once.

    Returns:
        The corpus, which is also a context manager that closes it.
    """
    if not hasattr(spark, "createDataFrame"):  # Spark Connect has its own session class
        raise UsageError(f"spark must be a SparkSession, not {spark!r:.60}.")
    directory = os.fspath(location).rstrip("/") if location else None
    if directory and ":/" not in directory:
        directory = str(Path(directory).expanduser().absolute())  # the file outlives this process
    store = Store(path, read_only, threads, memory_limit)
    return SparkCorpus(store, CountedDocuments(spark, store, directory))
