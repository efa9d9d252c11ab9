"""The built-in metrics, one for each file in sql/schema/metrics."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from fsel_sql.db import sql_files
from fsel_sql.db.database import Database

CELLS = ("a", "b", "c", "d", "t", "tpr", "fpr")
SIZES = ("n", "n_c", "k", "w", "w_c", "v")
FREQUENCIES = ("df", "df_c", "f", "tf_c", "sq_c")


@dataclass(frozen=True)
class Metric:
    name: str
    query: str  # selects from `cells` and adds `score`
    description: str
    policy: str
    reference: str = ""
    advice: str = ""
    test: str = ""  # the statistic's distribution, if it has p-values
    also: str = ""  # a basis that the views list too, as <name>_<basis>
    fixed_basis: str = ""  # set in that variant

    @property
    def formula(self) -> str:
        body = self.query.partition("*,")[2].rpartition("AS score")[0]
        return " ".join(body.replace("main.fsel_", "").split())

    def reads_any(self, symbols: Iterable[str]) -> bool:
        return not set(re.findall(r"\w+", self.formula.lower())).isdisjoint(symbols)

    @property
    def takes_basis(self) -> bool:
        return self.reads_any(CELLS) and not self.fixed_basis


@cache
def read_built_in_metrics() -> list[Metric]:
    """A file's first comment describes it; the others are `-- field: value`."""
    names = sql_files.list_files("schema/metrics/*.sql")
    return [
        Metric(
            name=name.removeprefix("schema/metrics/"),
            query=re.sub(r"^--.*\n", "", text, flags=re.M),
            description=text.partition("\n")[0].removeprefix("-- "),
            **dict(re.findall(r"^-- ([a-z]+): (.*)$", text, flags=re.M)),
        )
        for name, text in zip(names, map(sql_files.read, names), strict=True)
    ]


@cache
def get_fixed_basis(name: str) -> str:
    """Return the basis of a variant such as chi2_tf, and '' for any other metric."""
    variants = add_basis_variants(read_built_in_metrics())
    return next((metric.fixed_basis for metric in variants if metric.name == name), "")


def read_metric_properties(database: Database) -> dict[str, dict[str, Any]]:
    """Return policy, without_basis and on_documents for each of a database's metrics, by name."""
    return {row["name"]: row for row in database.run("schema/steps/list_metrics").to_pylist()}


def add_basis_variants(metrics: list[Metric]) -> list[Metric]:
    """Return the metrics, and a variant of each that the views also list on another basis."""
    return metrics + [
        replace(metric, name=f"{metric.name}_{metric.also}", fixed_basis=metric.also, test="")
        for metric in metrics
        if metric.also
    ]
