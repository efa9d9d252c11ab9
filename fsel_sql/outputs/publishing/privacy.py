"""Decide which values of a view may be published.

The rule goes by column name, and it fails closed: a column that can hold strings and is not listed
here counts as document text, and is NULL unless the caller passes `text=True`.
"""

import re

from fsel_sql.db.sql_files import SqlText, identifier
from fsel_sql.outputs.publishing.contents import Column, Contents, View

# Strings that do not come from the documents' text.
METADATA_COLUMNS = {
    *(
        "actual",
        "class",
        "class_a",
        "class_b",
        "predicted",
        "id",
        "split",
        "model",
        "cell",
        "method",
    ),
    *("basis", "classifier", "metric", "policy", "weighting", "features", "selector"),
    *("advice", "description", "formula", "name", "reference"),
}
# Their rows are filtered by `min_df`: by `build_row_filter`, or by the view's own step.
TERM_COLUMNS = {"term", "keyword"}
STRINGLESS_TYPE = re.compile(r"BOOLEAN|U?[A-Z]*INT(EGER)?|FLOAT|DOUBLE|DECIMAL.*|DATE|TIME.*")


def build_select_list(view: View, contents: Contents, settings_table: str) -> SqlText:
    """Omitted text keeps its column, so that a dashboard works on either kind of copy."""
    items = []
    for column in view.columns:
        expression = _build_expression(view, column, contents, settings_table)
        items.append(f"{expression} AS {identifier(column.name)}")
    return SqlText(", ".join(items))


def build_row_filter(view: View, public_terms_table: str) -> SqlText:
    """Return the condition that a row's terms are in `public_terms_table`."""
    names = [column.name for column in view.columns if column.name in TERM_COLUMNS]
    conditions = (f"{name} IN (SELECT t.term FROM {public_terms_table} AS t)" for name in names)
    return SqlText(" AND ".join(conditions) or "true")


def _build_expression(view: View, column: Column, contents: Contents, settings_table: str) -> str:
    if view.name == "documents" and column.name in contents.extra_columns:
        return identifier(column.name)
    if column.name == "settings":
        return f"(SELECT s.replacements FROM {settings_table} AS s)[settings]"
    is_public = column.name in METADATA_COLUMNS | TERM_COLUMNS
    if contents.text or is_public or STRINGLESS_TYPE.fullmatch(column.type):
        return identifier(column.name)
    return f"NULL::{column.type}"
