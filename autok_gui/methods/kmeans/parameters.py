"""The settings of k-means."""

from enum import StrEnum

from autok_gui.i18n import mark
from autok_gui.methods.parameters import OneOf, Parameter, Whole


class Start(StrEnum):
    GROW = "grow"
    PLUS_PLUS = "k-means++"
    RANDOM = "random"


START_TITLES: dict[StrEnum, str] = {
    Start.GROW: mark("Grow and shrink"),
    Start.PLUS_PLUS: mark("k-means++"),
    Start.RANDOM: mark("Random"),
}
START = Parameter(
    "start",
    mark("Starts"),
    mark("Where k-means puts its first centres."),
    OneOf(START_TITLES),
    Start.GROW,
    advanced=True,
)
RESTARTS = Parameter(
    "restarts",
    mark("Restarts"),
    mark("How many starts are tried for each k. The best is kept."),
    Whole(1, 1000),
    10,
    advanced=True,
    needs=(START, (Start.RANDOM, Start.PLUS_PLUS)),
)
MAX_ITERATIONS = Parameter(
    "max_iterations",
    mark("Iteration cap"),
    mark("The most steps that one fit may take."),
    Whole(1, 10_000),
    300,
    advanced=True,
)
