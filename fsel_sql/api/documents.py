"""The methods that add, change and remove documents."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any

from fsel_sql.api.methods import StoreHandle, public_method
from fsel_sql.documents import editing, staging
from fsel_sql.documents.loading import LoadReport, load_source, read_next_doc
from fsel_sql.prediction.stored import refresh_predictions
from fsel_sql.sources import SourceOptions, open_source
from fsel_sql.tokens import settings as token_settings
lazy from fsel_sql.storage.compaction import compact_database

type WordList = str | os.PathLike[str] | Iterable[str]
type SecondSource = str | os.PathLike[str] | object  # in the command, a path


def select_source_options(arguments: Mapping[str, Any]) -> SourceOptions:
    """Return the options among a method's `locals()` that say how to read a source."""
    return SourceOptions(
        **{f.name: arguments[f.name] for f in fields(SourceOptions) if f.name in arguments}
    )


class DocumentMethods(StoreHandle):
    @public_method
    def load(
        self,
        source: object,
        *,
        text: str | Sequence[str] | None = None,
        label: str | Sequence[str] | None = None,
        id: str | None = None,
        split: str | None = None,
        test: SecondSource | None = None,
        label_separator: str | None = None,
        replace: bool = False,
        tokenizer: str | None = None,
        ngrams: int | Sequence[int] | None = None,
        stop_words: WordList | None = None,
        stem: bool | str | None = None,
        user_dict: WordList | None = None,
        html: bool | None = None,
        encoding: str | None = None,
        header: bool | None = None,
        separator: str | None = None,
        sheet: str | None = None,
        table: str | None = None,
        query: str | None = None,
        format: str | None = None,
    ) -> LoadReport:
        """Add the documents of a file, directory or table: all of them, or after an error none.

        Columns that are not named are found by their usual names, or else by their values. The
        first load fixes the tokeniser's settings.

        Args:
            source: A path, a glob, a list of paths, a data frame, or rows as dicts.
            label: The label column, or several; '' to use none.
            split: The column that says train, validation or test; '' to train on all rows.
            test: A second source, whose rows are all test rows.
            label_separator: What stands between several labels in one cell; '' to split none.
            replace: Overwrite the stored documents whose rows have changed.

        Returns:
            The numbers of rows added and skipped, and notes on how the source was read.
        """
        options, store = select_source_options(locals()), self._store
        stored_settings = store.find_settings()
        settings = token_settings.resolve_settings(
            stored_settings, tokenizer, ngrams, stop_words, stem, user_dict, html
        )
        with (
            staging.register_html_parser(store, settings.html),
            open_source(store.connection, source, options) as opened,
            store.transaction(None if stored_settings else settings),
        ):
            first_doc = read_next_doc(store)
            report = load_source(store, opened, replace, label_separator)
            refresh_predictions(store, first_doc)
        return report

    @public_method
    def remove(self, ids: str | int | Iterable[object]) -> int:
        """Delete documents.

        Args:
            ids: One id or several.

        Returns:
            The number of documents deleted.
        """
        with self._store.transaction():
            return editing.remove_documents(self._store, ids if isinstance(ids, list) else [ids])

    @public_method
    def relabel(
        self,
        labels: Mapping[Any, editing.Labels] | str | os.PathLike[str],
        *,
        label_separator: str | None = None,
    ) -> int:
        """Change the labels of stored documents.

        Args:
            labels: For each id a label, a list of labels, or None to make it unlabelled. Or the
                path of a table with the columns id and label, in which an id may repeat.
            label_separator: What stands between several labels in one string; '' to split none.

        Returns:
            The number of documents relabelled.
        """
        if not isinstance(labels, Mapping):
            with open_source(self._store.connection, labels, SourceOptions(text="")) as source:
                labels = editing.read_label_changes(source)
        with self._store.transaction():
            document_count = editing.relabel_documents(self._store, labels, label_separator)
            refresh_predictions(self._store)  # a document may have lost its label
        return document_count

    @public_method
    def compact_database(self) -> None:
        """Rewrite the file, so that its bytes hold no trace of removed documents.

        A model keeps the terms of the documents that trained it until it is trained again.
        """
        compact_database(self._store)
