"""Each group's typical line in words, such as “peaks in July” or “rising”."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.i18n import mark, percent
from autok_gui.notices import Message, message
from autok_gui.reshape.plan import Series
from autok_gui.tables.table import Table

_ROWS = 5_000  # of each group; enough for a mean
_VISIBLE = 0.1  # of a row's average: a smaller rise or peak looks flat on the chart
_MINOR = 0.15  # a pattern with less of the variance than this share of the main one goes unsaid
_EARLY, _LATE = 0.25, 0.75  # of the time, by which a trend has come half of its way
_FEWEST_TO_TIME = 8  # steps
_MONTHS = (
    *(mark("January"), mark("February"), mark("March"), mark("April"), mark("May"), mark("June")),
    *(mark("July"), mark("August"), mark("September"), mark("October"), mark("November")),
    mark("December"),
)
_WEEKDAYS = (
    *(mark("Mondays"), mark("Tuesdays"), mark("Wednesdays"), mark("Thursdays"), mark("Fridays")),
    *(mark("Saturdays"), mark("Sundays")),
)


@dataclass(frozen=True)
class _Pattern:
    variance: float
    plain: Message
    strong: Message  # these two tell apart groups that share the pattern
    mild: Message
    position: int = 0  # of a peak or a dip in its cycle; a trend is -1 if early and 1 if late
    timed: tuple[Message, ...] = ()  # for a trend: in a word, and with a figure
    kind: str = "peak"
    measure: str = ""

    def is_like(self, other: "_Pattern") -> bool:
        """A peak in July and one in August are the same summer."""
        is_same = (self.kind, self.measure) == (other.kind, other.measure)
        return is_same and (bool(self.timed) or abs(self.position - other.position) <= 1)


def shape_words(
    table: Table, measures: Sequence[Series], labels: Ints, k: int
) -> tuple[tuple[Message, ...], ...]:
    patterns: list[list[_Pattern]] = [[] for _ in range(k)]
    for label, series in product(range(k), measures):
        found = _patterns(
            np.nan_to_num(typical_line(table, series, labels == label), nan=1), series
        )
        is_named = len(measures) > 1 and series.measure
        patterns[label] += [_of(each, series.measure) if is_named else each for each in found]
    return tuple(_told_apart(own, patterns) for own in patterns)


def _of(pattern: _Pattern, measure: str) -> _Pattern:
    plain, strong, mild, *timed = (
        message("shape.of", "{measure} {shape}", measure=measure, shape=each)
        for each in (pattern.plain, pattern.strong, pattern.mild, *pattern.timed)
    )
    return replace(
        pattern, plain=plain, strong=strong, mild=mild, timed=tuple(timed), measure=measure
    )


def typical_line(table: Table, series: Series, members: Bools) -> Floats:
    """The mean at each step, which the words and the charts share."""
    rows = np.flatnonzero(members)
    rows = rows[sample_rows(len(rows), _ROWS)]
    values = np.array([table.numbers(name)[rows] for name in series.columns])
    counts = np.isfinite(values).sum(axis=1)
    means: Floats = np.nansum(values, axis=1) / np.where(counts, counts, np.nan)
    return means


def _patterns(line: Floats, series: Series) -> list[_Pattern]:
    """The classical decomposition into a straight trend and a season, by least squares."""
    time = np.linspace(-0.5, 0.5, len(line))
    seasons = np.array(series.seasons or range(len(line)))
    _, first, season = np.unique(seasons, return_index=True, return_inverse=True)
    repeats = len(line) >= 1.5 * len(first)
    bends: list[_Pattern] = []
    if repeats:
        fitted = np.linalg.lstsq(np.column_stack([time, np.eye(len(first))[season]]), line)[0]
        rise, cycle = fitted[0], fitted[1:]
        bends, line = _bend(line, len(first), series), line - (cycle - cycle.mean())[season]
    else:
        rise, first, cycle = np.polyfit(time, line, 1)[0], np.arange(len(line)), line
        # Within one cycle a slope is a trend only if it is most of the story, and a day has none.
        is_trend = np.var(rise * time) > 0.6 * np.var(line) and series.unit != "hour"
        rise, cycle = (rise, line[:1]) if is_trend else (0.0, line)
    found = [_trend(rise, float(np.var(rise * time)), line, series)] if abs(rise) > _VISIBLE else []
    found += bends
    above, below = cycle.max() - cycle.mean(), cycle.mean() - cycle.min()
    if max(above, below) > _VISIBLE:
        is_dip = below > 2 * above
        at = int(cycle.argmin() if is_dip else cycle.argmax())
        when = _when(series, int(first[at]), repeats)
        found.append(replace((_dip if is_dip else _peak)(when, float(np.var(cycle))), position=at))
    found.sort(key=lambda pattern: -pattern.variance)
    return [
        each
        for each in found
        if each.variance >= _MINOR * found[0].variance or (each.kind == "peak" and repeats)
    ]


def _bend(line: Floats, cycle: int, series: Series) -> list[_Pattern]:
    """A hill or a valley that spans many cycles, which neither a trend nor a season shows."""
    level = np.convolve(line, np.ones(cycle) / cycle, "valid")
    height, depth = level.max() - level[[0, -1]].max(), level[[0, -1]].min() - level.min()
    if max(height, depth) < 2 * _VISIBLE:
        return []
    at = int(level.argmax() if height > depth else level.argmin()) + cycle // 2
    when = message("when.around", "around {period}", period=series.labels[at])
    time = np.arange(len(level))
    variance = float(np.var(level - np.polyval(np.polyfit(time, level, 1), time)))
    return [replace((_peak if height > depth else _dip)(when, variance), position=at)]


def _trend(rise: float, variance: float, line: Floats, series: Series) -> _Pattern:
    halfway = int((np.sign(rise) * (line - (line[0] + line[-1]) / 2) < 0).sum()) % len(line)
    time, change = halfway / len(line), line[-1] / line[0] - 1 if line[0] > _VISIBLE else 0
    if rise > 0:
        plain, strong, mild, moderate, early, late = (
            message("shape.rising", "rising"),
            message("shape.rising_fast", "rising fast"),
            message("shape.rising_slowly", "rising slowly"),
            message("shape.rising_moderately", "rising moderately"),
            message("shape.rose_early", "rose early on"),
            message("shape.rose_late", "rose late"),
        )
    else:
        plain, strong, mild, moderate, early, late = (
            message("shape.falling", "falling"),
            message("shape.falling_fast", "falling fast"),
            message("shape.falling_slowly", "falling slowly"),
            message("shape.falling_moderately", "falling moderately"),
            message("shape.fell_early", "fell early on"),
            message("shape.fell_late", "fell late"),
        )
    if rise * change > 0:
        exact = message(
            "shape.by", "{trend}, by {share}", trend=plain, share=percent(round(abs(change), 2))
        )
    else:
        period = series.labels[halfway]
        exact = message("shape.halfway", "{trend}, halfway by {period}", trend=plain, period=period)
    kind = "rise" if rise > 0 else "fall"
    when = 0 if len(line) < _FEWEST_TO_TIME else (time > _LATE) - (time < _EARLY)
    return _Pattern(
        variance, plain, strong, mild, when, ((moderate, late, early)[when], exact), kind
    )


def _peak(when: Message, variance: float) -> _Pattern:
    return _Pattern(
        variance,
        message("shape.peak", "peaks {when}", when=when),
        message("shape.sharp_peak", "peaks sharply {when}", when=when),
        message("shape.mild_peak", "peaks mildly {when}", when=when),
    )


def _dip(when: Message, variance: float) -> _Pattern:
    return _Pattern(
        variance,
        message("shape.dip", "dips {when}", when=when),
        message("shape.sharp_dip", "dips sharply {when}", when=when),
        message("shape.mild_dip", "dips mildly {when}", when=when),
        kind="dip",
    )


def _when(series: Series, position: int, repeats: bool) -> Message:
    season = series.seasons[position] if series.seasons else 0
    is_unique = len(set(series.seasons)) == len(series.columns)
    if series.unit == "month" and (repeats or is_unique):
        return message("when.month", "in {month}", month=Message("month", _MONTHS[season - 1]))
    if repeats and series.unit == "day":
        return message("when.weekday", "on {days}", days=Message("weekday", _WEEKDAYS[season]))
    if repeats and series.unit == "quarter":
        return message("when.quarter", "in quarter {n}", n=season)
    if repeats and series.unit == "week":
        return message("when.week", "in week {n}", n=season)
    if series.unit == "hour":
        clock = f"{season // 60}:{season % 60:02}"
        return message("when.at", "at {time}", time=clock)
    return message("when.in", "in {period}", period=series.labels[position])


def _told_apart(own: list[_Pattern], everyone: list[list[_Pattern]]) -> tuple[Message, ...]:
    if not own:
        return (message("shape.steady", "steady"),)
    others = [each for each in everyone if each is not own]

    def worded(pattern: _Pattern) -> tuple[int, Message]:
        """With how poorly it sets the group apart. A trend that others share says least."""
        rivals = [each for patterns in others for each in patterns if each.is_like(pattern)]
        is_trend, variances = bool(pattern.timed), [each.variance for each in rivals]
        alike = [each.variance for each in rivals if each.position == pattern.position]
        if is_trend and pattern.position and not alike:  # when it moved says more than how far
            return 1, pattern.timed[0]
        if not rivals:
            return 0, pattern.plain
        if pattern.variance > max(variances):
            return 1 + 2 * is_trend, pattern.strong
        if pattern.variance < min(variances):
            return 1 + 2 * is_trend, pattern.mild
        is_shared = any(min(variances) < each < max(variances) for each in alike)
        return (4, pattern.timed[is_shared]) if is_trend else (2, pattern.plain)

    strongest = sorted(own, key=lambda each: -each.variance)
    return tuple(words for _, words in sorted(map(worded, strongest), key=lambda each: each[0]))
