"""What a fit can offer beside its groups. Views draw these, whichever method made them."""

from dataclasses import dataclass

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.methods.results import Storable


@dataclass(frozen=True, eq=False)
class Tree(Storable):
    stored_as, stored_fields = "tree", ("merges", "leaves")

    merges: Floats  # SciPy's linkage matrix
    leaves: Ints  # the point that each leaf stands for


@dataclass(frozen=True, eq=False)
class CoreRows(Storable):
    """Rows in the crowded heart of a group. Its other members are border rows."""

    stored_as, stored_fields = "core_rows", ("core",)

    core: Bools  # for each point


@dataclass(frozen=True, eq=False)
class NeighbourCurve(Storable):
    """The k-distance graph of Ester et al. (1996), off which a distance parameter is read."""

    stored_as, stored_fields = "neighbour_curve", ("distances", "neighbours", "parameter", "level")

    distances: Floats  # sorted
    neighbours: int
    parameter: str
    level: float  # the parameter's value in this fit


@dataclass(frozen=True, eq=False)
class Exemplars(Storable):
    stored_as, stored_fields = "exemplars", ("points",)

    points: Ints  # for each group, the point that stands for it
