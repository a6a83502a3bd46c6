"""How columns are made ready for clustering."""

from dataclasses import dataclass
from enum import StrEnum


class Scale(StrEnum):
    AUTO = "auto"
    STANDARD = "standard"
    ROBUST = "robust"
    RANGE = "range"
    NONE = "none"


@dataclass(frozen=True)
class PrepareOptions:
    columns: tuple[str, ...] | None = None  # None takes the table's measurements
    scale: Scale = Scale.AUTO
    fill_blanks: bool = True  # otherwise a row with a blank is left out
    # The steps that Scale.AUTO adds to standardising.
    tame_skew: bool = True
    set_aside_extremes: bool = True
    weigh_columns: bool = True  # count copies once, and set idle columns aside
    alike: tuple[str, ...] = ()  # columns in one unit, such as shares, which keep their proportions
    weight: str | None = None  # the survey weight, which is never clustered on
    relative_answers: bool = False  # measure each rating from that person's own average
    even_total: str | None = None  # the column of which even groups have equal totals

    @property
    def weighs(self) -> bool:
        return self.scale is Scale.AUTO and self.weigh_columns
