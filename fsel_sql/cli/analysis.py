"""Build the database and report of `fsel analyze`, without overwriting a user's file or work."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa

from fsel_sql.api.corpus import Corpus
from fsel_sql.api.model import Evaluation
from fsel_sql.api.outputs import write_report
from fsel_sql.core.atomic import write_atomically
from fsel_sql.core.errors import DatabaseError, SourceError, UsageError
from fsel_sql.db.errors import translate_duckdb_errors
from fsel_sql.documents.loading import LoadReport
from fsel_sql.evaluation.saved_models import is_evaluated
from fsel_sql.models.metadata import find_saved_model
from fsel_sql.outputs.report import is_report
from fsel_sql.storage.store import Store

ADVICE = "choose another name with --output."


class Analysis:
    """An earlier analysis of the same source is rebuilt if nobody has worked in it. Otherwise it
    is kept, which requires that the source has not changed."""

    keywords: pa.Table  # set by `run`

    def __init__(
        self, source: str, path: Path, keyword_options: Mapping[str, Any], is_path_explicit: bool
    ) -> None:
        self._keyword_options = keyword_options
        self._source, self._path, self._is_path_explicit = source, path, is_path_explicit
        self.report_path = path.parent / f"{path.stem}.html"
        directory = path.resolve().parent
        self._source_key = (
            None if source == "-" else os.path.relpath(Path(source).resolve(), directory)
        )
        self._previous: dict[str, Any] | None = None
        self._digests: dict[str, Any] | None = None

    @contextmanager
    def run(
        self, load_options: Mapping[str, Any], limits: Mapping[str, Any]
    ) -> Iterator[tuple[Corpus, LoadReport, Evaluation]]:
        """Yield the open corpus. A new database replaces the old one when the body ends."""
        if self.report_path == self._path:
            raise UsageError("--output names the database, so it cannot end in .html.")
        if os.path.lexists(self.report_path) and not is_report(self.report_path):
            raise DatabaseError(f"{self.report_path} was not written by fsel. Move it, or {ADVICE}")
        with (
            translate_duckdb_errors(),
            write_atomically(self._path, self._inspect_target) as new_path,
        ):
            with Corpus(store := Store(new_path, **limits)) as corpus:
                load_report = corpus.load(self._source, **load_options)
                if not load_report.classes:
                    notes = load_report.notes[-1:]
                    raise SourceError(" ".join(["Name a column of labels with --label.", *notes]))
                self._digests = store.fetch_row("cli/steps/digest_corpus")
                if not self._is_kept():
                    self.keywords = corpus.extract_keywords(**self._keyword_options)
                    corpus.train()
                    evaluation = self._evaluate_and_report(corpus, store)
                    self._record_analysis(store)
                    yield corpus, load_report, evaluation
                    return
            new_path.unlink()
        with translate_duckdb_errors(), Corpus(store := Store(self._path, **limits)) as corpus:
            self.keywords = corpus.extract_keywords(**self._keyword_options)
            yield corpus, load_report, self._evaluate_and_report(corpus, store)

    def _evaluate_and_report(self, corpus: Corpus, store: Store) -> Evaluation:
        model = corpus.model()
        if not is_evaluated(store, find_saved_model(store, model.name)):
            model.calibrate()
        # Without options, the report shows the keywords view.
        keywords = self.keywords if self._keyword_options.keys() - {"k"} else None
        evaluation = write_report(store, self.report_path, model.name, keywords)
        assert evaluation
        return evaluation

    def _record_analysis(self, store: Store) -> None:
        assert self._digests
        with store.transaction():
            store.run(
                "cli/steps/record_analysis",
                digest=self._digests["digest"],
                revision=store.revision,
                source=self._source_key,
            )

    def _inspect_target(self, path: Path) -> None:
        """Called before the load, and again before the new database replaces `path`."""
        had_work = bool(self._previous and self._previous["has_work"])
        self._previous = self._read_previous(path) if path.exists() else None
        if self._digests and self._is_kept() and not had_work:
            raise DatabaseError(f"{self._path} was changed during the analysis. Run it again.")

    def _read_previous(self, path: Path) -> dict[str, Any]:
        with closing(Store(path)) as store:  # for writing, which fails if anyone has it open
            previous = (
                store.fetch_row("cli/steps/inspect_analysis") if store.find_settings() else {}
            )
            if not previous.get("digest"):
                raise DatabaseError(f"{self._path} was not written by fsel analyze: {ADVICE}")
            previous["is_same_source"] = self._source_key and previous["source"] == self._source_key
            if not previous["is_same_source"]:
                digests = store.fetch_row("cli/steps/digest_corpus")
                previous["documents_digest"] = digests["documents_digest"]
        return previous

    def _is_kept(self) -> bool:
        """Return whether the previous database stays. Raise if neither database may be lost."""
        previous, digests = self._previous, self._digests
        if not previous or not digests:
            return False
        if previous["has_work"]:
            if digests["digest"] != previous["digest"]:
                raise DatabaseError(
                    f"{self._path} holds work done since it was analysed, from other rows or "
                    f"settings. Add to it with fsel load, or {ADVICE}"
                )
            return True
        is_named = self._is_path_explicit or previous["is_same_source"]
        if not is_named and digests["documents_digest"] != previous["documents_digest"]:
            raise DatabaseError(
                f"{self._path} is the analysis of {previous['source'] or 'another source'}. "
                f"Pass --output {self._path} to replace it, or {ADVICE}"
            )
        return False
