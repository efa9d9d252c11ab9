"""Turn the texts or the source given to `predict` into batches of term counts."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from fsel_sql.core.errors import UsageError
from fsel_sql.documents import staging
from fsel_sql.models.config import TrainingConfig
from fsel_sql.models.features import get_term_counter
from fsel_sql.prediction.kept_columns import read_kept_columns
from fsel_sql.sources import SourceOptions, open_source, visible_text
from fsel_sql.storage.store import Store
from fsel_sql.tokens import Counts, Tokeniser

MAX_UNSTAGED_BYTES = 1 << 17  # smaller lists of texts are tokenised directly


class InputBatch(NamedTuple):
    first_index: int  # of the batch's first row in the source
    doc_count: int
    counts: pa.Table  # (doc, term, tf), where doc counts from 0


class Inputs(NamedTuple):
    columns: pa.Table  # the id and the kept columns, with a row for each input row
    batches: Iterator[InputBatch]  # at least one


@contextmanager
def read_inputs(
    store: Store,
    source: object,
    options: SourceOptions,
    config: TrainingConfig,
    keep: bool | Sequence[str],
) -> Iterator[Inputs]:
    source, texts = _extract_texts(source)
    tokeniser = get_term_counter(store, config)
    if texts is not None and texts.nbytes <= MAX_UNSTAGED_BYTES and not keep:
        ids = pa.array(np.arange(1, len(texts) + 1)).cast(pa.string())
        counts = count_texts(tokeniser, to_visible_texts(store, texts))
        yield Inputs(pa.table({"id": ids}), iter([InputBatch(0, len(texts), counts)]))
        return
    source = _to_typed_table(source) if texts is None else pa.table({"text": texts})
    with ExitStack() as stack:
        with (
            staging.register_html_parser(store, store.settings.html),
            open_source(store.connection, source, options) as opened,
        ):
            staged = stack.enter_context(staging.stage_source(store, opened, is_labelled=False))
            columns = read_kept_columns(store, staged, keep)
        if staged.counts_table:
            batches = iter([_read_ready_counts(store, staged, config)])
        elif staged.row_count:
            batches = (
                InputBatch(
                    rows["staged_row"][0].as_py() - staged.first_row,
                    len(rows),
                    _to_counts_table(counts),
                )
                for rows, counts in stack.enter_context(
                    staging.tokenise_staged(store, staged, tokeniser)
                )
            )
        else:
            batches = iter([InputBatch(0, 0, count_texts(tokeniser, pa.array([], pa.string())))])
        yield Inputs(columns, batches)


def to_visible_texts(store: Store, texts: pa.Array) -> pa.Array:
    return (visible_text(texts) if store.settings.html else texts).cast(pa.string())


def count_texts(tokeniser: Tokeniser, texts: pa.Array) -> pa.Table:
    """Return (doc, term, tf), where doc is a text's index."""
    return _to_counts_table(tokeniser.count(texts))


def _read_ready_counts(
    store: Store, staged: staging.StagedRows, config: TrainingConfig
) -> InputBatch:
    if config.has_features:
        raise UsageError(
            "This model reads n-gram features, which ready counts do not have. "
            "Pass texts, or train a model with features='terms'."
        )
    counts = store.run(
        "prediction/steps/read_staged_counts",
        staged=staged.table,
        staged_counts=staged.counts_table,
        first_row=staged.first_row,
    )
    return InputBatch(0, staged.row_count, counts)


def _to_counts_table(counts: Counts) -> pa.Table:
    terms = pa.DictionaryArray.from_arrays(counts.codes, counts.terms)
    return pa.table({"doc": counts.text_indices, "term": terms, "tf": counts.tf})


def _to_typed_table(source: object) -> object:
    """The source reader turns Python values into text, so uniform columns go through Arrow."""
    with suppress(pa.ArrowException, UnicodeError, OverflowError):
        if isinstance(source, list | tuple) and source and isinstance(source[0], dict):
            return pa.Table.from_struct_array(pa.array(source))
        if isinstance(source, dict) and all(isinstance(v, list) for v in source.values()):
            return pa.table({str(name): values for name, values in source.items()})
    return source


def _extract_texts(source: Any) -> tuple[object, pa.Array | None]:
    """Return the source, unconsumed, and its strings if it is a column of them."""
    if isinstance(source, Iterator) and not isinstance(source, pa.RecordBatchReader):
        head = list(itertools.islice(source, 1))
        if head and isinstance(head[0], Mapping):
            return itertools.chain(head, source), None
        source = [*head, *source]
    is_column = isinstance(source, list | tuple | pa.Array | pa.ChunkedArray)
    if not is_column and len(getattr(source, "shape", ())) != 1:
        return source, None
    try:
        values = source.to_pylist() if hasattr(source, "to_pylist") else list(source)
        return source, pa.array(values, pa.large_string(), from_pandas=True).fill_null("")
    except pa.ArrowException, UnicodeError:
        return source, None  # paths, or rows as dicts
