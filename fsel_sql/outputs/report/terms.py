"""The terms that the page ranks, plots and quotes."""

from collections.abc import Sequence

import pyarrow as pa

from fsel_sql.outputs.report.steps import run_step
from fsel_sql.storage.store import Store

LIST_LENGTH = 20
RANKED_TERM_COUNT = 3000  # by the first metric at n = 1, divided among the classes
COMMON_TERM_COUNT = 600
MAX_QUOTATION_COUNT = 20_000
QUOTATION_WIDTH = 120


def rank_terms(
    store: Store, classes: pa.Table, metrics: pa.Table, thresholds: Sequence[int], scale: float
) -> pa.Table:
    """Return the rows (metric, n, class_id, term_id, rank, score) of every list."""
    plot_depth = max(LIST_LENGTH, int(RANKED_TERM_COUNT * scale) // max(1, len(classes)))
    return pa.concat_tables(
        run_step(
            store,
            "rank_terms",
            classes=classes,
            metrics=metrics["name"].to_pylist(),
            n=n,
            k=LIST_LENGTH,
            first_metric_k=plot_depth if n == 1 else LIST_LENGTH,
        )
        for n in thresholds
    )


def select_plotted_terms(
    store: Store, ranks: pa.Table, keywords: pa.Table, scale: float
) -> pa.Table:
    common_count = int(COMMON_TERM_COUNT * scale)
    return run_step(
        store, "select_plotted_terms", ranks=ranks, keywords=keywords, common_count=common_count
    )


def build_patterns(store: Store, *tables: pa.Table) -> pa.Table:
    """Return (term, pattern, has_word_boundaries) for the `term` column of each of `tables`."""
    terms = pa.concat_tables(table.select(["term"]) for table in tables)
    return run_step(store, "build_patterns", terms=terms)


def extract_quotations(
    store: Store,
    classes: pa.Table,
    ranks: pa.Table,
    keywords: pa.Table,
    plotted_terms: pa.Table,
    patterns: pa.Table,
    scale: float,
) -> pa.Table:
    """Return the rows (term, class_id, tf, text) that quote the plotted terms and the keywords."""
    quotations = run_step(
        store,
        "select_quotations",
        classes=classes,
        ranks=ranks,
        keywords=keywords,
        plotted_terms=plotted_terms,
        list_length=LIST_LENGTH,
        max_count=int(MAX_QUOTATION_COUNT * scale),
    )
    snippets = run_step(
        store, "extract_snippets", requests=quotations, patterns=patterns, width=QUOTATION_WIDTH
    )
    return run_step(store, "read_quotations", quotations=quotations, snippets=snippets)
