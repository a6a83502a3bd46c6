"""The other ways to read a table, and the open questions, each as the settings that give it."""

from collections.abc import Callable
from dataclasses import dataclass

from autok_gui.analysis.settings import Settings
from autok_gui.notices import Message
from autok_gui.reshape.options import Alternative
from autok_gui.reshape.units import Units
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.table import Table

_WORTH_OFFERING = 0.2  # a score


@dataclass(frozen=True)
class Offer:
    title: Message
    settings: Settings
    label: Message | None = None  # for a choice of what to group: "customers"
    is_current: bool = False
    read: ReadOptions | None = None  # set if the file must be read anew, and then like this
    edit: Callable[[Table], Table] | None = None  # does the same to the source, without the file


@dataclass(frozen=True)
class OpenQuestion:
    text: Message
    answers: tuple[Offer, ...]  # one of them is current


def unit_choices(units: Units, settings: Settings) -> list[Offer]:
    """Everything that a dot could be, likeliest first, whichever of them is current."""
    return [_offer(each, units, settings) for each in units.doubts.units]


def readings(units: Units, settings: Settings) -> list[Offer]:
    """The runners-up of every kind, likeliest first."""
    ranked = sorted([*units.doubts.units, *units.doubts.others], key=lambda each: -each.score)
    likely = (each for each in ranked if each.score >= _WORTH_OFFERING and not each.is_current)
    return [_offer(each, units, settings) for each in likely]


def questions(units: Units, settings: Settings) -> list[OpenQuestion]:
    """The guesses that would change the answer, the weightiest first."""
    return [
        OpenQuestion(each.text, tuple(_offer(answer, units, settings) for answer in each.answers))
        for each in units.doubts.questions
    ]


def _offer(other: Alternative, units: Units, settings: Settings) -> Offer:
    asked = other.asked
    if asked.units == settings.reshape.units:
        settings = settings.comparing(asked.rows_as, asked.divisor)
    else:
        settings = settings.regrouped(asked.units)
    return Offer(other.title, settings, other.label, other.is_current)
