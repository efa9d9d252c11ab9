"""Recognise the documents whose text format 1 stored wrongly, so that a reload can replace them.

Format 1 took every legacy encoding for one of three, escaped the bytes of a binary column, and
kept HTML that a style hides. Such a document has neither the generated id nor the text of its row.
"""

import re

import pyarrow as pa

from fsel_sql.db.sql_files import SqlText, identifier
from fsel_sql.documents.staging import StagedRows
from fsel_sql.sources import Source
from fsel_sql.sources.html import HIDDEN_STYLE, extract_page_text
from fsel_sql.storage.store import Store

FORMAT_1_ENCODINGS = ("cp1252", "gb18030", "big5hkscs")
STYLE_ATTRIBUTE = re.compile(r"""\sstyle\s*=\s*["']?([^"'>]*)""", re.IGNORECASE)


def add_misread_matches(
    store: Store, source: Source, staged: StagedRows, collisions: SqlText
) -> None:
    """Pair staged rows with the documents that hold their misread texts, in `collisions`."""
    columns, text_columns = staged.columns, staged.columns.roles["text"]
    is_binary = any(columns.get_type(column) == "BLOB" for column in text_columns)
    if not (source.encodings or is_binary or store.settings.html) or staged.counts_table:
        return
    if not store.fetch_row("documents/steps/count_format_1_documents")["document_count"]:
        return
    # The cast escapes a binary column, as it did in format 1.
    cells = ", ".join(f"coalesce({identifier(column)}::VARCHAR, '')" for column in text_columns)
    pairs = [
        (row_id, misread_text)
        for row_id, row in enumerate(columns.rows.select(cells).fetchall(), staged.first_row)
        for misread_text in _list_misreadings("\n".join(row), source, store.settings.html)
    ]
    schema = pa.schema({"staged_row": pa.int64(), "text": pa.string()})
    store.run(
        "documents/steps/add_misread_matches",
        misread=pa.table([[pair[0] for pair in pairs], [pair[1] for pair in pairs]], schema=schema),
        staged=staged.table,
        collisions=collisions,
    )


def _list_misreadings(text: str, source: Source, is_html: bool) -> set[str]:
    texts = {text} | {
        text.encode(encoding, "replace").decode(assumed, "replace")
        for encoding in source.encodings
        for assumed in FORMAT_1_ENCODINGS
    }
    if not is_html:
        return texts
    return {extract_page_text(STYLE_ATTRIBUTE.sub(_disable_hiding, page)) for page in texts}


def _disable_hiding(attribute: re.Match[str]) -> str:
    return attribute[0].replace(":", " ") if HIDDEN_STYLE.search(attribute[1]) else attribute[0]
