"""A group's facts as sentences, in the current language."""

import math
from collections.abc import Callable

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.i18n import language, mark, number, percent, tr
from autok_gui.insight.answer_wording import answers, answers_title, stance
from autok_gui.insight.facts import FEWEST_ROWS, Fact, Trait, facts_about
from autok_gui.insight.flag_wording import flag_words
from autok_gui.insight.flags import says_no
from autok_gui.insight.grouped_rows import without_noise
from autok_gui.insight.measure_wording import AMOUNT, COUNT, TIME, measure_of, mention
from autok_gui.insight.outcome import magnitude
from autok_gui.insight.phrases import capitalised, quoted, with_unit
from autok_gui.insight.profiles import Categories, Numbers, Profile
from autok_gui.insight.topics import is_asked, topic_of
from autok_gui.plain_text import one_line
from autok_gui.tables.columns.dates import NO_YEAR

LONGEST_QUESTION = 70
LEAST_RATIO = 2
NEARLY_ALL = 0.9  # with more of a group blank than this leaves, a sentence says whom it covers
FINEST_SECONDS = 10  # durations that spread less keep their fractions
MILLIONS = 1e7  # from which a figure is easier to read in words
DAYS_FOR_MONTHS = 200  # dates that spread more are given to the month
EXACT_DIGITS = 12  # all that a cell holds, short of floating-point noise

_SINCE = {  # by the mean, and by the median
    "measure.recency": (
        mark("Last bought {days} days ago on average ({overall})."),
        mark("Last bought a median of {days} days ago ({overall})."),
    ),
}
_OTHER_TRAITS = {
    Trait.FAIRLY_HIGH: mark("fairly high {column}"),
    Trait.FAIRLY_LOW: mark("fairly low {column}"),
    Trait.WIDE: mark("wide-ranging {column}"),
}


def sentences(profile: Profile, label: int, named: tuple[str, ...] = ()) -> list[str]:
    told = [
        capitalised(_sentence(profile, fact, label)) for fact in facts_about(profile, label, named)
    ]
    if told:
        return told
    if profile.sizes[label] < FEWEST_ROWS:
        return [tr("Too few rows to say what sets this group apart.")]
    if profile.total - profile.sizes[label] < FEWEST_ROWS:
        return [tr("There are too few other rows to compare this group with.")]
    return [tr("No single column sets this group apart.")]


def amount(column: Numbers, value: float, rounding: Callable[[float], int] = round) -> str:
    """A value of the column, rounded no further than still tells the groups apart."""
    if not math.isfinite(value):
        return number(value)
    if column.duration and column.spread > FINEST_SECONDS:
        return exact_amount(column, rounding(value))
    if column.is_years:
        return exact_amount(column, rounding(value))
    if column.date and column.spread > DAYS_FOR_MONTHS:
        return exact_amount(column, value).rpartition("-")[0]
    if column.date or not value:
        return exact_amount(column, value)
    scale = 100 if column.percent else 1
    value, spread = value * scale, column.spread * scale or abs(value * scale)
    middle = abs(float(column.overall_quantiles[2])) * scale
    # Three figures, or more where values differ only in later ones. Figures far below both the
    # spread and the median are noise.
    finest = magnitude(min(spread, middle) if middle and not column.signed else spread) - 2
    step = 10.0 ** max(min(magnitude(value) - 2, magnitude(spread) - 1), finest)
    rounded = rounding(round(value / step, 6)) * step
    if column.percent and 0 < value < 100 and not 0 < rounded < 100 and rounding is round:
        return percent(value / 100)  # which never turns a part into nothing or the whole
    if abs(rounded) >= MILLIONS and scale == 1:
        from babel.numbers import format_compact_decimal

        words = format_compact_decimal(
            rounded, format_type="long", locale=language(), fraction_digits=6
        )
        return with_unit(words, column.unit)
    return exact_amount(column, rounded / scale)


def exact_amount(column: Numbers, value: float) -> str:
    value = float(without_noise(np.array(value), column.spread))
    if column.date:
        day = str(np.datetime64(math.floor(value), "D"))
        return day.partition("-")[2] if NO_YEAR in (column.origin.date_format or "") else day
    if column.duration and value >= 60:
        return _clock(value)
    if column.percent:
        return f"{number(100 * value, EXACT_DIGITS)}%"
    if column.is_years:
        return f"{value:g}"
    return with_unit(number(value, EXACT_DIGITS), column.unit)


def _clock(seconds: float) -> str:
    """1:31:07, or 41:20 min, which alone might be read as hours."""
    minutes, seconds = divmod(round(seconds, 3), 60)
    hours, minutes = divmod(int(minutes), 60)
    rest = f"{seconds:06.3f}".rstrip("0").removesuffix(".")
    time = f"{hours}:{minutes:02}:{rest}" if hours else f"{minutes}:{rest}"
    return time if hours else tr("{time} min", time=time)


def _sentence(profile: Profile, fact: Fact, label: int) -> str:
    column = fact.column
    if isinstance(column, Categories):
        told = _share_sentence(profile, column, fact, label)
        asked = 1 if column.bases is None else column.bases[label] / profile.sizes[label]
        if asked < NEARLY_ALL:
            return tr(
                "{fact} This is of the {share} who were asked.", fact=told, share=percent(asked)
            )
        return told
    trait = _trait_phrase(column, fact.trait)
    since = _SINCE.get(column.origin.wording.key) if column.origin.wording else None
    if since and not column.origin.own_name and column.counts[label] == profile.sizes[label]:
        days, overall = (
            amount(column, float(each)) for each in (column.values[label], column.overall)
        )
        return tr(since[column.by_median], days=days, overall=_overall(profile, overall))
    detail = _detail(profile, column, fact.trait, label)
    filled = column.counts[label] / profile.sizes[label]
    if filled < NEARLY_ALL:
        detail = tr("{detail}, for the {share} with a value", detail=detail, share=percent(filled))
    if trait.endswith("?"):
        return under_title(trait, capitalised(detail) + ".")
    return tr("{trait}: {detail}.", trait=trait, detail=detail)


def _share_sentence(profile: Profile, column: Categories, fact: Fact, label: int) -> str:
    title = column.short_title
    figures = {
        "share": _share(column.shares[label], fact.levels),
        "overall": _overall(profile, _share(column.overall, fact.levels)),
    }
    few = fact.trait is Trait.FEW and column.shares[label, fact.levels].any()
    if doing := stance(column, fact.levels):
        if few:
            return tr("Only {share} {stance} ({overall}).", stance=doing, **figures)
        return tr("{share} {stance} ({overall}).", stance=doing, **figures)
    if not column.ordered and column.yes is None and says_no(column.levels[fact.levels.start]):
        return tr(
            "{kind}: {share} ({overall}).", kind=answers_title(column, fact.levels), **figures
        )
    if column.yes is not None:
        if few:
            return tr("{kind}: only {share} ({overall}).", kind=_yes(column), **figures)
        return tr("{kind}: {share} ({overall}).", kind=_yes(column), **figures)
    if column.is_option:
        title, chosen = _asked(column.question), quoted(one_line(column.subject))
    elif column.ordered or is_asked(column.title):
        chosen = one_line(answers(column, fact.levels, in_quotes=True))
    else:
        level = one_line(column.levels[fact.levels.start])
        return tr(
            "{column}: {share} are “{level}” ({overall}).", column=title, level=level, **figures
        )
    if few:
        told = tr("Only {share} chose {answer} ({overall}).", answer=chosen, **figures)
    else:
        told = tr("{share} chose {answer} ({overall}).", answer=chosen, **figures)
    return under_title(title, told)


def _share(shares: Floats, levels: range) -> str:
    return percent(round(float(shares[levels].sum()), 12))  # parts must add up to a true 100%


def _yes(column: Categories) -> str:
    words = flag_words(column)
    return words.yes if words.whole else under_title(one_line(column.title), tr("Yes"))


def _asked(question: str) -> str:
    """Without what follows the question mark, such as "Select all that apply"."""
    asked = "".join(question.partition("?")[:2])
    return one_line(asked) if len(asked) <= LONGEST_QUESTION else topic_of((asked,), 0).text


def under_title(title: str, text: str) -> str:
    if not title:
        return text
    if title.endswith(("?", ".", ":")):
        return tr("{question} {answer}", question=title, answer=text)
    return tr("{column}: {level}", column=title, level=text)


def _overall(profile: Profile, value: str) -> str:
    """“Overall” would claim the rows that could not be placed as well."""
    if profile.unplaced:
        return tr("{value} across the groups", value=value)
    return tr("{value} overall", value=value)


def title_in_text(column: Numbers) -> str:
    return mention(column, column.short_title)


def _trait_phrase(column: Numbers, trait: Trait) -> str:
    degrees, subject = measure_of(column)
    if trait is Trait.PLAIN or (is_asked(column.title) and not column.topic.whole):
        return column.short_title
    # A figure needs to say what it is of, and in what unit.
    if "{column}" not in degrees.high or (degrees is not COUNT and "(" in column.short_title):
        degrees = TIME if column.is_time else AMOUNT
    if degrees is AMOUNT or not column.topic.whole:
        subject = title_in_text(column)
    if trait is Trait.WIDE or (degrees is AMOUNT and trait in _OTHER_TRAITS):
        return tr(_OTHER_TRAITS[trait], column=subject)
    if trait is Trait.MIDDLE:
        return tr(degrees.middle, column=subject)
    return tr(
        degrees.high if trait in (Trait.HIGH, Trait.FAIRLY_HIGH) else degrees.low, column=subject
    )


def _detail(profile: Profile, column: Numbers, trait: Trait, label: int) -> str:
    low, lower, _, upper, high = column.quantiles[label]
    value = float(column.values[label])
    usual = amount(column, column.overall)
    # An average of percentages is not the percentage of the whole, where rows differ in size.
    overall = (
        tr("average of all: {value}", value=usual) if column.percent else _overall(profile, usual)
    )
    shown = {"value": amount(column, value), "overall": overall}
    if trait in (Trait.MIDDLE, Trait.WIDE) or column.date:
        start, end = amount(column, low, math.floor), amount(column, high, math.ceil)
        if low == high or start == end:
            return tr("mostly {value}", value=exact_amount(column, low))
        return tr("mostly {low} to {high}", low=start, high=end)
    if column.by_median:
        return tr("median {value} ({overall})", **shown)
    if low == high:
        commonest = exact_amount(column, low)
        if column.percent:
            return tr("mostly {value} ({overall})", value=commonest, overall=overall)
        return tr("mostly {value} (average {overall})", value=commonest, overall=overall)
    # "About" promises that the rows lie near the value, which a ring's rows do not.
    width = max(column.spread, 0 if column.signed else min(value, 2 * column.spread))
    if not (lower <= value <= upper and upper - lower <= 1.25 * width):
        return tr("{value} on average ({overall})", **shown)
    if _has_ratios(column) and value >= LEAST_RATIO * column.overall and not profile.unplaced:
        times = number(value / column.overall, 2)
        return tr("about {value} ({times} times the average)", times=times, **shown)
    return tr("about {value} ({overall})", **shown)


def _has_ratios(column: Numbers) -> bool:
    """Whether "times the average" means something: no negatives, and an average clear of zero."""
    return not column.signed and not column.percent and column.overall > column.spread / 5
