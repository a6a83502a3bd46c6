"""How long work says where it is, and learns that it should stop."""

import threading
from collections.abc import Callable

from autok_gui.notices import Message


class Cancelled(Exception):
    """Raised inside work that is no longer wanted."""


class Progress:
    """`Progress()` alone reports to nobody, which suits tests and the command line."""

    def __init__(self, listener: Callable[[float, Message], None] | None = None) -> None:
        self._listener = listener
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()

    def silent(self) -> "Progress":
        """For one step of longer work: it stops with this one, but reports to nobody."""
        step = Progress()
        step._cancelled = self._cancelled
        return step

    def check(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled

    def report(self, fraction: float, activity: Message) -> None:
        """Say how far the current activity is, from 0 to 1, and stop if cancelled."""
        self.check()
        if self._listener:
            self._listener(fraction, activity)
