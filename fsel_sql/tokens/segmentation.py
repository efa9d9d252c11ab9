"""Segment runs that contain Han characters: prepare the segmenter's input, apply its output."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from itertools import pairwise
from queue import Empty, SimpleQueue

import numpy as np
import pyarrow as pa

from fsel_sql.tokens import segmenter
from fsel_sql.tokens.code_points import (
    NEWLINE,
    SPACE,
    decode_code_points,
    encode_code_points,
    join_lines,
    split_lines,
)
from fsel_sql.tokens.rule_engine import RuleEngine
from fsel_sql.tokens.segmenter import SegmenterConfig
from fsel_sql.tokens.traditional import simplify_code_points

type SegmentBlocks = Callable[[SegmenterConfig, list[str]], list[str]]

RUNS_PER_BLOCK = 2000  # keeps the segmenter's list of words in the CPU cache
MIN_WORKER_CHARACTER_COUNT = 100_000  # below it, jieba finishes before a process starts
RJIEBA_SPEEDUP = 10


def segment_runs(
    runs: pa.Array, engine: RuleEngine, config: SegmenterConfig, segment_blocks: SegmentBlocks
) -> pa.Array:
    """Return each run with spaces between its words."""
    code_points = segmenter_input = join_lines(runs)
    if engine.rules.segments_as_simplified:
        segmenter_input, config = simplify_code_points(code_points), _simplify_dictionary(config)
    block_starts = np.flatnonzero(code_points == NEWLINE)[RUNS_PER_BLOCK::RUNS_PER_BLOCK]
    blocks = [
        decode_code_points(segmenter_input[start:end])
        for start, end in pairwise([0, *block_starts, len(code_points)])
    ]
    segmented = encode_code_points("".join(segment_blocks(config, blocks)))
    spaces = np.flatnonzero(segmented == SPACE)
    boundaries = spaces - np.arange(len(spaces))  # as indices of code_points
    if engine.rules.segments_only_han:
        engine.classify_characters(code_points)
        is_han = engine.is_han.take(code_points)
        boundaries = boundaries[is_han[boundaries - 1] | is_han[boundaries]]
    return split_lines(np.insert(code_points, boundaries, SPACE))


@contextmanager
def create_worker_pool() -> Iterator[SegmentBlocks]:
    """Yield a thread-safe `segment_blocks` that sends large inputs to worker processes."""
    idle_workers: SimpleQueue[segmenter.Worker] = SimpleQueue()
    character_count = 0

    def segment_blocks(config: SegmenterConfig, blocks: list[str]) -> list[str]:
        nonlocal character_count
        character_count += sum(map(len, blocks))
        speedup = 1 if config[0] == "jieba" else RJIEBA_SPEEDUP
        if character_count < speedup * MIN_WORKER_CHARACTER_COUNT:
            return segmenter.segment_blocks(config, blocks)
        try:
            worker = idle_workers.get_nowait()
        except Empty:
            worker = exit_stack.enter_context(segmenter.start_worker())
        segmented_blocks = worker.segment_blocks(config, blocks)
        idle_workers.put(worker)
        return segmented_blocks

    with ExitStack() as exit_stack:
        yield segment_blocks


@lru_cache(maxsize=2)
def _simplify_dictionary(config: SegmenterConfig) -> SegmenterConfig:
    tokenizer, user_dict = config
    entries = (simplify_code_points(encode_code_points(entry)) for entry in user_dict)
    return tokenizer, tuple(map(decode_code_points, entries))
