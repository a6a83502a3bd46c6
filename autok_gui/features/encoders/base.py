"""What an encoder is. A new kind of column needs a `BalancedEncoder` and a line in `registry`."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.methods.results import Storable
from autok_gui.notices import Message
from autok_gui.progress import Progress
from autok_gui.tables.table import Table

Values = NDArray[Any]  # one entry for each row, in whatever compact form suits the encoder


class Encoder(Storable, ABC):
    """Fitted to one column, kept in projects, and replayed on new rows."""

    # Whether the dimensions are the indicators of one column. If not, each is a number to a method.
    categorical: ClassVar[bool] = False

    @classmethod
    @abstractmethod
    def accepts(cls, table: Table, name: str) -> bool:
        """Whether the column is of this encoder's kind."""

    @property
    @abstractmethod
    def width(self) -> int:
        """How many dimensions the column takes."""

    @abstractmethod
    def read(self, table: Table, name: str, progress: Progress) -> Values:
        """From the table that it was fitted on, or from another."""

    @abstractmethod
    def encode(self, values: Values) -> Floats:
        """Dimensions × rows, with NaN in every dimension of a blank."""

    def blanks(self, values: Values) -> Bools:
        return np.zeros(len(values), bool)

    def extremes(self, values: Values) -> Ints:
        """The rows that lie too far out to shape the groups."""
        return np.empty(0, np.intp)

    def about_new(self, values: Values, name: str) -> tuple[Message, ...]:
        """What the user should know about these values from another table."""
        return ()


class BalancedEncoder(Encoder):
    """Fitted after the numbers, so that its column counts as much as one of them."""

    @classmethod
    def blank_rows(cls, table: Table, name: str) -> Bools:
        """As `blanks`, before the fit, since blanks decide which rows are fitted."""
        return np.zeros(table.row_count, bool)

    @classmethod
    @abstractmethod
    def fit(cls, table: Table, name: str, rows: Ints, variance: float, progress: Progress) -> Self:
        """In these rows, the dimensions should have about `variance` between them."""

    @property
    @abstractmethod
    def varies(self) -> bool:
        """Whether the fitted rows differ in this column."""
