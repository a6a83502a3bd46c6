"""What a reading can propose, and how its score is to be read.

A reading is a file in this folder with one or more of these functions:

    units(glance, asked) -> Iterable[Unit]
    exclusions(glance, step) -> Iterable[Exclusion]
    comparisons(table, columns, asked) -> Iterable[Comparison]
"""

from collections.abc import Callable
from dataclasses import dataclass

from autok_gui.notices import Message
from autok_gui.reshape.options import Keep
from autok_gui.reshape.plan import RowComparison, Step

AS_IT_IS = 0.7  # the score of leaving the table alone, which any change must beat
WORTH_ASKING = 0.5


@dataclass(frozen=True)
class Unit:
    """What each dot is."""

    score: float
    per: str  # a column, or EACH_ROW
    plan: Callable[[], Step | None]  # worked out only when it is needed
    name: str = ""  # with `title`, for a second way to build the same units
    title: Message | None = None
    swap: bool = False


@dataclass(frozen=True)
class Exclusion:
    """Rows that belong in no group."""

    score: float
    rule: Keep
    reason: Message
    if_kept: Message | None = None  # a warning that the report must carry


@dataclass(frozen=True)
class Comparison:
    score: float
    how: RowComparison


def weigh(base: float, *clues: tuple[float, object]) -> float:
    """`base`, plus the weight of each clue that holds."""
    return base + sum(weight for weight, holds in clues if holds)
