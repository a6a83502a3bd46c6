"""What every method hands back."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, TypeVar

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.options import FitOptions
from autok_gui.notices import Message
from autok_gui.progress import Progress

OUTLIER = -1


class Verdict(StrEnum):
    CLEAR = "clear"
    WEAK = "weak"
    NONE = "none"


class Storable:
    """A dataclass of arrays and plain values that projects keep.

    `stored_as` and `stored_fields` are part of the project format. They are spelt out, so that
    renaming the class or a field cannot change the format unnoticed.
    """

    stored_as: ClassVar[str]
    stored_fields: ClassVar[tuple[str, ...]]


Extra = TypeVar("Extra", bound=Storable)


class Model(Storable, ABC):
    """Places rows in the groups of one partition."""

    @abstractmethod
    def predict(self, dataset: Dataset, progress: Progress) -> Ints:
        """A label or OUTLIER for each row. A row that was fitted gets its own label back."""

    def membership(self, dataset: Dataset, progress: Progress) -> Floats | None:
        """The probability of each row's own group, if the model has probabilities."""
        return None

    @property
    def by_centres(self) -> bool:
        """Whether each group is the rows nearest to one point."""
        return False

    @property
    def by_straight_line(self) -> bool:
        """Whether it compares rows by where they lie, so that a far row is an unusual one."""
        return True

    @property
    def by_density(self) -> bool:
        """Whether a row joins the group with the highest density, which need not be near it."""
        return False

    @property
    def finds_outliers(self) -> bool:
        """Whether it leaves a row that is far from every group out of them all."""
        return False


@dataclass(frozen=True, eq=False)
class Partition:
    """One way to split the points. No group is empty, and `centres` are the groups' means."""

    labels: Ints  # 0 to k - 1 or OUTLIER for each point, in a small signed type
    centres: Floats
    sizes: Ints
    l1: float
    l2: float
    model: Model

    @property
    def k(self) -> int:
        return len(self.centres)


@dataclass(frozen=True, eq=False)
class Fitted:
    options: FitOptions  # the method, and the values that it used
    partitions: tuple[Partition, ...]  # rising in k; only one unless the method sweeps
    notices: tuple[Message, ...] = ()
    extras: tuple[Storable, ...] = ()  # things that views can draw

    def extra(self, kind: type[Extra]) -> Extra | None:
        return next((each for each in self.extras if isinstance(each, kind)), None)
