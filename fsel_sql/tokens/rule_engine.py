"""Run the macros of sql/tokens under given rules, on private in-memory connections."""

from enum import IntEnum
from functools import cache
from queue import Empty, SimpleQueue

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fsel_sql.db import definitions, sql_files
from fsel_sql.db.database import Database
from fsel_sql.tokens.code_points import CODE_POINT_COUNT, NEWLINE, SPACE, CodePoints
from fsel_sql.tokens.rules import TokenRules


class CharacterKind(IntEnum):
    """What the rules do with a character. tokens/steps/classify_characters returns these names."""

    UNKNOWN = 0
    SIMPLE = 1  # replaced by one character, possibly itself or a space
    IGNORED = 2  # deleted
    EMOJI = 3  # a run of its own
    CONTEXTUAL = 4  # depends on its neighbours, or expands to several characters


class RuleEngine:
    """The SQL rules, and lookup tables by code point that cache their results. Thread-safe."""

    def __init__(self, rules: TokenRules) -> None:
        self.rules = rules
        # Tables for bytes.translate that turn ASCII separators into spaces.
        self.blanking_table = bytes(
            byte if byte > 127 or chr(byte).isalnum() or chr(byte) in rules.connectors else SPACE
            for byte in range(256)
        )
        self.lowering_table = self.blanking_table.lower()
        self.replacements = np.zeros(CODE_POINT_COUNT, np.int32)  # of SIMPLE characters
        # The result of main.fsel_normalise, or 0 if that is not always one and the same character.
        self.normal_forms = np.zeros(CODE_POINT_COUNT, np.int32)
        self.normal_forms[:128] = list(bytes(range(128)).lower())
        self.is_han = np.zeros(CODE_POINT_COUNT, np.bool_)
        self._kinds = np.zeros(CODE_POINT_COUNT, np.uint8)
        self._kinds[:128] = CharacterKind.SIMPLE
        self.replacements[:128] = list(self.lowering_table[:128])
        self.replacements[NEWLINE] = NEWLINE  # delimits the texts of a code point array
        self._idle_databases: SimpleQueue[Database] = SimpleQueue()

    def classify_characters(self, code_points: CodePoints) -> NDArray[np.uint8]:
        """Return each CharacterKind, after filling the lookup tables for new code points."""
        kinds = self._kinds.take(code_points)
        if kinds.all():
            return kinds
        unknown = np.flatnonzero(np.bincount(code_points[kinds == CharacterKind.UNKNOWN]))
        rows = self.run_step(
            "tokens/steps/classify_characters",
            code_points=pa.table({"code_point": unknown.astype(np.int32)}),
            connectors=[" ", *self.rules.connectors],  # an empty list would have no type
        )
        classified = rows["code_point"].to_numpy()
        self.replacements[classified] = rows["replacement"].to_numpy()
        self.normal_forms[classified] = rows["normal_form"].to_numpy()
        self.is_han[classified] = rows["is_han"].to_numpy()
        # Last, as other threads take a known kind to mean that all tables are filled.
        self._kinds[classified] = [CharacterKind[name] for name in rows["kind"].to_pylist()]
        return self._kinds.take(code_points)

    def split_chunks(self, chunks: pa.Array, keep_runs: bool) -> pa.Array:
        """Return each chunk as its space-separated runs if `keep_runs`, else words."""
        rows = self.run_step(
            "tokens/steps/split_chunks", chunks=pa.table({"chunk": chunks}), keep_runs=keep_runs
        )
        return rows["words"].combine_chunks()

    def run_step(self, step: str, **arguments: object) -> pa.Table:
        """Run `step` on an idle connection, or on a new one."""
        try:
            database = self._idle_databases.get_nowait()
        except Empty:
            database = self._create_database()
        rows = database.run(step, **arguments)
        self._idle_databases.put(database)
        return rows

    def _create_database(self) -> Database:
        database = Database(threads=1)
        values = {
            name: sql_files.literal(value) for name, value in self.rules.sql_constants.items()
        }
        for file in definitions.sort_by_dependency(("tokens/fsel_words", "tokens/fsel_han")):
            database.query(definitions.render_definition(file, values).statement)
        return database


@cache
def get_rule_engine(rules: TokenRules) -> RuleEngine:
    return RuleEngine(rules)
