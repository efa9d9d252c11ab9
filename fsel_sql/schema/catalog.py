"""Render the views and macros that a database in a given state should hold."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from fsel_sql.db import definitions, sql_files
from fsel_sql.db.definitions import Definition, render_definition
from fsel_sql.db.sql_files import identifier, literal
from fsel_sql.schema import metrics
from fsel_sql.schema.constants import render_constants
from fsel_sql.schema.metrics import Metric

DOCUMENT_COLUMNS = ("doc", "id", "split", "text", "tokens")


def render_views_and_macros(
    state: Mapping[str, Any], token_constants: Mapping[str, object], revision: str
) -> list[Definition]:
    """Return them in creation order, for a `state` from storage/steps/read_state."""
    user_metrics = [Metric(**row) for row in state["user_metrics"] or []]
    all_metrics = metrics.add_basis_variants(metrics.read_built_in_metrics() + user_metrics)
    values = {
        "revision": literal(revision),
        **{name: literal(value) for name, value in token_constants.items()},
        "documents_message": literal(
            state["documents_at"]
            and f"This file holds counts and models. The documents are {state['documents_at']}."
        ),
        "extra_columns": "".join(
            f", try_cast(d.extra[{literal(column['name'].lower())}] AS {column['column_type']})"
            f" AS {identifier(column['name'])}"
            for column in state["extra_columns"] or []
        ),
        "metric_catalogue": _render_metric_catalogue(all_metrics),
    }
    files = definitions.sort_by_dependency(tuple(definitions.read_definition_files()))
    rendered = render_constants(state, revision, all_metrics)
    rendered += [render_definition(name, values) for name in files]
    rendered += [each for metric in all_metrics for each in _render_metric(metric, values)]
    rendered.sort(key=lambda definition: definition.kind == "VIEW")
    return [definition for definition in rendered if definition.kind != "TABLE"]


def get_column_comment(view: str, column: str) -> str | None:
    if view == "documents" and column not in DOCUMENT_COLUMNS:
        return "A column of the source."
    comments = _read_column_comments()
    return comments.get(f"{view}.{column}") or comments.get(column)


def _render_metric_catalogue(all_metrics: list[Metric]) -> str:
    fields = ("name", "description", "policy", "takes_basis", "formula", "reference", "advice")
    listed = (metric for metric in all_metrics if not metric.fixed_basis)
    return literal([{field: getattr(metric, field) for field in fields} for metric in listed])


def _render_metric(metric: Metric, values: Mapping[str, str]) -> Iterator[Definition]:
    metric_values = {
        "name": metric.name,
        "description": metric.description,
        "query": metric.query,
        "basis": literal(metric.fixed_basis) if metric.fixed_basis else "basis",
    }
    for name in sql_files.list_files("schema/templates/metric_*.sql"):
        if name.endswith("formula") or not metric.fixed_basis:
            yield render_definition(name, {**values, **metric_values})


@cache
def _read_column_comments() -> dict[str, str]:
    files = sorted(sql_files.ROOT.glob("**/columns.toml"))
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {**table for table in tables}
