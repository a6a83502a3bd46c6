"""Short statements that could name a group, each with the rows that it is true of."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Bools, Floats
from autok_gui.i18n import mark, tr
from autok_gui.insight import measure_wording as measures
from autok_gui.insight.answer_wording import answers_title, epithet, level_phrase, option_title
from autok_gui.insight.facts import is_obscure
from autok_gui.insight.flag_wording import flag_words
from autok_gui.insight.phrases import uncapitalised, without
from autok_gui.insight.profiles import Categories, Numbers, Profile, values_of
from autok_gui.insight.wording import exact_amount
from autok_gui.tables.meaning import Role

# What a way of speaking gains or loses, beside the shares of rows that a claim tells apart.
SLIGHT, SOME, MUCH = 0.04, 0.1, 0.25
LONGEST = 45  # letters, of a name
_FOLLOWED = 0.3
_MANY_ZEROS = 0.15
_NEARLY_ALL = 0.85


@dataclass(frozen=True, eq=False)
class Claim:
    phrase: str  # as it stands in the middle of a name
    holds: Bools  # for each of `profile.examined`
    appeal: float = 0
    about: tuple[str, ...] = ()  # mostly the profile's columns; a name speaks of each only once
    subject: str = ""  # the part of the phrase that can be joined to another's
    negative: bool = False
    contrast: str | None = None  # for an opinion: a denial's short form, after one that is held
    only: int | None = None  # the one label that it is meant for
    belied_by: tuple[int, ...] = ()  # labels whose figure beside it would say the opposite
    quotes_figure: bool = False
    opens: bool = False  # it says what the rows are, and so stands first


def claims_about(
    profile: Profile, column: Numbers | Categories, labels: Sequence[int]
) -> Iterator[Claim]:
    """`labels` are the groups that stand out in the column enough to be named by its figures."""
    values = values_of(profile.table, column, profile.examined.rows)
    found = (
        _about_number(profile, column, values, labels)
        if isinstance(column, Numbers)
        else _about_answers(column, values)
    )
    interest = interest_of(column)
    return (replace(c, appeal=c.appeal + interest, about=(column.name,)) for c in found)


def interest_of(column: Numbers | Categories) -> float:
    """How much the table's owner is likely to care, and how well others will understand."""
    meaning, topic = column.origin.meaning, column.topic
    is_kind = isinstance(column, Categories) and not column.ordered and column.yes is None
    interest = 0.0 if column.used else -SLIGHT if is_kind else -SOME
    if meaning.role in (Role.AMOUNT, Role.PAY, Role.PRICE):
        interest += 2 * SLIGHT
    if lexicon.says(column.title, "own_age", "tenure"):
        interest += SOME
    if meaning.role in (Role.CODE, Role.CALENDAR_PART, Role.SIDE_DATE, Role.SURCHARGE):
        interest -= SOME
    is_code = not re.search(r"[^\W\d_A-Z]{2}", topic.text)
    interest -= (SOME + SLIGHT) * is_obscure(column)
    return interest - SOME * is_code - 2 * SOME * (not topic.whole)


def _about_number(
    profile: Profile, column: Numbers, values: Floats, labels: Sequence[int]
) -> Iterator[Claim]:
    degrees, subject = measures.measure_of(column)
    if not lexicon.says(subject, "success"):  # “low sugar” is enough, but not “low win”
        subject = without("percent_last", subject)

    def claim(template: str, holds: Bools, appeal: float = 0, negative: bool = False) -> Claim:
        joins = subject if "{column}" in template else ""
        phrase = tr(template, column=subject)
        return Claim(phrase, holds, appeal, subject=joins, negative=negative, opens=not joins)

    low, high = _halves(profile, column, values)
    has_none = degrees in (measures.AMOUNT, measures.COUNT) and not column.signed
    if has_none and profile.examined.share(values == 0) >= _MANY_ZEROS:
        yield claim(mark("no {column}"), values == 0, SLIGHT / 2, negative=True)
        yield claim(mark("with {column}"), values > 0, -SLIGHT)
        if not (low & (values > 0)).any():  # a single one is not many
            low, high = values < 0, values > np.median(values[high]) if high.any() else high
    # Most of a group can lie over the median, and yet its average under everyone's.
    under, over = (
        tuple(np.flatnonzero(side).tolist())
        for side in (column.values < column.overall, column.values > column.overall)
    )
    # Of the parts of a whole, a group is known by those that it has more of.
    yield replace(claim(degrees.low, low, -SOME * column.percent), belied_by=over)
    yield replace(claim(degrees.high, high), belied_by=under)
    medians = np.sort(column.quantiles[np.isfinite(column.quantiles[:, 2]), 2])
    if len(medians) > 2:
        bottom, top = low & (values < medians[:2].mean()), high & (values > medians[-2:].mean())
        yield claim(degrees.lowest, bottom, -2 * SLIGHT - SOME * column.percent)
        yield claim(degrees.highest, top, -2 * SLIGHT)
        if degrees is measures.AMOUNT:
            yield replace(
                claim(mark("fairly low {column}"), low & ~bottom, -2 * SOME), belied_by=over
            )
            yield replace(
                claim(mark("fairly high {column}"), high & ~top, -2 * SOME), belied_by=under
            )
    lower, upper = column.overall_quantiles[[1, 3]]
    if column.overall_quantiles[0] < lower < upper < column.overall_quantiles[-1]:
        yield claim(degrees.middle, (values >= lower) & (values <= upper), -SOME - SLIGHT)
    yield claim(mark("{column} not given"), np.isnan(values), -MUCH)
    for label in labels:
        yield _span(column, values, label, degrees, subject)
        if column.quantiles[label, 1] < lower and column.quantiles[label, 3] > upper:  # a ring
            outside = (values < lower) | (values > upper)
            yield replace(claim(mark("wide-ranging {column}"), outside, -SOME), only=label)


def _halves(profile: Profile, column: Numbers, values: Floats) -> tuple[Bools, Bools]:
    """Below and above the median or the average, whichever follows the groups better."""
    median, known = column.overall_quantiles[2], np.isfinite(values)
    highs = np.array([values > median, values >= median, values > column.overall])
    shares, sizes = profile.examined.shares(highs), profile.examined.group_shares
    high = highs[((shares - (shares @ sizes)[:, None]) ** 2 @ sizes).argmax()]
    return known & ~high, high


def _span(
    column: Numbers, values: Floats, label: int, degrees: measures.Degrees, subject: str
) -> Claim:
    """In figures, where no word would tell the group from the others."""
    low, *_, high = column.quantiles[label]
    if high > low:
        step = 10.0 ** math.floor(math.log10((high - low) / 2))
        step = max(step, 1) if column.whole else step
        low, high = math.floor(low / step) * step, math.ceil(high / step) * step
    ends = {"low": exact_amount(column, low), "high": exact_amount(column, high)}
    span = ends["low"] if low == high else tr("{low} to {high}", **ends)
    if degrees is measures.AGE:
        phrase, appeal = tr("aged {span}", span=span), -SOME
    elif (things := without("number_of", subject)) != subject or degrees is measures.COUNT:
        phrase, appeal = tr("{span} {things}", span=span, things=things), -MUCH
    else:
        topic = measures.mention(column)
        phrase, appeal = tr("{column} {span}", column=topic, span=span), -MUCH - SOME
    holds, opens = (values >= low) & (values <= high), degrees is measures.AGE
    return Claim(phrase, holds, appeal, only=label, quotes_figure=True, opens=opens)


def _about_answers(column: Categories, values: Floats) -> Iterator[Claim]:
    if column.is_option:
        yield from _about_option(column, values)
        return
    if column.yes is not None:
        words, no = flag_words(column), np.isfinite(values) & (values != column.yes)
        yes, contrast = values == column.yes, words.contrast or None
        yield Claim(
            words.yes, yes, -SOME * (not words.whole), subject=words.subject, contrast=contrast
        )
        if words.whole:
            yield Claim(
                words.no, no, -SOME, subject=words.subject, negative=True, contrast=contrast
            )
    elif column.ordered:
        for levels in _ends(column):
            yield from _about_end(column, levels, np.isin(values, levels))
    for at, level in enumerate(column.levels if column.scale != "rank" else ()):
        is_said = column.yes is not None and lexicon.means(level, "yes", "no")
        if column.overall[at] and not is_said:
            yield from _about_level(column, at, values == at)
    unanswered = tr("{column} not given", column=measures.mention(column))
    yield Claim(unanswered, np.isnan(values), -MUCH)


def _about_level(column: Categories, at: int, holds: Bools) -> Iterator[Claim]:
    level = column.levels[at]
    phrase, stands_alone = level_phrase(column, level)
    # A kind that the groups follow, such as a species, is the best of names.
    is_kind = stands_alone and column.separation >= _FOLLOWED
    appeal = -SOME if ": " in phrase or column.sides else (SOME + SLIGHT) * is_kind
    is_code, has_figure = not re.search(r"[^\W\d_]{2}", level), any(map(str.isdigit, level))
    appeal -= SOME * is_code
    claim = Claim(phrase, holds, appeal, opens=stands_alone, quotes_figure=has_figure)
    # “Africa” or “male” alone would be taken for every member.
    is_mixed = (column.shares[:, at] < _NEARLY_ALL) & stands_alone
    yield replace(claim, belied_by=tuple(np.flatnonzero(is_mixed).tolist()))
    if (is_mixed & (column.shares[:, at] > 0.5)).any():
        others = tuple(np.flatnonzero(~is_mixed).tolist())
        yield replace(claim, phrase=tr("mostly {value}", value=phrase), belied_by=others)


def _about_option(column: Categories, values: Floats) -> Iterator[Claim]:
    item = column.item
    if doing := epithet(column, range(1), item):
        verb = doing.removesuffix(item).strip()
        undone = verb.replace(" ", " not ") if " " in verb else f"do not {verb}"
        yes, no = doing, f"{undone} {item}"
    else:
        item = uncapitalised(option_title(column, short=True))
        yes, no = tr("chose {option}", option=item), tr("did not choose {option}", option=item)
    yield Claim(yes, values == 0, subject=item)
    yield Claim(no, values == 1, -SOME, subject=item, negative=True)


def _ends(column: Categories) -> list[range]:
    """The sides of a scale, or else each run from one end that stops short of the middle."""
    count = len(column.levels)
    cuts = range(1, (count + 1) // 2 + (count % 2 == 0))
    return list(column.sides) or [*map(range, cuts), *(range(count - cut, count) for cut in cuts)]


def _about_end(column: Categories, levels: range, holds: Bools) -> Iterator[Claim]:
    is_high = levels.start > 0
    if phrase := epithet(column, levels, column.item):
        if column.scale == "agreement" and (len(phrase) > LONGEST or not column.topic.whole):
            template = mark("agree: {item}") if is_high else mark("disagree: {item}")
            phrase = tr(template, item=column.item)
        is_dislike = is_high == (column.scale == "rank")
        yield Claim(phrase, holds, -SLIGHT * is_dislike, subject=column.item)
    elif column.scale == "frequency":
        template = mark("{column}: more often") if is_high else mark("{column}: less often")
        yield Claim(tr(template, column=column.topic.text), holds, -SOME)
    elif column.scale == "inferred":  # “high” would be a guess
        yield Claim(answers_title(column, levels), holds, -SOME)
    elif len(levels) > 1 or column.levels[levels.start].isdecimal():
        degrees, subject = measures.measure_of(column)
        template = degrees.high if is_high else degrees.low
        joins = subject if "{column}" in template else ""
        yield Claim(tr(template, column=subject), holds, -SLIGHT, subject=joins, opens=not joins)
