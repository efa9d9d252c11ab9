"""The values that macros need while a query is bound, and so cannot read from a table.

Each is a macro of its own, as binding a constant takes time for every use and every element.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from fsel_sql.db.definitions import Definition, render_definition
from fsel_sql.db.sql_files import literal
from fsel_sql.schema.metrics import FREQUENCIES, Metric
from fsel_sql.tokens.stop_words import BUNDLED_LANGUAGES, get_stop_words, list_languages

# The library's longer lists are mostly content words.
MAX_STOP_WORD_COUNT = 1000


def render_constants(
    state: Mapping[str, Any], revision: str, all_metrics: list[Metric]
) -> list[Definition]:
    models = state["models"] or []
    model_by_id = {model["model_id"]: model["model"] for model in models}

    def filter_metrics(predicate: Callable[[Metric], object]) -> list[str]:
        return [metric.name for metric in all_metrics if predicate(metric)]

    def filter_models(flag: str) -> list[str]:
        return [model["model"] for model in models if model[flag]]

    constants = {
        "revision": revision,  # changes with each connection that writes
        "class_count": state["class_count"],
        "column_names": [
            *("id", "split", "tokens"),
            *(column["name"].lower() for column in state["extra_columns"] or []),
        ],
        "has_keywords": state["has_keywords"],
        "stop_word_lists": _join_stop_word_lists(),
        "model_names": list(model_by_id.values()),
        "model_names_by_id": [
            model_by_id.get(index + 1) for index in range(max(model_by_id, default=0))
        ],
        "knn_models": filter_models("is_knn"),
        "feature_models": filter_models("has_features"),
        "calibrated_models": filter_models("is_calibrated"),
        "metric_names": filter_metrics(bool),
        "metric_policies": [metric.policy for metric in all_metrics],
        "metrics_without_basis": filter_metrics(lambda metric: not metric.takes_basis),
        "metrics_with_tests": filter_metrics(lambda metric: metric.test),
        # Those that read only the contingency table and the class sizes.
        "metrics_on_documents": filter_metrics(
            lambda metric: metric.takes_basis and not metric.reads_any(FREQUENCIES)
        ),
    }
    return [
        render_definition("schema/templates/constant", {"name": name, "constant": literal(value)})
        for name, value in constants.items()
    ]


@cache
def _join_stop_word_lists() -> str:
    """Return a line for each language: its name, then its stop words, between spaces."""
    languages = (name for name in list_languages() if name not in BUNDLED_LANGUAGES)
    lines = ((language, *get_stop_words(language)) for language in languages)
    return "\n".join(" ".join(line) for line in lines if len(line) <= MAX_STOP_WORD_COUNT).lower()
