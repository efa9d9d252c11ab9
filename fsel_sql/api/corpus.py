"""A corpus in a DuckDB file."""

import os

from fsel_sql.api.base import BaseCorpus
from fsel_sql.api.classes import ClassMethods
from fsel_sql.api.comparison import ComparisonMethods
from fsel_sql.api.methods import check_arguments
from fsel_sql.api.outputs import OutputMethods
from fsel_sql.api.saved_models import SavedModelMethods
from fsel_sql.api.terms import TermMethods
from fsel_sql.api.training import TrainingMethods
from fsel_sql.storage.store import Store


class Corpus(
    ClassMethods,
    ComparisonMethods,
    TermMethods,
    TrainingMethods,
    SavedModelMethods,
    OutputMethods,
    BaseCorpus,
):
    """Labelled documents, their term scores and their models. Threads may share one."""


@check_arguments
def connect(
    path: str | os.PathLike[str] | None = None,
    *,
    read_only: bool = False,
    threads: int | None = None,
    memory_limit: str | None = None,
) -> Corpus:
    """Open or create a database.

    Args:
        path: The DuckDB file. Without one, the database is in memory.
        read_only: Open it for reading, which several processes can do at once.

    Returns:
        The corpus, which is also a context manager that closes it.
    """
    return Corpus(Store(path, read_only, threads, memory_limit))
