"""Render `train_model` from the steps that Python runs, so that no formula is written twice."""

import re

from fsel_sql.db import sql_files
from fsel_sql.db.definitions import Definition, render_definition
from fsel_sql.db.sql_files import literal
from fsel_sql.models.classifiers import CLASSIFIERS, FitMethod
from fsel_sql.models.config import DEFAULT_TERM_COUNT

TEMPLATES = "outputs/macro_script/templates/"
# The CTEs of fsel_fit_model that stand for the steps' arguments.
STEP_TABLES = {
    "fit": "fsel_fit",
    "configs": "fsel_fit_models",
    "selected": "fsel_selected",
    "strengths": "fsel_strengths",
    "sums": "fsel_sums",
}
STEP_PARAMETERS = {"source": "'fsel_subset'", "model_ids": "[0]"}
INSERT_CLAUSE = re.compile(r"\AINSERT INTO .*\n")
UPDATE_STATEMENT = re.compile(r"UPDATE (\w+)\s+SET\s+(\w+)\s+=(.*?)\nFROM (.*)", re.DOTALL)


def render_training_macros() -> list[Definition]:
    steps = ("list_fit_classes", "weigh_terms", "sum_vectors", "fit_means")
    queries = {step: _read_queries(step)[0] for step in steps}
    queries["fit_bayes"], queries["bayes_intercepts"] = _read_queries("fit_bayes")
    bayes, means = (
        [name for name, classifier in CLASSIFIERS.items() if classifier.method is method]
        for method in (FitMethod.NAIVE_BAYES, FitMethod.CLASS_MEANS)
    )
    constants = {
        "bayes_classifiers": bayes,
        "mean_classifiers": means,
        "default_weightings": {name: CLASSIFIERS[name].default_weighting for name in bayes + means},
        "default_alpha": CLASSIFIERS["nb"].defaults["alpha"],
        "default_k": DEFAULT_TERM_COUNT,
    }
    subqueries = {name: f"(\n{query}\n)" for name, query in queries.items()}
    values = {name: literal(value) for name, value in constants.items()}
    return [
        render_definition(TEMPLATES + "fsel_fit_model", subqueries),
        render_definition(TEMPLATES + "train_model", values),
    ]


def _read_queries(step: str) -> list[str]:
    """Return each statement of a step as a query for the rows that it would write."""
    text = re.sub(r"^\s*--.*\n", "", sql_files.read(f"models/steps/{step}"), flags=re.MULTILINE)
    text = re.sub(r"\$(\w+)", lambda match: STEP_PARAMETERS[match[1]], text)
    text = re.sub(r"\bmain\.(fsel_classes|fsel_labels)\b", r"\1", sql_files.fill(text, STEP_TABLES))
    statements = filter(None, map(str.strip, text.split(";")))
    return [
        UPDATE_STATEMENT.sub(
            r"SELECT \1.class_id, \3 AS \2\nFROM \1, \4", INSERT_CLAUSE.sub("", each)
        )
        for each in statements
    ]
