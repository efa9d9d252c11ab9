"""Compile a user's expression into a metric."""

import re

lazy import sqlglot
lazy from sqlglot import exp

from fsel_sql.core.errors import UsageError, check_choice
from fsel_sql.db import sql_files
from fsel_sql.schema.metrics import (
    CELLS,
    FREQUENCIES,
    SIZES,
    Metric,
    add_basis_variants,
    read_built_in_metrics,
)

DEFAULT_POLICIES = ("max", "sum", "mean", "weighted")


def build_user_metric(name: str, expression: str, policy: str, description: str) -> Metric:
    """Return a user's metric, which must be one expression over the documented counts."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise UsageError(
            f"A metric's name is up to 40 lower-case letters, digits and underscores, not {name!r}."
        )
    if name in (metric.name for metric in add_basis_variants(read_built_in_metrics())):
        raise UsageError(f"{name} is a built-in metric. Choose another name.")
    check_choice("policy", policy, DEFAULT_POLICIES)
    query = sql_files.fill(
        sql_files.read("schema/templates/user_metric"), {"formula": _compile_expression(expression)}
    )
    return Metric(
        name, query.partition("\n")[2], " ".join((description or expression).split()), policy
    )


def _compile_expression(expression: str) -> str:
    """Validate the expression, and make division and logarithms give 0 where undefined."""
    counts = "A, B, C, D, T, tpr, fpr, N, N_c, K, W, W_c, V, " + ", ".join(FREQUENCIES)
    try:
        tree, *other_statements = sqlglot.parse(expression, dialect="duckdb")
    except sqlglot.errors.SqlglotError as error:
        raise UsageError(f"The formula is not valid SQL: {str(error).splitlines()[0]}") from None
    forbidden = (exp.Query, exp.AggFunc, exp.Window, exp.Star, exp.Placeholder, exp.Rand)
    if (
        other_statements
        or not isinstance(tree, exp.Condition | exp.Paren)
        or tree.find(*forbidden, exp.Array, exp.Struct, exp.Map)
        or any(each.is_string for each in tree.find_all(exp.Literal))
    ):
        raise UsageError(f"A metric is one numeric expression over one pair's counts: {counts}.")
    for column in tree.find_all(exp.Column):
        if column.table or column.name.lower() not in CELLS + SIZES + FREQUENCIES:
            raise UsageError(f"Unknown count {column.sql()}. Choose from: {counts}.")
    for function in tree.find_all(exp.Anonymous):
        raise UsageError(f"A metric cannot use {function.name}(). Use arithmetic and CASE.")

    def guard_node(node: exp.Expr) -> exp.Expr:
        def call_macro(macro: str, *arguments: exp.Expr) -> exp.Expr:
            return exp.Anonymous(this=f"main.fsel_{macro}", expressions=list(arguments))

        if isinstance(node, exp.Div):
            return call_macro("ratio", node.this, node.expression)
        if isinstance(node, exp.Ln):
            return call_macro("ln", node.this)
        if isinstance(node, exp.Log):
            base, value = (node.this, node.expression) if node.expression else ("10", node.this)
            return call_macro(
                "ratio", call_macro("ln", value), call_macro("ln", exp.maybe_parse(base))
            )
        return node

    root = exp.Paren(this=tree)
    for node in reversed(list(tree.walk())):  # the innermost first
        node.replace(guard_node(node))
    return str(root.this.sql(dialect="duckdb", comments=False, normalize_functions="lower"))
