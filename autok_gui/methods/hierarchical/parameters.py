"""The settings of hierarchical clustering."""

from enum import StrEnum

from autok_gui.i18n import mark
from autok_gui.methods.parameters import OneOf, Parameter


class Linkage(StrEnum):
    WARD = "ward"
    SINGLE = "single"
    COMPLETE = "complete"
    AVERAGE = "average"
    CENTROID = "centroid"
    MEDIAN = "median"
    WEIGHTED = "weighted"


LINKAGES = OneOf(
    {
        Linkage.WARD: mark("Ward"),
        Linkage.SINGLE: mark("Single (nearest rows)"),
        Linkage.COMPLETE: mark("Complete (furthest rows)"),
        Linkage.AVERAGE: mark("Average linkage"),
        Linkage.CENTROID: mark("Centroid linkage"),
        Linkage.MEDIAN: mark("Median linkage"),
        Linkage.WEIGHTED: mark("Weighted linkage"),
    }
)
LINKAGE = Parameter(
    "linkage",
    mark("Linkage"),
    mark("How the distance between two groups is measured. Ward suits most tables."),
    LINKAGES,
    Linkage.WARD,
)
