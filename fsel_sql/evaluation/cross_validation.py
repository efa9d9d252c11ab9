"""Fit configs without each fold in turn, and score that fold."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import numpy as np
import pyarrow as pa

from fsel_sql.documents.subsets import count_subset
from fsel_sql.evaluation.folds import assign_folds
from fsel_sql.evaluation.held_out import HeldOutScores, collect_scores
from fsel_sql.models.config import MAX_CLASSES_FOR_EXACT_WEIGHTS, TrainingConfig
from fsel_sql.models.fit import Fit, TrainingSet
from fsel_sql.models.fitting import fit_models
from fsel_sql.numeric.matrices import IntArray
from fsel_sql.numeric.threads import limit_blas_threads
from fsel_sql.storage.store import Store

WORKER_BYTES_PER_POSTING = 500  # of memory_limit, for each fold that is fitted concurrently


class CrossValidator(ExitStack):
    """The folds of a training set, with their counts kept from one `score_folds` to the next.

    Much of a fit is query planning, on one core. So the folds are shared among workers, each a
    connection of its own. The store is none: a transaction keeps the memory of dropped tables.
    """

    def __init__(self, store: Store, training_set: TrainingSet, fold_count: int, seed: int) -> None:
        super().__init__()
        self._is_multi_label = training_set.is_multi_label
        self._docs_by_fold = assign_folds(store, training_set.docs, fold_count, seed)
        self._training_sets: dict[int, TrainingSet] = {}
        worker_bytes = WORKER_BYTES_PER_POSTING * store.count_rows("main.fsel_postings") + 1
        worker_count = min(
            store.threads, len(self._docs_by_fold), store.memory_bytes // worker_bytes
        )
        if store.count_rows("main.fsel_classes") > MAX_CLASSES_FOR_EXACT_WEIGHTS:
            worker_count = 1  # each solver then holds about 1 GB outside memory_limit
        self._store = store
        self._workers = [store.create_cursor() for _ in range(max(worker_count, 1))]
        for worker in self._workers:
            self.callback(worker.connection.close)

    @contextmanager
    def score_folds(
        self,
        configs: Sequence[TrainingConfig],
        *,
        advance: Callable[[float], None] | None = None,
        on_fold_fitted: Callable[[Fit, IntArray], None] | None = None,
        best_only: bool = False,
    ) -> Iterator[HeldOutScores]:
        """Selection, weights and classifier are all fitted again for each fold.

        Call `on_fold_fitted(fit, held_out_docs)` before the fold's temporary tables are dropped.
        With `best_only`, the scores of classes that cannot win may be omitted.
        """

        def run_worker(index: int) -> None:
            worker, folds = (
                self._workers[index],
                list(self._docs_by_fold)[index :: len(self._workers)],
            )
            for fold in folds:
                with fit_models(worker, configs, self._get_training_set(worker, fold)) as fit:
                    results[index].add_fold(fit, self._docs_by_fold[fold], fold, best_only)
                    if on_fold_fitted:
                        on_fold_fitted(fit, self._docs_by_fold[fold])
                if advance and index == 0:
                    advance(len(configs) / len(folds))

        with collect_scores(self._store) as scores:
            with ExitStack() as stack:
                results = [stack.enter_context(collect_scores(worker)) for worker in self._workers]
                self._run_workers(run_worker)
                for worker_scores in results:
                    scores.extend(worker_scores)
            if self._is_multi_label:
                scores.set_fold_thresholds(self._docs_by_fold)
            yield scores

    def _run_workers(self, run_worker: Callable[[int], None]) -> None:
        pool = ThreadPoolExecutor(len(self._workers))
        with limit_blas_threads(), pool, ExitStack() as on_error:
            for worker in self._workers[1:]:
                on_error.callback(worker.cancel)
            pending = pool.map(run_worker, range(1, len(self._workers)))
            run_worker(0)
            list(pending)
            on_error.pop_all()

    def _get_training_set(self, worker: Store, held_out_fold: int) -> TrainingSet:
        if held_out_fold not in self._training_sets:
            folds = self._docs_by_fold.items()
            docs = np.concatenate([docs for fold, docs in folds if fold != held_out_fold])
            subset = self.enter_context(count_subset(worker, docs, is_majority=True))
            training_set = TrainingSet(pa.table({"doc": docs}), subset, self._is_multi_label)
            self._training_sets[held_out_fold] = training_set
        return self._training_sets[held_out_fold]
