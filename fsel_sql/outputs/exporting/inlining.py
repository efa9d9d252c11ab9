"""Expand macros into one plain query, which sqlglot can translate."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import duckdb
import sqlglot
from sqlglot import exp

from fsel_sql.db import sql_files
from fsel_sql.db.definitions import read_definition_files
from fsel_sql.storage.store import Store

MACRO_PATTERN = re.compile(
    r"CREATE MACRO main\.(\w+)\(([\w\s,]*)\) AS(?: TABLE)?\s(.*);", re.DOTALL
)
NOT_CONSTANT = object()


def parse(sql: str) -> Any:
    return sqlglot.parse_one(sql, read="duckdb")


def parse_step(
    name: str, fragments: Mapping[str, str] | None = None, /, **parameters: object
) -> exp.Select:
    """Parse an export step, with `fragments` for its {{ names }} and literals for its $names."""
    text = sql_files.read(f"outputs/exporting/steps/{name}")
    query: exp.Select = parse(sql_files.fill(text, fragments or {}))
    for placeholder in list(query.find_all(exp.Placeholder)):
        placeholder.replace(parse(sql_files.literal(parameters[placeholder.name])))
    return query


def inline(store: Store, query: exp.Select, relations: Mapping[str, exp.Select]) -> exp.Select:
    """Return `query` with a CTE for each macro, CTE and entry of `relations` that it depends on."""
    inliner = _Inliner(store, relations)
    flat_query = inliner.expand_query(query)
    for name, body in inliner.ctes.items():
        flat_query.with_(name, body, copy=False)
    return flat_query


class _Inliner:
    def __init__(self, store: Store, relations: Mapping[str, exp.Select]) -> None:
        self._store = store
        constants = store.settings.get_sql_constants().items()
        self._placeholders = {name: sql_files.literal(value) for name, value in constants}
        self._pending = dict(relations)  # a branch that is not taken is never expanded
        self._aliases: dict[str, str] = {}
        self.ctes: dict[str, exp.Select] = {}

    def expand_query(self, query: exp.Select) -> exp.Select:
        self._pending |= {cte.alias: cte.this for cte in query.ctes}
        query.set("with_", None)
        for table in list(query.find_all(exp.Table)):
            table.set("this", exp.to_identifier(self._resolve_name(self._declare_table(table))))
            table.set("db", None)
        expanded: exp.Select = self._fold_constants(query)
        return expanded

    def _declare_table(self, table: exp.Table) -> str:
        """Return the name of the relation that a FROM clause reads."""
        if not isinstance(call := table.this, exp.Anonymous):
            return table.name
        if call.name == "query_table":
            return str(self._evaluate_constant(call.expressions[0]))
        if call.name == "fsel_model_table":  # an export holds one model, so it needs no filter
            return "_".join(map(self._evaluate_constant, call.expressions[:2]))
        self._pending[call.name] = self._expand_macro(call.name, call.expressions)
        return call.name

    def _resolve_name(self, name: str) -> str:
        if name in self._pending:
            body = self.expand_query(self._pending.pop(name))
            if alias_match := re.fullmatch(r"SELECT \* FROM (\w+)", body.sql(comments=False)):
                self._aliases[name] = alias_match[1]
            else:
                self._aliases[name] = f"{name}_{len(self.ctes)}" if name in self.ctes else name
                self.ctes[self._aliases[name]] = body
        return self._aliases.get(name, name)

    def _fold_constants(self, node: Any) -> Any:
        """Expand scalar macros, and remove the CASE branches that the file's settings exclude."""
        if isinstance(node, exp.Case) and not node.this:
            for branch in list(node.args["ifs"]):
                terms = branch.this.flatten() if isinstance(branch.this, exp.And) else [branch.this]
                values = list(map(self._evaluate_constant, terms))
                if False in values:
                    branch.pop()
                elif NOT_CONSTANT not in values and all(values) and branch is node.args["ifs"][0]:
                    return self._fold_constants(branch.args["true"])
            if not node.args["ifs"]:
                return self._fold_constants(node.args.get("default") or exp.null())
        if isinstance(node, exp.Dot) and node.sql().startswith("main."):
            if (value := self._evaluate_constant(node)) is not NOT_CONSTANT:
                return parse(sql_files.literal(value))
            call = node.expression
            return self._fold_constants(self._expand_macro(call.name, call.expressions))
        exp.replace_children(node, self._fold_constants)
        return node

    def _evaluate_constant(self, node: Any) -> Any:
        with suppress(duckdb.BinderException):
            return self._store.query(f"SELECT {node.sql('duckdb')}")[0][0].as_py()
        return NOT_CONSTANT

    def _expand_macro(self, name: str, arguments: Sequence[Any]) -> Any:
        parameters, body = _read_macros()[name]
        argument_by_name = dict(zip(parameters, arguments, strict=True))

        def substitute_argument(node: Any) -> Any:
            if not isinstance(node, exp.Column) or node.table or node.name not in argument_by_name:
                return node
            argument = argument_by_name[node.name].copy()
            return exp.paren(argument) if isinstance(argument, exp.Binary) else argument

        return parse(sql_files.fill(body, self._placeholders)).transform(substitute_argument)


@cache
def _read_macros() -> dict[str, tuple[list[str], str]]:
    """Return the parameter names and the body of each macro."""
    matches = filter(None, map(MACRO_PATTERN.search, read_definition_files().values()))
    return {match[1]: (re.findall(r"\w+", match[2]), match[3]) for match in matches}
