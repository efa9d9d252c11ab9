"""Shared fixtures and assertion helpers. The corpus texts are model-written."""

import csv
import json
import math
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from numbers import Real
from pathlib import Path

import pytest
from reference_scores import generate_random_rows

import fsel_sql

CASES_DIRECTORY = Path(__file__).parent / "cases"
EXAMPLE_TICKETS = Path(__file__).parents[1] / "examples" / "tickets.csv"
FOUR_DOCUMENTS = [
    {"id": "1", "label": "billing", "text": "refund late please"},
    {"id": "2", "label": "billing", "text": "refund refund"},
    {"id": "3", "label": "tech", "text": "crash please"},
    {"id": "4", "label": "tech", "text": "crash login"},
]


def to_tuples(table, *columns):
    """Return the rows of `table` as tuples of `columns` (default: all columns)."""
    names = columns or table.column_names
    return list(zip(*(table[name].to_pylist() for name in names), strict=True))


def read_example_tickets():
    with EXAMPLE_TICKETS.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def get_values_by_term(table, column="score"):
    return dict(to_tuples(table, "term", column))


class _ApproximateFloat(float):
    """A replacement for pytest.approx, which is too slow for large result tables."""

    def __eq__(self, other):
        return isinstance(other, Real) and math.isclose(self, other, rel_tol=1e-9, abs_tol=1e-10)

    def __ne__(self, other):
        return not self == other


def approximate_rows(rows):
    """Return `rows` as tuples whose floats compare equal within a relative tolerance of 1e-9."""
    return [
        tuple(_ApproximateFloat(value) if isinstance(value, float) else value for value in row)
        for row in rows
    ]


def query_shell(path, sql):
    """Run `sql` in a read-only DuckDB shell without extensions; raise RuntimeError on failure."""
    executable = shutil.which("duckdb", path=Path(sys.executable).parent) or "duckdb"
    command = [executable, "-init", os.devnull, "-readonly", "-jsonlines", "-bail", str(path)]
    disable_extensions = (
        "SET autoinstall_known_extensions = false; SET autoload_known_extensions = false;"
    )
    process = subprocess.run(
        [*command, disable_extensions + sql], capture_output=True, encoding="utf-8"
    )
    if process.returncode:
        raise RuntimeError(process.stderr)
    return [tuple(json.loads(line).values()) for line in process.stdout.splitlines() if line]


@pytest.fixture
def create_corpus():
    """Factory: create_corpus(source, path=None, **load_options). Teardown closes each corpus."""
    with ExitStack() as stack:

        def load_corpus(source, path=None, **options):
            corpus = stack.enter_context(fsel_sql.connect(path))
            corpus.load(source, **options)
            return corpus

        yield load_corpus


@pytest.fixture(scope="session")
def tickets():
    """An in-memory corpus of cases/tickets.csv. Session-scoped: tests must not modify it."""
    with fsel_sql.connect() as corpus:
        corpus.load(CASES_DIRECTORY / "tickets.csv")
        yield corpus


@pytest.fixture(scope="session")
def four_document_corpus():
    """An in-memory corpus of FOUR_DOCUMENTS. Session-scoped: tests must not modify it."""
    with fsel_sql.connect() as corpus:
        corpus.load(FOUR_DOCUMENTS)
        yield corpus


@pytest.fixture(
    scope="session",
    params=[(1, False, False), (2, True, False), (3, True, True)],
    ids=["single-label", "multi-label", "term-everywhere"],
)
def random_corpus(request):
    """(corpus, rows) of a seeded random corpus. Session-scoped: tests must not modify it."""
    rows = generate_random_rows(*request.param)
    with fsel_sql.connect() as corpus:
        corpus.load(rows)
        yield corpus, rows
