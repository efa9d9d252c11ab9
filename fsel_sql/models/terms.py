"""Select and weigh the terms of some configs, which needs only the cube."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial

from fsel_sql.core.errors import UsageError
from fsel_sql.db.database import to_reader
from fsel_sql.db.sql_files import SqlText
from fsel_sql.models.config import TrainingConfig, to_config_table
from fsel_sql.models.fit import Fit, TrainingSet
from fsel_sql.models.selectors import SELECTORS, run_selector
from fsel_sql.ranking.counts import PairCounts, ReadyCube, fits_in_memory
from fsel_sql.ranking.lists import rank_terms
from fsel_sql.ranking.scoring import PairScorer
from fsel_sql.storage.store import Store


class TooFewDocumentsError(UsageError):
    """The training documents cannot be split into folds that each leave two classes."""


@contextmanager
def begin_fit(
    store: Store, configs: Sequence[TrainingConfig], training_set: TrainingSet
) -> Iterator[Fit]:
    """Yield a fit with its models, classes and weighted terms, and no class weights yet."""
    with store.reserve_temp_tables("fit") as tables:
        inputs = {"fit": tables, "configs": to_config_table(configs), "source": training_set.source}
        classes = tables.create_table("classes", "models/steps/list_fit_classes", **inputs)
        if store.count_rows(classes) < 2 * len(configs):
            raise TooFewDocumentsError(
                "With a fold held out, only one class is left to train on. Near copies of a text "
                "share a fold: load more documents that differ."
            )
        tables.create_table(
            "models",
            "models/steps/list_fit_models",
            is_multi_label=training_set.is_multi_label,
            **inputs,
        )
        tables.create_table("weights", "models/steps/copy_columns", part="weights")
        fit = Fit(store, tables, configs, training_set)
        selected = _select_terms(fit)
        strengths = _compute_strengths(fit, selected)
        tables.create_table(
            "terms",
            "models/steps/weigh_terms",
            fit=tables,
            source=training_set.source,
            selected=selected,
            strengths=strengths,
        )
        yield fit


def _select_terms(fit: Fit) -> SqlText:
    """Rank the terms once for all configs that differ only in `k`."""
    selected = fit.tables.create_table("selected", "models/steps/copy_columns", part="terms")
    model_ids_by_ranking, plain_configs = defaultdict(list), {}
    uses_arrays = cache(partial(fits_in_memory, fit.store))
    for model_id, config in enumerate(fit.configs):
        if config.has_features:  # fit_by_solver adds the features
            continue
        if config.selector == "filter" and not config.has_filters and uses_arrays():
            plain_configs[model_id] = config
        else:
            model_ids_by_ranking[frozendict(config.ranking_settings)].append(model_id)
    if plain_configs:
        _select_from_arrays(fit, selected, plain_configs)
    for ranking_settings, model_ids in model_ids_by_ranking.items():
        if ranking_settings["selector"] in SELECTORS:
            run_selector(fit, selected, model_ids)
            continue
        sizes = [fit.configs[model_id].k for model_id in model_ids]
        fit.store.run(
            "models/steps/select_terms",
            fit=fit.tables,
            selected=selected,
            model_ids=model_ids,
            source=fit.training_set.source,
            k=None if None in sizes else max(size or 0 for size in sizes),
            **ranking_settings,
        )
    return selected


def _select_from_arrays(fit: Fit, selected: SqlText, configs: Mapping[int, TrainingConfig]) -> None:
    """Score each metric at all thresholds at once. `configs` are by model_id."""
    cube = ReadyCube(fit.store, fit.training_set.source)
    scorer = PairScorer(PairCounts(cube, sorted({config.n for config in configs.values()})))
    model_ids_by_scoring = defaultdict(list)
    for model_id, config in configs.items():
        model_ids_by_scoring[str(config.metric), config.basis, str(config.policy)].append(model_id)
    for (metric, basis, policy), model_ids in model_ids_by_scoring.items():
        k = max(configs[model_id].k or 0 for model_id in model_ids)
        fit.store.run(
            "models/steps/store_ranking",
            fit=fit.tables,
            selected=selected,
            model_ids=model_ids,
            ranking=to_reader(rank_terms(scorer.score(metric, basis), policy, k)),
        )


def _compute_strengths(fit: Fit, selected: SqlText) -> SqlText:
    """Return the terms' strengths by each weight_metric, and keep the scores for `per_class`."""
    strengths = fit.tables.create_table("strengths", "models/steps/declare_strengths")
    per_class_metrics = {c.weight_metric for c in fit.configs if c.weighting == "per_class"}
    for index, metric in enumerate({config.weight_metric for config in fit.configs} - {None}):
        inputs = {"metric": metric, "source": fit.training_set.source, "strengths": strengths}
        scores = fit.tables.create_table(
            f"scores_{index}", "models/steps/score_selected_terms", selected=selected, **inputs
        )
        fit.store.run("models/steps/add_strengths", scores=scores, **inputs)
        if metric in per_class_metrics:
            absent_scores = fit.tables.create_table(
                f"absent_scores_{index}", "models/steps/score_absent_terms", scores=scores, **inputs
            )
            fit.class_scores[metric] = {
                "scores": scores,
                "absent_scores": absent_scores,
                "strengths": strengths,
            }
    return strengths
