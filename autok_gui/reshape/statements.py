"""Every reshaping choice in words, for the notices and the report's methods."""

from collections.abc import Callable, Iterator

import numpy as np

from autok_gui.notices import Message, counted, message
from autok_gui.reshape.currencies import Currencies, mixed_currencies
from autok_gui.reshape.days import as_date
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.keeping import bound_in_digits
from autok_gui.reshape.ledger import Ledger
from autok_gui.reshape.nouns import Noun, noun_for
from autok_gui.reshape.options import Keep, RowsAs, Summary
from autok_gui.reshape.plan import LineMarks, RollUp, RowComparison, Spread
from autok_gui.tables.table import Table

_MOST_LISTED = 8


def about_swap(records: Table) -> Message:
    return message(
        "swapped",
        "Rows and columns were swapped: each of {n} columns of the file is now a row.",
        n=records.row_count,
    )


def about_keeping(table: Table, rules: list[Keep], noun: Noun, kept: int) -> Message:
    return message(
        "rows_kept",
        "Only {kept} of {all} are kept, where {rules}.",
        kept=kept,
        all=noun.count(table.row_count),
        rules=tuple(rule_in_words(table, rule) for rule in rules),
    )


def about_whole_rows(table: Table, rule: Keep) -> Message:
    return message(
        "rows_kept.whole",
        "Only the rows where {column} is “{value}” are grouped. They are the sums of the other "
        "rows, so grouping all would count everything twice.",
        column=table.title(rule.column),
        value=rule.values[0],
    )


def about_one_currency(table: Table, currencies: Currencies) -> Message:
    return message(
        "rows_kept.currency",
        "The lines where {column} is {others} are left out, because their amounts cannot be added "
        "to those in {value}. To use them all, add a column of converted amounts, such as "
        "“Amount (USD)”.",
        column=table.title(currencies.column),
        value=currencies.commonest,
        others=_listed(list(currencies.far_off)),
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
        values = _listed([value or message("keep.blank", "blank") for value in rule.values])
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
    return None if value is None else _verbatim(bound_in_digits(table, name, value))


def _verbatim(text: str) -> Message:
    return message("verbatim", "{figure}", figure=text)


def _listed(items: list[str | Message]) -> tuple[str | Message, ...]:
    if len(items) <= _MOST_LISTED:
        return tuple(items)
    return (
        *items[: _MOST_LISTED - 1],
        message("others", "{n} more", n=len(items) - _MOST_LISTED + 1),
    )


def about_roll_up(ledger: Ledger, step: RollUp, units: Table) -> Iterator[Message]:
    records, roles = ledger.records, step.roles
    noun = noun_for(records.title(step.per))
    yield message(
        "rolled_up",
        "Each dot is {one}: {lines} rows were added up by “{column}” into {units}, "
        "with {measures}.",
        one=noun.one,
        lines=int(np.count_nonzero(ledger.keys.codes >= 0)),
        column=records.title(step.per),
        units=noun.count(units.row_count),
        measures=_listed([units.column(name).wording or name for name in step.measures]),
    )
    if step.told_apart_by:
        yield message(
            "told_apart",
            "Several can share one “{column}”, so they are told apart by {others}.",
            column=records.title(step.per),
            others=tuple(f"“{records.title(name)}”" for name in step.told_apart_by),
        )
    if roles.amount and roles.quantity and roles.priced:
        quantity, price = records.title(roles.quantity), records.title(roles.amount)
        yield message(
            "line_amount.product",
            "A line’s amount is “{quantity}” × “{price}”.",
            quantity=quantity,
            price=price,
        )
    elif roles.amount and roles.of_whole_order:
        yield message(
            "line_amount.of_order",
            "“{column}” is the whole order’s amount, written on each line, so it counts once.",
            column=records.title(roles.amount),
        )
    elif roles.amount:
        yield message(
            "line_amount", "A line’s amount is “{column}”.", column=records.title(roles.amount)
        )
    if currencies := mixed_currencies(Glance(records), roles.amount):
        yield message(
            "currencies_added",
            "“{column}” names several currencies, and their amounts were added up as they are. "
            "You may want only one of them, such as “{value}”.",
            column=records.title(currencies.column),
            name=currencies.column,
            value=currencies.commonest,
        )
    summaries = {measure.summary for measure in step.measures.values()}
    if roles.date and ledger.days is not None and summaries & {Summary.RECENCY, Summary.TENURE}:
        yield message(
            "line_dates",
            "Days are counted back from {last}, the last date in “{column}”.",
            last=_verbatim(as_date(float(np.nanmax(ledger.days))).isoformat()),
            column=_joined(records, (roles.date, *roles.date_parts)),
        )
    yield from _about_orders(ledger)
    yield from _about_odd_lines(ledger)


def _about_orders(ledger: Ledger) -> Iterator[Message]:
    records, roles = ledger.records, ledger.roles
    if roles.amount and roles.order_columns:
        yield message(
            "line_orders",
            "Lines with the same “{column}” are one order, and the typical amount is the total "
            "divided by the orders.",
            column=_joined(records, roles.order_columns),
        )


def _joined(records: Table, names: tuple[str, ...]) -> str:
    return "/".join(map(records.title, names))


def _about_odd_lines(ledger: Ledger) -> Iterator[Message]:
    if ledger.days is not None and (undated := int(np.isnan(ledger.days).sum())):
        yield counted(
            "lines_undated",
            "{n} line has no date that AutoK can read. Its amount still counts.",
            "{n} lines have no date that AutoK can read. Their amounts still count.",
            undated,
        )
    if ledger.amounts is None:
        return
    if returns := int((ledger.amounts < 0).sum()):
        yield counted(
            "returns",
            "{n} line is a return: it counts against the total, and is no purchase.",
            "{n} lines are returns: they count against the total, and are no purchases.",
            returns,
        )
    if undone := int((ledger.undone & ~(ledger.amounts < 0)).sum()):
        yield counted(
            "returns.marked",
            "{n} line does not count as a purchase, because {marks}.",
            "{n} lines do not count as purchases, because {marks}.",
            undone,
            marks=_marks_in_words(ledger, lambda marks: marks.undone),
        )
    if unsold := int(ledger.unsold.sum()):
        yield counted(
            "lines_unsold",
            "{n} line is no sale and does not count, because {marks}.",
            "{n} lines are no sales and do not count, because {marks}.",
            unsold,
            marks=_marks_in_words(ledger, lambda marks: marks.unsold),
        )
    if copies := int(ledger.copies.sum()):
        yield counted(
            "lines_copied",
            "Some orders are listed twice, so {n} line that is a copy does not count.",
            "Some orders are listed twice, so {n} lines that are copies do not count.",
            copies,
        )
    if unpriced := int(np.isnan(ledger.amounts).sum()):
        yield counted(
            "lines_unpriced",
            "{n} line has no amount, and adds nothing to the total.",
            "{n} lines have no amount, and add nothing to the total.",
            unpriced,
        )


def _marks_in_words(
    ledger: Ledger, values_of: Callable[[LineMarks], tuple[str, ...]]
) -> tuple[Message, ...]:
    marked = filter(values_of, ledger.roles.marks)
    rules = (Keep(each.column, tuple(dict.fromkeys(values_of(each)))) for each in marked)
    return tuple(rule_in_words(ledger.records, rule) for rule in rules)


def about_nameless(records: Table, per: str, count: int) -> Message:
    return counted(
        "rows_nameless",
        "{n} row names no one in “{column}”, so it is in no group. The export keeps it.",
        "{n} rows name no one in “{column}”, so they are in no group. The export keeps them.",
        count,
        column=records.title(per),
    )


def about_spread(records: Table, step: Spread, units: Table, overruled: int) -> Iterator[Message]:
    noun = noun_for(records.title(step.per))
    across = (step.indicator,) if step.indicator else step.time
    yield message(
        "spread_out",
        "Each dot is {one}: {rows} rows became {units}, with “{value}” in a column "
        "for each {across}.",
        one=noun.one,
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
    table: Table, how: RowComparison, undivided: int, automatic: bool
) -> Iterator[Message]:
    count = len(how.columns)
    if how.rows_as is RowsAs.SHAPE:
        yield message(
            "by_shape",
            "Rows are compared by their shape over {n} columns, from “{first}” to “{last}”: each "
            "is measured against its own average, so its size does not count.",
            n=count,
            first=table.title(how.columns[0]),
            last=table.title(how.columns[-1]),
        )
    elif how.divisor:
        yield message(
            "by_shares.divided",
            "Rows are compared after dividing {n} columns by “{column}”.",
            n=count,
            column=table.title(how.divisor),
        )
    elif how.rows_as is RowsAs.SHARES:
        yield message(
            "by_shares",
            "Rows are compared by their shares: {n} columns are divided by their total in the row.",
            n=count,
        )
    elif how.series and automatic:
        yield message(
            "levels_kept",
            "These columns are one measure over time. Rows are compared by their values, because "
            "their levels fall into separate groups.",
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


def unit_offered(table: Table, per: str) -> Message:
    return message(
        "unit_offered",
        "Values of “{column}” repeat, and each row is grouped by itself. To group {units} "
        "instead, make each dot {one}.",
        column=table.title(per),
        name=per,
        units=noun_for(table.title(per)).plural,
        one=noun_for(table.title(per)).one,
    )


def stacked_rows(table: Table, unit: str, kind: str, count: int) -> Message:
    return message(
        "stacked_rows",
        "Each “{unit}” has {n} rows, one for each “{column}”, and they are all grouped together. "
        "You may want only one of them, such as “{value}”.",
        unit=table.title(unit),
        n=count,
        column=table.title(kind),
        name=kind,
        value=table.text(0, kind).strip(),
    )


def measures_left_out(records: Table, step: Spread, names: tuple[str, ...]) -> Message:
    return message(
        "measures_left_out",
        "Only “{value}” is compared over time, and {columns} play no part. You can group by the "
        "averages of all of them instead.",
        value=records.title(step.value),
        columns=_listed([f"“{records.title(name)}”" for name in names]),
        name=step.per,
        names=(step.value, *names),
    )


def swap_offered() -> Message:
    return message(
        "swap_offered",
        "The rows are being grouped. If you mean to group the things that head the columns, swap "
        "rows and columns.",
    )


def about_test_responses(table: Table, rule: Keep) -> Message:
    return message(
        "rows_kept.responses",
        "Responses that “{column}” marks as {values} are in no group.",
        column=table.title(rule.column),
        values=tuple(f"“{value}”" for value in rule.values),
    )
