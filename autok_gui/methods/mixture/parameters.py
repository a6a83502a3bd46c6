"""The settings of a Gaussian mixture."""

from enum import StrEnum

from autok_gui.i18n import mark
from autok_gui.methods.parameters import OneOf, Parameter


class Covariance(StrEnum):
    BEST = "best"
    SHARED = "shared"
    WHITENED = "whitened"  # shared, and started from k-means on whitened columns
    OWN = "own"


COVARIANCE = Parameter(
    "covariance",
    mark("Shape of the groups"),
    mark("Whether all groups are stretched and slanted alike, or each in its own way."),
    OneOf(
        {
            Covariance.BEST: mark("Whichever fits best"),
            Covariance.SHARED: mark("All alike"),
            Covariance.WHITENED: mark("All alike, looking past overall size"),
            Covariance.OWN: mark("Each its own"),
        }
    ),
    Covariance.BEST,
)
