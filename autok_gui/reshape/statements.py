"""Every reshaping choice in words, for the notices and the report's methods."""

from collections.abc import Iterator, Sequence

from autok_gui.notices import Message, counted, message
from autok_gui.reshape import assay
from autok_gui.reshape.keeping import bound_in_digits
from autok_gui.reshape.nouns import Noun, noun_of_units
from autok_gui.reshape.options import Keep, RowsAs
from autok_gui.reshape.plan import RowComparison, Spread
from autok_gui.tables.kind import Kind
from autok_gui.tables.read.limits import MAX_COLUMNS
from autok_gui.tables.table import Table

_MOST_LISTED = 8


def about_swap(source: Table, records: Table) -> Iterator[Message]:
    yield message(
        "swapped",
        "Rows and columns were swapped: each of {n} columns of the file is now a row.",
        n=records.row_count,
    )
    if source.row_count < MAX_COLUMNS:
        return
    depth = assay.depth_column(records)
    kept = sum(each.kind is Kind.NUMBER and each.name != depth for each in records.columns)
    if depth:
        yield message(
            "most_varied.counts",
            "Of {rows} features, the {n} with the highest variance in log2(counts per million + 1) "
            "were kept.",
            rows=source.row_count,
            n=kept,
        )
    else:
        yield message(
            "most_varied",
            "Of the file’s {rows} rows, the {n} with the highest variance were kept.",
            rows=source.row_count,
            n=kept,
        )


def about_keeping(table: Table, rules: Sequence[Keep], noun: Noun, kept: int) -> Message:
    return message(
        "rows_kept",
        "Only {kept} of {all} are kept, where {rules}.",
        kept=kept,
        all=noun.count(table.row_count),
        rules=tuple(rule_in_words(table, rule) for rule in rules),
    )


def about_picking(noun: Noun, kept: int, among: int) -> Message:
    return message(
        "rows_kept.picked",
        "Only {kept} of {all} are kept, which were picked by hand.",
        kept=kept,
        all=noun.count(among),
    )


def rule_in_words(table: Table, rule: Keep) -> Message:
    column = table.title(rule.column)
    if rule.values:
        values = listed([value or message("keep.blank", "blank") for value in rule.values])
        if rule.without and len(values) == 1:
            return message("keep.not", "{column} is not {value}", column=column, value=values[0])
        if rule.without:
            return message(
                "keep.without", "{column} is none of {values}", column=column, values=values
            )
        if len(values) == 1:
            return message("keep.value", "{column} is {value}", column=column, value=values[0])
        return message("keep.values", "{column} is one of {values}", column=column, values=values)
    low, high = (_bound(table, rule.column, each) for each in (rule.low, rule.high))
    if rule.high is None:
        return message("keep.from", "{column} is at least {low}", column=column, low=low)
    if rule.low is None:
        return message("keep.to", "{column} is at most {high}", column=column, high=high)
    return message(
        "keep.range", "{column} is from {low} to {high}", column=column, low=low, high=high
    )


def _bound(table: Table, name: str, value: float | None) -> Message | None:
    return None if value is None else verbatim(bound_in_digits(table, name, value))


def verbatim(text: str) -> Message:
    return message("verbatim", "{figure}", figure=text)


def listed(items: list[str | Message]) -> tuple[str | Message, ...]:
    if len(items) <= _MOST_LISTED:
        return tuple(items)
    return (
        *items[: _MOST_LISTED - 1],
        message("others", "{n} more", n=len(items) - _MOST_LISTED + 1),
    )


def about_nameless(records: Table, per: str, count: int) -> Message:
    return counted(
        "rows_nameless",
        "{n} row names no one in “{column}”, so it is in no group. The export keeps it.",
        "{n} rows name no one in “{column}”, so they are in no group. The export keeps them.",
        count,
        column=records.title(per),
    )


def about_spread(records: Table, step: Spread, units: Table, overruled: int) -> Iterator[Message]:
    noun = noun_of_units(records, step)
    across = (step.indicator,) if step.indicator else step.time
    yield message(
        "spread_out.plain",
        "{rows} rows became {units}, with “{value}” in a column for each {across}.",
        rows=records.row_count,
        units=noun.count(units.row_count),
        value=records.title(step.value),
        across=tuple(map(records.title, across)),
    )
    if step.summed:
        yield message(
            "spread_summed",
            "Each value is the sum of “{value}” in its rows, or 0 where there is no row.",
            value=records.title(step.value),
        )
    elif step.by_hour:
        yield message(
            "spread_hours",
            "Each value is the average of “{value}” in that hour of the day.",
            value=records.title(step.value),
        )
    elif step.indicator and step.time:
        yield message(
            "spread_latest",
            "Each value is the latest by {time}. To use another period, keep only its rows.",
            time=tuple(map(records.title, step.time)),
        )
    elif overruled:
        yield counted(
            "spread_twice",
            "{n} value is given twice, and the later row counts.",
            "{n} values are given twice, and the later row counts.",
            overruled,
        )


def about_comparison(
    table: Table, how: RowComparison, noun: Noun, undivided: int, automatic: bool
) -> Iterator[Message]:
    count, things = len(how.columns), noun.plural
    if how.rows_as is RowsAs.SHAPE and how.series:
        named = [f"“{each.measure}”" for each in (how.series, *how.parallel)]
        yield message(
            "by_shape.of",
            "The {things} are compared by their shape from {first} to {last}: each is measured "
            "against its own average, so its size does not count.",
            things=things,
            first=how.series.labels[0],
            last=how.series.labels[-1],
        )
        if how.parallel:
            yield message(
                "each_shape", "Each of {measures} has its own shape.", measures=listed([*named])
            )
    elif how.rows_as is RowsAs.LOG_COUNTS:
        yield message(
            "by_log_counts",
            "To allow for uneven depth, counts were divided by each sample’s total over all "
            "features and transformed to log2(counts per million + 1).",
        )
    elif how.divisor:
        yield message(
            "by_shares.divided_of",
            "The {things} are compared after dividing {n} columns by “{column}”.",
            things=things,
            n=count,
            column=table.title(how.divisor),
        )
    elif how.rows_as is RowsAs.SHARES:
        yield message(
            "by_shares.of",
            "The {things} are compared by their shares: {n} columns are divided by their total.",
            things=things,
            n=count,
        )
    elif how.series and automatic:
        yield message(
            "levels_kept.of",
            "These columns are one measure over time. The {things} are compared by their values, "
            "because their levels fall into separate groups.",
            things=things,
        )
    if undivided:
        yield counted(
            "nothing_to_divide_by",
            "{n} row has nothing above zero to divide by, so its values count as blank.",
            "{n} rows have nothing above zero to divide by, so their values count as blank.",
            undivided,
        )


def only_size() -> Message:
    return message(
        "only_size",
        "These groups differ in little but overall size. Compare shares to find rows with a "
        "similar mix, whatever their size.",
    )


def sizes_vary() -> Message:
    return message(
        "sizes_vary",
        "The rows differ mostly in overall size, which blurs the groups. Compare shares to go by "
        "their mix alone.",
    )
