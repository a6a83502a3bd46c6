"""Account for every row: fitted, set aside as extreme, or left out for its blanks."""

from functools import cached_property

import numpy as np

from autok_gui.arrays import Bools, Ints

_FEWEST_ANSWERS = 3


class SortedRows:
    """Call `note` for every column before asking where the rows went."""

    def __init__(self, order: Ints, columns: tuple[str, ...], fill_blanks: bool) -> None:
        count = len(order)
        self.order = order  # of all the rows, which the fitted ones keep
        self.columns = columns
        self.fill_blanks = fill_blanks
        self.blanks = np.zeros(count, np.int32)  # in each row
        self.unasked = np.zeros(count, np.int32)  # those of them that routing left blank
        self.blank_counts = dict.fromkeys(columns, 0)  # in each column
        self.blame = np.full(count, -1, np.int32)  # the column with an extreme value

    def note(
        self, name: str, blank: Bools, asked: Bools | None, extreme: Ints | None = None
    ) -> None:
        self.blank_counts[name] = int(np.count_nonzero(blank))
        if self.blank_counts[name]:
            self.blanks += blank
            if asked is not None:
                self.unasked += blank & ~asked
        if extreme is not None and len(extreme):
            self.blame[extreme] = self.columns.index(name)

    def set_aside(self, rows: Ints, columns: Ints) -> None:
        """Take these out of the fitted rows after all."""
        self.blame[rows] = columns
        self.fitted = self.fitted[self.blame[self.fitted] < 0]

    @cached_property
    def placed(self) -> Bools:
        """With over half of its columns blank, a row's group would be mostly a guess.

        Questions that it was not asked are not held against it, if enough others are left.
        """
        count = len(self.columns)
        placed = self.blanks <= (count // 2 if self.fill_blanks else 0)
        if self.fill_blanks and self.unasked.any():
            needed = np.maximum((count - self.unasked) / 2, max(_FEWEST_ANSWERS, count / 4))
            placed |= count - self.blanks >= needed
        return placed

    @cached_property
    def fitted(self) -> Ints:
        ordinary = self.placed & (self.blame < 0)
        return self.order if ordinary.all() else self.order[ordinary[self.order]]

    @property
    def aside(self) -> Ints:
        return np.flatnonzero(self.placed & (self.blame >= 0))
