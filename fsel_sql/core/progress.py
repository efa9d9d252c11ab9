"""Progress bars on standard error, for operations that turn out to be slow."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

lazy from rich.console import Console
lazy from rich.progress import Progress

PROGRESS_DELAY_SECONDS = 0.5


@contextmanager
def show_progress(description: str, total: float) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes each completed amount. The bar shows only on a terminal."""
    show_after = time.monotonic() + PROGRESS_DELAY_SECONDS
    completed = 0.0
    bar = None

    def advance(amount: float) -> None:
        nonlocal completed, bar
        completed += amount
        if bar is None and time.monotonic() > show_after and sys.stderr.isatty():
            bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            stack.enter_context(bar).add_task(description, total=total)
        if bar is not None:
            bar.update(bar.task_ids[0], completed=completed)

    with ExitStack() as stack:
        yield advance
