"""The other ways to read a table, and the open questions, each as the settings that give it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from autok_gui.analysis.settings import Settings
from autok_gui.analysis.theme_offers import theme_offers
from autok_gui.insight.outcome_columns import possible_outcome
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.offers import NO, YES, about_comparisons
from autok_gui.meaning.readings.ranking import choose_units, rank_comparisons
from autok_gui.notices import Message, UserError, message
from autok_gui.reshape.measures import further_measures
from autok_gui.reshape.options import EACH_ROW, Alternative, Doubts, Measure, RowsAs, UnitOptions
from autok_gui.reshape.plan import RollUp
from autok_gui.reshape.units import Units
from autok_gui.tables.columns.dates import DAY_FIRST
from autok_gui.tables.columns.edits import with_day_first
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.table import Table

_DAY_FIRST = message("answer.day_first", "The day")
_MONTH_FIRST = message("answer.month_first", "The month")
_FOUND: WeakKeyDictionary[Units, Doubts] = WeakKeyDictionary()
_WORTH_OFFERING = 0.24  # a score; a column whose values merely repeat gets less


@dataclass(frozen=True)
class Offer:
    title: Message
    settings: Settings
    label: Message | None = None  # for a choice of what to group: "customers"
    is_current: bool = False
    read: ReadOptions | None = None  # set if the file must be read anew, and then like this
    day_first: bool | None = None

    @property
    def edit(self) -> Callable[[Table], Table] | None:
        """What must be done to the source."""
        day_first = self.day_first
        return None if day_first is None else lambda source: with_day_first(source, day_first)


@dataclass(frozen=True)
class OpenQuestion:
    text: Message
    answers: tuple[Offer, ...]  # one of them is current


@dataclass(frozen=True)
class MeasureChoices:
    dates: list[str]
    amounts: list[str]
    measures: list[Measure]  # that are not yet built


def unit_choices(units: Units, settings: Settings) -> list[Offer]:
    """Everything that a dot could be, likeliest first, whichever of them is current."""
    return [_offer(each, units, settings) for each in _doubts(units, settings).units]


def readings(units: Units, settings: Settings) -> list[Offer]:
    """The runners-up of every kind, likeliest first."""
    doubts = _doubts(units, settings)
    ranked = sorted([*doubts.units, *doubts.others], key=lambda each: -each.score)
    likely = (each for each in ranked if each.score >= _WORTH_OFFERING and not each.is_current)
    offers = [Offer(*each) for each in theme_offers(units, settings)]
    offers += [_offer(each, units, settings) for each in likely]
    if rows := units.source.outline.doubtful:
        offers.insert(0, Offer(rows.title, settings, read=rows.options))
    table = units.listed
    is_open = settings.outcome is None and not settings.outcome_in(table)
    if is_open and (name := possible_outcome(table)):
        title = message("offer.outcome", "Take “{column}” as the outcome", column=table.title(name))
        offers.append(Offer(title, settings.with_outcome(name)))
    return offers


def questions(units: Units, settings: Settings) -> list[OpenQuestion]:
    """The guesses that would change the answer, the weightiest first."""
    found = [
        OpenQuestion(each.text, tuple(_offer(answer, units, settings) for answer in each.answers))
        for each in _doubts(units, settings).questions
    ]
    if rows := units.source.outline.doubtful:
        answers = Offer(YES, settings, read=rows.options), Offer(NO, settings, is_current=True)
        found.append(OpenQuestion(rows.question, answers))
    return [*_day_or_month(units, settings), *found]


def measure_choices(units: Units) -> MeasureChoices:
    step, glance = units.plan.step, Glance(units.records)
    assert isinstance(step, RollUp)
    amounts = [each.name for each in glance.of_kind(Kind.NUMBER) if each.name != step.per]
    return MeasureChoices(glance.dates, amounts, further_measures(units.records, step))


def built_measures(units: Units, asked: UnitOptions) -> dict[str, Measure]:
    """What the same units would have with these options. Raises UserError if they cannot."""
    step = choose_units(units.records, asked, units.per).plan.step
    return step.measures if isinstance(step, RollUp) else {}


def _day_or_month(units: Units, settings: Settings) -> Iterator[OpenQuestion]:
    """Asked only where the dates count."""
    source, step = units.source, units.plan.step
    used = {*(step.inputs if step else ()), *settings.chosen_columns(units.listed)}
    used |= {rule.column for rule in units.plan.rules}
    asked = {each.values["column"] for each in source.notices if each.code == "day_or_month"}
    for column in [each for each in source.columns if each.name in used and each.title in asked][
        :1
    ]:
        is_day_first = (column.date_format or "").startswith(DAY_FIRST)
        answers = (
            Offer(
                title,
                settings,
                is_current=day_first == is_day_first,
                day_first=day_first,
            )
            for day_first, title in ((True, _DAY_FIRST), (False, _MONTH_FIRST))
        )
        text = message("ask.day_first", "Which comes first in “{column}”?", column=column.title)
        yield OpenQuestion(text, tuple(answers))


def _doubts(units: Units, settings: Settings) -> Doubts:
    """A project stores only its plan, so its runners-up are found when they are first shown."""
    if units not in _FOUND:
        asked, columns = settings.reshape, settings.chosen_columns(units.listed)
        is_together = units.rows_as is RowsAs.TOGETHER
        own, further = units.doubts, Doubts() if is_together else units.comparison_doubts
        with suppress(UserError):
            own = own or choose_units(units.records, units.plan.asked, units.per or EACH_ROW).doubts
            ranked = [] if further else rank_comparisons(units.listed, columns, asked)
            further = further or about_comparisons(ranked, asked, units.rows_as)
        _FOUND[units] = (own or Doubts()) + (further or Doubts())
    return _FOUND[units]


def _offer(other: Alternative, units: Units, settings: Settings) -> Offer:
    asked, now = other.asked, settings.reshape
    if asked.units == now.units:
        settings = settings.comparing(asked.rows_as, asked.divisor)
    elif _unit(asked.units, units) == _unit(now.units, units):
        settings = settings.with_units(**vars(asked.units))
    else:
        settings = settings.regrouped(asked.units)
    return Offer(other.title, settings, other.label, other.is_current)


def _unit(asked: UnitOptions, units: Units) -> object:
    """What decides which columns there are."""
    per = (units.per or EACH_ROW) if asked.per is None else asked.per
    return asked.swap, per, asked.reading, asked.extras, asked.date, asked.amount
