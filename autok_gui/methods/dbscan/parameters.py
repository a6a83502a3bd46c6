"""The settings of DBSCAN."""

from autok_gui.i18n import mark
from autok_gui.methods.parameters import Parameter, Real, Whole
from autok_gui.notices import message

FEWEST_MIN_POINTS = 3  # scaled down below this, the setting no longer means the same

EPS: Parameter[float | None] = Parameter(
    "eps",
    mark("Reach (eps)"),
    mark("Rows this close are neighbours, after scaling."),
    Real(message("above_zero", "a number above 0"), lambda eps: eps > 0),
    None,
    is_distance=True,
)
MIN_POINTS: Parameter[int | None] = Parameter(
    "min_points",
    mark("Minimum points"),
    mark("How many rows must be within reach to start a group."),
    Whole(1, 10_000_000),
    None,
)
