"""Commands that load, change and query documents."""

import re
import sys
from pathlib import Path
from typing import Any

import click
import duckdb
import pyarrow as pa

from fsel_sql.api.corpus import Corpus
from fsel_sql.cli.commands import database_command, mirror_method, read_stdin_argument
from fsel_sql.cli.output import print_note
from fsel_sql.db.errors import translate_duckdb_errors

compact_database = mirror_method(Corpus.compact_database, writes=True)


@database_command(Corpus.load, writes=True, creates=True, prints=False)
@click.argument("source", nargs=-1, required=True)
def load(corpus: Corpus, source: tuple[str, ...], **values: Any) -> None:
    """Add the documents of files, a directory, or - for standard input."""
    print_note(corpus.load(list(source), **values))


@database_command(Corpus.remove, writes=True, prints=False)
@click.argument("ids", nargs=-1, required=True)
def remove(corpus: Corpus, ids: tuple[str, ...]) -> None:
    """Delete documents by id; - reads one id per line."""
    print_note(f"Removed {corpus.remove(_read_arguments(ids)):,} documents.")


@database_command(Corpus.relabel, writes=True, prints=False)
@click.argument("changes", metavar="FILE | ID=LABEL...", nargs=-1, required=True)
def relabel(corpus: Corpus, changes: tuple[str, ...], **values: Any) -> None:
    """Change labels, from a file with the columns id and label, or from ID=LABEL arguments.
    ID= removes a label, and - reads one change per line."""
    path = Path(changes[0])
    if len(changes) == 1 and (path.exists() or (path.suffix and "=" not in changes[0])):
        document_count = corpus.relabel(changes[0], **values)
    else:
        labels = dict(_parse_changes(corpus, _read_arguments(changes)))
        document_count = corpus.relabel(labels, **values)
    print_note(f"Relabelled {document_count:,} documents.")


def _is_write_query(db: Path, query: str) -> bool:
    with translate_duckdb_errors(is_user_sql=True):
        statement_types = {statement.type for statement in duckdb.extract_statements(query)}
    return not statement_types <= {duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN}


@database_command(Corpus.sql, exclude=["parameters"], writes=_is_write_query)
@click.argument("query", callback=read_stdin_argument)
def sql(corpus: Corpus, query: str) -> pa.Table:
    """Run SQL on the database; - reads it from standard input."""
    return corpus.sql(query)


def _read_arguments(arguments: tuple[str, ...]) -> list[str]:
    lines = sys.stdin.read().splitlines() if arguments == ("-",) else arguments
    return [line for line in lines if line.strip()]


def _parse_changes(corpus: Corpus, changes: list[str]) -> list[tuple[str, str]]:
    """Return (id, label). Either may hold "=", so split where the first part is a stored id."""
    candidates = {
        change: [(change[: m.start()].strip(), change[m.end() :]) for m in re.finditer("=", change)]
        for change in changes
    }
    ambiguous_ids = [id_ for splits in candidates.values() if splits[1:] for id_, _ in splits]
    query = "SELECT id FROM documents WHERE id IN (SELECT unnest(?::VARCHAR[]))"
    stored_ids = set(corpus.sql(query, [ambiguous_ids])["id"].to_pylist() if ambiguous_ids else ())
    labels = []
    for change, splits in candidates.items():
        if not splits:
            raise click.UsageError(f"Write each change as ID=LABEL, not {change!r}.")
        first, *others = [split for split in splits if split[0] in stored_ids] or splits[:1]
        if others:
            raise click.UsageError(
                f"{change!r} could name the id {first[0]!r} or {others[0][0]!r}."
            )
        labels.append(first)
    return labels
