"""Compare training configs on held-out documents."""

import hashlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import Any

import pyarrow as pa

from fsel_sql.core.errors import UsageError
from fsel_sql.core.progress import show_progress
from fsel_sql.evaluation.cross_validation import CrossValidator
from fsel_sql.evaluation.folds import DEFAULT_FOLD_COUNT
from fsel_sql.evaluation.held_out import HeldOutScores, collect_scores
from fsel_sql.models.classifiers import FitMethod
from fsel_sql.models.config import TrainingConfig, resolve_configs, to_config_table
from fsel_sql.models.fit import read_training_set
from fsel_sql.models.fitting import fit_models
from fsel_sql.storage.store import Store
from fsel_sql.training.sweep_results import read_sweep_results

MAX_CELL_COUNT = 10_000
# The limits of one batch of cells. Each batch is a transaction, and outlives an interruption.
BATCH_CELLS, BATCH_SCORES, BATCH_POSTINGS = 24, 5_000_000, 40_000_000


def expand_grid(store: Store, settings: Mapping[str, Any]) -> list[TrainingConfig]:
    """Return every distinct combination. `exclude` is one list of terms, not a list of choices."""
    choices = {
        name: value if isinstance(value, list) and name != "exclude" else [value]
        for name, value in settings.items()
    }
    combinations = list(itertools.islice(itertools.product(*choices.values()), MAX_CELL_COUNT + 1))
    if not 0 < len(combinations) <= MAX_CELL_COUNT:
        raise UsageError(f"A sweep takes from 1 to {MAX_CELL_COUNT:,} combinations of settings.")
    configs = (
        TrainingConfig.from_settings(dict(zip(choices, values, strict=True)))
        for values in combinations
    )
    return list(dict.fromkeys(resolve_configs(store, configs, drop_unused=True)))


def run_sweep(
    store: Store, configs: Sequence[TrainingConfig], fold_count: int | None, seeds: Iterable[int]
) -> pa.Table:
    """Evaluate each config on the folds of each seed, or on the test split without folds."""
    if not (seeds := list(dict.fromkeys(seeds))) or (fold_count is None and len(seeds) > 1):
        raise UsageError("A sweep takes one seed or more in folds, and one on the test split.")
    cells: list[str] = []
    for seed in seeds:
        with Sweep(store, fold_count, seed) as sweep:
            sweep.run_cells(configs)
            cells += sweep.configs
    return read_sweep_results(store, cells)


class Sweep(ExitStack):
    """Cells on one set of folds; with `fold_count` None, on the test split."""

    def __init__(self, store: Store, fold_count: int | None, seed: int) -> None:
        super().__init__()
        self._store, self._fold_count, self._seed = store, fold_count, seed
        self._corpus = store.fetch_row("models/steps/inspect_labels")
        self._training_set = read_training_set(store, self._corpus["is_multi_label"])
        self.configs: dict[str, TrainingConfig] = {}  # by cell
        if fold_count is None and not self._corpus["test_doc_count"]:
            raise UsageError("There are no test documents. Sweep in folds, or load a test split.")

    def run_cells(self, configs: Iterable[TrainingConfig]) -> None:
        """Run the cells that the `sweeps` view does not hold yet."""
        cells = {self._compute_cell_id(config): config for config in configs}
        self.configs |= cells
        finished = set(self._store.run("training/steps/list_cells")["cell"].to_pylist())
        pending = [config for cell, config in cells.items() if cell not in finished]
        with show_progress("Sweeping", len(pending)) as advance:
            for batch in self._split_batches(pending):
                with self._store.transaction(), ExitStack() as stack:
                    self._store_cells(batch, self._score_batch(stack, batch, advance))

    def read_results(self) -> pa.Table:
        """Return one row for each finished cell, best first."""
        return read_sweep_results(self._store, list(self.configs))

    @cached_property
    def _validator(self) -> CrossValidator:
        fold_count = DEFAULT_FOLD_COUNT if self._fold_count is None else self._fold_count
        return self.enter_context(
            CrossValidator(self._store, self._training_set, fold_count, self._seed)
        )

    def _compute_cell_id(self, config: TrainingConfig) -> str:
        key = (config.to_map(), self._fold_count, self._seed, self._corpus["labelled_version"])
        return hashlib.sha1(repr(key).encode()).hexdigest()[:12]

    def _split_batches(self, configs: list[TrainingConfig]) -> Iterator[Sequence[TrainingConfig]]:
        """Configs that share a ranking of terms stay together where they fit."""
        corpus = self._corpus
        doc_count = max(corpus["training_doc_count"], corpus["test_doc_count"])
        class_count, posting_count = corpus["class_count"], corpus["posting_count"]
        size = min(
            BATCH_SCORES // max(1, doc_count * class_count),
            BATCH_POSTINGS // (posting_count + 1),
            BATCH_CELLS,
        )
        is_all_bayes = all(config.fit_method is FitMethod.NAIVE_BAYES for config in configs)
        if is_all_bayes and not corpus["is_multi_label"]:
            # These need no training vectors, and keep one score for each document.
            term_count = max((config.k or posting_count for config in configs), default=1)
            rows_per_cell = max(term_count * class_count, doc_count, 1)
            size = max(size, min(BATCH_SCORES // rows_per_cell, 3 * BATCH_CELLS))
        ordered = sorted(configs, key=lambda config: repr(config.ranking_settings))
        return itertools.batched(ordered, max(size, 1), strict=False)

    def _score_batch(
        self, stack: ExitStack, configs: Sequence[TrainingConfig], advance: Callable[[float], None]
    ) -> HeldOutScores:
        fold_scores = None
        if self._fold_count is not None or self._training_set.is_multi_label:
            scoring = self._validator.score_folds(configs, advance=advance, best_only=True)
            fold_scores = stack.enter_context(scoring)
            if self._fold_count is not None:
                return fold_scores
        test_scores = stack.enter_context(collect_scores(self._store))
        with fit_models(self._store, configs, self._training_set) as fit:
            if fold_scores:
                fold_scores.set_thresholds(fit)
            else:
                advance(len(configs))
            docs = self._store.run("evaluation/steps/read_test_docs")["doc"].to_numpy()
            test_scores.add_fold(fit, docs, fold=0, best_only=True)
        return test_scores

    def _store_cells(self, configs: Sequence[TrainingConfig], scores: HeldOutScores) -> None:
        cell_ids = list(map(self._compute_cell_id, configs))
        self._store.run(
            "training/steps/store_sweep",
            cells=to_config_table(configs).append_column("cell", [cell_ids]),
            scores=scores.table,
            sizes=scores.sizes_table,
            folds=self._fold_count,
            seed=self._seed,
        )
