"""Spread work over the cores, in a way that cannot change its result."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Threads take turns between numpy calls, so very many would only queue.
MOST_THREADS = 12
# With fewer cells, numpy's calls are too short for threads to overlap.
THREADED_CELLS = 200_000


def in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """`map`, with results in order. Items not yet begun are dropped if the caller stops."""
    threads = min(len(items), os.cpu_count() or 1, MOST_THREADS)
    if threads < 2:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)


def one_ahead(items: Iterator[Item]) -> Iterator[Item]:
    """The same items, of which none is None. Each is made while the caller uses the one before."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item
