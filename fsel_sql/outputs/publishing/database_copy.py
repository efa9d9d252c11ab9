"""Store the views' rows in a new database, behind views of the same names."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from fsel_sql.db.database import TempTables
from fsel_sql.db.sql_files import SqlText, fill, identifier, literal, read
from fsel_sql.evaluation.duplicates import count_test_copies
from fsel_sql.outputs.publishing import privacy
from fsel_sql.outputs.publishing.contents import STEPS, TEXT_VIEWS, Contents, View, get_table_name
from fsel_sql.outputs.publishing.public_terms import create_public_tables
from fsel_sql.outputs.publishing.score_lists import store_score_lists
from fsel_sql.storage.store import Store

# Filled by store_score_lists.
SCORE_VIEWS = ("scores", "term_scores")
# These take their rows from the step `select_<view>`, which applies `min_df` to any term.
FILTERED_VIEWS = ("keywords", "model_quality", "model_terms", "tfidf", "top_terms")


@contextmanager
def attach_database(store: Store, path: Path) -> Iterator[SqlText]:
    """Attach a new database file, and yield its catalog name."""
    catalog = SqlText(f"fsel_{secrets.token_hex(8)}")  # any fixed name could be the source's
    store.run(STEPS + "attach_copy", catalog=catalog, path=literal(str(path)))
    try:
        yield catalog
    finally:
        with suppress(duckdb.TransactionException):  # none is open after a commit
            store.connection.rollback()
        store.run(STEPS + "detach_copy", catalog=catalog)


def write_views(store: Store, catalog: SqlText, contents: Contents) -> None:
    store.connection.begin()  # all views show one snapshot of the source
    with store.reserve_temp_tables("publish") as tables:
        with create_public_tables(store, tables, contents):
            for view in contents.views:
                if view.name in SCORE_VIEWS:
                    _create_empty_table(store, catalog, view)
            store_score_lists(store, tables, catalog, contents.k)
        tables.create_table(
            "settings", STEPS + "redact_settings", tables=tables, text=contents.text
        )
        for view in contents.views:
            if view.name not in SCORE_VIEWS and not view.name.startswith("score_"):
                _store_rows(tables, catalog, view, contents)
            _create_view(store, catalog, view)
    view_names = [view.name for view in contents.views]
    store.run(STEPS + "commit_copy", catalog=catalog, view_names=view_names)


def _create_empty_table(store: Store, catalog: SqlText, view: View) -> None:
    """Selecting no rows from the view itself would bind the formula of every metric."""
    columns = (f"NULL::{column.type} AS {identifier(column.name)}" for column in view.columns)
    store.run(
        STEPS + "create_table",
        catalog=catalog,
        table=get_table_name(view.name),
        select_list=SqlText(", ".join(columns)),
    )


def _store_rows(tables: TempTables, catalog: SqlText, view: View, contents: Contents) -> None:
    source, row_filter = f"main.{view.name}", SqlText("true")
    if view.name == "model_quality":
        tables.create_table("copy_counts", count_test_copies(tables.database))
    if view.name in FILTERED_VIEWS:
        query = read(f"{STEPS}select_{view.name}")
        source = f"({fill(query, {'catalog': catalog, 'tables': tables})})"
    elif view.name not in TEXT_VIEWS:
        row_filter = privacy.build_row_filter(view, f"{tables}_public_terms")
    tables.database.run(
        STEPS + "store_view",
        catalog=catalog,
        table=get_table_name(view.name),
        select_list=privacy.build_select_list(view, contents, f"{tables}_settings"),
        source=SqlText(source),
        row_filter=row_filter,
        k=contents.k,
        min_df=contents.min_df,
    )


def _create_view(store: Store, catalog: SqlText, view: View) -> None:
    """A view `score_<metric>` shows its part of the rows that are stored for `scores`."""
    metric = view.name.removeprefix("score_") if view.name.startswith("score_") else None
    target = SqlText(f"{catalog}.main.{view.name}")
    names = [identifier(column.name) for column in view.columns]
    store.run(
        STEPS + "create_view",
        view=target,
        select_list=SqlText(", ".join(f"{name} AS {name}" for name in names)),
        table=get_table_name("scores" if metric else view.name),
        row_filter=SqlText(f"metric = {literal(metric)}" if metric else "true"),
    )
    store.query(
        f"COMMENT ON VIEW {target} IS {literal(view.comment)};"
        + "".join(
            f"COMMENT ON COLUMN {target}.{name} IS {literal(column.comment)};"
            for name, column in zip(names, view.columns, strict=True)
        )
    )
