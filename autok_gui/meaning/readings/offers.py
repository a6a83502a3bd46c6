"""The runners-up in the user's nouns, and the close calls as questions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from autok_gui.meaning.readings.evidence.deductions import doubtful_discount
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.proposal import AS_IT_IS, WORTH_ASKING, Comparison, Exclusion, Unit
from autok_gui.notices import Message, UserError, message
from autok_gui.reshape.build import split_rules
from autok_gui.reshape.nouns import (
    ORDER_LINES,
    ROWS,
    Noun,
    noun_of_rows,
    noun_of_units,
    noun_of_values,
)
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
}


def about_units(
    glance: Glance,
    asked: UnitOptions,
    ranked: list[Unit],
    best: Unit,
    step: Step | None,
    doubtful: list[Exclusion],
) -> Doubts:
    records = glance.table
    rules, _ = split_rules(records, asked.keep)
    base = UnitOptions(asked.swap, tuple(rules), picked=asked.picked, all_rows=asked.all_rows)
    choices: dict[str, Alternative] = {}
    others, questions = [], []
    likeliest = step
    with suppress(UserError):  # the measures that were asked for may not suit it
        likeliest = step if best is ranked[0] else ranked[0].plan()
    for each in ranked:
        is_current = (each.per, each.name, each.swap) == (best.per, best.name, False)
        if each.swap and each.title:
            others.append(
                Alternative(each.title, ReshapeOptions(UnitOptions(swap=True)), each.score)
            )
        elif each.per not in choices:
            one, label = _names(records, each.per, likeliest, choices)
            title = message("each_dot", "Each dot is {one}", one=one)
            options = ReshapeOptions(replace(base, per=each.per))
            earlier = [
                name
                for name in (*choices, best.per)[:_COMPARED]
                if name not in (EACH_ROW, each.per)
            ]
            is_twin = (
                each.per
                and each.per != best.per
                and any(glance.are_twins(each.per, n) for n in earlier)
            )
            score = 0.0 if is_twin else each.score
            choices[each.per] = Alternative(title, options, score, each.per == best.per, label)
            if each.per == best.per and not is_current:
                others.append(replace(choices[each.per], is_current=False))
        elif each.title and each.per == best.per and type(each.plan()) is not type(step):
            options = ReshapeOptions(replace(base, per=each.per, reading=each.name))
            others.append(Alternative(each.title, options, each.score * _SECOND_WAY))

    listed = sorted(choices.values(), key=lambda each: -each.score)
    rows, *rivals = listed
    least = max(WORTH_ASKING, rows.score - _CLOSE)
    if asked.per is None and best.per == EACH_ROW and rivals and rivals[0].score >= least:
        text = message("ask.unit", "Do you mean to group {things}?", things=rivals[0].label)
        questions.append(_yes_or_no(text, rivals[0], rows))
    for exclusion in doubtful:
        rule = rule_in_words(records, exclusion.rule)
        keeping = ReshapeOptions(replace(asked, keep=(*asked.keep, exclusion.rule)))
        title = message("keep_only", "Only where {rule}", rule=rule)
        only = Alternative(title, keeping, exclusion.score)
        title = message("keep_all", "Keep every row")
        every = Alternative(title, ReshapeOptions(replace(asked, all_rows=True)), AS_IT_IS)
        is_applied = exclusion.score > AS_IT_IS and not asked.all_rows
        others.append(every if is_applied else only)
        if WORTH_ASKING <= exclusion.score <= AS_IT_IS and not asked.all_rows:
            text = message("ask.rows", "Keep only the rows where {rule}?", rule=rule)
            questions.append(_yes_or_no(text, only, replace(every, is_current=True)))
    questions += _about_discounts(glance, asked, step)
    return Doubts(tuple(listed), tuple(dict.fromkeys(others)), tuple(questions))


def about_comparisons(ranked: list[Comparison], asked: ReshapeOptions, current: RowsAs) -> Doubts:
    offers = {
        rows_as: Alternative(
            title, ReshapeOptions(asked.units, rows_as), each.score, rows_as is current
        )
        for each in ranked
        if (title := _COMPARISONS.get(rows_as := each.how.rows_as))
    }
    rest = [each for each in offers.values() if not each.is_current]
    questions = []
    if (
        asked.rows_as is RowsAs.AUTO
        and current is RowsAs.VALUES
        and rest
        and rest[0].score >= WORTH_ASKING
    ):
        text = message("ask.whether", "{offer}?", offer=rest[0].title)
        questions.append(_yes_or_no(text, rest[0], offers[current]))
    return Doubts(others=tuple(rest), questions=tuple(questions))


def _names(
    records: Table, per: str, step: Step | None, taken: dict[str, Alternative]
) -> tuple[Message, Message]:
    """One unit and several, with the column where the noun alone would fit another."""
    noun: Noun = noun_of_values(records.column(per)) if per else noun_of_rows(records)
    if step and per == step.per:
        noun = noun_of_units(records, step)
    elif step and not per:
        noun = ORDER_LINES if isinstance(step, RollUp) and step.roles.amount else ROWS
    if not per or all(each.label != noun.plural for each in taken.values()):
        return noun.one, noun.plural
    one, plural = (
        message("with_column", "{things} ({column})", things=each, column=records.title(per))
        for each in (noun.one, noun.plural)
    )
    return one, plural


def _about_discounts(glance: Glance, asked: UnitOptions, step: Step | None) -> Iterator[Question]:
    doubtful = doubtful_discount(glance, step.roles) if isinstance(step, RollUp) else None
    if isinstance(step, RollUp) and doubtful and asked.discount is None:
        taken = next((e.form for e in step.roles.deductions if e.column == doubtful), "none")
        taken = "percent" if taken == "rate" else taken
        titles: dict[Discount, Message] = {
            "percent": message("discount.percent", "A percentage to take off"),
            "amount": message("discount.amount", "An amount to take off"),
            "none": message("discount.none", "Already taken off"),
        }
        answers = (
            Alternative(title, ReshapeOptions(replace(asked, discount=form)), 0, form == taken)
            for form, title in titles.items()
        )
        text = message("ask.discount", "What is “{column}”?", column=glance.table.title(doubtful))
        yield Question(text, tuple(answers))


def _yes_or_no(text: Message, yes: Alternative, no: Alternative) -> Question:
    return Question(text, (replace(yes, title=YES), replace(no, title=NO)))
