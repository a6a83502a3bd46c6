"""The runners-up in the user's nouns, and the close calls as questions."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from autok_gui.meaning.readings.evidence.deductions import doubtful_discount
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.proposal import AS_IT_IS, WORTH_ASKING, Comparison, Exclusion, Unit
from autok_gui.notices import Message, UserError, message
from autok_gui.reshape import nouns
from autok_gui.reshape.build import split_rules
from autok_gui.reshape.options import (
    EACH_ROW,
    Alternative,
    Discount,
    Doubts,
    Question,
    ReshapeOptions,
    RowsAs,
    UnitOptions,
)
from autok_gui.reshape.plan import RollUp, Step
from autok_gui.reshape.statements import rule_in_words
from autok_gui.tables.table import Table

YES, NO = message("answer.yes", "Yes"), message("answer.no", "No")
_COMPARED = 4  # of the likeliest units, with each of the others
_CLOSE = 0.25  # to the winner's score
_SECOND_WAY = 0.6  # of its score
_COMPARISONS = {
    RowsAs.VALUES: message("compare.values", "Compare the values as they are"),
    RowsAs.SHARES: message("compare.shares", "Compare shares, whatever the size"),
    RowsAs.SHAPE: message("compare.shape", "Compare shapes over time, whatever the size"),
    RowsAs.LOG_COUNTS: message("compare.log_counts", "Compare log counts, whatever the depth"),
}
_DISCOUNTS: dict[Discount, Message] = {
    "percent": message("discount.percent", "A percentage to take off"),
    "amount": message("discount.amount", "An amount to take off"),
    "none": message("discount.none", "Already taken off"),
}


def about_units(glance: Glance, asked: UnitOptions, ranked: list[Unit], best: Unit) -> Doubts:
    rules, _ = split_rules(glance.table, asked.keep)
    base = UnitOptions(asked.swap, tuple(rules), picked=asked.picked, all_rows=asked.all_rows)
    likeliest = None
    with suppress(UserError):  # the measures that were asked for may not suit it
        likeliest = ranked[0].plan()
    choices: dict[str, Alternative] = {}
    others, together = [], list[Alternative]()
    only_baskets = ranked[0].name == RowsAs.TOGETHER
    for each in ranked:
        options = ReshapeOptions(replace(base, per=each.per))
        if each.swap and each.title:
            others.append(Alternative(each.title, ReshapeOptions(UnitOptions(True)), each.score))
        elif each.name == RowsAs.TOGETHER:
            together.append(_bought_together(glance, each, base, each.name == best.name))
        elif each.per not in choices:
            is_current = each.per == best.per and best.name != RowsAs.TOGETHER
            if only_baskets:  # which would otherwise win again
                options = ReshapeOptions(replace(options.units, reading=each.name or None))
            one, label = _names(glance.table, each.per, likeliest, choices)
            title = message("each_dot", "Each dot is {one}", one=one)
            is_idle = only_baskets or _is_twin(glance, each.per, best.per, choices)
            score = 0.0 if is_idle else each.score
            choices[each.per] = Alternative(title, options, score, is_current, label)
            if is_current and each.name != best.name:
                others.append(Alternative(title, options, score))
        elif each.title and each.per == best.per and type(each.plan()) is not type(best.plan()):
            options = ReshapeOptions(replace(options.units, reading=each.name))
            others.append(Alternative(each.title, options, each.score * _SECOND_WAY))
    listed, rows = (
        sorted([*choices.values(), *together], key=lambda each: -each.score),
        choices[EACH_ROW],
    )
    least = max(WORTH_ASKING, rows.score - _CLOSE) if rows.is_current and asked.per is None else 2
    questions = (
        _yes_or_no(message("ask.unit", "Do you mean to group {things}?", things=e.label), e, rows)
        for e in listed
        if e is not rows and e.score >= least
    )
    swaps = (
        _yes_or_no(message("ask.samples", "Do you mean to group the samples?"), each, rows)
        for each in others
        if each.asked.units.swap > asked.swap and each.score >= max(AS_IT_IS, least)
    )
    return Doubts(tuple(listed), tuple(others), (*swaps, *questions)[:1])


def _bought_together(glance: Glance, unit: Unit, base: UnitOptions, current: bool) -> Alternative:
    noun = nouns.noun_of_values(glance.table.column(unit.per))
    things = noun.plural if noun.of else message("plural.product", "products")
    label = message("together", "{things} bought together", things=things)
    title = message("together.title", "Find {things} that are bought together", things=things)
    asked = ReshapeOptions(replace(base, per=unit.per, reading=unit.name))
    return Alternative(title, asked, unit.score, current, label)


def about_exclusions(records: Table, asked: UnitOptions, found: list[Exclusion]) -> Doubts:
    all_rows = ReshapeOptions(replace(asked, all_rows=True))
    every = Alternative(message("keep_all", "Keep every row"), all_rows, AS_IT_IS)
    others, questions = [], []
    for each in found:
        rule = rule_in_words(records, each.rule)
        keeping = ReshapeOptions(replace(asked, keep=(*asked.keep, each.rule)))
        only = Alternative(
            message("keep_only", "Only where {rule}", rule=rule), keeping, each.score
        )
        others.append(every if each.score > AS_IT_IS and not asked.all_rows else only)
        if WORTH_ASKING <= each.score <= AS_IT_IS and not asked.all_rows:
            text = message("ask.rows", "Keep only the rows where {rule}?", rule=rule)
            questions.append(_yes_or_no(text, only, replace(every, is_current=True)))
    return Doubts(others=tuple(dict.fromkeys(others)), questions=tuple(questions))


def about_comparisons(ranked: list[Comparison], asked: ReshapeOptions, current: RowsAs) -> Doubts:
    offers = {
        way: Alternative(title, ReshapeOptions(asked.units, way), each.score, way is current)
        for each in ranked
        if (title := _COMPARISONS.get(way := each.how.rows_as))
    }
    rest = tuple(each for each in offers.values() if not each.is_current)
    is_open = asked.rows_as is RowsAs.AUTO and current is RowsAs.VALUES
    questions = (
        _yes_or_no(message("ask.whether", "{offer}?", offer=each.title), each, offers[current])
        for each in rest[:1]
        if is_open and each.score >= WORTH_ASKING
    )
    return Doubts(others=rest, questions=tuple(questions))


def _is_twin(glance: Glance, per: str, current: str, earlier: Iterable[str]) -> bool:
    """A name beside its id is the same choice again."""
    others = {current, *list(earlier)[:_COMPARED]} - {EACH_ROW}
    return per not in (EACH_ROW, current) and any(glance.are_twins(per, each) for each in others)


def _names(
    records: Table, per: str, step: Step | None, taken: dict[str, Alternative]
) -> tuple[Message, Message]:
    """One unit and several, with the column where the noun alone would fit another."""
    if per == (step.per if step else EACH_ROW):
        noun = nouns.noun_of_units(records, step)
    elif per:
        noun = nouns.noun_of_values(records.column(per))
    else:
        noun = nouns.ORDER_LINES if isinstance(step, RollUp) and step.roles.amount else nouns.ROWS
    if not per or all(each.label != noun.plural for each in taken.values()):
        return noun.one, noun.plural
    return _with_column(noun.one, records.title(per)), _with_column(noun.plural, records.title(per))


def _with_column(things: Message, column: str) -> Message:
    return message("with_column", "{things} ({column})", things=things, column=column)


def about_discounts(glance: Glance, asked: UnitOptions, step: Step | None) -> Doubts:
    roles = step.roles if isinstance(step, RollUp) and asked.discount is None else None
    if not (roles and (name := doubtful_discount(glance, roles))):
        return Doubts()
    taken = next((each.form for each in roles.deductions if each.column == name), "none")
    current = "percent" if taken == "rate" else taken
    answers = (
        Alternative(title, ReshapeOptions(replace(asked, discount=form)), 0, form == current)
        for form, title in _DISCOUNTS.items()
    )
    text = message("ask.discount", "What is “{column}”?", column=glance.table.title(name))
    return Doubts(questions=(Question(text, tuple(answers)),))


def _yes_or_no(text: Message, yes: Alternative, no: Alternative) -> Question:
    return Question(text, (replace(yes, title=YES), replace(no, title=NO)))
