"""The one place that weighs whether a row under the header is a total or a note, and not data.

The other modules only report signs. No word is enough by itself, since a firm may be called Total.
"""

from enum import Enum, auto

import numpy as np

from autok_gui.arrays import Bools, Ints


class Sign(Enum):
    # In the values
    ADDS_UP = auto()  # the sum or mean of other rows, too exactly for chance
    MATCHES = auto()  # a sum or statistic of other rows, which chance could give
    FITS = auto()  # larger than the other rows, or near their middle as a weighted mean is
    NO_VALUES = auto()
    # In the label
    SUMMARY_WORD = auto()  # “All Saints”
    SUMMARY_NAME = auto()  # “Total”
    SUBTOTAL_NAME = auto()
    REGION_NAME = auto()  # among countries
    NOTE_MARK = auto()  # “Source:”, “*”
    UNLIKE = auto()  # of another length or pattern than its column
    PROSE = auto()  # a sentence, or a heading's capitals
    AMONG_CODES = auto()  # words, where the column has numbers or codes
    # In the place
    AT_EDGE = auto()
    APART = auto()  # beyond a gap, at the top or the foot
    AMONG_REGIONS = auto()  # World, or several others
    AMONG_SUBTOTALS = auto()
    AFTER_SUMMARY = auto()  # or under a heading such as Summary
    HEADS_SECTION = auto()


_POINTS = {
    4: (Sign.ADDS_UP,),
    3: (
        *(Sign.SUBTOTAL_NAME, Sign.REGION_NAME, Sign.NOTE_MARK, Sign.AMONG_CODES),
        *(Sign.AFTER_SUMMARY, Sign.HEADS_SECTION),
    ),
    2: (Sign.MATCHES, Sign.SUMMARY_NAME, Sign.APART, Sign.AMONG_SUBTOTALS),
    1: (
        *(Sign.FITS, Sign.NO_VALUES, Sign.SUMMARY_WORD, Sign.UNLIKE, Sign.PROSE),
        *(Sign.AT_EDGE, Sign.AMONG_REGIONS),
    ),
}
_POINTS_OF = {sign: points for points, signs in _POINTS.items() for sign in signs}
_TO_LEAVE_OUT, _TO_ASK = 4, 3


class Evidence:
    """Rows are positions among those that are weighed. A sign counts once for a row."""

    def __init__(self, count: int) -> None:
        self._signs = np.zeros(count, np.int32)  # a bit for each
        self._points = np.zeros(count, np.int8)

    def add(self, sign: Sign, rows: Ints | list[int]) -> None:
        bit, rows = 1 << sign.value, np.asarray(rows, np.intp)
        self._points[rows[self._signs[rows] & bit == 0]] += _POINTS_OF[sign]
        self._signs[rows] |= bit

    def shows(self, sign: Sign) -> Bools:
        return self._signs & 1 << sign.value > 0

    def narrow(self, keep: Bools) -> None:
        self._signs, self._points = self._signs[keep], self._points[keep]

    @property
    def left_out(self) -> Bools:
        return self._points >= _TO_LEAVE_OUT

    @property
    def doubtful(self) -> Bools:
        return np.asarray(self._points == _TO_ASK)
