"""The token rules as explicit character lists, for engines with other Unicode tables, or none."""

import unicodedata
from collections.abc import Callable
from functools import cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsel_sql.db.sql_files import literal
from fsel_sql.outputs.exporting.dialects import ENGINES
from fsel_sql.tokens.rule_engine import get_rule_engine
from fsel_sql.tokens.rules import TokenRules, convert_escapes, format_character_class

HANGUL_VOWELS_AND_FINALS = range(0x1161, 0x11C3)  # they compose by formula, not by table
# Planes 4 to 13 are unassigned, 15 and 16 are private, and U+D800 to U+DFFF are surrogates.
ASSIGNED_RANGES = ((1, 0xD800), (0xE000, 0x40000), (0xE0000, 0xE1000))


def render_normalised_text(rules: TokenRules, dialect: str) -> str:
    """Restate main.fsel_normalise(text), in DuckDB's syntax with the patterns of `dialect`."""
    return _render_by_encoding(partial(_render_normalisation, rules, dialect, "text"))


def render_spaced_runs(rules: TokenRules, dialect: str) -> str:
    """Restate main.fsel_runs(text) as a string with spaces between the runs."""
    return _render_by_encoding(partial(_render_spacing, rules, dialect))


def build_unsupported_pattern(rules: TokenRules, dialect: str, needs_words: bool) -> str:
    """Return the pattern of a text that the rendered expressions cannot process exactly."""
    characters = _describe_characters(rules)
    is_unsupported = ~pc.field("is_supported")
    if needs_words:
        is_unsupported |= pc.field("is_unspaced")
    unsupported = _format_class(characters, is_unsupported)
    # NFC may reorder two marks, also if only ignored characters are between them.
    is_ignored = pc.field("folded") == ""
    marks = _format_class(characters, pc.field("is_reordered") & ~is_ignored)
    ignored = _format_class(characters, is_ignored)
    between_marks = f"[{ignored}]*" if ignored else ""
    pattern = rf"[\x{{0}}{unsupported}]|[{marks}]{between_marks}[{marks}]"
    return convert_escapes(pattern, ENGINES[dialect].escape)


def _render_by_encoding(render: Callable[[bool], str]) -> str:
    """ASCII texts get shorter character lists, which are much faster to search."""
    is_ascii = "bit_length(text) = 8 * length(text)"
    return f"CASE WHEN {is_ascii} THEN {render(True)} ELSE {render(False)} END"


def _render_spacing(rules: TokenRules, dialect: str, is_ascii: bool) -> str:
    text = _render_normalisation(rules, dialect, "' ' || text", is_ascii)
    for pattern in rules.separator_patterns:
        text = _render_replacement(dialect, text, pattern, " ")
    characters = _list_supported_characters(rules, is_ascii)
    connectors = format_character_class(map(ord, rules.connectors))
    separator = f"[^{_format_class(characters, pc.field('continues_run'))}{connectors}]"
    gap = f"[^{_format_class(characters, pc.field('starts_run'))}]*"
    if is_ascii:
        return _render_replacement(dialect, text, separator + gap, " ")
    pattern = f"(?:({rules.emoji_pattern})|{separator}){gap}"
    return _render_replacement(dialect, text, pattern, r" \1 ")


def _render_normalisation(rules: TokenRules, dialect: str, text: str, is_ascii: bool) -> str:
    if not is_ascii:
        text = _render_replacement(dialect, text, rules.ignored_pattern, "")
        text = _render_replacement(dialect, text, rules.joiner_pattern, r"\1")
    characters = _list_supported_characters(rules, is_ascii)
    # PostgreSQL searches the list from its start, so ASCII is listed even where it is unchanged.
    is_listed = (pc.field("original") != pc.field("folded")) | (pc.field("code_point") < 127)
    sources = targets = ""
    for row in characters.filter(is_listed & (pc.field("code_point") >= 32)).to_pylist():
        if len(row["folded"]) == 1:
            sources, targets = sources + row["original"], targets + row["folded"]
        elif row["folded"]:
            text = f"replace({text}, {literal(row['original'])}, {literal(row['folded'])})"
    return f"translate({text}, {literal(sources)}, {literal(targets)})"


def _render_replacement(dialect: str, text: str, pattern: str, replacement: str) -> str:
    """`pattern` and `replacement` are in RE2's syntax, which sqlglot does not translate."""
    pattern = convert_escapes(pattern, ENGINES[dialect].escape)
    replacement = replacement.replace("\\", "$") if dialect == "spark" else replacement
    return f"regexp_replace({text}, {literal(pattern)}, {literal(replacement)}, 'g')"


def _list_supported_characters(rules: TokenRules, is_ascii: bool) -> pa.Table:
    characters = _describe_characters(rules).filter(pc.field("is_supported"))
    return characters.filter(pc.field("code_point") < 128) if is_ascii else characters


@cache
def _describe_characters(rules: TokenRules) -> pa.Table:
    code_points = np.concatenate([np.arange(*bounds, dtype=np.int32) for bounds in ASSIGNED_RANGES])
    characters = get_rule_engine(rules).run_step(
        "outputs/exporting/steps/describe_characters",
        code_points=pa.table({"code_point": code_points}),
        compatibility_pattern=rules.sql_constants["compatibility_pattern"],
    )
    composing_class = format_character_class(_list_composing_code_points(characters))
    is_supported = pc.and_not(
        characters["is_listable"],
        pc.match_substring_regex(characters["folded"], f"[{composing_class}]"),
    )
    return characters.append_column("is_supported", is_supported)


def _list_composing_code_points(characters: pa.Table) -> list[int]:
    """Return the characters that NFC can join to the one before. DuckDB cannot list them."""
    second_components = [
        int(components[1], 16)
        for character in map(chr, range(0x20000))
        if len(components := unicodedata.decomposition(character).split()) == 2
        and not components[0].startswith("<")
        and unicodedata.is_normalized("NFC", character)
    ]
    # A mark that is newer than Python's Unicode tables might compose.
    marks = characters.filter(~pc.field("starts_run") & (pc.field("folded") != ""))["original"]
    unassigned = [ord(mark) for mark in marks.to_pylist() if unicodedata.category(mark) == "Cn"]
    return [*second_components, *unassigned, *HANGUL_VOWELS_AND_FINALS]


def _format_class(characters: pa.Table, condition: pc.Expression) -> str:
    """Escaped, as an editor might normalise or reorder the characters of an exported query."""
    code_points = characters.filter(condition)["code_point"].to_pylist()
    return format_character_class(code_points)
