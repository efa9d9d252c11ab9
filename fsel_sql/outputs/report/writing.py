"""Write a report atomically, replacing only an earlier report."""

from pathlib import Path

import pyarrow as pa

from fsel_sql.core.atomic import write_atomically
from fsel_sql.core.errors import UsageError
from fsel_sql.core.files import read_header
from fsel_sql.evaluation.saved_models import EvaluationResult
from fsel_sql.keywords.extraction import store_keywords
from fsel_sql.models.metadata import find_saved_model
from fsel_sql.outputs.report.contents import collect_contents
from fsel_sql.outputs.report.page import GENERATOR_TAG, render_page
from fsel_sql.storage.store import Store

MAX_PAGE_BYTES = 4_900_000
# Smaller quotas are tried only if the page is too large, as with incompressible text.
QUOTA_SCALES = (1, 1 / 2, 1 / 4, 1 / 8, 1 / 32)


def write_report(
    store: Store,
    path: Path,
    model_name: str | None,
    evaluation: EvaluationResult | None,
    keywords: pa.Table | None = None,
) -> None:
    """Write the page to `path`. `keywords` has the columns of the `keywords` view."""
    model = None if model_name is None else find_saved_model(store, model_name)
    with write_atomically(path, check_report_path) as temporary_path:
        if not store.read_only:
            store_keywords(store)  # otherwise each view extracts them when it is read
        for scale in QUOTA_SCALES:
            data, vocabulary = collect_contents(store, model, evaluation, keywords, scale)
            html = render_page(data, vocabulary.iterate_other_blocks(), MAX_PAGE_BYTES)
            if len(html) <= MAX_PAGE_BYTES:
                break
        temporary_path.write_bytes(html)


def check_report_path(path: Path) -> None:
    """Raise UsageError unless `path` is new, an empty file or an earlier report."""
    if path.suffix in (".duckdb", ".wal") or path.is_dir():
        raise UsageError(f"{path} is a database or a directory. Name an .html file for the report.")
    if path.exists() and not is_report(path) and not (path.is_file() and not path.stat().st_size):
        raise UsageError(f"{path} is not a report of fsel-sql. Move it, or name a new .html file.")


def is_report(path: Path) -> bool:
    return path.is_file() and GENERATOR_TAG.encode() in read_header(path, 256)
