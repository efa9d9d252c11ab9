"""Count the terms of many texts with array operations."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from threading import Semaphore

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy import Stemmer

from fsel_sql.tokens import segmenter
from fsel_sql.tokens.code_points import decode_code_points, encode_code_points
from fsel_sql.tokens.numbering import IntArray, TokenSequence, encode_characters, encode_words
from fsel_sql.tokens.rule_engine import get_rule_engine
from fsel_sql.tokens.segmentation import SegmentBlocks, create_worker_pool, segment_runs
from fsel_sql.tokens.settings import TokenSettings
from fsel_sql.tokens.spacing import separate_words


@dataclass(frozen=True)
class Counts:
    """The postings of a batch. `text_indices`, `codes` and `tf` have one entry per posting."""

    terms: pa.Array
    text_indices: IntArray  # in the batch
    codes: IntArray  # indices of `terms`
    tf: IntArray
    lengths: IntArray  # the sum of tf for each text
    spellings: pa.Table | None  # (stem, word, occurrences), if words are stemmed


class Tokeniser:
    def __init__(self, settings: TokenSettings) -> None:
        self._settings = settings
        self._engine = get_rule_engine(settings.rules)
        self._separator_patterns = list(map(re.compile, settings.rules.separator_patterns))
        self._stop_words = frozenset(settings.stop_words)

    def normalise_texts(self, texts: list[str]) -> list[str]:
        """Return each text as main.fsel_normalise does."""
        code_points = encode_code_points("".join(texts))
        self._engine.classify_characters(code_points)
        normalised = decode_code_points(self._engine.normal_forms.take(code_points))
        offsets = accumulate(map(len, texts), initial=0)
        results = [normalised[start:end] for start, end in pairwise(offsets)]
        if indices := [index for index, result in enumerate(results) if "\0" in result]:
            contextual = pa.table({"text": [texts[index] for index in indices]})
            rows = self._engine.run_step("tokens/steps/normalise_texts", texts=contextual)
            for index, result in zip(indices, rows["text"].to_pylist(), strict=True):
                results[index] = result
        return results

    def split_runs(self, texts: pa.Array) -> TokenSequence:
        """Return the runs of `texts`, as main.fsel_runs does."""
        return encode_words(separate_words(texts, self._engine, None))

    def split_words(
        self, texts: pa.Array, segment_blocks: SegmentBlocks = segmenter.segment_blocks
    ) -> TokenSequence:
        """Return the words of `texts` before stop words and stems: main.fsel_words, segmented."""
        config = (self._settings.tokenizer, self._settings.user_dict)
        segment = partial(
            segment_runs, engine=self._engine, config=config, segment_blocks=segment_blocks
        )
        return encode_words(separate_words(texts, self._engine, segment))

    def split_ascii_text(self, text: str) -> list[str]:
        """Return the runs, which are also the words, of one ASCII text, without array overhead."""
        spaced = " " + text.encode("ascii").translate(self._engine.lowering_table).decode()
        for pattern in self._separator_patterns:
            spaced = pattern.sub(" ", spaced)
        return spaced.split()

    def count_text(self, text: str) -> Counter[str]:
        """Return the term frequencies of one text."""
        settings = self._settings
        is_unigram = settings.tokenizer != "chars" and settings.ngrams == (1, 1)
        if text.isascii() and is_unigram and not settings.stem:
            words = self.split_ascii_text(text)
            return Counter(word for word in words if word not in self._stop_words)
        counts = self.count(pa.array([text], pa.string()))
        terms = counts.terms.take(counts.codes).to_pylist()
        return Counter(dict(zip(terms, counts.tf.tolist(), strict=True)))

    def count(
        self, texts: pa.Array, segment_blocks: SegmentBlocks = segmenter.segment_blocks
    ) -> Counts:
        """Return the postings of `texts`, a string array without nulls."""
        settings = self._settings
        if is_by_character := settings.tokenizer == "chars":
            tokens = encode_characters(separate_words(texts, self._engine, None))
        else:
            tokens = self.split_words(texts, segment_blocks)
        terms, codes, text_indices = tokens
        group_ids, spellings = text_indices, None  # an n-gram stays inside one group
        if is_by_character or settings.stop_words:
            is_dropped_term = pc.is_in(terms, pa.array([" ", *settings.stop_words]))
            is_dropped = is_dropped_term.to_numpy(zero_copy_only=False)[codes]
            kept = np.flatnonzero(~is_dropped)
            codes, text_indices = codes[kept], text_indices[kept]
            group_ids = np.cumsum(is_dropped)[kept] if is_by_character else text_indices
        if settings.stem:
            terms, codes, spellings = _stem_words(terms, codes, settings.stem)
        if settings.ngrams != (1, 1):
            separator = "" if is_by_character else " "
            terms, codes, starts = build_ngrams(terms, codes, group_ids, settings.ngrams, separator)
            text_indices = text_indices[starts]
        lengths = np.bincount(text_indices, minlength=len(texts))
        postings = count_postings(text_indices, codes, len(texts), len(terms))
        return Counts(terms, *postings, lengths, spellings)

    @contextmanager
    def count_batches(
        self, batches: Iterable[pa.Array], threads: int
    ) -> Iterator[Iterator[Counts]]:
        """Yield an iterator of each batch's counts, in order. Counting starts on entry."""
        cores = Semaphore(threads - 1)  # the caller uses one core until it reads results

        def count_batch(texts: pa.Array) -> Counts:
            with cores:
                return self.count(
                    texts, segment_blocks if threads > 1 else segmenter.segment_blocks
                )

        def read_results(results: Iterator[Counts]) -> Iterator[Counts]:
            cores.release()
            yield from results

        with create_worker_pool() as segment_blocks:
            executor = ThreadPoolExecutor(threads)
            try:
                yield read_results(executor.map(count_batch, batches, buffersize=2 * threads))
            finally:
                executor.shutdown(wait=False, cancel_futures=True)
                cores.release()
                executor.shutdown()


def build_ngrams(
    vocabulary: pa.Array,
    codes: IntArray,
    group_ids: IntArray,
    length_range: tuple[int, ...],
    separator: str,
) -> tuple[pa.Array, IntArray, IntArray]:
    """Return the distinct n-grams, and each occurrence's code and start index in `codes`.

    An n-gram's tokens have one group id. The n-grams of each length extend those of the previous.
    """
    min_length, max_length = length_range
    ngrams, ngram_codes, starts = vocabulary, codes, np.arange(len(codes))
    results: list[tuple[pa.Array, IntArray, IntArray]] = []
    for length in range(1, max_length + 1):
        if length > 1:
            ends = starts + length - 1
            is_valid = (ends < len(codes)) & (
                group_ids.take(ends, mode="clip") == group_ids[starts]
            )
            pairs = ngram_codes[is_valid].astype(np.int64) * len(vocabulary) + codes[ends[is_valid]]
            encoded = pa.array(pairs).dictionary_encode()
            prefixes, suffixes = np.divmod(encoded.dictionary.to_numpy(), len(vocabulary))
            ngrams = pc.binary_join_element_wise(
                ngrams.take(prefixes), vocabulary.take(suffixes), separator
            )
            ngram_codes, starts = encoded.indices.to_numpy(), starts[is_valid]
        if length >= min_length:
            code_offset = sum(len(result[0]) for result in results)
            results.append((ngrams, ngram_codes + code_offset, starts))
    all_ngrams, all_codes, all_starts = zip(*results, strict=True)
    return pa.concat_arrays(all_ngrams), np.concatenate(all_codes), np.concatenate(all_starts)


def count_postings(
    text_indices: IntArray, codes: IntArray, text_count: int, term_count: int
) -> tuple[IntArray, IntArray, IntArray]:
    """Return the distinct (text index, code) pairs, sorted, and the frequency of each."""
    code_bits = term_count.bit_length()
    # 32-bit keys sort twice as fast.
    key_type = "uint32" if text_count.bit_length() + code_bits <= 32 else "uint64"
    keys = text_indices.astype(key_type)
    keys <<= code_bits
    keys |= codes.astype(key_type)
    keys.sort()  # np.unique would copy the keys twice
    is_edge = np.ones(len(keys) + 1, np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=is_edge[1:-1])
    edges = np.flatnonzero(is_edge).astype(np.int32)
    keys = keys.take(edges[:-1])
    return (
        (keys >> code_bits).astype(np.int32),
        (keys & (1 << code_bits) - 1).astype(np.int32),
        np.diff(edges),
    )


def _stem_words(
    words: pa.Array, codes: IntArray, language: str
) -> tuple[pa.Array, IntArray, pa.Table]:
    """Return the distinct stems, each occurrence's stem code, and `Counts.spellings`."""
    stems = pa.array(Stemmer.Stemmer(language, 0).stemWords(words.to_pylist()), pa.string())
    stems = pc.if_else(pc.equal(stems, ""), words, stems)
    occurrences = np.bincount(codes, minlength=len(words))
    spellings = pa.table({"stem": stems, "word": words, "occurrences": occurrences})
    encoded = stems.dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()[codes], spellings.filter(occurrences > 0)
