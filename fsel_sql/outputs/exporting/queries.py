"""Compose the exported queries from sql/outputs/exporting/steps and the macros."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa
from sqlglot import exp
from sqlglot.optimizer.pushdown_projections import pushdown_projections
from sqlglot.optimizer.qualify import qualify

from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.outputs.exporting import dialects, text_counts
from fsel_sql.outputs.exporting.inlining import inline, parse_step
from fsel_sql.storage.store import Store

INPUTS = {"new_texts": ["id", "text"], "new_counts": ["doc", "term", "tf"]}


class QueryRenderer:
    def __init__(
        self,
        store: Store,
        model: ModelMetadata,
        names: Mapping[str, str],
        tables: Mapping[str, pa.Table],
        dialect: str,
    ) -> None:
        self._store, self._model, self._names, self._dialect = store, model, names, dialect
        self._needs_words = store.settings.tokenizer != "chars" and not model.config.has_features
        self._columns = INPUTS | {names[part]: rows.column_names for part, rows in tables.items()}

    def describe_unsupported_texts(self) -> str:
        """Return what a text contains that the query over texts does not classify, if any."""
        return text_counts.describe_unsupported_texts(self._dialect, self._needs_words)

    def render_counts_query(self) -> str:
        return self._render_query(parse_step("classify_counts"), {})

    def render_texts_query(self) -> str:
        settings = self._store.settings
        relations = text_counts.build_relations(settings, self._dialect)
        if self._model.config.has_features:
            units_step = "unnest_units" if self._dialect == "duckdb" else "list_units"
            relations["fsel_units"] = parse_step(units_step)
            relations["fsel_counts"] = parse_step("count_features")
        pattern = text_counts.build_unsupported_pattern(settings, self._dialect, self._needs_words)
        problem = f"SQL cannot tokenise {self.describe_unsupported_texts() or 'this'}."
        query = parse_step(
            "classify_texts",
            unsupported_pattern=pattern,
            problem=f"{problem} Use classify_counts.sql.",
        )
        return self._render_query(query, relations)

    def _render_query(self, query: exp.Select, relations: Mapping[str, exp.Select]) -> str:
        model = self._model
        step, weighting = "outputs/exporting/steps/read_calibration", model.config.weighting
        calibration = self._store.fetch_row(step, model_id=model.model_id)
        prediction = parse_step(
            "predict", self._names, model=model.name, weighting=weighting, **calibration
        )
        flat = inline(self._store, query, {**relations, "fsel_prediction_rows": prediction})
        _drop_model_ids(flat)
        # Other engines have no EXCLUDE, so columns * is expanded.
        schema: Any = {
            name: dict.fromkeys(columns, "UNKNOWN") for name, columns in self._columns.items()
        }
        flat = qualify(flat, dialect="duckdb", schema=schema, quote_identifiers=False)
        return dialects.translate_query(pushdown_projections(flat), self._dialect)


def _drop_model_ids(query: exp.Select) -> None:
    """With one model they are constant, and joins on them mislead PostgreSQL's planner."""
    for equality in list(query.find_all(exp.EQ)):
        if equality.this.name != "model_id":
            continue
        if isinstance(conjunction := equality.parent, exp.And):
            conjunction.replace(
                conjunction.right if conjunction.left is equality else conjunction.left
            )
        else:
            equality.replace(exp.true())
    for column in list(query.find_all(exp.Column)):
        if column.name == "model_id":
            column.pop()
