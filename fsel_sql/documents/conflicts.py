"""Decide what becomes of staged rows that the store already knows, by id or by text."""

from fsel_sql.core.errors import SourceError, format_option, format_values
from fsel_sql.documents import editing
from fsel_sql.documents.misread_texts import add_misread_matches
from fsel_sql.documents.staging import StagedRows
from fsel_sql.sources import Source
from fsel_sql.storage.store import Store

MIN_DISTINCTIVE_TEXT_BYTES = 30  # a shorter text, such as "thanks", may recur by chance


def resolve_conflicts(store: Store, staged: StagedRows, source: Source, replace: bool) -> int:
    """Unstage the unchanged rows. For changed ones, raise or delete the stored documents.

    Return the number of deleted documents.
    """
    with store.reserve_temp_tables("comparison") as tables:
        collisions = tables.create_table(
            "collisions", "documents/steps/find_id_collisions", staged=staged.table
        )
        inputs = {"staged": staged.table, "collisions": collisions}
        if staged.missing_id_count and store.count_rows("main.fsel_documents"):
            store.run(
                "documents/steps/add_text_matches",
                min_text_bytes=MIN_DISTINCTIVE_TEXT_BYTES,
                **inputs,
            )
            add_misread_matches(store, source, staged, collisions)
        if not store.count_rows(collisions):
            return 0
        # A file's name alone does not move a stored document to another split.
        keeps_split = staged.columns.is_split_named and not replace
        conflicts = tables.create_table(
            "conflicts", "documents/steps/find_conflicts", keeps_split=keeps_split, **inputs
        )
        summary = store.fetch_row(
            "documents/steps/skip_unchanged_rows", conflicts=conflicts, **inputs
        )
        if summary["repeated_ids"]:
            raise SourceError(
                f"{source.name}: different rows share an id, such as "
                f"{format_values(summary['repeated_ids'])}. Give each its own, put a document's "
                f"labels in one row, or pass {format_option('id', '')}."
            )
        if not (conflict_count := int(summary["conflict_count"])):
            return 0
        if not replace:
            cause = f"{summary['text_match_count']:,} texts are stored with other content"
            if ids := summary["conflicting_ids"]:
                cause = f"{conflict_count:,} ids are stored with other content, such as "
                cause += format_values(ids)
            raise SourceError(
                f"{source.name}: {cause}. Pass {format_option('replace', True)} to overwrite them."
            )
        store.run("documents/steps/prepare_replacements", conflicts=conflicts, **inputs)
        editing.delete_documents(store, conflicts)
        return conflict_count
