"""The document counts of terms by class and threshold, in blocks that vocabulary.js decodes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsel_sql.outputs.report.steps import run_step
from fsel_sql.storage.store import Store

# Beyond either limit the counts cannot fit in a page, so reading more would only take time.
MAX_TERM_COUNT = 400_000
MAX_CUBE_ROW_COUNT = 2_500_000
BLOCK_TERM_COUNT = 5_000


@dataclass(frozen=True)
class Vocabulary:
    """The plotted terms, followed by the others in descending order of document count."""

    terms: pa.Table  # term_index, term_id, term, inflections, is_plotted
    counts: pa.Table  # term_index, class_id, frequency, docs, repeated_docs

    @classmethod
    def read(
        cls, store: Store, plotted_terms: pa.Table, classes: pa.Table, thresholds: Sequence[int]
    ) -> Self:
        terms = run_step(
            store,
            "read_vocabulary",
            plotted_terms=plotted_terms,
            max_term_count=MAX_TERM_COUNT,
            max_row_count=MAX_CUBE_ROW_COUNT,
        )
        counts = run_step(
            store,
            "count_term_documents",
            vocabulary=terms,
            classes=classes,
            thresholds=thresholds,
        )
        return cls(terms, counts.combine_chunks())

    @property
    def plotted_terms(self) -> pa.Table:
        return self.terms.filter(pc.field("is_plotted"))

    def build_plotted_block(self) -> dict[str, Any]:
        return self._build_block(0, len(self.plotted_terms))

    def iterate_other_blocks(self) -> Iterator[dict[str, Any]]:
        for start in range(len(self.plotted_terms), len(self.terms), BLOCK_TERM_COUNT):
            yield self._build_block(start, min(start + BLOCK_TERM_COUNT, len(self.terms)))

    def _build_block(self, start: int, end: int) -> dict[str, Any]:
        """Return terms[start:end]. Each has `row_counts` consecutive values in the count lists."""
        terms = self.terms[start:end]
        term_indices = np.arange(start, end + 1, dtype=np.int32)
        row_offsets = np.searchsorted(self.counts["term_index"].to_numpy(), term_indices)
        counts = self.counts[row_offsets[0] : row_offsets[-1]]
        return {
            "terms": terms["term"].to_pylist(),
            "inflections": terms["inflections"].to_pylist(),
            "row_counts": np.diff(row_offsets).tolist(),
            # NumPy converts integers many times faster than Arrow, but has no NULL.
            "class_ids": counts["class_id"].fill_null(-1).to_numpy().tolist(),
            "frequencies": counts["frequency"].to_numpy().tolist(),
            "docs": counts["docs"].to_numpy().tolist(),
            "repeated_docs": counts["repeated_docs"].to_numpy().tolist(),
        }
