"""Run array work on a pool of threads, with BLAS limited to one thread each."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from threading import Lock, Semaphore
from typing import Any

lazy from threadpoolctl import ThreadpoolController

_limit_lock = Lock()
_blas_limits: list[Any] = []  # one for each caller; the first holds the original setting


def map_in_threads[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], thread_count: int, cores: Semaphore
) -> list[Result]:
    """`cores` bounds the calls that run at once over all pools, such as those of several folds."""

    def call_on_core(item: Item) -> Result:
        with cores:
            return function(item)

    with limit_blas_threads(), ThreadPoolExecutor(thread_count) as pool:
        return list(pool.map(call_on_core, items, buffersize=16 * thread_count))


@contextmanager
def limit_blas_threads() -> Iterator[None]:
    """This also makes sums independent of the core count. The last caller restores the setting."""
    with _limit_lock:
        _blas_limits.append(_find_blas_libraries().limit(limits=1))
    try:
        yield
    finally:
        with _limit_lock:
            _blas_limits.pop().restore_original_limits()


@cache
def _find_blas_libraries() -> Any:
    return ThreadpoolController().select(user_api="blas")
