"""Select the views and columns of a published copy."""

from collections.abc import Sequence
from dataclasses import dataclass

from fsel_sql.core.errors import UsageError
from fsel_sql.db.sql_files import SqlText
from fsel_sql.storage.store import Store

STEPS = "outputs/publishing/steps/"
# Each row of these is part of one document's text.
TEXT_VIEWS = ("boilerplate", "term_counts", "tfidf")


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    comment: str | None


@dataclass(frozen=True)
class View:
    name: str
    comment: str
    columns: Sequence[Column]


@dataclass(frozen=True)
class Contents:
    views: Sequence[View]
    k: int
    text: bool
    min_df: int
    extra_columns: Sequence[str]  # those of `documents` that the caller requested


def get_table_name(view_name: str) -> SqlText:
    """Return the table of the copy that stores the rows of a view."""
    return SqlText(f"fsel_ready_{view_name}")


def select_contents(
    store: Store, *, k: int, text: bool, columns: Sequence[str], min_df: int
) -> Contents:
    requested, omitted = resolve_extra_columns(store, columns)
    views = []
    for row in store.run(STEPS + "list_views").to_pylist():
        omitted_names = omitted if row["name"] == "documents" else []
        view_columns = [
            Column(**each) for each in row["fields"] if each["name"] not in omitted_names
        ]
        if text or row["name"] not in TEXT_VIEWS:
            views.append(View(row["name"], row["comment"], view_columns))
    return Contents(views, k, text, min_df, requested)


def resolve_extra_columns(store: Store, columns: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the stored names of the requested extra columns, and those of the others."""
    state = store.fetch_row("storage/steps/read_state")
    stored_names = {each["name"].lower(): each["name"] for each in state["extra_columns"] or []}
    for name in columns:
        if name.lower() not in stored_names:
            known = ", ".join(stored_names.values()) or "none"
            raise UsageError(f"The documents have no extra column {name!r}. They have: {known}.")
    requested = [stored_names[name.lower()] for name in columns]
    return requested, [name for name in stored_names.values() if name not in requested]
