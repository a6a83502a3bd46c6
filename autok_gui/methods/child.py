"""Library calls that cannot be interrupted, run where they can be killed."""

import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import Any, TypeVar

from autok_gui.methods.anchors import TREE_DIMENSIONS
from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress

Result = TypeVar("Result")

# Starting a process and loading its libraries takes this long, so quicker calls skip it.
START_SECONDS = 1.5
INSTANT_SECONDS = 0.15
POLL_SECONDS = 0.04
MOST_BYTES = 900 * 2**20  # for one call: what a laptop with 4 GB can spare
PLACING_SECONDS = 6


def require_memory(needed: float) -> None:
    """Sample sizes follow from the table's shape alone, so too little memory is a refusal."""
    import psutil

    free = psutil.virtual_memory().available
    if sys.platform == "linux":
        process = psutil.Process()
        cap = process.rlimit(psutil.RLIMIT_AS)[0]
        if cap != psutil.RLIM_INFINITY:
            # The child has a cap of its own, part of which its libraries take.
            free = min(free, cap - min(process.memory_info().vms, cap // 2))
    if needed > free:
        raise UserError(
            message(
                "too_little_memory",
                "This method needs {needed} MB of memory for this table, and {free} MB is free. "
                "Close other programs, or use k-means, which needs far less.",
                needed=round(needed / 1e6),
                free=round(free / 1e6),
            )
        )


def largest_sample(rows: int, width: int) -> int:
    """The most rows to fit if each of the others must then find its nearest among them."""
    per_pair = 2e-9 if width <= TREE_DIMENSIONS else 5e-9 + 2e-10 * width
    return int(PLACING_SECONDS / per_pair / rows)


def supervised(
    call: Callable[[], Result], seconds: float, activity: Message, progress: Progress
) -> Result:
    """The result of a picklable `call` that is expected to take about `seconds`."""
    progress.report(0, activity)
    try:
        if seconds <= INSTANT_SECONDS:
            return call()
        return _in_child(call, seconds + START_SECONDS, activity, progress)
    except MemoryError:
        raise UserError(_stopped()) from None


def _in_child(
    call: Callable[[], Result], seconds: float, activity: Message, progress: Progress
) -> Result:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    child = context.Process(target=_serve, args=(theirs,), daemon=True)
    began = time.monotonic()

    def receive() -> Any:
        while not ours.poll(POLL_SECONDS):
            # Approaches the end without reaching it, since `seconds` is only an estimate.
            progress.report(1 - 0.25 ** ((time.monotonic() - began) / seconds), activity)
        return ours.recv()

    with theirs:
        child.start()
    try:
        receive()  # sending any sooner would block, deaf to Cancel, until the child reads
        ours.send(call)
        result: Result
        result, error = receive()
    except (EOFError, OSError):
        raise UserError(_stopped()) from None
    finally:
        child.kill()
        child.join()
        child.close()
        ours.close()
    if error is not None:
        raise error
    return result


def _serve(pipe: Any) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    pipe.send(None)
    try:
        pipe.send((pipe.recv()(), None))
    except Exception as error:
        pipe.send((None, error))


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([parent.sentinel])
    os._exit(1)


def _stopped() -> Message:
    return message(
        "calculation_stopped",
        "The calculation was stopped before it finished, most likely because the computer ran "
        "out of memory. Close other programs and try again, or use k-means, which needs far less.",
    )
