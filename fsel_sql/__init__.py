"""Which terms tell your classes apart, and a classifier you can read, in one DuckDB file."""

from fsel_sql.core.errors import DatabaseError, Error, InternalError, SourceError, UsageError
lazy from fsel_sql.api.comparison import Comparison
lazy from fsel_sql.api.corpus import Corpus, connect
lazy from fsel_sql.api.model import Evaluation, Model
lazy from fsel_sql.documents.loading import LoadReport

__all__ = [
    "Comparison",
    "Corpus",
    "DatabaseError",
    "Error",
    "Evaluation",
    "InternalError",
    "LoadReport",
    "Model",
    "SourceError",
    "UsageError",
    "connect",
]
