import multiprocessing
import os
import time
from functools import partial
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from autok_gui.methods import child
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.options import FitOptions
from autok_gui.notices import UserError, message
from autok_gui.progress import Cancelled, Progress
from autok_gui.selection.fitting import fit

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


@pytest.mark.parametrize("method", ["dbscan", "hierarchical", "affinity"])
def test_too_little_free_memory_is_a_refusal_and_never_another_answer(monkeypatch, method):
    dataset = Dataset.of(np.random.default_rng(0).normal(size=(400, 2)))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=50_000))
    with pytest.raises(UserError, match="MB is free"):
        fit(dataset, FitOptions(method), Progress())
