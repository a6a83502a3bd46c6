"""How the user wants the map and the heat map drawn. None of it changes the groups."""

from dataclasses import dataclass
from enum import StrEnum


class MapView(StrEnum):
    PLACES = "places"  # longitude and latitude
    OVERVIEW = "overview"  # principal components
    SEPARATING = "separating"  # linear discriminants
    NEIGHBOURS = "neighbours"  # t-SNE
    COLUMNS = "columns"


@dataclass(frozen=True)
class ChartOptions:
    """None leaves a choice to AutoK, and so does the name of a column that is no longer there."""

    view: MapView | None = None
    across: str | None = None  # the columns along the axes, in the view by columns
    up: str | None = None  # empty spreads the rows at random
    colour_by: str | None = None
    names: bool = True  # on the map, where they fit
    strip: str | None = None  # the column beside the heat map; empty for none
