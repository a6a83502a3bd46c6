import threading

import pytest

from autok_gui.threads import one_ahead


def test_the_next_item_is_made_while_the_caller_holds_this_one():
    second_made = threading.Event()

    def items():
        yield 0
        second_made.set()
        yield 1

    ahead = one_ahead(items())
    assert next(ahead) == 0
    assert second_made.wait(30)
    assert list(ahead) == [1]


def test_a_failure_reaches_the_caller_after_the_items_before_it():
    ahead = one_ahead(1 / number for number in (1, 0))
    assert next(ahead) == 1
    with pytest.raises(ZeroDivisionError):
        next(ahead)
