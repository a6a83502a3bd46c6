"""Library calls that cannot be interrupted, run so that Cancel need not wait for them."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from autok_gui.progress import Progress

T = TypeVar("T")


class Panic(Exception):
    """How Rust code reports some damaged files."""


def abandonable(work: Callable[[], T], progress: Progress) -> T:
    """Run `work` on its own thread, which is left to finish alone if it is cancelled."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)
        except BaseException as panic:
            outcome.set_exception(Panic(str(panic)))

    threading.Thread(target=run, daemon=True).start()
    while not wait([outcome], timeout=0.04).done:
        progress.check()
    return outcome.result()
