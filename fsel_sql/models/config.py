"""The settings that determine how a model is trained."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, partial
from typing import Any, Self

import pyarrow as pa

from fsel_sql.core.arguments import convert_argument, list_member_types
from fsel_sql.core.errors import UsageError, check_choice
from fsel_sql.models.classifiers import CLASSIFIER_SETTINGS, CLASSIFIERS, FitMethod
from fsel_sql.schema.metrics import read_metric_properties
from fsel_sql.storage.store import Store

WEIGHTINGS = ("tfidf", "log_tfidf", "supervised", "per_class")
DEFAULT_TERM_COUNT = 50_000
MAX_CLASSES_FOR_EXACT_WEIGHTS = 200
SELECTOR_TERM_COUNTS = {"filter": DEFAULT_TERM_COUNT, "rfe": 1000, "cmim": 1000}  # the default k
# N-grams gain little on long or very many texts, and are slow there. Text that is written without
# spaces gets them at any size, so that its model needs no segmenter.
MAX_MEAN_BYTES, MAX_TOTAL_BYTES, MIN_UNSPACED_FRACTION = 500, 10_000_000, 0.25
MAX_VALUES = {"c": 1e9, "alpha": 1e9, "weight_power": 4}
# These determine the ranking of terms, of which `k` takes a prefix.
RANKING_SETTINGS = (
    *("metric", "basis", "n", "policy", "min_df", "exclude", "min_difference", "share", "fdr"),
    "selector",
)


@dataclass(frozen=True)
class TrainingConfig:
    """None stands for the default; after `resolve_configs`, for a setting that does not apply."""

    classifier: str = "svm"
    features: str | None = None
    metric: str | None = None
    basis: str = "df"
    n: int = 1
    k: int | None = None
    policy: str | None = None
    min_df: int = 1
    exclude: str | Iterable[str] | None = None
    min_difference: float = 0.0
    share: float | None = None
    fdr: float | None = None
    selector: str = "filter"
    weighting: str | None = None
    weight_metric: str | None = None
    weight_power: float | None = None
    c: float | None = None
    balanced: bool | None = None
    alpha: float | None = None
    neighbours: int | None = None
    vote: str | None = None

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Self:
        """Equal settings give equal stored text: c=1 is c=1.0, and names are in lower case."""
        values = {}
        for name, value in settings.items():
            if value is None:
                continue
            value = convert_argument(name, value, SETTING_TYPES[name])
            if name == "exclude":
                values[name] = (value,) if isinstance(value, str) else tuple(value)
            else:
                values[name] = value.lower() if name in TEXT_SETTINGS else value
        return cls(**values)  # type: ignore[arg-type]

    @classmethod
    def from_map(cls, entries: list[tuple[str, str]]) -> Self:
        return cls.from_settings(
            {k: v if k in TEXT_SETTINGS else json.loads(v) for k, v in entries}
        )

    def to_map(self) -> list[tuple[str, str]]:
        return [
            (name, value if name in TEXT_SETTINGS else json.dumps(value, ensure_ascii=False))
            for name, value in self.to_settings().items()
        ]

    def to_settings(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    @property
    def ranking_settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in RANKING_SETTINGS}

    @property
    def has_filters(self) -> bool:
        """Whether anything but `k` limits the ranking."""
        names = "min_df", "exclude", "min_difference", "share", "fdr"
        return any(getattr(self, name) != getattr(TrainingConfig, name) for name in names)

    @property
    def fit_method(self) -> FitMethod:
        return CLASSIFIERS[self.classifier].method

    @property
    def has_features(self) -> bool:
        """Whether the model reads n-gram features. Resolving turns any other 'auto' to 'terms'."""
        return self.features == "auto"

    def prunes_weights(self, class_count: int) -> bool:
        """Return whether the solver may stop early, and drops the weights close to 0."""
        has_many_classes = class_count > MAX_CLASSES_FOR_EXACT_WEIGHTS
        return self.has_features or (self.fit_method is FitMethod.SOLVER and has_many_classes)


SETTING_TYPES: dict[str, Any] = {field.name: field.type for field in fields(TrainingConfig)}
TEXT_SETTINGS = {
    name
    for name, type_ in SETTING_TYPES.items()
    if {*list_member_types(type_)} <= {str, type(None)}
}


def resolve_config(
    store: Store, settings: Mapping[str, Any], drop_unused: bool = False
) -> TrainingConfig:
    return resolve_configs(store, [TrainingConfig.from_settings(settings)], drop_unused)[0]


def resolve_configs(
    store: Store, requested: Iterable[TrainingConfig], drop_unused: bool
) -> list[TrainingConfig]:
    """Return the configs with defaults filled in, after validating them.

    A grid crosses settings with classifiers and metrics to which they do not apply. With
    `drop_unused` these are dropped; otherwise they are an error.
    """
    metrics = read_metric_properties(store)
    suits_features = cache(partial(_corpus_suits_features, store))
    configs = [
        _fill_feature_defaults(config)
        if _allows_features(config, drop_unused) and suits_features()
        else _fill_defaults(config, metrics, drop_unused)
        for config in requested
    ]
    rows = [
        {name: str(value) for name, value in config.to_settings().items()}
        for config in configs
        if not config.has_features
    ]
    schema = pa.schema((name, pa.string()) for name in SETTING_TYPES)
    if errors := store.run(
        "models/steps/validate_configs", configs=pa.Table.from_pylist(rows, schema)
    ):
        raise UsageError(errors["message"][0].as_py())
    for config in configs:
        _check_ranges(config)
    return configs


def to_config_table(configs: Iterable[TrainingConfig]) -> pa.Table:
    """Return (model_id, config), where model_id is the config's index."""
    maps = pa.array([config.to_map() for config in configs], pa.map_(pa.string(), pa.string()))
    return pa.table({"model_id": pa.array(range(len(maps)), pa.int32()), "config": maps})


def _allows_features(config: TrainingConfig, drop_unused: bool) -> bool:
    """Return whether `config` names a solver, and no way to select or weigh the corpus's terms."""
    check_choice("features", config.features or "auto", ["auto", "terms"])
    classifier = CLASSIFIERS.get(config.classifier)
    if config.features == "terms" or not classifier or classifier.method is not FitMethod.SOLVER:
        return False
    allowed = {
        "classifier",
        "features",
        *(CLASSIFIER_SETTINGS if drop_unused else classifier.defaults),
    }
    if config.has_features and config.weighting == "supervised":  # as in a model's settings
        allowed.add("weighting")
    return (
        replace(config, **{name: getattr(TrainingConfig, name) for name in allowed})
        == TrainingConfig()
    )


def _corpus_suits_features(store: Store) -> bool:
    settings = store.settings
    if settings.stem or settings.stop_words or settings.user_dict:  # features would bypass these
        return False
    texts = store.fetch_row("models/steps/describe_texts")
    is_small = texts["mean_bytes"] <= MAX_MEAN_BYTES and texts["total_bytes"] <= MAX_TOTAL_BYTES
    is_unspaced = texts["unspaced_fraction"] >= MIN_UNSPACED_FRACTION
    return bool(not texts["has_ready_counts"] and (is_small or is_unspaced))


def _fill_feature_defaults(config: TrainingConfig) -> TrainingConfig:
    values: dict[str, Any] = {
        name: default if getattr(config, name) is None else getattr(config, name)
        for name, default in CLASSIFIERS[config.classifier].defaults.items()
    }
    return TrainingConfig(config.classifier, "auto", weighting="supervised", **values)


def _fill_defaults(
    config: TrainingConfig, metrics: Mapping[str, Any], drop_unused: bool
) -> TrainingConfig:
    check_choice("classifier", config.classifier, CLASSIFIERS)
    classifier = CLASSIFIERS[config.classifier]
    weighting = classifier.default_weighting
    unused = [name for name in CLASSIFIER_SETTINGS if name not in classifier.defaults]
    if classifier.method is FitMethod.NAIVE_BAYES:
        unused += ["weighting"] * (config.weighting != weighting)
    else:
        weighting = config.weighting or weighting
        if weighting == "per_class" and classifier.method is not FitMethod.SOLVER:
            if not drop_unused:
                raise UsageError("The per_class weighting is for svm and logistic only.")
            weighting = "supervised"
        check_choice("weighting", weighting, WEIGHTINGS)
    unused += ["weight_metric", "weight_power"] * (weighting not in ("supervised", "per_class"))
    for name in unused:
        if getattr(config, name) is not None and not drop_unused:
            raise UsageError(f"{name} does not apply to {config.classifier} with {weighting}.")

    metric_name = config.metric or "chi2"
    metric = metrics.get(metric_name, {"policy": None, "without_basis": False})
    check_choice("selector", config.selector, SELECTOR_TERM_COUNTS)
    is_limited = config.selector == "filter" and (config.share, config.fdr) != (None, None)
    has_size = config.k is not None or is_limited
    values: dict[str, Any] = {
        "features": "terms",
        "metric": metric_name,
        "basis": "df" if drop_unused and metric["without_basis"] else config.basis,
        "policy": config.policy or (metric["policy"] if config.metric else "round_robin"),
        "k": config.k if has_size else SELECTOR_TERM_COUNTS[config.selector],
        "weight_metric": config.weight_metric or "odds_ratio",
        "weight_power": 1.0 if config.weight_power is None else config.weight_power,
        **{name: v for name, v in classifier.defaults.items() if getattr(config, name) is None},
        **dict.fromkeys(unused),
        "weighting": weighting,
    }
    return replace(config, **values)


def _check_ranges(config: TrainingConfig) -> None:
    check_choice("vote", config.vote or "sum", ["sum", "count"])
    for name, maximum in MAX_VALUES.items():
        if (value := getattr(config, name)) is not None and not 0 < value <= maximum:
            raise UsageError(f"{name} must be above 0 and {maximum:g} at most, not {value:g}.")
