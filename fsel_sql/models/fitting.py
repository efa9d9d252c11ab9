"""Fit any number of configs at once."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from fsel_sql.models.classifiers import FitMethod
from fsel_sql.models.config import TrainingConfig
from fsel_sql.models.fit import Fit, TrainingSet
from fsel_sql.models.linear_fitting import fit_by_solver
from fsel_sql.models.terms import begin_fit
from fsel_sql.storage.store import Store


@contextmanager
def fit_models(
    store: Store, configs: Sequence[TrainingConfig], training_set: TrainingSet
) -> Iterator[Fit]:
    model_ids_by_method = defaultdict(list)
    for model_id, config in enumerate(configs):
        model_ids_by_method[config.fit_method].append(model_id)
    with begin_fit(store, configs, training_set) as fit:
        # Solvers and `save_model` read the documents of model 0; each kNN model reads its own.
        list_documents(fit, sorted({0, *model_ids_by_method.get(FitMethod.NEIGHBOURS, ())}))
        if model_ids_by_method.keys() & {FitMethod.CLASS_MEANS, FitMethod.NEIGHBOURS}:
            fit.tables.create_table(
                "vectors", "models/steps/vectorise_training", fit=fit.tables, docs=training_set.docs
            )
        for method, fit_classifiers in FIT_FUNCTIONS.items():
            if method in model_ids_by_method:
                fit_classifiers(fit, model_ids_by_method[method])
        yield fit


def list_documents(fit: Fit, model_ids: list[int]) -> None:
    fit.tables.create_table(
        "docs", "models/steps/list_fit_docs", docs=fit.training_set.docs, model_ids=model_ids
    )


def fit_naive_bayes(fit: Fit, model_ids: list[int]) -> None:
    source = fit.training_set.source
    fit.store.run("models/steps/fit_bayes", fit=fit.tables, source=source, model_ids=model_ids)


def fit_class_means(fit: Fit, model_ids: list[int]) -> None:
    with fit.store.create_temp_table(
        "sums", "models/steps/sum_vectors", fit=fit.tables, model_ids=model_ids
    ) as sums:
        fit.store.run("models/steps/fit_means", fit=fit.tables, sums=sums)


# kNN has no entry: its model is the training vectors.
FIT_FUNCTIONS: dict[FitMethod, Callable[[Fit, list[int]], None]] = {
    FitMethod.CLASS_MEANS: fit_class_means,
    FitMethod.NAIVE_BAYES: fit_naive_bayes,
    FitMethod.SOLVER: fit_by_solver,
}
