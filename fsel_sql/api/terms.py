"""The methods that score and select terms. Each calls the macro of its name."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, ExitStack
from dataclasses import asdict
from typing import Any

import pyarrow as pa

from fsel_sql.api.methods import StoreHandle, public_method
from fsel_sql.core.errors import UsageError, format_option
from fsel_sql.db.errors import translate_duckdb_errors
from fsel_sql.documents.subsets import count_slice, list_documents
from fsel_sql.evaluation.folds import DEFAULT_FOLD_COUNT
from fsel_sql.keywords.extraction import STORED_KEYWORD_COUNT, store_keywords
from fsel_sql.ranking import selection
from fsel_sql.schema.user_metrics import build_user_metric
from fsel_sql.storage.store import Store


class TermMethods(StoreHandle):
    @public_method
    def extract_keywords(
        self,
        k: int = 10,
        *,
        metric: str = "chi2",
        min_df: int = 1,
        exclude: str | Iterable[str] | None = None,
        source: str | None = None,
        where: str | None = None,
    ) -> pa.Table:
        """Each class's best words and phrases, without function words, markup and boilerplate.

        With the default options, it also stores the rows of the keywords and boilerplate views,
        unless the database is read-only.

        Args:
            k: How many keywords for each class.
            min_df: Leave out keywords present in fewer documents.
            exclude: Words and phrases to leave out.
            source: Use only the documents in the doc column of this relation.

        Returns:
            class, rank, keyword, score, class_docs, other_docs and example.
        """
        arguments = locals()
        self._store.require_corpus()
        is_default = (metric, min_df, exclude or None, source, where) == ("chi2", 1, *[None] * 3)
        if is_default and 0 < k <= STORED_KEYWORD_COUNT and not self._store.read_only:
            store_keywords(self._store)
        return self._call_macro("extract_keywords", arguments, list_documents)

    @public_method
    def compare_classes(
        self,
        a: str | int,
        b: str | int,
        k: int = 20,
        *,
        metric: str = "g2",
        n: int = 1,
        min_df: int = 1,
        exclude: str | Iterable[str] | None = None,
        source: str | None = None,
        where: str | None = None,
        spelled: bool = False,
    ) -> pa.Table:
        """The terms that separate two classes, with p-values and q-values.

        Args:
            a: One class.
            b: The other class.
            k: How many terms for each of the two.
            metric: The test statistic: g2 or chi2.

        Returns:
            term, class (the one that it favours), rank, score, class_docs, other_docs, p_value
            and q_value.
        """
        return self._call_macro("compare_classes", locals())

    @public_method
    def detect_drift(
        self,
        column: str,
        period: str = "month",
        k: int = 10,
        *,
        fdr: float = 0.05,
        min_df: int = 5,
        exclude: str | Iterable[str] | None = None,
        source: str | None = None,
        where: str | None = None,
    ) -> pa.Table:
        """The classes and terms that rise or fall in a period, or at a value of any column.

        Args:
            column: A column of the documents view.
            period: For a column of dates: day, week, month, quarter or year.
            k: How many rising and how many falling terms for each period.
            fdr: List the changes within this false discovery rate; 1 lists every class share.
            source: Use only the documents in the doc column of this relation.

        Returns:
            period, kind, name, direction, docs, share, other_share, score, p_value and q_value.
        """
        return self._call_macro("detect_drift", locals(), list_documents)

    @public_method
    def scores(
        self,
        metric: str = "chi2",
        n: int = 1,
        *,
        basis: str = "df",
        min_df: int = 1,
        exclude: str | Iterable[str] | None = None,
        min_difference: float = 0,
        source: str | None = None,
        where: str | None = None,
        spelled: bool = False,
    ) -> pa.Table:
        """The score of each term in each class that holds it.

        Returns:
            term, class, score, rank, favours, lift, class_docs and other_docs.
        """
        return self._call_macro("scores", locals())

    @public_method
    def top_terms(
        self,
        metric: str = "chi2",
        k: int = 20,
        n: int = 1,
        *,
        basis: str = "df",
        min_df: int = 1,
        exclude: str | Iterable[str] | None = None,
        min_difference: float = 0,
        source: str | None = None,
        where: str | None = None,
        spelled: bool = False,
    ) -> pa.Table:
        """Each class's best terms among those that favour it.

        Returns:
            The columns of `scores`, for at most `k` terms of each class.
        """
        return self._call_macro("top_terms", locals())

    @public_method
    def select_terms(
        self,
        metric: str = "chi2",
        k: int | None = None,
        n: int = 1,
        policy: str | None = None,
        *,
        basis: str = "df",
        share: float | None = None,
        fdr: float | None = None,
        min_df: int = 1,
        exclude: str | Iterable[str] | None = None,
        min_difference: float = 0,
        source: str | None = None,
        where: str | None = None,
        spelled: bool = False,
    ) -> pa.Table:
        """The best terms over all classes.

        Args:
            k: How many terms; 1,000 unless share or fdr is set.

        Returns:
            term, score and rank.
        """
        arguments = locals()
        self._store.require_corpus()
        is_unfiltered = (min_df, min_difference) == (1, 0) and not exclude and not spelled
        if is_unfiltered and (share, fdr, source, where) == (None,) * 4:
            rows = selection.select_terms(self._store, metric, k, n, policy, basis)
            if rows is not None:
                return rows
        return self._call_macro("select_terms", arguments)

    @public_method
    def significance(
        self,
        metric: str = "g2",
        n: int = 1,
        *,
        basis: str = "df",
        min_df: int = 1,
        exclude: str | Iterable[str] | None = None,
        min_difference: float = 0,
        source: str | None = None,
        where: str | None = None,
        spelled: bool = False,
    ) -> pa.Table:
        """The p-value and Benjamini-Hochberg q-value of each term in each class that holds it.

        Returns:
            term, class, score, favours, p_value and q_value.
        """
        return self._call_macro("significance", locals())

    @public_method
    def term_profile(
        self,
        term: str,
        metric: str = "chi2",
        *,
        basis: str = "df",
        source: str | None = None,
        where: str | None = None,
        spelled: bool = False,
    ) -> pa.Table:
        """A term's scores and ranks at each n from 1 to 20.

        Args:
            term: The term to look up.

        Returns:
            n and the columns of `scores`.
        """
        return self._call_macro("term_profile", locals())

    @public_method
    def feature_space(self, *, source: str | None = None, where: str | None = None) -> pa.Table:
        """How many terms are present in some document, at each n from 1 to 20.

        Returns:
            n, terms, share and postings.
        """
        return self._call_macro("feature_space", locals())

    @public_method
    def vanishing_terms(
        self,
        metric: str = "chi2",
        k: int = 20,
        n: int = 2,
        *,
        basis: str = "df",
        source: str | None = None,
        where: str | None = None,
        spelled: bool = False,
    ) -> pa.Table:
        """The terms among a class's best at n = 1 but not at a higher n: often boilerplate.

        Returns:
            term, class, score, rank, class_docs, rank_at_n and class_docs_at_n.
        """
        return self._call_macro("vanishing_terms", locals())

    @public_method
    def stability(
        self,
        metric: str = "chi2",
        k: int = 1000,
        n: int = 1,
        folds: int = DEFAULT_FOLD_COUNT,
        *,
        seed: int = 0,
        policy: str | None = None,
        basis: str = "df",
        min_df: int = 1,
        exclude: str | Iterable[str] | None = None,
        min_difference: float = 0,
        spelled: bool = False,
    ) -> pa.Table:
        """How often each selected term is selected again with a fold held out.

        Returns:
            term, score, rank, folds_selected and stability.
        """
        return self._call_macro("stability", locals())

    @public_method
    def concordance(self, term: str, width: int = 40) -> pa.Table:
        """A term or phrase in context, in each document that holds it.

        Args:
            term: The term or phrase to look up.
            width: Characters of context on each side.

        Returns:
            id, class, tf, before, hit and after.
        """
        return self._call_macro("concordance", locals())

    @public_method
    def add_metric(
        self, name: str, sql_expression: str, *, policy: str = "max", description: str = ""
    ) -> None:
        """Store a metric of your own. It works wherever a built-in one does.

        Args:
            name: Lower-case letters, digits and underscores.
            sql_expression: A formula over the documented counts, such as A / (A + B).
            policy: Its default policy: max, sum, mean or weighted.
            description: What the metric measures.
        """
        metric = build_user_metric(name, sql_expression, policy, description)
        with self._store.transaction():
            self._store.run("storage/steps/store_metric", **asdict(metric))
            with translate_duckdb_errors(is_user_sql=True):
                self._store.sync_schema()

    def _call_macro(
        self,
        macro: str,
        method_arguments: Mapping[str, Any],
        create_source: Callable[[Store, str], AbstractContextManager[str]] = count_slice,
    ) -> pa.Table:
        """`method_arguments` are the caller's `locals()`. `create_source` applies `where`."""
        store = self._store
        store.require_corpus()
        arguments = {name: value for name, value in method_arguments.items() if name != "self"}
        where, is_spelled = arguments.pop("where", None), arguments.pop("spelled", False)
        if isinstance(arguments.get("exclude"), str):
            arguments["exclude"] = [arguments["exclude"]]
        if not arguments.get("exclude"):
            arguments.pop("exclude", None)
        # A keyword of SQL, so it is passed by position.
        positional = [arguments.pop("column")] if "column" in arguments else []
        has_source = arguments.get("source") is not None
        with ExitStack() as stack:
            if where is not None:
                if has_source:
                    raise UsageError(
                        f"Pass {format_option('where')} or {format_option('source')}, not both."
                    )
                arguments["source"] = stack.enter_context(create_source(store, where))
            with translate_duckdb_errors(is_user_sql=has_source):
                rows = store.call_macro(macro, *positional, **arguments)
        if is_spelled:
            with store.register_tables(fsel_stemmed=rows):
                return store.run("tokens/steps/spell")
        return rows
