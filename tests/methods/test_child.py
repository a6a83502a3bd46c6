import multiprocessing
import os
import time
from functools import partial

import pytest

from autok_gui.methods import child
from autok_gui.notices import UserError, message
from autok_gui.progress import Cancelled, Progress

WORKING = message("working", "Working")
SLOW = 10


@pytest.fixture(autouse=True)
def no_child_is_left():
    yield
    assert not multiprocessing.active_children()


def test_only_a_slow_call_gets_a_process_of_its_own():
    assert child.supervised(os.getpid, 0, WORKING, Progress()) == os.getpid()
    assert child.supervised(os.getpid, SLOW, WORKING, Progress()) != os.getpid()


def test_an_error_in_the_child_reaches_the_caller():
    with pytest.raises(ValueError, match="twelve"):
        child.supervised(partial(int, "twelve"), SLOW, WORKING, Progress())


def test_cancel_ends_a_call_that_would_never_return():
    progress = Progress(lambda fraction, _: progress.cancel() if fraction > 0.1 else None)
    with pytest.raises(Cancelled):
        child.supervised(partial(time.sleep, 3600), SLOW, WORKING, progress)


@pytest.mark.parametrize("call", [partial(os._exit, 9), partial(bytearray, 2**60)])
def test_a_child_that_dies_or_runs_out_of_memory_gives_a_message(call):
    with pytest.raises(UserError, match="ran out of memory"):
        child.supervised(call, SLOW, WORKING, Progress())


def test_the_budget_never_passes_the_limit():
    assert 0 < child.budget(1).memory <= child.MOST_BYTES
