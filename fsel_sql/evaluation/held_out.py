"""The class scores of documents under models that they did not train."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import pyarrow as pa

from fsel_sql.db.database import TempTables
from fsel_sql.db.sql_files import SqlText
from fsel_sql.models.fit import Fit
from fsel_sql.models.metadata import read_models
from fsel_sql.numeric.matrices import IntArray
from fsel_sql.prediction.scoring import BatchScorer
from fsel_sql.storage.store import Store

# Of a document's scores, the best are kept, and a sample of the others that is at least this size.
BEST_SCORE_COUNT = SAMPLED_SCORE_COUNT = 100


@dataclass(frozen=True)
class HeldOutScores:
    store: Store
    tables: TempTables
    table: SqlText  # the rows of fsel_class_scores, with their fold and multiplicity
    model_sizes: list[dict[str, int]] = field(default_factory=list)  # fold, model_id, terms

    def add_fold(self, fit: Fit, docs: IntArray, fold: int, best_only: bool) -> None:
        models = read_models(self.store, fit.tables)
        scorer = BatchScorer(self.store, models)
        stride = (models[0].class_count - BEST_SCORE_COUNT) // SAMPLED_SCORE_COUNT
        step = f"evaluation/steps/{'sample' if stride > 1 else 'add'}_held_out_scores"
        inputs = {"fold": fold, "stride": stride, "best_count": BEST_SCORE_COUNT}
        for batch in scorer.split_batches(docs):
            with scorer.score_stored(batch, best_only) as scores:
                self.store.run(step, held_out_scores=self.table, scores=scores, **inputs)
        self.model_sizes.extend(
            {"fold": fold, "model_id": model.model_id, "terms": model.term_count}
            for model in models
        )

    def extend(self, other: HeldOutScores) -> None:
        """Copy the scores of another connection."""
        for rows in other.store.stream(other.table):
            self.store.append(self.table, rows)
        self.model_sizes.extend(other.model_sizes)

    def set_fold_thresholds(self, folds: Iterable[int]) -> None:
        """Give each fold's multi-label scores the thresholds that the other folds favour."""
        for fold in folds:
            step = "evaluation/steps/set_fold_thresholds"
            self.store.run(step, scores=self.table, score_groups=self._score_groups, fold=fold)

    def set_thresholds(self, fit: Fit) -> None:
        """Give multi-label models of the same configs the thresholds that these scores favour."""
        self.store.run(
            "evaluation/steps/set_fit_thresholds", fit=fit.tables, score_groups=self._score_groups
        )

    @cached_property
    def _score_groups(self) -> SqlText:
        step = "evaluation/steps/group_held_out_scores"
        return self.tables.create_table("groups", step, scores=self.table)

    @property
    def sizes_table(self) -> pa.Table:
        return pa.Table.from_pylist(self.model_sizes)


@contextmanager
def collect_scores(store: Store) -> Iterator[HeldOutScores]:
    with store.reserve_temp_tables("held_out") as tables:
        table = tables.create_table("scores", "evaluation/steps/declare_held_out_scores")
        yield HeldOutScores(store, tables, table)
