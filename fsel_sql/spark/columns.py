"""Find a DataFrame's text, label, id and split, by the names that every source may use."""

from collections.abc import Mapping

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as f
from pyspark.sql.types import ArrayType, MapType, StructType

from fsel_sql.core.errors import SourceError, format_values
from fsel_sql.sources import SourceOptions
from fsel_sql.sources.columns import Roles, find_columns

LABEL_KEY = "fsel_label_key"


def find_roles(frame: DataFrame, options: SourceOptions) -> Roles:
    if not isinstance(frame, DataFrame):
        raise SourceError(
            f"source must be a Spark DataFrame, not a {type(frame).__name__}. "
            "Read it with spark.read, or use fsel_sql.connect."
        )
    roles = find_columns(frame.columns, options)
    if not roles["text"]:
        raise SourceError(
            f"No text column among {format_values(frame.columns)}. Name it with text, "
            "or load ready counts with fsel_sql.connect."
        )
    return roles


def quote_column(name: str) -> Column:
    """Unquoted, a dot would select a struct's field."""
    return f.col("`" + name.replace("`", "``") + "`")


def alias_text_columns(roles: Roles) -> dict[str, Column]:
    """Return the text columns as strings, by internal names."""
    return {
        f"fsel_text_{index}": quote_column(name).cast("string")
        for index, name in enumerate(roles["text"])
    }


def select_roles(frame: DataFrame, roles: Roles) -> tuple[dict[str, Column], SourceOptions]:
    """Return the roles' columns by internal names, and the options that name them in a batch."""
    text_columns = alias_text_columns(roles)
    names = {role: role if roles[role] else "" for role in ("id", "split")}
    selected = {role: quote_column(roles[role][0]) for role in names if roles[role]}
    selected[LABEL_KEY] = _build_label_key(frame, roles["label"])
    options = SourceOptions(list(text_columns), label="", id=names["id"], split=names["split"])
    return text_columns | selected, options


def select_columns(frame: DataFrame, columns: Mapping[str, Column]) -> DataFrame:
    return frame.select(*(column.alias(name) for name, column in columns.items()))


def _build_label_key(frame: DataFrame, label_columns: list[str]) -> Column:
    """Return a row's label cells as a JSON array of strings."""
    arrays = [f.array().cast("array<string>")]
    for name in label_columns:
        column, item_type = quote_column(name), frame.schema[name].dataType
        if isinstance(item_type, ArrayType):
            item_type = item_type.elementType
        else:
            column = f.array(column)
        if isinstance(item_type, ArrayType | MapType | StructType):
            raise SourceError(f"The label column {name!r} holds objects, not class names.")
        arrays.append(f.coalesce(column.cast("array<string>"), arrays[0]))
    return f.to_json(f.concat(*arrays))
