"""Dictionary-encode the words or characters of space-separated texts.

About 90% of words fit in eight bytes. As integers they are encoded twice as fast as strings.
"""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fsel_sql.tokens.code_points import SPACE
from fsel_sql.tokens.spacing import get_buffers

type IntArray = NDArray[np.integer]

BLOCK_BYTES = 1 << 19  # keeps the intermediate arrays in the CPU cache
SPACE_PATTERN = re.compile(b" ")
# By word length in bytes. Longer words get the key 0.
KEY_MASKS = np.array([(1 << 8 * length) - 1 for length in range(9)] + [0], np.uint64)


class TokenSequence(NamedTuple):
    """The tokens of a batch of texts. `codes` and `text_indices` have one entry per occurrence."""

    vocabulary: pa.Array
    codes: IntArray  # indices of `vocabulary`, in text order
    text_indices: IntArray


def encode_words(texts: pa.Array) -> TokenSequence:
    """Each text must end with a space, and `texts` must not be a slice."""
    data, offsets = get_buffers(texts)
    keys, long_words = [np.empty(0, np.uint64)], [pa.array([], pa.string())]
    word_offsets, end = np.zeros(len(offsets), np.int64), 0
    while (start := end) < len(data):
        space = SPACE_PATTERN.search(data.data, start + BLOCK_BYTES)
        end = space.end() if space else len(data)
        block = np.full(end - start + 9, SPACE, np.uint8)
        block[1:-8] = data[start:end]
        is_in_word = block != SPACE
        spans = np.flatnonzero(is_in_word[1:] != is_in_word[:-1]).reshape(-1, 2)
        starts, lengths = spans[:, 0], spans[:, 1] - spans[:, 0]
        windows = np.ndarray(len(block) - 8, "<u8", block, offset=1, strides=1)
        in_block = slice(*offsets.searchsorted([start, end], side="right"))
        word_offsets[in_block] = sum(map(len, keys)) + starts.searchsorted(
            offsets[in_block] - start
        )
        keys.append(windows[starts] & KEY_MASKS.take(lengths, mode="clip"))
        long_words.append(_extract_spans(block[1:], spans[lengths > 8]))

    # The leading key 0 makes code 0 the placeholder for all long words.
    short = pa.array(np.concatenate([KEY_MASKS[:1], *keys])).dictionary_encode()
    long = pa.concat_arrays(long_words).dictionary_encode()
    codes = short.indices.to_numpy()[1:] - 1
    codes[np.flatnonzero(codes < 0)] = long.indices.to_numpy() + (len(short.dictionary) - 1)
    short_words = pa.array(short.dictionary.to_numpy()[1:].astype("<u8").view("S8"), pa.binary())
    vocabulary = pa.concat_arrays([short_words.cast(pa.string()), long.dictionary])
    return TokenSequence(vocabulary, codes, _expand_offsets(word_offsets))


def encode_characters(texts: pa.Array) -> TokenSequence:
    """Spaces are tokens too. `texts` must not be a slice."""
    data, offsets = get_buffers(texts)
    starts = np.append(np.flatnonzero(data & 0xC0 != 0x80), len(data))
    encoded = _create_string_array(data, starts).dictionary_encode()
    text_indices = _expand_offsets(starts.searchsorted(offsets))
    return TokenSequence(encoded.dictionary, encoded.indices.to_numpy(), text_indices)


def _expand_offsets(token_offsets: IntArray) -> IntArray:
    """Return the text index of each token, from the index of each text's first token."""
    return np.repeat(np.arange(len(token_offsets) - 1, dtype=np.int32), np.diff(token_offsets))


def _extract_spans(data: NDArray[np.uint8], spans: IntArray) -> pa.Array:
    odd_indices = np.arange(1, spans.size, 2)
    return _create_string_array(data, np.append(0, spans)).take(odd_indices)


def _create_string_array(data: NDArray[np.uint8], offsets: IntArray) -> pa.Array:
    buffers = [None, pa.py_buffer(offsets.astype(np.int32)), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.string(), len(offsets) - 1, buffers)
