"""Add a source's documents to the store."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fsel_sql.core.errors import SourceError, format_option, format_values
from fsel_sql.db.appender import open_appender
from fsel_sql.db.sql_files import SqlText
from fsel_sql.documents import editing
from fsel_sql.documents.conflicts import resolve_conflicts
from fsel_sql.documents.staging import StagedRows, stage_source, tokenise_staged
from fsel_sql.sources import Source
from fsel_sql.storage.store import Store

LARGE_LOAD_BYTES = 4_000_000


@dataclass(frozen=True)
class LoadReport:
    """What a load read.

    `rows` = `added` + `skipped`, and `added` = `train` + `validation` + `test` + `unlabelled`.
    """

    source: str
    rows: int
    added: int
    replaced: int  # added instead of a stored document
    skipped: int  # already stored, with the same content
    train: int
    test: int
    unlabelled: int
    empty: int  # added, with no term
    duplicates: int  # added, with the text of another added row
    classes: int  # in the whole corpus
    notes: tuple[str, ...]
    validation: int = 0

    def __str__(self) -> str:
        kinds = ("train", "validation", "test", "unlabelled", "empty", "duplicates", "replaced")
        parts = [f"{getattr(self, kind):,} {kind}" for kind in kinds if getattr(self, kind)]
        line = f"{self.source}: added {self.added:,} documents"
        line += f" ({', '.join(parts)})" if parts else ""
        line += f", skipped {self.skipped:,} already known" if self.skipped else ""
        return "\n".join([f"{line}; {self.classes:,} classes in all.", *self.notes])


def load_source(
    store: Store, source: Source, replace: bool, label_separator: str | None
) -> LoadReport:
    with stage_source(store, source, label_separator=label_separator) as staged:
        if not staged.row_count:
            raise SourceError(f"{source.name}: it has no rows.")
        if staged.text_bytes > LARGE_LOAD_BYTES:
            store.force_checkpoint()
        _assign_ids(store, source, staged)
        replaced_count = resolve_conflicts(store, staged, source, replace)
        doc_offset = read_next_doc(store) - staged.first_row
        with store.create_temp_table(
            "added",
            "documents/steps/list_added_documents",
            staged=staged.table,
            doc_offset=doc_offset,
        ) as added:
            class_count = _store_staged_rows(store, staged, added, doc_offset)
            store.run("documents/steps/update_cube", changed=added, sign=1)
            summary = store.fetch_row(
                "documents/steps/report_load", changed=added, staged=staged.table
            )
    if replaced_count:
        store.run("storage/steps/prune_names")
    notes = list(dict.fromkeys(source.notes))
    if staged.columns.is_split_named and not replace and summary["added"] < staged.row_count:
        option = format_option("replace", True)
        notes.append(f"Documents that were already stored keep their split; {option} moves them.")
    if case_variants := summary.pop("case_variants"):
        notes.append(
            f"The classes {format_values(case_variants)} differ only in letter case, and are kept "
            "apart. If they are one class, correct the source or relabel."
        )
    return LoadReport(
        source=source.name,
        rows=staged.row_count,
        replaced=replaced_count,
        skipped=staged.row_count - summary["added"],
        classes=class_count,
        notes=tuple(notes),
        **summary,
    )


def read_next_doc(store: Store) -> int:
    """Return the number of the next document to be added."""
    return int(store.fetch_row("documents/steps/read_next_ids")["next_doc"])


def _assign_ids(store: Store, source: Source, staged: StagedRows) -> None:
    is_split_by_file = staged.columns.is_split_named or source.options.test is not None
    if is_split_by_file and staged.missing_id_count < staged.row_count:
        changed = store.run("documents/steps/qualify_held_out_ids", staged=staged.table)
        if changed[0][0].as_py():
            source.notes.append("The splits share ids, so held-out ids start with their split.")
    if staged.missing_id_count:
        store.run(
            "documents/steps/generate_ids", staged=staged.table, is_split_by_file=is_split_by_file
        )


def _store_staged_rows(store: Store, staged: StagedRows, added: SqlText, doc_offset: int) -> int:
    """Store the documents, labels and postings, and return the number of classes."""
    inputs = {
        "staged": staged.table,
        "staged_counts": staged.counts_table,
        "doc_offset": doc_offset,
    }

    def store_documents() -> int:
        store.run(
            "documents/steps/store_documents",
            changed=added,
            is_counted=staged.counts_table is not None,
            names=staged.extra_columns,
            **inputs,
        )
        return editing.store_labels(store, added)

    if staged.counts_table:
        class_count = store_documents()
        terms = store.run("documents/steps/read_counted_terms", **inputs)["term"]
        _assign_term_ids(store, terms.combine_chunks())
        store.run("documents/steps/store_ready_counts", **inputs)
        return class_count
    with (
        tokenise_staged(store, staged) as batches,
        open_appender(store, "fsel_postings") as append_postings,
        open_appender(store, "fsel_lengths") as append_lengths,
    ):
        class_count = store_documents()  # serial work, done while the other threads tokenise
        for rows, counts in batches:
            docs = (rows["staged_row"].to_numpy() + doc_offset).astype(np.int32)
            term_ids = _assign_term_ids(store, counts.terms)[counts.codes]
            postings = {"doc": docs[counts.text_indices], "term_id": term_ids, "tf": counts.tf}
            append_postings(pa.table(postings))
            append_lengths(pa.table({"doc": docs, "tokens": counts.lengths}))
            if counts.spellings is not None:
                store.append("fsel_spellings", counts.spellings)
    return class_count


def _assign_term_ids(store: Store, terms: pa.Array) -> NDArray[np.int32]:
    """Return each term's id. New terms are stored with the next ids."""
    term_ids = np.zeros(len(terms), np.int32)
    next_id = store.fetch_row("documents/steps/read_next_ids")["next_term_id"]
    if next_id > 1:
        batch = pa.table({"code": np.arange(len(terms), dtype=np.int32), "term": terms})
        stored = store.run("documents/steps/find_terms", batch=batch)
        term_ids[stored["code"].to_numpy()] = stored["term_id"].to_numpy()
    new = np.flatnonzero(term_ids == 0)
    term_ids[new] = next_id + np.arange(len(new))
    store.append("fsel_terms", pa.table({"term_id": term_ids[new], "term": terms.take(new)}))
    return term_ids
