"""Translate DuckDB's exceptions into the product's."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from fsel_sql.core.errors import DatabaseError, InternalError, UsageError, format_option

# Starts each message that the SQL files pass to error(), which tells it from DuckDB's own.
USAGE_PREFIX = "fsel: "
STORAGE_ERRORS = (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException)


@contextmanager
def translate_duckdb_errors(*, is_user_sql: bool = False) -> Iterator[None]:
    """An unexpected error is an InternalError, unless the statement holds the user's SQL."""
    try:
        yield
    except (duckdb.Error, RuntimeError) as error:
        if _is_caused_by_interrupt(error):
            raise KeyboardInterrupt from None
        if not isinstance(error, duckdb.Error):
            raise
        message = extract_message(error)
        if isinstance(error, duckdb.OutOfMemoryException):
            advice = f"Increase {format_option('memory_limit')}."
            raise DatabaseError(f"Out of memory: {message} {advice}") from error
        if isinstance(error, STORAGE_ERRORS):
            raise DatabaseError(message) from error
        if is_user_sql or message.startswith(USAGE_PREFIX):
            raise UsageError(message.removeprefix(USAGE_PREFIX)) from error
        raise InternalError(f"A statement of fsel-sql failed: {message}") from error


def _is_caused_by_interrupt(error: BaseException) -> bool:
    """The exception for a Ctrl-C depends on where DuckDB noticed it, and a clean-up may fail."""
    is_match = re.search(r"^(Query interrupted|INTERRUPT Error)|: KeyboardInterrupt", str(error))
    if is_match or isinstance(error, KeyboardInterrupt):
        return True
    return error.__context__ is not None and _is_caused_by_interrupt(error.__context__)


def extract_message(error: Exception) -> str:
    """Return the message without the exception's name and the SQL that it quotes."""
    text = str(error).partition("\n\n")[0]
    return " ".join(re.sub(r"^([\w ]+ Error: )+", "", text).splitlines()[:2])
