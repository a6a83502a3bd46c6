"""The settings of affinity propagation."""

from autok_gui.i18n import mark
from autok_gui.methods.parameters import Parameter, Real
from autok_gui.notices import message

PREFERENCE: Parameter[float | None] = Parameter(
    "preference",
    mark("Preference"),
    mark("A higher preference gives more groups."),
    Real(message("any_number", "a number, such as -50")),
    None,
    is_distance=True,
)
DAMPING: Parameter[float | None] = Parameter(
    "damping",
    mark("Damping"),
    mark("Higher damping is slower, but settles more surely."),
    Real(
        message("half_to_one", "a number from 0.5 to below 1"), lambda damping: 0.5 <= damping < 1
    ),
    None,
)
