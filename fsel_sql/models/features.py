"""The rows of sql/models/features/fsel_count_features.sql, from array operations."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fsel_sql.db import sql_files
from fsel_sql.models.config import TrainingConfig
from fsel_sql.numeric.matrices import IntArray
from fsel_sql.storage.store import Store
from fsel_sql.tokens import Counts, Tokeniser
from fsel_sql.tokens.numbering import TokenSequence
from fsel_sql.tokens.tokeniser import count_postings

MAX_UNITS_FOR_SKIP_PAIRS = 500
MAX_SUBWORD_STARTS = 30
SUBWORD_LENGTHS = (3, 4)
BOUNDARIES = ("^", "$")


class Spelling(NamedTuple):
    prefix: str
    suffix: str
    pair_separator: str
    skip_separator: str


WORD_SPELLING = Spelling("", "", " ", " * ")
CHARACTER_SPELLING = Spelling("[", "]", "", "_")


class FeatureCounter(Tokeniser):
    """A tokeniser whose terms are the features of a model with features='auto'."""

    def count(self, texts: pa.Array, segment_blocks: object = None) -> Counts:
        words = self.split_runs(texts)
        parts: list[TokenSequence] = []
        if not pc.all(pc.string_is_ascii(texts), min_count=0).as_py():
            words = _drop_character_runs(words)
            parts += _list_ngrams(
                _split_characters(self.normalise_texts(texts.to_pylist())), CHARACTER_SPELLING
            )
        parts += [*_list_ngrams(words, WORD_SPELLING), _list_subwords(words)]
        # Different parts can spell a feature alike, as a text may contain ^ or $.
        encoded = pa.concat_arrays([part.vocabulary for part in parts]).dictionary_encode()
        offsets = np.cumsum([len(part.vocabulary) for part in parts])
        part_codes = np.split(encoded.indices.to_numpy(), offsets[:-1])
        codes = np.concatenate([c[part.codes] for c, part in zip(part_codes, parts, strict=True)])
        text_indices = np.concatenate([part.text_indices for part in parts])
        postings = count_postings(text_indices, codes, len(texts), len(encoded.dictionary))
        lengths = np.bincount(text_indices, minlength=len(texts))
        return Counts(encoded.dictionary, *postings, lengths, None)

    def count_text(self, text: str) -> Counter[str]:
        """For one text, array operations would cost more than they save."""
        features: list[str] = []
        if text.isascii():
            words = self.split_ascii_text(text)
        else:
            runs = _drop_character_runs(self.split_runs(pa.array([text], pa.string())))
            words = runs.vocabulary.take(runs.codes).to_pylist()
            if re.search(get_script_pattern(), normalised := self.normalise_texts([text])[0]):
                features += _spell_ngrams(normalised, CHARACTER_SPELLING)
        if words:
            features += _spell_ngrams(words, WORD_SPELLING)
        for word in words:
            features += _spell_subwords(word)
        return Counter(features)


def get_term_counter(store: Store, config: TrainingConfig) -> Tokeniser:
    """Return the tokeniser whose terms a model of `config` reads."""
    return FeatureCounter(store.settings) if config.has_features else store.tokeniser


@cache
def get_script_pattern() -> str:
    return sql_files.read("models/features/fsel_character_scripts").split("'")[-2]


def _drop_character_runs(runs: TokenSequence) -> TokenSequence:
    is_word = ~np.asarray(pc.match_substring_regex(runs.vocabulary, get_script_pattern()))
    kept = np.flatnonzero(is_word[runs.codes])
    codes = (np.cumsum(is_word) - 1)[runs.codes[kept]]
    return TokenSequence(runs.vocabulary.filter(is_word), codes, runs.text_indices[kept])


def _split_characters(texts: list[str]) -> TokenSequence:
    """Return the characters of the texts that match the script pattern."""
    pattern = re.compile(get_script_pattern())
    selected = [text if pattern.search(text) else "" for text in texts]
    code_points = np.frombuffer("".join(selected).encode("utf-32-le"), np.int32)
    encoded = pa.array(code_points).dictionary_encode()
    vocabulary = pa.array(map(chr, encoded.dictionary.to_pylist()), pa.string())
    text_indices = np.repeat(np.arange(len(texts), dtype=np.int32), list(map(len, selected)))
    return TokenSequence(vocabulary, encoded.indices.to_numpy(), text_indices)


def _list_ngrams(units: TokenSequence, spelling: Spelling) -> Iterator[TokenSequence]:
    """Yield the units, their pairs and their skip pairs."""
    vocabulary, codes, text_indices = units
    prefix, suffix, pair_separator, skip_separator = spelling
    start_code, end_code = len(vocabulary), len(vocabulary) + 1
    symbols = pa.concat_arrays([vocabulary, pa.array(BOUNDARIES)])
    is_first = np.diff(text_indices, prepend=-1) != 0
    is_last = np.roll(is_first, -1)
    previous_codes = np.where(is_first, start_code, np.roll(codes, 1)).astype(np.int64)
    next_codes = np.where(is_last, end_code, np.roll(codes, -1))

    def list_pairs(keys: IntArray, indices: IntArray, separator: str) -> TokenSequence:
        encoded = pa.array(keys).dictionary_encode()
        left, right = map(symbols.take, np.divmod(encoded.dictionary.to_numpy(), len(symbols)))
        pairs = pc.binary_join_element_wise(prefix, left, separator, right, suffix, "")
        return TokenSequence(pairs, encoded.indices.to_numpy(), indices)

    yield units._replace(vocabulary=pc.binary_join_element_wise(prefix, vocabulary, suffix, ""))
    yield list_pairs(previous_codes * len(symbols) + codes, text_indices, pair_separator)
    last_keys = codes[is_last].astype(np.int64) * len(symbols) + end_code
    yield list_pairs(last_keys, text_indices[is_last], pair_separator)
    is_short = (np.bincount(text_indices) <= MAX_UNITS_FOR_SKIP_PAIRS)[text_indices]
    skip_keys = previous_codes[is_short] * len(symbols) + next_codes[is_short]
    yield list_pairs(skip_keys, text_indices[is_short], skip_separator)


def _list_subwords(words: TokenSequence) -> TokenSequence:
    subwords = pa.array(map(_spell_subwords, words.vocabulary.to_pylist()), pa.list_(pa.string()))
    encoded = subwords.values.dictionary_encode()
    occurrences = pa.ListArray.from_arrays(subwords.offsets, encoded.indices).take(words.codes)
    text_indices = np.repeat(words.text_indices, np.diff(occurrences.offsets.to_numpy()))
    return TokenSequence(encoded.dictionary, occurrences.values.to_numpy(), text_indices)


@lru_cache(maxsize=1 << 15)
def _spell_subwords(word: str) -> list[str]:
    padded = f"<{word}>"
    return [
        f"[{padded[start : start + length]}]"
        for length in SUBWORD_LENGTHS
        for start in range(min(len(padded) - length + 1, MAX_SUBWORD_STARTS))
    ]


def _spell_ngrams(units: Sequence[str], spelling: Spelling) -> list[str]:
    """The features of `_list_ngrams` for one text."""
    padded = [BOUNDARIES[0], *units, BOUNDARIES[1]]
    ngrams = [*units, *map(spelling.pair_separator.join, pairwise(padded))]
    if len(units) <= MAX_UNITS_FOR_SKIP_PAIRS:
        ngrams += map(spelling.skip_separator.join, zip(padded, padded[2:], strict=False))
    return [f"{spelling.prefix}{ngram}{spelling.suffix}" for ngram in ngrams]
