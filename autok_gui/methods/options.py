"""Each method's settings. `None` leaves the choice to AutoK."""

from dataclasses import dataclass
from enum import StrEnum

MOST_GROUPS = 200


class Method(StrEnum):
    KMEANS = "kmeans"
    DBSCAN = "dbscan"
    HIERARCHICAL = "hierarchical"
    AFFINITY = "affinity"


class Start(StrEnum):
    GROW = "grow"
    PLUS_PLUS = "k-means++"
    RANDOM = "random"


class Linkage(StrEnum):
    WARD = "ward"
    SINGLE = "single"
    COMPLETE = "complete"
    AVERAGE = "average"
    CENTROID = "centroid"
    MEDIAN = "median"
    WEIGHTED = "weighted"


@dataclass(frozen=True)
class FitOptions:
    method: Method = Method.KMEANS
    seed: int = 0
    k_min: int = 2
    k_max: int = 20
    start: Start = Start.GROW
    restarts: int = 10  # for k-means++ and random starts
    max_iterations: int = 300
    linkage: Linkage = Linkage.WARD
    eps: float | None = None
    min_points: int | None = None
    preference: float | None = None
    damping: float | None = None
