"""The part of an exported query that tokenises fsel_texts (doc, text)."""

import pyarrow as pa
import pyarrow.compute as pc
from sqlglot import exp

from fsel_sql.outputs.exporting import alphabet
from fsel_sql.outputs.exporting.inlining import parse_step
from fsel_sql.tokens import TokenSettings
from fsel_sql.tokens.rules import HAN_PATTERN

EMPTY_CLASS = r"[^\s\S]"


def get_unsupported_feature(settings: TokenSettings, terms: pa.Table) -> str | None:
    """Return what no engine can do and most texts need, as a phrase that follows "cannot"."""
    if settings.stem:
        return "stem words"
    if settings.html:
        return "read HTML"
    han_fraction = pc.mean(pc.match_substring_regex(terms["term"], HAN_PATTERN)).as_py()
    if settings.tokenizer != "chars" and han_fraction > 0.5:
        return "segment Chinese. A corpus loaded with the chars tokenizer needs no segmenter"
    return None


def describe_unsupported_texts(dialect: str, needs_words: bool) -> str:
    """Return what a text that matches `build_unsupported_pattern` contains, or "" if none does."""
    if dialect == "duckdb":
        return "Chinese characters" if needs_words else ""
    unspaced = "a script written without spaces (such as Chinese) or " if needs_words else ""
    return unspaced + "characters that Unicode normalisation might change"


def build_unsupported_pattern(settings: TokenSettings, dialect: str, needs_words: bool) -> str:
    """Return the pattern of a non-ASCII text that the relations cannot tokenise exactly.

    Without `needs_words`, it is for runs and normalised texts, which need no segmentation.
    """
    if dialect == "duckdb":
        return HAN_PATTERN if needs_words else EMPTY_CLASS
    return alphabet.build_unsupported_pattern(settings.rules, dialect, needs_words)


def build_relations(settings: TokenSettings, dialect: str) -> dict[str, exp.Select]:
    """Return queries by name, for `inline`, which omits those that are not read.

    fsel_counts is (doc, term, tf), fsel_runs is (doc, run_index, run) with ascending but not
    consecutive indices, and fsel_normalised_texts is (doc, text).
    """
    if dialect == "duckdb":
        return {
            "fsel_counts": parse_step("count_tokens"),
            "fsel_runs": parse_step("unnest_runs"),
            "fsel_normalised_texts": parse_step(
                "normalise_texts", {"normalised": "main.fsel_normalise(text)"}
            ),
        }
    is_by_character = settings.tokenizer == "chars"
    return {
        "fsel_normalised_texts": parse_step(
            "normalise_texts",
            {"normalised": alphabet.render_normalised_text(settings.rules, dialect)},
        ),
        "fsel_runs": parse_step(
            "split_runs", {"spaced_runs": alphabet.render_spaced_runs(settings.rules, dialect)}
        ),
        "fsel_tokens": parse_step(
            "list_characters" if is_by_character else "list_words",
            stop_words=["", *settings.stop_words],  # an empty list would have no type
        ),
        "fsel_counts": parse_step(
            "count_ngrams",
            {"ngrams": _render_ngrams(settings.ngrams, "" if is_by_character else " ")},
        ),
    }


def _render_ngrams(length_range: tuple[int, ...], separator: str) -> str:
    """Return the expressions of the n-grams that start at a row of fsel_tokens."""
    min_length, max_length = length_range
    following = "lead(token, {}) OVER (PARTITION BY doc, group_id ORDER BY token_index)"
    tokens = ["token", *map(following.format, range(1, max_length))]
    operator = f" || '{separator}' || " if separator else " || "
    return ", ".join(operator.join(tokens[:length]) for length in range(min_length, max_length + 1))
