"""What every method hands back."""

from dataclasses import dataclass
from enum import StrEnum

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.notices import Message

OUTLIER = -1


class Verdict(StrEnum):
    CLEAR = "clear"
    WEAK = "weak"
    NONE = "none"


@dataclass(frozen=True, eq=False)
class Anchors:
    """How a new point is placed: it takes the label of the nearest of these points."""

    points: Floats
    labels: Ints
    reach: float | None = None  # further than this from all of them is an outlier


@dataclass(frozen=True, eq=False)
class Partition:
    """One way to split the points. No group is empty, and `centres` are the groups' means."""

    labels: Ints  # 0 to k - 1 or OUTLIER for each point, in a small signed type
    centres: Floats
    sizes: Ints
    l1: float
    l2: float
    anchors: Anchors

    @property
    def k(self) -> int:
        return len(self.centres)


@dataclass(frozen=True, eq=False)
class Tree:
    merges: Floats  # SciPy's linkage matrix
    leaves: Ints  # the point that each leaf stands for


@dataclass(frozen=True, eq=False)
class Density:
    eps: float
    min_points: int
    core: Bools  # for each point
    neighbour_distances: Floats  # sorted; the curve that eps is read from
    verdict: Verdict


@dataclass(frozen=True, eq=False)
class Exemplars:
    preference: float
    damping: float
    points: Ints  # for each group, the point that stands for it


@dataclass(frozen=True, eq=False)
class Fitted:
    """A partition for each k, in rising order; DBSCAN and affinity propagation give only one."""

    partitions: tuple[Partition, ...]
    notices: tuple[Message, ...] = ()
    tree: Tree | None = None
    density: Density | None = None
    exemplars: Exemplars | None = None


@dataclass(frozen=True)
class Recommendation:
    k: int  # always one that has a band
    runner_up: int | None
    verdicts: dict[int, Verdict]  # for every k that was fitted
    reasons: tuple[Message, ...]  # why this k, in a sentence or two
