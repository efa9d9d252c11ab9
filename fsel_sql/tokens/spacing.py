"""Rewrite texts as space-separated words, with array operations.

The SQL rules classify each character once. Most characters are then replaced by table lookup; only
the chunks between spaces that contain a CONTEXTUAL character are passed to the SQL rules.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fsel_sql.tokens.code_points import SPACE, join_lines, split_lines
from fsel_sql.tokens.connectors import blank_connectors
from fsel_sql.tokens.rule_engine import CharacterKind, RuleEngine
from fsel_sql.tokens.rules import HAN_PATTERN, format_character_class

type RewriteChunks = Callable[[pa.Array], pa.Array]


def separate_words(
    texts: pa.Array, engine: RuleEngine, segment_runs: RewriteChunks | None
) -> pa.Array:
    """Return each text as words that are followed by spaces. Without `segment_runs`, as runs."""
    is_non_ascii = pc.invert(pc.string_is_ascii(texts))
    non_ascii_count = is_non_ascii.true_count
    if non_ascii_count < len(texts) or not non_ascii_count:
        spaced = _blank_connectors(_translate_bytes(texts, engine.lowering_table), engine)
        if not non_ascii_count:
            return spaced
    non_ascii = _translate_bytes(texts.filter(is_non_ascii), engine.blanking_table)
    non_ascii = _blank_connectors(_normalise(non_ascii, engine, not segment_runs), engine)
    if segment_runs:
        non_ascii = _rewrite_chunks(non_ascii, HAN_PATTERN, segment_runs)
    if non_ascii_count == len(texts):
        return non_ascii
    return pc.replace_with_mask(spaced, is_non_ascii, non_ascii)


def get_buffers(texts: pa.Array) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    """Return the UTF-8 bytes and the offsets of a string array that is not a slice."""
    _, offset_buffer, data_buffer = texts.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32)[: len(texts) + 1]
    return np.frombuffer(data_buffer or b"", np.uint8)[: offsets[-1]], offsets


def _translate_bytes(texts: pa.Array, table: bytes) -> pa.Array:
    _, offset_buffer, data_buffer = texts.buffers()
    buffers = [None, offset_buffer, pa.py_buffer(bytes(data_buffer or b"").translate(table))]
    return pa.Array.from_buffers(texts.type, len(texts), buffers, 0, texts.offset)


def _blank_connectors(texts: pa.Array, engine: RuleEngine) -> pa.Array:
    """Append a space to each text, which makes a copy, and blank the copy's connectors."""
    spaced = pc.binary_join_element_wise(texts, "", " ")
    blank_connectors(get_buffers(spaced)[0], engine.rules)
    return spaced


def _normalise(texts: pa.Array, engine: RuleEngine, keep_runs: bool) -> pa.Array:
    """Apply every rule to `texts` except those for connectors and Han."""
    code_points = join_lines(texts)
    kinds = engine.classify_characters(code_points)
    if (is_ignored := kinds == CharacterKind.IGNORED).any():
        code_points, kinds = code_points[~is_ignored], kinds[~is_ignored]
    normalised = engine.replacements.take(code_points)

    # NFC may compose a contextual character with the original character before it.
    is_contextual = kinds == CharacterKind.CONTEXTUAL
    bases = np.flatnonzero(is_contextual[1:] & (normalised[:-1] != SPACE))
    normalised[bases] = code_points[bases]

    if (is_emoji := kinds == CharacterKind.EMOJI).any():
        is_boundary = (is_emoji[1:] | is_emoji[:-1]) & ~(is_contextual[1:] | is_contextual[:-1])
        normalised = np.insert(normalised, np.flatnonzero(is_boundary) + 1, SPACE)
    texts = split_lines(normalised)
    if not is_contextual.any():
        return texts
    pattern = f"[{format_character_class(code_points[is_contextual].tolist())}]"
    return _rewrite_chunks(texts, pattern, partial(engine.split_chunks, keep_runs=keep_runs))


def _rewrite_chunks(texts: pa.Array, pattern: str, rewrite: RewriteChunks) -> pa.Array:
    """Apply `rewrite` once to each distinct chunk between spaces that contains `pattern`."""
    is_matching_text = pc.match_substring_regex(texts, pattern)
    if not is_matching_text.true_count:
        return texts
    chunks = pc.ascii_split_whitespace(texts.filter(is_matching_text))
    is_matching_chunk = pc.match_substring_regex(chunks.values, pattern)
    encoded = chunks.values.filter(is_matching_chunk).dictionary_encode()
    replacements = rewrite(encoded.dictionary).take(encoded.indices)
    rewritten = pc.replace_with_mask(chunks.values, is_matching_chunk, replacements)
    joined = pc.binary_join(pa.ListArray.from_arrays(chunks.offsets, rewritten), " ")
    return pc.replace_with_mask(texts, is_matching_text, joined)
