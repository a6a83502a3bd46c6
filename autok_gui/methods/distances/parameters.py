"""The choice of a distance. Light to import."""

from enum import StrEnum

from autok_gui.i18n import mark
from autok_gui.methods.parameters import OneOf, Parameter


class Distance(StrEnum):
    EUCLIDEAN = "euclidean"
    CORRELATION = "correlation"
    BRAY_CURTIS = "bray-curtis"
    JACCARD = "jaccard"


DISTANCES = OneOf(
    {
        Distance.EUCLIDEAN: mark("Euclidean"),
        Distance.CORRELATION: mark("Correlation (1 − r)"),
        Distance.BRAY_CURTIS: mark("Bray–Curtis"),
        Distance.JACCARD: mark("Jaccard (present or absent)"),
    }
)
DISTANCE = Parameter(
    "distance",
    mark("Distance"),
    mark("How unlike two rows are. Correlation suits genes; Bray–Curtis and Jaccard, species."),
    DISTANCES,
    Distance.EUCLIDEAN,
)
