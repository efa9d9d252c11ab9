"""The mistakes and suspect labels that the page shows."""

import pyarrow as pa

from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.outputs.report.steps import run_step
from fsel_sql.storage.store import Store

MAX_MISTAKE_COUNT = 1200
MAX_SUSPECT_COUNT = 48
EXCERPT_WIDTH = 420
MISTAKE_TEXT_BUDGET_BYTES = 2_000_000  # divided among the mistakes
MAX_TEXT_BYTES = 10_000


def select_examples(
    store: Store,
    model: ModelMetadata | None,
    cells: pa.Table,
    is_cross_validated: bool,
    scale: float,
) -> pa.Table:
    """Return the mistakes among `cells`, then the suspect labels, which alone have a confidence."""
    examples = run_step(
        store,
        "select_mistakes",
        cells=cells,
        max_count=int(MAX_MISTAKE_COUNT * scale),
        is_held_out=is_cross_validated,
    )
    if model and model.is_calibrated:
        suspects = run_step(store, "select_suspects", model=model.name, max_count=MAX_SUSPECT_COUNT)
        examples = pa.concat_tables([examples, suspects])
    return examples.append_column("example_index", pa.array(range(len(examples)), pa.int32()))


def read_examples(
    store: Store, examples: pa.Table, deciding_terms: pa.Table, patterns: pa.Table, scale: float
) -> pa.Table:
    """Return `examples` with their ids, labels, deciding terms, excerpts and texts."""
    requests = run_step(store, "request_excerpts", examples=examples, deciding_terms=deciding_terms)
    snippets = run_step(
        store, "extract_snippets", requests=requests, patterns=patterns, width=EXCERPT_WIDTH
    )
    mistake_bytes = MISTAKE_TEXT_BUDGET_BYTES * scale / max(1, len(examples))
    return run_step(
        store,
        "read_examples",
        examples=examples,
        deciding_terms=deciding_terms,
        snippets=snippets,
        max_mistake_bytes=int(min(mistake_bytes, MAX_TEXT_BYTES)),
        max_suspect_bytes=MAX_TEXT_BYTES,
    )
