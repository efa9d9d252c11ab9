"""Write a copy of the views for dashboards, as a database or a directory of files."""

from collections.abc import Sequence
from pathlib import Path

from fsel_sql.core.atomic import write_atomically
from fsel_sql.core.errors import UsageError, check_choice
from fsel_sql.db.database import log
from fsel_sql.outputs.manifests import write_directory
from fsel_sql.outputs.publishing.contents import STEPS, resolve_extra_columns, select_contents
from fsel_sql.outputs.publishing.data_files import write_data_file
from fsel_sql.outputs.publishing.database_copy import attach_database, write_views
from fsel_sql.outputs.publishing.targets import check_database_target, check_not_source
from fsel_sql.storage.store import Store

FORMATS = ("duckdb", "parquet", "csv")


def check_request(
    store: Store, path: Path, *, format: str, k: int, columns: Sequence[str], min_df: int
) -> None:
    """Raise a UsageError for an invalid argument of `publish`, before any work is done."""
    check_choice("format", format, FORMATS)
    store.run(STEPS + "validate_options", k=k, min_df=min_df)
    resolve_extra_columns(store, columns)
    path = path.expanduser().resolve()
    if not path.parent.is_dir():
        raise UsageError(f"Cannot publish to {path}: there is no directory {path.parent}.")
    check_not_source(store, path)


def publish(
    store: Store,
    path: Path,
    *,
    format: str = "duckdb",
    k: int = 1000,
    text: bool = False,
    columns: Sequence[str] = (),
    min_df: int = 3,
) -> None:
    """Replace `path` with a copy of the public views. `store` is only read."""
    check_request(store, path, format=format, k=k, columns=columns, min_df=min_df)
    contents = select_contents(store, k=k, text=text, columns=columns, min_df=min_df)
    if format == "duckdb":
        with (
            write_atomically(path, check_database_target) as temporary_path,
            attach_database(store, temporary_path) as catalog,
        ):
            write_views(store, catalog, contents)
    else:
        file_names = {view.name: f"{view.name}.{format}" for view in contents.views}
        with (
            write_directory(path, "publish", file_names=file_names.values()) as directory,
            attach_database(store, Path(f"{directory}.duckdb")) as catalog,
        ):
            write_views(store, catalog, contents)
            for view_name, file_name in file_names.items():
                write_data_file(store, f"{catalog}.main.{view_name}", directory / file_name)
    _warn_about_source(store, contents.min_df)


def _warn_about_source(store: Store, min_df: int) -> None:
    status = store.fetch_row(STEPS + "read_source_status")
    for name in status["stale_models"] or []:
        log.warning("Published model %r is stale: its training data has changed. Retrain it.", name)
    if not status["has_documents"] and min_df > 1:
        log.warning("This file holds no texts, so min_df counts each copy of a text as a document.")
