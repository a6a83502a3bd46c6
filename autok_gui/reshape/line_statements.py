"""What a roll-up made of the order lines, in words."""

from collections.abc import Callable, Iterator

import numpy as np

from autok_gui.notices import Message, counted, message
from autok_gui.reshape.days import as_date
from autok_gui.reshape.families import about_baskets
from autok_gui.reshape.ledger import Ledger
from autok_gui.reshape.nouns import noun_of_units
from autok_gui.reshape.options import Keep, Summary
from autok_gui.reshape.plan import DeductionForm, LineMarks, RollUp
from autok_gui.reshape.statements import listed, rule_in_words, verbatim
from autok_gui.tables.columns.dates import NO_YEAR
from autok_gui.tables.table import Table


def about_roll_up(ledger: Ledger, step: RollUp, units: Table) -> Iterator[Message]:
    records, roles = ledger.records, step.roles
    noun = noun_of_units(records, step)
    if step.likenesses:
        yield from about_baskets(ledger, step)
        yield from _about_odd_lines(ledger)
        return
    yield message(
        "rolled_up.plain",
        "{lines} rows were added up by “{column}” into {units}, with {measures}.",
        lines=int(np.count_nonzero(ledger.keys.codes >= 0)),
        column=records.title(step.per),
        units=noun.count(units.row_count),
        measures=listed([units.column(name).wording or name for name in step.measures]),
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
    for each in roles.deductions:
        yield _about_deduction(records.title(each.column), each.form)
    summaries = {measure.summary for measure in step.measures.values()}
    if roles.date and ledger.days is not None and summaries & {Summary.RECENCY, Summary.TENURE}:
        last = as_date(float(np.nanmax(ledger.days))).isoformat()
        has_year = NO_YEAR not in (records.column(roles.date).date_format or roles.date_format)
        yield message(
            "line_dates",
            "Days are counted back from {last}, the last date in “{column}”.",
            last=verbatim(last if has_year else last[5:]),
            column=_joined(records, (roles.date, *roles.date_parts)),
        )
    yield from _about_orders(ledger)
    yield from _about_odd_lines(ledger)


def _about_deduction(column: str, form: DeductionForm) -> Message:
    if form == "amount":
        return message("line_amount.less", "The amount in “{column}” is taken off.", column=column)
    if form == "per_item":
        return message(
            "line_amount.less_each",
            "The amount in “{column}” is taken off for each item.",
            column=column,
        )
    if form == "quantity":
        return message(
            "line_amount.less_items", "The items in “{column}” are taken off.", column=column
        )
    return message(
        "line_amount.less_share", "The percentage in “{column}” is taken off.", column=column
    )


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
    if ledger.roles.outgoing:
        yield message(
            "lines_outgoing",
            "Most lines have a minus, so those count as what went out. Lines without one do not "
            "count.",
        )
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
    if repeated := int(ledger.repeated_refunds.sum()):
        yield counted(
            "returns.repeated",
            "{n} line repeats a refund that its sale already shows, so it is taken off only once.",
            "{n} lines repeat refunds that their sales already show, so each counts only once.",
            repeated,
        )
    if unsold := int(ledger.unsold.sum()):
        yield counted(
            "lines_unsold",
            "{n} line is no sale and does not count, because {marks}.",
            "{n} lines are no sales and do not count, because {marks}.",
            unsold,
            marks=_marks_in_words(ledger, lambda marks: marks.unsold),
        )
    if ledger.roles.payment and (payments := int((ledger.payments & ~ledger.unsold).sum())):
        yield counted(
            "lines_unsold.payments",
            "{n} line only records a payment in “{column}”, and does not count.",
            "{n} lines only record payments in “{column}”, and do not count.",
            payments,
            column=ledger.records.title(ledger.roles.payment),
        )
    if copies := int(ledger.copies.sum()):
        yield counted(
            "lines_copied",
            "Some orders are listed twice, so {n} line that is a copy does not count.",
            "Some orders are listed twice, so {n} lines that are copies do not count.",
            copies,
        )
    if unpriced := int((np.isnan(ledger.amounts) & ~ledger.payments).sum()):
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
