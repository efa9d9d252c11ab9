"""Call a Chinese word segmenter. Run as a script, this file is a worker for its parent process.

The segmenters hold the GIL, so a second core needs a second process. This file imports nothing
from the package, so that the process starts in tens of milliseconds.
"""

import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

lazy import jieba
lazy import rjieba

type SegmenterConfig = tuple[str, tuple[str, ...]]  # TokenSettings.tokenizer and user_dict


@lru_cache(maxsize=2)
def _load_segmenter(config: SegmenterConfig) -> Any:
    tokenizer, user_dict = config
    if tokenizer == "jieba":
        segmenter = jieba.Tokenizer()
        # Tokenizer.initialize would read or write a cache in the shared temporary directory.
        segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
        segmenter.initialized = True
    else:
        segmenter = rjieba.Jieba() if user_dict else rjieba
    for word, *frequency in map(str.split, user_dict):
        segmenter.add_word(word, int(frequency[0]) if frequency else None, None)
    return segmenter


def segment_blocks(config: SegmenterConfig, blocks: list[str]) -> list[str]:
    """Return each block of newline-separated runs with spaces between its words."""
    cut = _load_segmenter(config).cut
    return [" ".join(cut(block)) for block in blocks]


class Worker:
    """`segment_blocks` in a child process, which exits at EOF, so also if the parent dies."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self._requests, self._responses = process.stdin, process.stdout

    def segment_blocks(self, config: SegmenterConfig, blocks: list[str]) -> list[str]:
        pickle.dump((config, blocks), self._requests)
        self._requests.flush()
        response: list[str] = pickle.load(self._responses)
        return response


@contextmanager
def start_worker() -> Iterator[Worker]:
    command = [sys.executable, "-P", __file__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Worker(process)
        finally:
            process.kill()


def _serve_requests() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    try:
        while True:
            pickle.dump(segment_blocks(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except EOFError, BrokenPipeError, pickle.UnpicklingError:
        pass


if __name__ == "__main__":
    _serve_requests()
